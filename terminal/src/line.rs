//! What a game reads from a pipe or a file.

use battleship_lang::{Lang, tr};

/// One line of input.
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
            Self::TooLong => Err(tr!(
                lang,
                "That line is over 1 MiB, so it was ignored. Give one command on each line.",
                "Esa línea supera 1 MiB y se ha ignorado. Escribe una orden en cada línea."
            )),
        }
    }
}
