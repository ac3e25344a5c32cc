//! Reading what people type, and showing it back safely.

use battleship_lang::{Explain, Lang, tr};

/// Text that does not spell what was asked for. An illegal move is a different error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum SyntaxError {
    Cell,
    Placement,
    /// Not a move of a stored game.
    Move,
}

impl Explain for SyntaxError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Cell => tr!(lang, "syntax-cell"),
            Self::Placement => tr!(lang, "syntax-placement"),
            Self::Move => tr!(lang, "syntax-move"),
        }
    }
}

/// `text` with everything that could steer a terminal or a log replaced by U+FFFD.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c.is_control() || reorders(c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// The runs of letters and of digits in `text`, or `None` if it holds more than those, spaces and dashes.
pub(crate) fn words(text: &str) -> Option<Vec<&str>> {
    let separates = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}'
            )
    };
    let mut words = Vec::new();
    for mut rest in text.split(separates) {
        while let Some(first) = rest.chars().next() {
            let same_run = if first.is_ascii_digit() {
                char::is_ascii_digit
            } else {
                char::is_ascii_alphabetic
            };
            let (word, after) = rest.split_at(rest.find(|c| !same_run(&c)).unwrap_or(rest.len()));
            if word.is_empty() {
                return None;
            }
            words.push(word);
            rest = after;
        }
    }
    Some(words)
}

/// The capital of a word that is a single letter.
pub(crate) fn letter(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase()),
        _ => None,
    }
}

/// Stores a type as the text that people know it by.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
