//! Putting a data file where the program looks for it. Its source stays as it is.

use std::io;
use std::sync::LazyLock;

use battleship_findings::Repair;
use regex_lite::Regex;

use crate::build::file_names::{file_name, joined};
use crate::build::project::Project;
use crate::build::sources::{Family, Source};
use crate::pattern::pattern;

static OWN_DISK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([A-Za-z]:[\\/]\w|/Users/|/home/\w+/|/content/)"));
/// A program that uses one of these finds its files wherever it is started.
const SELF_LOCATING: [&str; 6] = [
    "__file__",
    "__dirname",
    "import.meta",
    "getResource",
    "BaseDirectory",
    "include_str!",
];

/// Whether the path makes sense only on its author's machine.
pub fn is_on_own_disk(path: &str) -> bool {
    OWN_DISK.is_match(path)
}

/// For each file that the `sources` name in quotes, and would not find. An editor starts a program in the folder of its
/// project or of its `entry`, where Windows and a Mac also overlook the letter case.
pub(in crate::build) fn copy_data_files(
    project: &mut Project,
    entry: &Source,
    sources: &[&Source],
) -> io::Result<()> {
    let files = project.by_lower_case_name();
    for source in sources {
        let locates_itself = SELF_LOCATING.iter().any(|sign| source.code.contains(sign));
        for written in source.literals() {
            let written = written.trim_start_matches("./");
            let Some(wanted) = joined("", written.trim_start_matches(['.', '\\']))
                .map(|path| format!("/{}", path.to_lowercase()))
            else {
                continue;
            };
            let is_mail = wanted.starts_with("/in/") || wanted.starts_with("/out/");
            let Some(namesakes) = files
                .get(file_name(&wanted))
                .filter(|_| !is_mail && wanted.contains('.') && Family::of(&wanted).is_none())
            else {
                continue;
            };
            let folder_for = |name: &String| {
                let depth = name
                    .split('/')
                    .count()
                    .checked_sub(wanted.matches('/').count())?;
                let folder: String = name.split_inclusive('/').take(depth).collect();
                format!("/{}", name.to_lowercase())
                    .ends_with(&wanted)
                    .then_some(folder)
            };
            let is_a_working_folder = |folder: &str| entry.name.starts_with(folder);
            let fitting = namesakes
                .iter()
                .filter_map(|name| Some((folder_for(name)?, name)));
            let (found, place) = match fitting.max_by_key(|(folder, name)| {
                (
                    is_a_working_folder(folder),
                    name.ends_with(written),
                    folder.len(),
                )
            }) {
                Some((folder, name)) if is_a_working_folder(&folder) && !locates_itself => {
                    (name, written.to_owned())
                }
                Some((folder, name)) => (name, format!("{folder}{written}")),
                // The folders that it names lay above what was handed in.
                None => match namesakes.iter().find(|name| {
                    wanted.ends_with(&format!("/{}", name.to_lowercase()))
                        || is_on_own_disk(written)
                }) {
                    Some(name) => (name, written.to_owned()),
                    None => continue,
                },
            };
            if project.copy(found, &place)? {
                project.note(Repair::DataFile {
                    written: written.into(),
                    found: found.clone(),
                });
            }
        }
    }
    Ok(())
}

/// The first path in the `sources` that leads to their author's own disk, and to no file here.
pub(in crate::build) fn own_disk_path(project: &Project, sources: &[&Source]) -> Option<String> {
    let mut literals = sources.iter().flat_map(|source| source.literals());
    literals
        .find(|path| is_on_own_disk(path) && !project.names.contains(path))
        .map(|path| format!("{path:.200}"))
}
