//! Which names a team or a match may have, and when two names are the same to a reader.

use battleship_engine::printable;
use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::quote::quote;

const MAX_NAME_CHARS: usize = 64;

/// What is wrong with a name. A `String` is that name in quotes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameFault {
    Empty,
    Invisible,
    TooLong(String),
    ControlCharacter(String),
}

impl Explain for NameFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Empty => tr!(lang, "name-empty", max_name_chars = MAX_NAME_CHARS),
            Self::Invisible => tr!(lang, "name-invisible"),
            Self::TooLong(name) => {
                tr!(lang, "name-too-long", name, max_name_chars = MAX_NAME_CHARS)
            }
            Self::ControlCharacter(name) => tr!(lang, "name-control-character", name),
        }
    }
}

/// Checks a team's or a match's name.
pub fn check_name(name: &str) -> Result<(), NameFault> {
    if name.trim().is_empty() {
        Err(NameFault::Empty)
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(NameFault::TooLong(quote(name)))
    } else if printable(name) != name {
        Err(NameFault::ControlCharacter(quote(name)))
    } else if name.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
        Err(NameFault::Invisible)
    } else {
        Ok(())
    }
}

/// Equal for names that differ only in letter case, spacing, invisible characters, or how an accent is encoded.
pub fn name_key(name: &str) -> String {
    let visible: String = name
        .to_lowercase()
        .chars()
        .filter(|&c| !is_invisible(c))
        .nfc()
        .collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Unicode's default ignorable code points, and the blank Braille pattern.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// For finding a name as people type it: in any letter case, with or without accents, with any apostrophe, and with stray spaces.
pub fn search_key(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase();
    }
    text.trim()
        .to_lowercase()
        .nfd()
        .filter(|&c| !unicode_normalization::char::is_combining_mark(c))
        .map(|c| if "‘’ʼ´".contains(c) { '\'' } else { c })
        .collect()
}
