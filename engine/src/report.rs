//! How well a player shot.

use crate::{Game, Ship, Side};

/// One player's figures, with nothing hidden.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BattleReport {
    /// Shots fired, wasted ones included.
    pub shots: u32,
    /// Shots that found a ship.
    pub hits: u32,
    /// The ships that it sank, in the order of sinking.
    pub sunk: Vec<Ship>,
}

impl BattleReport {
    /// Shots that found no ship.
    pub fn misses(&self) -> u32 {
        self.shots - self.hits
    }
}

impl Game {
    /// The figures of `side`'s shooting.
    pub fn report(&self, side: Side) -> BattleReport {
        let target = self.board(side.other());
        let hits = target
            .shots()
            .iter()
            .filter(|shot| shot.outcome.is_hit())
            .count() as u32;
        BattleReport {
            shots: self.shots_used(side),
            hits,
            sunk: target.sunk().to_vec(),
        }
    }
}
