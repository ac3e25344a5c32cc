//! Giving files the names that their author gave them.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;
use std::{fs, io};

use battleship_findings::Repair;
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::HandIn;
use crate::build::file_names::{ending_of, file_name, folder_of, stem_of};
use crate::build::project::Project;
use crate::build::sources::{Family, NAME, words_in};
use crate::pattern::pattern;

/// Tools look for these by name.
const KNOWN_NAMES: [&str; 6] = [
    "CMakeLists.txt",
    "Makefile",
    "package.json",
    "Cargo.toml",
    "__init__.py",
    "__main__.py",
];

const MAX_RENUMBERED: usize = 100;

static NUMBERED_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)(?: ?\((\d{1,3})\)|-(\d{1,3}))(\.\w+)?$"));
static PUBLIC_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"\bpublic\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+({NAME})"
    ))
});

/// A Mac stores `ó` as two characters, and its editors write it as one.
pub(super) fn with_composed_names(copy: &HandIn) -> io::Result<Project> {
    let composed = |name: &str| name.nfc().collect::<String>();
    let named = copy
        .entry
        .as_ref()
        .map(|entry| composed(&entry.to_string_lossy()));
    let mut project = Project::new(copy.root(), BTreeSet::new(), named);
    for (file, name) in copy.files().iter().zip(copy.names()) {
        let new_name = composed(&name);
        let path = project.path_of(&new_name);
        if !path.exists() {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::rename(copy.root().join(file), path)?;
            project.note(Repair::Renamed {
                from: name,
                to: new_name.clone(),
            });
        }
        project.names.insert(new_name);
    }
    Ok(project)
}

/// Undoes what browsers, gradebooks and Notepad do: `board (1).h`, `board-2.h`, `board.h.txt` and `BOARD.H`.
pub(super) fn restore_names(project: &mut Project) -> io::Result<()> {
    for name in project.own_names().cloned().collect::<Vec<_>>() {
        if let Some(plain) = with_plain_ending(&name) {
            project.rename(&name, &plain)?;
        }
    }
    let mut copies: Vec<(u32, String, String)> = project
        .own_names()
        .filter_map(|name| {
            let parts = NUMBERED_NAME.captures(file_name(name))?;
            let number = parts.get(2).or(parts.get(3))?.as_str().parse().ok()?;
            let ending = parts.get(4).map_or("", |ending| ending.as_str());
            Some((
                number,
                name.clone(),
                format!("{}{}{ending}", folder_of(name), &parts[1]),
            ))
        })
        .collect();
    if copies.is_empty() {
        return Ok(());
    }
    let project_files = project.own_names().filter(|name| {
        file_name(name).starts_with("Makefile") || file_name(name).starts_with("CMakeLists")
    });
    let texts = project_files
        .map(|name| project.text_of(name))
        .chain(project.sources().into_iter().map(|source| source.code));
    let all_text = texts.collect::<Vec<_>>().join("\n").to_lowercase();
    let words: HashSet<&str> = words_in(&all_text).collect();
    // Of several copies, the one with the highest number is the latest.
    copies.sort_by(|first, second| second.cmp(first));
    for (_, name, original) in copies.into_iter().take(MAX_RENUMBERED) {
        let [stem, file, own_stem] =
            [stem_of(&original), file_name(&original), stem_of(&name)].map(str::to_lowercase);
        let is_asked_for = match Family::of(&name) {
            Some(Family::Python | Family::JavaScript | Family::Rust) => {
                words.contains(stem.as_str())
            }
            _ => all_text.contains(&file),
        };
        // A program may well number its own files, as in `map-1.txt`.
        if KNOWN_NAMES.contains(&file_name(&original))
            || (is_asked_for && !all_text.contains(&own_stem))
        {
            project.rename(&name, &original)?;
        }
    }
    Ok(())
}

/// `None` if its name is as it should be.
fn with_plain_ending(name: &str) -> Option<String> {
    let known = |file: &str| {
        KNOWN_NAMES
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(file) && file != "makefile")
    };
    let as_source = |file: &str| {
        Some(format!(
            "{}.{}",
            stem_of(file),
            ending_of(file).to_lowercase()
        ))
        .filter(|plain| Family::of(plain).is_some())
    };
    let file = file_name(name);
    let without_txt = file.strip_suffix(".txt").unwrap_or(file);
    let plain = known(file)
        .or(known(without_txt))
        .map(String::from)
        .or(as_source(without_txt))?;
    (plain != file).then(|| format!("{}{plain}", folder_of(name)))
}

/// javac insists on that name, and a hand-in is often renamed after its team.
pub(super) fn name_java_files_after_their_classes(project: &mut Project) -> io::Result<()> {
    for source in project
        .sources()
        .iter()
        .filter(|source| source.family == Family::Java)
    {
        let code = source.bare_code();
        let is_outermost =
            |start: usize| code[..start].matches('{').count() == code[..start].matches('}').count();
        let mut types = PUBLIC_TYPE.captures_iter(&code).take(50);
        if let Some(class) = types.find(|found| {
            found
                .get(0)
                .is_some_and(|whole| is_outermost(whole.start()))
        }) {
            project.rename(
                &source.name,
                &format!("{}{}.java", folder_of(&source.name), &class[1]),
            )?;
        }
    }
    Ok(())
}
