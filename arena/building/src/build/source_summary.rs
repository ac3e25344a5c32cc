//! What is certain of a hand-in's code, whatever its layout, its comments and its files' names.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use battleship_findings::{BuildReport, Language};
use battleship_lang::decode_text;
use memchr::memmem;
use regex_lite::Regex;

use super::file_names::file_name;
use super::python_bots::PythonFiles;
use super::sources::{Family, Source, is_borrowed};
use crate::HandIn;
use crate::hand_in::{MAX_TEXT_BYTES, is_paperwork};
use crate::pattern::pattern;

/// Every release has the first in the text of its database's schema, and the Python package's library the second.
const MARKS_OF_BATTLESHIP: [&[u8]; 2] = [b"CREATE TABLE departed", b"battleship._engine"];
/// The first bytes of a program for Linux, Windows, macOS and Java.
const BINARY_STARTS: [&[u8]; 4] = [
    b"\x7fELF",
    b"MZ\x90",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
];

static JOIN_COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"battleship(\.exe)?["',\s]+join\b"#));

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceSummary {
    /// Equal for hand-ins with the same code. `None` if it has no code at all.
    pub code: Option<[u8; 32]>,
    /// It has a compiled program, and no text that could be its source.
    pub lacks_source: bool,
    pub holds_battleship: bool,
    /// Its code or its `bot.toml` has the command `battleship join`, or its program uses a bot of the Python package.
    pub calls_battleship: bool,
    /// Its build or its command names another program than its sources, which may then lie unused.
    pub may_run_something_else: bool,
}

impl SourceSummary {
    pub fn of(hand_in: &HandIn, build: Option<&BuildReport>) -> io::Result<Self> {
        let mut files = Files::default();
        for (name, path) in hand_in.paths() {
            files.add(&name, &fs::read(path)?);
        }
        let names: Vec<String> = hand_in.names().collect();
        Ok(Self {
            may_run_something_else: build
                .is_some_and(|build| may_run_something_else(&names, build)),
            ..files.summary(build.map_or(&[], |build| &build.command))
        })
    }

    pub fn of_one_file(name: &str, content: &[u8]) -> Self {
        let mut files = Files::default();
        files.add(name, content);
        files.summary(&[])
    }
}

/// Whether a file of this name is source in a language that is built.
pub fn is_source_name(name: &str) -> bool {
    Family::of(&name.to_lowercase()).is_some()
}

fn may_run_something_else(names: &[String], build: &BuildReport) -> bool {
    let is_as_instructed = build.language == Some(Language::AsInstructed);
    // Our own steps build the sources.
    let own_steps = build.steps.iter().filter(|_| is_as_instructed).flatten();
    let words: HashSet<&str> = (build.command.iter().chain(own_steps))
        .flat_map(|word| word.split([' ', '/', '\\']).chain([file_name(word)]))
        .collect();
    let is_named = |name: &&String| words.contains(file_name(name));
    let (sources, others): (Vec<&String>, Vec<&String>) =
        names.iter().partition(|name| is_source_name(name));
    let names_a_source = sources.iter().any(is_named);
    let names_another = others.iter().any(is_named);
    names_another || (is_as_instructed && !names_a_source)
}

/// The hashes of a hand-in's files, by kind.
#[derive(Default)]
struct Files {
    sources: Vec<[u8; 32]>,
    /// These may be source in another language.
    other_texts: Vec<[u8; 32]>,
    binaries: Vec<[u8; 32]>,
    holds_battleship: bool,
    calls_battleship: bool,
    python: PythonFiles,
}

impl Files {
    fn add(&mut self, name: &str, content: &[u8]) {
        let name = name.to_lowercase();
        if BINARY_STARTS.iter().any(|start| content.starts_with(start)) || name.ends_with(".jar") {
            self.holds_battleship |= MARKS_OF_BATTLESHIP
                .iter()
                .any(|mark| memmem::find(content, mark).is_some());
            self.binaries.push(blake3::hash(content).into());
            return;
        }
        let family = Family::of(&name);
        if is_borrowed(&name)
            || (family.is_none() && (is_paperwork(Path::new(&name)) || content.contains(&0)))
        {
            return;
        }
        let hash = if content.len() as u64 > MAX_TEXT_BYTES {
            blake3::hash(content)
        } else {
            let text = decode_text(content);
            let code = family.map_or(text.to_string(), |family| {
                Source::new(&name, family, &text).code
            });
            self.calls_battleship |= JOIN_COMMAND.is_match(&code);
            if family == Some(Family::Python) {
                self.python.add(&name, &code);
            }
            let dense: String = code.split_whitespace().collect();
            if dense.is_empty() || name == "bot.toml" {
                return;
            }
            blake3::hash(dense.as_bytes())
        };
        let kind = if family.is_some() {
            &mut self.sources
        } else {
            &mut self.other_texts
        };
        kind.push(hash.into());
    }

    /// The `command` is the one that runs it, if that is known.
    fn summary(self, command: &[String]) -> SourceSummary {
        let lacks_source =
            self.sources.is_empty() && self.other_texts.is_empty() && !self.binaries.is_empty();
        let mut hashes = if self.sources.is_empty() {
            [self.other_texts, self.binaries].concat()
        } else {
            self.sources
        };
        hashes.sort_unstable();
        SourceSummary {
            code: (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()).into()),
            lacks_source,
            holds_battleship: self.holds_battleship,
            calls_battleship: self.calls_battleship || self.python.calls_a_bot(command),
            may_run_something_else: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(files: &[(&str, &[u8])]) -> SourceSummary {
        let mut all = Files::default();
        files
            .iter()
            .for_each(|(name, content)| all.add(name, content));
        all.summary(&[])
    }

    #[test]
    fn layout_comments_names_and_paperwork_make_no_difference_but_code_does() {
        let original = summary(&[("bot.py", b"x = 1  # one\nprint('#', x)\n")]);
        let copy = summary(&[
            (
                "src/MIO.PY",
                b"\"\"\"Mine\"\"\"\r\n\r\nx=1 # a\xf1o\r\nprint( '#', x )",
            ),
            ("src/__init__.py", b""),
            ("bot.toml", b"name = 'Mine'"),
            ("README.md", b"All my own work"),
        ]);
        assert_eq!(original, copy);
        assert_ne!(original, summary(&[("bot.py", b"x = 2\nprint('#', x)\n")]));
        assert_eq!(summary(&[("informe.pdf", b"%PDF")]).code, None);
    }

    #[test]
    fn a_source_may_lie_unused_if_the_command_names_another_program() {
        let names = ["bot.py", "bot.toml", "src/mine.rb", "Makefile"].map(String::from);
        for (language, command, expected) in [
            (Language::Python, "python3 bot.py", false),
            (Language::AsInstructed, "python3 -u {dir}/bot.py", false),
            (Language::AsInstructed, "ruby src/mine.rb", true),
            (Language::AsInstructed, "./made", true),
            (Language::Java, "ruby src/mine.rb", true),
        ] {
            let build = BuildReport {
                language: Some(language),
                command: command.split(' ').map(String::from).collect(),
                ..BuildReport::default()
            };
            assert_eq!(
                may_run_something_else(&names, &build),
                expected,
                "{command}"
            );
        }
    }

    #[test]
    fn a_binary_lacks_source_only_with_nothing_that_could_be_it() {
        let binary = ("bot", &b"\x7fELF\0"[..]);
        assert!(summary(&[binary, ("bot.toml", b"name = 'A'"), ("notes.txt", b"Hi")]).lacks_source);
        assert!(!summary(&[binary, ("main.go", b"package main")]).lacks_source);
    }

    #[test]
    fn battleship_is_found_under_any_name_but_not_in_a_comment() {
        assert!(summary(&[("data.png", b"\x7fELF\0CREATE TABLE departed (")]).holds_battleship);
        assert!(
            summary(&[(
                "bot.py",
                b"run(['./battleship', 'join', '--bot', 'admiral'])"
            )])
            .calls_battleship
        );
        assert!(!summary(&[("bot.py", b"play()  # try it with battleship join")]).calls_battleship);
    }
}
