//! What a game reads from a pipe or a file.

use battleship_lang::{Lang, tr};

#[derive(Debug, Clone)]
pub enum Line {
    /// Without its line end.
    Text(String),
    /// Over 1 MiB. None of it counts.
    TooLong,
}

impl Line {
    /// Or else why it is refused.
    pub(crate) fn text(self, lang: Lang) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::TooLong => Err(tr!(lang, "line-too-long")),
        }
    }
}
