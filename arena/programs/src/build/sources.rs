//! A hand-in's source files, and which of them starts the program.

use std::path::Path;

use battleship_findings::BuildFault;
use battleship_lang::decode_text;
use regex_lite::Regex;

use crate::HandIn;
use crate::pattern::pattern;

/// What is in these folders is made by a tool, borrowed, or only for tests.
const NOT_THE_PROGRAM: [&str; 7] = [
    "obj",
    "node_modules",
    "site-packages",
    "test",
    "tests",
    "third_party",
    "gradle",
];

pub(super) struct Source {
    /// From the hand-in's root, with `/` between folders.
    pub(super) name: String,
    pub(super) text: String,
}

impl Source {
    pub(super) fn stem(&self) -> &str {
        Path::new(&self.name)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    /// As a command's argument, which must not look like an option or a response file.
    pub(super) fn argument(&self) -> String {
        if self.name.starts_with(['-', '@']) {
            format!("./{}", self.name)
        } else {
            self.name.clone()
        }
    }

    pub(super) fn matches(&self, pattern: &Regex) -> bool {
        pattern.is_match(&self.text)
    }
}

/// Those with one of these `endings`, with their block comments removed.
pub(super) fn sources(hand_in: &HandIn, endings: &[&str]) -> Vec<Source> {
    let comments = pattern(r"(?ms)^\s*/\*.*?\*/");
    let is_wanted = |name: &String| {
        let has_ending = name
            .rsplit_once('.')
            .is_some_and(|(_, ending)| endings.contains(&ending.to_lowercase().as_str()));
        has_ending
            && !name
                .split('/')
                .any(|folder| NOT_THE_PROGRAM.contains(&folder))
    };
    let read = |name: String| {
        let bytes = hand_in.read(Path::new(&name))?;
        let text = comments.replace_all(&decode_text(&bytes), "").into();
        Some(Source { name, text })
    };
    hand_in.names().filter(is_wanted).filter_map(read).collect()
}

/// The file that was named, or else the only one of the `likely`.
pub(super) fn entry_point<'a>(
    hand_in: &HandIn,
    all: &'a [Source],
    likely: Vec<&'a Source>,
) -> Result<&'a Source, BuildFault> {
    if let Some(named) = all
        .iter()
        .find(|source| hand_in.entry.as_deref() == Some(Path::new(&source.name)))
    {
        return Ok(named);
    }
    match likely[..] {
        [] => Err(BuildFault::NoEntryPoint),
        [only] => Ok(only),
        _ => Err(BuildFault::SeveralEntryPoints(
            likely.iter().map(|source| source.name.clone()).collect(),
        )),
    }
}

/// A script has no `main` to go by. So these are the ones that no other imports, and of those the ones that look like a
/// bot.
pub(super) fn likely_scripts(scripts: &[Source]) -> Vec<&Source> {
    let is_imported = |script: &Source| {
        let import = pattern(&format!(
            r"(?m)^.*\b(import|from|require)\b.*\b{}\b",
            regex_lite::escape(script.stem())
        ));
        scripts
            .iter()
            .any(|other| other.name != script.name && other.matches(&import))
    };
    let helper = pattern(r"^(test_.*|.*[_.]test|setup|conftest|__init__|.*\.config)$");
    let own: Vec<&Source> = scripts
        .iter()
        .filter(|script| !helper.is_match(script.stem()))
        .collect();
    let unimported: Vec<&Source> = own
        .iter()
        .copied()
        .filter(|script| !is_imported(script))
        .collect();
    let roots = if unimported.is_empty() {
        own
    } else {
        unimported
    };
    let sign = pattern(r"(?i)__main__|HANDSHAKE");
    let looks_like_a_bot = |script: &&Source| {
        script.matches(&sign) || ["main", "__main__", "bot", "index"].contains(&script.stem())
    };
    if roots.iter().any(looks_like_a_bot) {
        roots.into_iter().filter(looks_like_a_bot).collect()
    } else {
        roots
    }
}
