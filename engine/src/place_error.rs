//! Why a placement is refused, by the rules or by the rest of a fleet.

use battleship_lang::{Explain, Lang, tr};

use crate::Ship;

/// Why a ship cannot go there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
#[non_exhaustive]
pub enum PlaceError {
    NoOrientation,
    Full,
    UnknownShip,
    KindComplete,
    Outside,
    Overlaps(Ship),
    Touches(Ship),
}

impl Explain for PlaceError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NoOrientation => tr!(lang, "place-no-orientation"),
            Self::Full => tr!(lang, "place-fleet-complete"),
            Self::UnknownShip => tr!(lang, "place-unknown-ship"),
            Self::KindComplete => tr!(lang, "place-kind-complete"),
            Self::Outside => tr!(lang, "place-outside"),
            Self::Overlaps(ship) => {
                tr!(lang, "place-overlaps", ship)
            }
            Self::Touches(ship) => tr!(lang, "place-touches", ship),
        }
    }
}
