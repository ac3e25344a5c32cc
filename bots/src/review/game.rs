//! One player's shots in one game, each beside the best that there was.

use battleship_engine::{Aim, Coord, Game, Move, Side};
use rayon::prelude::*;

use super::chances::{Care, Chances};

#[derive(Debug, Clone)]
pub struct ReviewedShot {
    /// Its place among all the moves of the game, from 1.
    pub move_number: usize,
    pub aim: Aim,
    /// `None` for a wasted shot.
    pub(super) cell: Option<Coord>,
    pub is_hit: bool,
    /// Of every cell, just before it.
    pub chances: Chances,
}

impl ReviewedShot {
    /// Its own chance of a hit.
    pub fn chance(&self) -> f32 {
        self.cell.map_or(0.0, |cell| self.chances.at(cell))
    }

    /// The likeliest cell, and its chance.
    pub fn best(&self) -> (Coord, f32) {
        (self.chances.best(), self.chances.at(self.chances.best()))
    }
}

/// A player's hits, against what the chances of its shots promised.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Luck {
    /// The hits that it got.
    pub hits: u32,
    /// How many it could expect.
    pub expected: f32,
    /// The variance of the difference.
    pub variance: f32,
}

impl Luck {
    /// The hits that it owes to luck.
    pub fn surplus(self) -> f32 {
        self.hits as f32 - self.expected
    }
}

/// One player's game.
#[derive(Debug, Clone)]
pub struct PlayerReview {
    /// In order.
    pub shots: Vec<ReviewedShot>,
}

impl PlayerReview {
    /// Of `side`'s shots in `game`.
    pub fn of(game: &Game, side: Side, care: Care) -> Self {
        let mut view = game.view(side).before_any_shot();
        let mut positions = Vec::new();
        for (played, move_number) in game
            .history()
            .iter()
            .zip(1..)
            .filter(|(played, _)| played.by == side)
        {
            let Some(aim) = played.action.aim() else {
                continue;
            };
            let cell = if let Move::Shot(cell) = played.action {
                Some(cell)
            } else {
                None
            };
            positions.push((
                view.clone(),
                move_number,
                aim,
                cell,
                played.outcome.is_hit(),
            ));
            if let Some(cell) = cell {
                view.record(cell, played.outcome);
            }
        }
        let shots = positions
            .into_par_iter()
            .map(|(view, move_number, aim, cell, is_hit)| ReviewedShot {
                move_number,
                aim,
                cell,
                is_hit,
                chances: Chances::of(&view, care),
            });
        Self {
            shots: shots.collect(),
        }
    }

    /// Over the whole game.
    pub fn luck(&self) -> Luck {
        self.shots.iter().fold(Luck::default(), |luck, shot| Luck {
            hits: luck.hits + u32::from(shot.is_hit),
            expected: luck.expected + shot.chance(),
            variance: luck.variance + shot.chance() * (1.0 - shot.chance()),
        })
    }
}
