//! The `command` of a `bot.toml` that has no `build`.

use battleship_findings::Language;

use super::file_names::{ending_of, file_name, joined};
use super::project::Project;
use super::recipe::Words;
use super::sources::Family;
use crate::hand_in::first_bytes;

const SCRIPT_ENDINGS: [&str; 11] = [
    "sh", "py", "js", "mjs", "cjs", "jar", "rb", "pl", "php", "lua", "R",
];

fn named_file(word: &str) -> String {
    joined("", word.trim_start_matches("{dir}")).unwrap_or_default()
}

/// Whether it starts a file of the hand-in that needs nothing built.
pub(super) fn needs_no_build(project: &Project, command: &[String]) -> bool {
    let runs_here = |name: &str| {
        let start = first_bytes(&project.path_of(name));
        start.starts_with(b"#!")
            || start.starts_with(if cfg!(windows) { b"MZ" } else { b"\x7fELF" })
    };
    let mut names = command.iter().map(|word| named_file(word));
    names.any(|name| {
        project.names.contains(&name)
            && (runs_here(&name)
                || SCRIPT_ENDINGS.contains(&ending_of(&name))
                || Family::of(&name) == Some(Family::Java))
    })
}

/// The author's command names what their own build makes, and `built` is the command for ours. Its arguments stay.
/// `exists` tells whether a file of this name is there to be run.
pub(super) fn fitted_to_the_build(
    own: &[String],
    built: &[String],
    language: Language,
    exists: impl Fn(&str) -> bool,
) -> Words {
    let after = |count: usize| own.get(count..).unwrap_or_default();
    let first = own.first().map_or("", String::as_str);
    let class_path = own
        .iter()
        .position(|word| ["-cp", "-classpath", "--class-path"].contains(&word.as_str()));
    match (file_name(first).trim_end_matches(".exe"), language) {
        ("java", Language::Java) => match (class_path, after(1).first().map(String::as_str)) {
            (_, Some("-jar")) => [built, after(3)].concat(),
            (Some(at), _) => [&own[..at], &built[1..3], after(at + 2)].concat(),
            (None, _) if built[2] == "." => own.into(),
            (None, _) => [&built[..3], after(1)].concat(),
        },
        ("dotnet" | "cargo", _) if own.get(1).is_some_and(|word| word == "run") => [
            built,
            after(
                own.iter()
                    .position(|word| word == "--")
                    .map_or(own.len(), |at| at + 1),
            ),
        ]
        .concat(),
        ("dotnet" | "mono", Language::CSharp | Language::DotNet) => [built, after(2)].concat(),
        _ if exists(&named_file(first))
            || (!first.contains(['/', '\\', '.']) && which::which(first).is_ok()) =>
        {
            own.into()
        }
        _ => [built, after(1)].concat(),
    }
}
