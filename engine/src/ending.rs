//! How a game ends.

use serde::{Deserialize, Serialize};

use crate::Side;

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A fleet was sunk.
    Sunk,
    /// The last shot sank the other fleet too.
    LastShot,
    /// Both players used up their shots.
    ShotLimit,
    /// A player gave up.
    Surrender,
    /// A player's clock ran out.
    Timeout,
    /// A player was taken out of the game.
    Withdrawn,
    /// In a tournament, a program failed. With no winner, both did, and both lose.
    Forfeit,
}

/// How a game ended for one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Win,
    Loss,
    /// Nobody won.
    Draw,
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Ending {
    /// What it means for `side`.
    pub fn fate(self, side: Side) -> Fate {
        match self.winner {
            None if self.reason == Reason::Forfeit => Fate::Loss,
            None => Fate::Draw,
            Some(winner) if winner == side => Fate::Win,
            Some(_) => Fate::Loss,
        }
    }
}
