//! Includes and imports that find their file only on Windows or a Mac: in another letter case, or with backslashes.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use battleship_findings::Repair;
use regex_lite::{Captures, Regex};

use super::texts::rewrite;
use crate::build::file_names::{file_name, folder_of, joined, shared_folders};
use crate::build::project::Project;
use crate::build::remedies::is_a_known_header;
use crate::build::sources::{Family, Source};
use crate::pattern::pattern;

/// In each of these, the first group leads up to the path, and the second is the path.
static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(#[ \t]*include[ \t]*["<])([^">\n]+)"#));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(\b(?:require|import|from)\s*\(?\s*["'])(\.[^"'\n]+)"#));
/// What Node.js tries after the path as it is written.
const SCRIPT_ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

type ByName = BTreeMap<String, Vec<String>>;
/// From the name of a source and a reference in it to the path that finds its file.
type Mend = fn(&str, &Captures, &ByName) -> Option<String>;

pub(in crate::build) struct Include {
    pub(in crate::build) is_quoted: bool,
    pub(in crate::build) written: String,
    /// The project's own file that it means.
    pub(in crate::build) file: String,
}

/// Those of a source's includes that name a file of the project.
pub(in crate::build) fn includes_in(source: &Source, files: &ByName) -> Vec<Include> {
    let own = |found: Captures| {
        let is_quoted = found[1].ends_with('"');
        let file = included_file(&source.name, &found[2], is_quoted, files)?.clone();
        Some(Include {
            is_quoted,
            written: found[2].into(),
            file,
        })
    };
    INCLUDE
        .captures_iter(&source.code)
        .filter_map(own)
        .collect()
}

pub(super) fn mend_references(project: &mut Project) -> io::Result<()> {
    let files = project.by_lower_case_name();
    for source in project.sources() {
        let (reference, mended): (&Regex, Mend) = match source.family {
            Family::Native => (&INCLUDE, mended_include),
            Family::JavaScript => (&IMPORT, mended_import),
            _ => continue,
        };
        let mended =
            |found: &Captures| mended(&source.name, found, &files).filter(|path| *path != found[2]);
        if !reference
            .captures_iter(&source.code)
            .any(|found| mended(&found).is_some())
        {
            continue;
        }
        rewrite(project, &source.name, |project, text| {
            let text = reference.replace_all(text, |found: &Captures| {
                let Some(path) = mended(found) else {
                    return found[0].to_owned();
                };
                project.note(Repair::Reference {
                    file: source.name.clone(),
                    written: found[2].into(),
                    found: path.clone(),
                });
                format!("{}{path}", &found[1])
            });
            text.into()
        })?;
    }
    Ok(())
}

/// The file beside the includer, or else the nearest whose path ends so, as an include folder would give it.
fn included_file<'a>(
    includer: &str,
    written: &str,
    is_quoted: bool,
    files: &'a ByName,
) -> Option<&'a String> {
    let written = written.replace('\\', "/");
    if !is_quoted && is_a_known_header(&written.to_lowercase()) {
        return None;
    }
    let namesakes = files.get(&file_name(&written).to_lowercase())?;
    let beside = joined(folder_of(includer), &written).unwrap_or_default();
    let end = format!(
        "/{}",
        joined("", written.trim_start_matches(['.', '/'])).unwrap_or_default()
    );
    let fit = |name: &&String| {
        let path = format!("/{name}");
        let ends_so = path.to_lowercase().ends_with(&end.to_lowercase());
        (
            **name == beside,
            name.to_lowercase() == beside.to_lowercase(),
            path.ends_with(&end),
            ends_so,
            shared_folders(name, includer),
        )
    };
    // In brackets, `<sys/time.h>` is the system's even beside a `time.h`.
    namesakes
        .iter()
        .max_by_key(fit)
        .filter(|name| is_quoted || fit(name).3)
}

fn mended_include(includer: &str, found: &Captures, files: &ByName) -> Option<String> {
    let written = found[2].replace(r"\\", "/").replace('\\', "/");
    let Some(file) = included_file(includer, &written, found[1].ends_with('"'), files) else {
        let lower_case = written.to_lowercase();
        return Some(if is_a_known_header(&lower_case) {
            lower_case
        } else {
            written
        });
    };
    let is_beside = joined(folder_of(includer), &written).as_ref() == Some(file);
    // Through an include folder, a `time.h` of its own could lose to the system's.
    let is_in_an_include_folder =
        format!("/{file}").ends_with(&format!("/{written}")) && !is_a_known_header(&written);
    Some(if is_beside || is_in_an_include_folder {
        written
    } else if found[1].ends_with('"') {
        path_from(includer, file)
    } else {
        file.clone()
    })
}

fn mended_import(importer: &str, found: &Captures, files: &ByName) -> Option<String> {
    let wanted = joined(folder_of(importer), &found[2])?;
    let spellings = SCRIPT_ENDINGS.map(|ending| format!("{wanted}{ending}"));
    let namesakes = spellings
        .iter()
        .filter_map(|name| files.get(&file_name(name).to_lowercase()))
        .flatten();
    if !found[2].contains('\\') && namesakes.clone().any(|name| spellings.contains(name)) {
        return None;
    }
    let mut namesakes = namesakes;
    let file = namesakes.find(|name| {
        spellings
            .iter()
            .any(|spelling| spelling.to_lowercase() == name.to_lowercase())
    })?;
    let path = path_from(importer, file);
    Some(if path.starts_with("../") {
        path
    } else {
        format!("./{path}")
    })
}

fn path_from(user: &str, file: &str) -> String {
    let shared = shared_folders(user, file);
    let below = file.split('/').skip(shared).collect::<Vec<_>>().join("/");
    "../".repeat(user.matches('/').count() - shared) + &below
}
