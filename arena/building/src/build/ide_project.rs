//! Which sources in C or C++ an IDE's project lists.

use super::file_names::{ending_of, file_name};
use super::project::Project;
use super::sources::Source;

/// Those of Visual Studio, Dev-C++, Code::Blocks and Qt Creator, each of which lists its sources.
const IDE_PROJECTS: [&str; 4] = ["vcxproj", "dev", "cbp", "pro"];

/// The text of the nearest IDE's project that lists this source, in lower case.
pub(super) fn ide_project_of(project: &Project, source: &Source) -> Option<String> {
    let projects =
        project.files_above(&source.name, |file| IDE_PROJECTS.contains(&ending_of(file)));
    let mut texts = projects
        .into_iter()
        .map(|name| project.text_of(name).to_lowercase());
    texts.find(|text| lists(text, source))
}

pub(super) fn lists(project_text: &str, source: &Source) -> bool {
    let name = file_name(&source.name).to_lowercase();
    project_text
        .match_indices(&name)
        .any(|(at, _)| project_text[..at].ends_with(['"', '=', '/', '\\', ' ']))
}
