//! What a lone source file needs of the folder that it lies in. The rest may be other people's.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use battleship_lang::decode_text;
use regex_lite::Regex;
use walkdir::WalkDir;

use super::file_kind::{MAX_TEXT_BYTES, ending};
use crate::pattern::pattern;

/// Text in quotes, or in the brackets of an `#include`.
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""([^"\n]*)"|#\s*include\s*<([^>\n]*)>"#));
/// These are searched apart, as each kind of quote can stand inside another.
static SINGLE_QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"'([^'\n]*)'|`([^`\n]*)`"));
static PYTHON_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)(?:^|[;:])\s*(?:from\s+(\w+)|import\s+([\w., \t]+))"));
/// The files of a package that are searched for what it needs in turn.
const MAX_FILES_IN_A_PACKAGE: usize = 200;

/// How the files of one language refer to each other.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Python,
    JavaScript,
    Java,
    Native,
    Other,
}

impl Family {
    fn of(file: &Path) -> Self {
        match ending(file).as_str() {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "java" => Self::Java,
            "c" | "cc" | "cpp" | "cxx" | "h" | "hpp" => Self::Native,
            _ => Self::Other,
        }
    }

    /// The names of files and folders that a source in this language may mean.
    fn names_in(self, text: &str) -> Vec<String> {
        let captured = |regex: &Regex| -> Vec<&str> {
            let first_group =
                |found: regex_lite::Captures| Some(found.get(1).or(found.get(2))?.range());
            regex
                .captures_iter(text)
                .filter_map(first_group)
                .map(|range| &text[range])
                .collect()
        };
        let quoted = [captured(&QUOTED), captured(&SINGLE_QUOTED)].concat();
        let mut names: Vec<String> = quoted
            .iter()
            .flat_map(|path| path.split(['/', '\\']))
            .map(String::from)
            .collect();
        let (modules, endings): (Vec<&str>, &[&str]) = match self {
            Self::Python => {
                let imported = captured(&PYTHON_IMPORT)
                    .into_iter()
                    .flat_map(|list| list.split(','));
                (
                    imported
                        .filter_map(|module| module.trim().split(['.', ' ']).next())
                        .collect(),
                    &["", ".py"],
                )
            }
            Self::JavaScript => {
                names.extend(["node_modules", "package.json"].map(String::from));
                (
                    quoted
                        .iter()
                        .filter_map(|path| path.strip_prefix("./"))
                        .collect(),
                    &[".js", ".json"],
                )
            }
            // A class of the same package needs no import.
            Self::Java => (
                text.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .collect(),
                &[".java"],
            ),
            Self::Native | Self::Other => (Vec::new(), &[]),
        };
        names.extend(modules.iter().flat_map(|module| {
            endings
                .iter()
                .map(move |ending| format!("{module}{ending}"))
        }));
        names
    }
}

/// The entries of `folder` that its file `entry` imports, includes or names, itself or through others. They are sorted,
/// and include `entry`.
pub(super) fn needed_by(folder: &Path, entry: &Path) -> Vec<PathBuf> {
    let family = Family::of(entry);
    let present = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut unused: HashSet<PathBuf> = present.map(|found| found.file_name().into()).collect();
    let by_lower_case: HashMap<String, PathBuf> = unused
        .iter()
        .map(|name| (name.to_string_lossy().to_lowercase(), name.clone()))
        .collect();
    // A file may be named in another letter case. A mere word must not fetch a classmate's file in that way.
    let spelt_here = |name: &String| {
        let is_a_guess = name.ends_with(".java") || !name.contains('.');
        let namesake = by_lower_case.get(&name.to_lowercase());
        namesake
            .filter(|_| !is_a_guess && !folder.join(name).exists())
            .cloned()
            .unwrap_or(name.into())
    };
    unused.remove(entry);
    let mut needed = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(path) = needed.get(next).map(|name| folder.join(name)) {
        let files = WalkDir::new(&path)
            .into_iter()
            .filter_entry(|found| found.file_name() != "node_modules");
        let files = files
            .flatten()
            .take(MAX_FILES_IN_A_PACKAGE)
            .map(walkdir::DirEntry::into_path);
        for source in files
            .filter(|file| Family::of(file) == family && (family != Family::Other || next == 0))
        {
            let names = family.names_in(&start_of(&source));
            needed.extend(
                names
                    .iter()
                    .filter_map(|name| unused.take(&spelt_here(name))),
            );
        }
        next += 1;
    }
    needed.sort();
    needed
}

pub(super) fn is_source(file: &Path) -> bool {
    Family::of(file) != Family::Other || ["cs", "rs"].contains(&ending(file).as_str())
}

/// Whether a build of `entry` needs this neighbour, which is otherwise only there when it runs.
pub(super) fn is_compiled_with(entry: &Path, neighbour: &Path) -> bool {
    match Family::of(entry) {
        Family::Java => Family::of(neighbour) == Family::Java,
        Family::Native => ["h", "hpp"].contains(&ending(neighbour).as_str()),
        _ => false,
    }
}

fn start_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    if file.is_file() {
        // What cannot be read names nothing.
        let _ = File::open(file).and_then(|file| file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes));
    }
    decode_text(&bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the first of `files` needs, among them and a classmate's.
    fn needs(files: &[(&str, &str)]) -> String {
        let dir = tempfile::tempdir().unwrap();
        let classmates =
            ["beto.py", "beto.js", "Beto.java", "beto.h", "beto/bot.py"].map(|name| (name, ""));
        for (name, text) in files.iter().chain(&classmates) {
            fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            fs::write(dir.path().join(name), text).unwrap();
        }
        let needed = needed_by(dir.path(), Path::new(files[0].0));
        needed
            .iter()
            .map(|name| name.to_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_lone_file_gets_what_it_imports_includes_or_names_and_no_more() {
        let python = [
            (
                "ana.py",
                "# Better than beto.py\nimport os, board as b\nfrom tactics.hunt import aim\nopen('data/a.txt')",
            ),
            ("board.py", "print(\"it's\", open(\"año 2.json\"))"),
            ("tactics/hunt.py", "try: import maths\nexcept: pass"),
            ("maths.py", ""),
            ("año 2.json", "\"beto.py\""),
            ("data/a.txt", ""),
        ];
        assert_eq!(
            needs(&python),
            "ana.py año 2.json board.py data maths.py tactics"
        );
        let native = [
            ("ana.cpp", "#include \"a.h\"\n#include <b.hpp>"),
            ("a.h", "#include \"c.h\""),
            ("b.hpp", ""),
            ("c.h", ""),
        ];
        assert_eq!(needs(&native), "a.h ana.cpp b.hpp c.h");
        assert_eq!(
            needs(&[("Ana.java", "new Board().show()"), ("Board.java", "")]),
            "Ana.java Board.java"
        );
        let script = [
            ("ana.js", "require('./board')"),
            ("board.js", ""),
            ("node_modules/x/index.js", "'beto.js'"),
        ];
        assert_eq!(needs(&script), "ana.js board.js node_modules");
    }
}
