//! One shot, beside the best that there was.

use battleship_engine::{Aim, Coord};

use super::chances::Chances;
use super::habits::Mistake;

#[derive(Debug, Clone)]
pub struct ReviewedShot {
    /// Its place among all the moves of the game, from 1.
    pub move_number: usize,
    pub aim: Aim,
    /// `None` for a wasted shot.
    pub(super) cell: Option<Coord>,
    pub is_hit: bool,
    /// The chances of every cell, just before the shot. `None` where they cannot be estimated.
    pub chances: Option<Chances>,
    /// `Some` for a poor shot.
    pub mistake: Option<Mistake>,
    /// It has missed beside a far likelier cell, and yet is no poor shot, as the search needed its own cell too.
    pub is_a_free_miss: bool,
}

impl ReviewedShot {
    /// Its own chance of a hit.
    pub fn chance(&self) -> Option<f32> {
        let chances = self.chances.as_ref()?;
        Some(self.cell.map_or(0.0, |cell| chances.at(cell)))
    }

    /// The likeliest cell, and its chance.
    pub fn best(&self) -> Option<(Coord, f32)> {
        let chances = self.chances.as_ref()?;
        Some((chances.best(), chances.at(chances.best())))
    }
}
