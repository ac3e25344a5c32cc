//! The plainest bot that learns: `density`, which hides where it was fired at least, and fires where ships were.

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules, Ship};

use crate::best::best;
use crate::{PastGame, density};

/// It takes the quietest of so many random fleets.
const FLEETS_TRIED: usize = 100;

#[derive(Clone)]
pub(crate) struct Learner {
    /// For each cell, in how many games the opponent fired at it.
    incoming: Vec<f64>,
    /// For each cell, how often we fired at it and how often that hit.
    shots: Vec<f64>,
    hits: Vec<f64>,
}

impl Learner {
    pub(crate) fn new(rules: &Rules) -> Self {
        let blank = vec![0.0; rules.grid().area()];
        Self { incoming: blank.clone(), shots: blank.clone(), hits: blank }
    }

    pub(crate) fn place(&self, rules: &Rules, dice: &mut Dice) -> Fleet {
        let danger = |fleet: &Fleet| -> f64 {
            fleet
                .ships()
                .iter()
                .copied()
                .flat_map(Ship::cells)
                .map(|cell| self.incoming[rules.grid().index(cell)])
                .sum()
        };
        // A fleet whose ships may not touch takes thousands of draws.
        let tries = if rules.ships_may_touch() { FLEETS_TRIED } else { FLEETS_TRIED / 10 };
        let fleets: Vec<Fleet> = (0..tries).map(|_| Fleet::random(rules, dice)).collect();
        fleets
            .into_iter()
            .min_by(|a, b| danger(a).total_cmp(&danger(b)))
            .unwrap_or_else(|| Fleet::random(rules, dice))
    }

    pub(crate) fn fire(&self, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
        // Each cell begins as if it had been hit once in five shots.
        let hit_rate = |index: usize| (self.hits[index] + 1.0) / (self.shots[index] + 5.0);
        let counts = density::counts(view).into_iter();
        best(counts.map(|(cell, count)| (cell, count * hit_rate(view.rules().grid().index(cell)))), dice)
    }

    pub(crate) fn remember(&mut self, game: &PastGame) {
        let grid = game.view.rules().grid();
        for shot in game.incoming.iter().filter(|shot| grid.contains(shot.cell)) {
            self.incoming[grid.index(shot.cell)] += 1.0;
        }
        for shot in game.view.shots() {
            self.shots[grid.index(shot.cell)] += 1.0;
            self.hits[grid.index(shot.cell)] += f64::from(u8::from(shot.outcome.is_hit()));
        }
    }
}
