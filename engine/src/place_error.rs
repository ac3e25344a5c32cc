//! Why a placement is refused, by the rules or by the rest of a fleet.

use crate::Ship;

/// Why a ship cannot go there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum PlaceError {
    #[error("a ship longer than one cell needs an orientation; add -H or -V")]
    NoOrientation,
    #[error("the fleet is complete; place no more ships")]
    Full,
    #[error("the rules have no ship of that letter; use one of the fleet's letters")]
    UnknownShip,
    #[error("all ships of that kind are placed; place another kind")]
    KindComplete,
    #[error("it would not lie wholly on the board; move it or turn it")]
    Outside,
    #[error("it would overlap {0}; move it")]
    Overlaps(Ship),
    #[error("it would touch {0}; leave water between them")]
    Touches(Ship),
}
