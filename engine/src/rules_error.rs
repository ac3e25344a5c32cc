//! Why rules cannot be played.

use battleship_lang::{Lang, tr};

use crate::{Grid, LineError};

/// Why rules cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[non_exhaustive]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum RulesError {
    #[error(transparent)]
    Syntax(#[from] LineError),
    Size(u8, u8),
    NoShips,
    BadLetter(char),
    DoubledLetter(char),
    EmptyKind(char),
    CannotFit(Grid),
    TooCrowded(Grid),
}

impl RulesError {
    /// The cause and the remedy.
    #[doc(hidden)]
    pub fn explain(&self, lang: Lang) -> String {
        let make_room = lang.pick(
            "use a larger board, or fewer or shorter ships",
            "usa un tablero mayor, o barcos más cortos o menos barcos",
        );
        match self {
            Self::Syntax(mistake) => mistake.text().get(lang).into(),
            Self::Size(columns, rows) => tr!(
                lang,
                "a {columns}x{rows} board is not possible; give columns and rows from 2 to 26",
                "un tablero de {columns}x{rows} no es posible; da a columns y rows un valor de 2 a 26"
            ),
            Self::NoShips => tr!(
                lang,
                "there are no ships; add a [[ship]] with a letter, a length and a count",
                "no hay barcos; añade un [[ship]] con letter, length y count"
            ),
            Self::BadLetter(letter) => tr!(
                lang,
                "{letter:?} cannot name a ship; use a letter from A to Z",
                "{letter:?} no sirve para nombrar un barco; usa una letra de la A a la Z, sin tilde"
            ),
            Self::DoubledLetter(letter) => tr!(
                lang,
                "two kinds of ship have the letter {letter}; give each its own",
                "dos tipos de barco tienen la letra {letter}; da a cada uno la suya"
            ),
            Self::EmptyKind(letter) => tr!(
                lang,
                "ship {letter} has a length or a count of 0; make both at least 1",
                "el barco {letter} tiene 0 en length o en count; pon al menos 1 en ambos"
            ),
            Self::CannotFit(grid) => tr!(
                lang,
                "the fleet cannot fit on a {grid} board; {make_room}",
                "la flota no cabe en un tablero de {grid}; {make_room}"
            ),
            Self::TooCrowded(grid) => tr!(
                lang,
                "no way was found to fit the fleet on a {grid} board; {make_room}",
                "no se ha encontrado cómo colocar la flota en un tablero de {grid}; {make_room}"
            ),
        }
    }
}
