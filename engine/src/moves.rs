//! What a player can do with a turn.

use crate::{Aim, Coord, Outcome, Side};

/// One use of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// A shot at a fresh cell.
    Shot(Coord),
    /// No shot.
    Pass,
    /// A shot off the board or at an old cell, where that costs the turn and counts toward the limit.
    Wasted(Aim),
}

impl Move {
    /// Where it was aimed, unless it is a pass.
    pub fn aim(self) -> Option<Aim> {
        match self {
            Self::Shot(cell) => Some(cell.into()),
            Self::Wasted(aim) => Some(aim),
            Self::Pass => None,
        }
    }
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlayedMove {
    pub by: Side,
    pub action: Move,
    /// What both players were told. A pass and a wasted shot are a miss.
    pub outcome: Outcome,
}
