//! Why a placement is refused, by the rules or by the rest of a fleet.

use battleship_lang::{Lang, tr};

use crate::Ship;

/// Why a ship cannot go there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[non_exhaustive]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum PlaceError {
    NoOrientation,
    Full,
    UnknownShip,
    KindComplete,
    Outside,
    Overlaps(Ship),
    Touches(Ship),
}

impl PlaceError {
    /// The cause and the remedy.
    #[doc(hidden)]
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NoOrientation => tr!(
                lang,
                "a ship longer than one cell needs an orientation; add -H or -V",
                "un barco de más de una casilla necesita orientación; añade -H o -V"
            ),
            Self::Full => tr!(
                lang,
                "the fleet is complete; place no more ships",
                "la flota está completa; no coloques más barcos"
            ),
            Self::UnknownShip => tr!(
                lang,
                "the rules have no ship of that letter; use one of the fleet's letters",
                "las reglas no tienen ningún barco con esa letra; usa una de las letras de la flota"
            ),
            Self::KindComplete => tr!(
                lang,
                "all ships of that kind are placed; place another kind",
                "ya están colocados todos los barcos de ese tipo; coloca otro tipo"
            ),
            Self::Outside => tr!(
                lang,
                "it would not lie wholly on the board; move it or turn it",
                "no cabe entero en el tablero; muévelo o gíralo"
            ),
            Self::Overlaps(ship) => {
                tr!(lang, "it would overlap {ship}; move it", "se superpone con {ship}; muévelo")
            }
            Self::Touches(ship) => tr!(
                lang,
                "it would touch {ship}; leave water between them",
                "toca a {ship}; deja agua entre ellos"
            ),
        }
    }
}
