//! Whether a program asks a built-in bot of our Python package. A script that only trains with one is no part of the program.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::pattern::pattern;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\b(?:from\s+[\w.]+\s+)?import\s*(?:\([^)]*\)|.*)|\b(?:import_module|__import__)\(.*"#,
    )
});
static OTHER_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bbattleship\s+as\s+(\w+)"));

#[derive(Default)]
pub(super) struct PythonFiles(Vec<Module>);

struct Module {
    /// In lower case, as are the `imported`.
    name: String,
    /// Where Python must look to find it by that name.
    folder: String,
    /// Every word in its imports.
    imported: HashSet<String>,
    names_a_bot: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// The folder of a Python `file`, and its module's name.
fn module_of(file: &str) -> (String, String) {
    let file = file.to_lowercase();
    let path = file
        .trim_end_matches("/__init__.py")
        .trim_end_matches(".py");
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    (folder.into(), name.into())
}

impl PythonFiles {
    /// The `code` has no comments.
    pub(super) fn add(&mut self, file: &str, code: &str) {
        let imports = Vec::from_iter(IMPORT.find_iter(code).map(|found| found.as_str()));
        let of_ours = || {
            imports
                .iter()
                .filter(|import| words(import).any(|word| word == "battleship"))
        };
        let other_names =
            of_ours().filter_map(|import| Some(OTHER_NAME.captures(import)?.get(1)?.as_str()));
        let names_it =
            |package: &str| pattern(&format!(r"\b{package}\s*\.\s*(Bot|_engine)\b")).is_match(code);
        let imports_it = |import: &&str| {
            words(import).any(|word| word == "Bot" || word == "_engine")
                || (import.contains('*') && words(code).any(|word| word == "Bot"))
        };
        let (folder, name) = module_of(file);
        self.0.push(Module {
            name,
            folder,
            imported: imports
                .iter()
                .flat_map(|import| words(import))
                .map(str::to_lowercase)
                .collect(),
            names_a_bot: of_ours().next().is_some()
                && (of_ours().any(imports_it) || other_names.chain(["battleship"]).any(names_it)),
        });
    }

    /// Unless the `command` names a file, any of them may be the program.
    pub(super) fn calls_a_bot(&self, command: &[String]) -> bool {
        let named: HashSet<String> = command.iter().map(|word| module_of(word).1).collect();
        let (mut reached, mut others): (Vec<&Module>, Vec<&Module>) = self
            .0
            .iter()
            .partition(|module| named.contains(&module.name));
        // A student's own file of that name hides the package, but only from a program in the same folder.
        let is_hidden_in = |folder: &str| {
            self.0.iter().any(|module| {
                module.name == "battleship"
                    && module.folder == folder
                    && !module.imported.contains("_engine")
            })
        };
        if is_hidden_in(reached.first().map_or("", |program| &program.folder)) {
            return false;
        }
        if reached.is_empty() {
            reached.append(&mut others);
        }
        while let Some(module) = reached.pop() {
            if module.names_a_bot {
                return true;
            }
            reached.extend(others.extract_if(.., |other| module.imported.contains(&other.name)));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls_a_bot(files: &[(&str, &str)]) -> bool {
        let mut all = PythonFiles::default();
        files.iter().for_each(|(name, code)| all.add(name, code));
        all.calls_a_bot(&["python3".into(), "{dir}/Main.py".into()])
    }

    #[test]
    fn a_bot_is_found_however_it_is_imported_but_a_students_own_is_not() {
        for (code, expected) in [
            (
                "import battleship\nbattleship.play(battleship.Bot('expert'))",
                true,
            ),
            ("import os, battleship as bs\nchoose = bs.Bot()", true),
            ("from battleship import (\n  play,\n  Bot as Mine,\n)", true),
            ("from battleship import *\nplay(Bot())", true),
            ("import battleship._engine", true),
            (
                "import battleship\nclass Bot: pass\nbattleship.play(Bot())",
                false,
            ),
            ("from battleship import play\nfrom mine import Bot", false),
        ] {
            assert_eq!(calls_a_bot(&[("main.py", code)]), expected, "{code}");
        }
        assert!(!calls_a_bot(&[
            ("main.py", "from battleship import Bot"),
            ("battleship.py", "class Bot: pass")
        ]));
        assert!(calls_a_bot(&[
            ("main.py", "from battleship import Bot"),
            ("old/battleship.py", "class Bot: pass")
        ]));
    }

    #[test]
    fn a_script_counts_only_if_the_program_imports_it() {
        let training = ("lib/train.py", "from battleship import Bot");
        assert!(!calls_a_bot(&[
            ("main.py", "import policy"),
            ("policy.py", "import numpy"),
            training
        ]));
        assert!(calls_a_bot(&[
            ("main.py", "import policy"),
            ("policy.py", "from lib.train import teacher"),
            training
        ]));
        assert!(calls_a_bot(&[("other.py", ""), training]));
    }
}
