//! How well a player shot.

use crate::{Game, Ship, Side};

/// One player's figures, with nothing hidden.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// Shots fired, wasted ones included.
    pub shots: u32,
    /// Shots that found a ship.
    pub hits: u32,
    /// The ships that it sank, in the order of sinking.
    pub sunk: Vec<Ship>,
}

impl Report {
    /// Shots that found no ship.
    pub fn misses(&self) -> u32 {
        self.shots - self.hits
    }
}

impl Game {
    /// The figures of `side`'s shooting.
    pub fn report(&self, side: Side) -> Report {
        let target = self.board(side.other());
        let hits = target.shots().iter().filter(|shot| shot.outcome.is_hit()).count() as u32;
        Report { shots: self.shots_used(side), hits, sunk: target.sunk().to_vec() }
    }
}
