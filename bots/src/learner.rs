//! The plainest bot that learns: `density`, which hides where it was fired at least, and fires where ships were.

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules, Ship};

use crate::best::best;
use crate::hit_counts::HitCounts;
use crate::{PastGame, density};

/// It takes the quietest of so many random fleets.
const FLEETS_TRIED: usize = 100;

#[derive(Clone)]
pub(crate) struct Learner {
    /// For each cell, in how many games the opponent fired at it.
    incoming: Vec<f64>,
    own_shots: HitCounts,
}

impl Learner {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            incoming: vec![0.0; rules.grid().area()],
            own_shots: HitCounts::new(rules.grid(), 1.0),
        }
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
        let tries = if rules.ships_may_touch() {
            FLEETS_TRIED
        } else {
            FLEETS_TRIED / 10
        };
        let fleets: Vec<Fleet> = (0..tries).map(|_| Fleet::random(rules, dice)).collect();
        fleets
            .into_iter()
            .min_by(|a, b| danger(a).total_cmp(&danger(b)))
            .unwrap_or_else(|| Fleet::random(rules, dice))
    }

    pub(crate) fn fire(&self, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
        // Each cell begins as if it had been hit once in five shots.
        let hit_rate = |index: usize| {
            let cell = self.own_shots.cells[index];
            (f64::from(cell.hits) + 1.0) / (f64::from(cell.shots) + 5.0)
        };
        let counts = density::counts(view).into_iter();
        best(
            counts.map(|(cell, count)| (cell, count * hit_rate(view.rules().grid().index(cell)))),
            dice,
        )
    }

    pub(crate) fn remember(&mut self, game: &PastGame) {
        let grid = game.view.rules().grid();
        for shot in game.incoming.iter().filter(|shot| grid.contains(shot.cell)) {
            self.incoming[grid.index(shot.cell)] += 1.0;
        }
        self.own_shots.add(game.view.shots());
    }
}
