//! Why rules cannot be played.

use battleship_lang::{Explain, Lang, tr};

use crate::{Grid, LineError};

/// Why rules cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
#[non_exhaustive]
pub enum RulesError {
    Syntax(LineError),
    Size(u8, u8),
    NoShips,
    BadLetter(char),
    DoubledLetter(char),
    EmptyKind(char),
    CannotFit(Grid),
    TooCrowded(Grid),
}

impl Explain for RulesError {
    fn explain(&self, lang: Lang) -> String {
        let make_room = tr!(lang, "rules-make-room");
        match self {
            Self::Syntax(mistake) => mistake.explain(lang),
            Self::Size(columns, rows) => tr!(lang, "rules-bad-size", columns, rows),
            Self::NoShips => tr!(lang, "rules-no-ships"),
            Self::BadLetter(letter) => {
                tr!(lang, "rules-bad-letter", letter = format!("{letter:?}"))
            }
            Self::DoubledLetter(letter) => tr!(lang, "rules-doubled-letter", letter),
            Self::EmptyKind(letter) => tr!(lang, "rules-empty-kind", letter),
            Self::CannotFit(grid) => tr!(lang, "rules-cannot-fit", grid, make_room),
            Self::TooCrowded(grid) => tr!(lang, "rules-too-crowded", grid, make_room),
        }
    }
}
