//! The chance of a hit on each cell, if every fleet that fits the replies is equally likely.

use battleship_engine::{Coord, Dice, Grid, PlayerView};

use crate::density;
use crate::weighing::{Assignments, BitGrid, Bits, Posterior, Prior, Wide};

/// What a cell gets if a ship may lie there, although no sampled fleet had one.
const FAINTEST: f32 = 1e-4;

/// How much work goes into each position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// For a game that is looked at shot by shot.
    Thorough,
    /// For summing up many games.
    Quick,
}

/// A chance is 0 only where no ship can lie.
#[derive(Debug, Clone)]
pub struct Chances {
    grid: Grid,
    of_a_hit: Vec<f32>,
    /// The part of that which is of a ship that has been hit before.
    of_a_wounded_ship: Vec<f32>,
}

impl Chances {
    /// The same view always gives the same chances.
    pub fn of(view: &PlayerView, care: Care) -> Self {
        let grid = view.rules().grid();
        let mut chances = Self {
            grid,
            of_a_hit: vec![0.0; grid.area()],
            of_a_wounded_ship: vec![0.0; grid.area()],
        };
        if let Some(bits) = BitGrid::<u128>::of(view) {
            chances.weigh(&bits, view, care);
        } else if let Some(bits) = BitGrid::<Wide>::of(view) {
            chances.weigh(&bits, view, care);
        }
        chances
    }

    /// 0 off the board, and for a cell that was fired at.
    pub fn at(&self, cell: Coord) -> f32 {
        if self.grid.contains(cell) {
            self.of_a_hit[self.grid.index(cell)]
        } else {
            0.0
        }
    }

    pub(super) fn wounded_at(&self, cell: Coord) -> f32 {
        if self.grid.contains(cell) {
            self.of_a_wounded_ship[self.grid.index(cell)]
        } else {
            0.0
        }
    }

    /// The first of the likeliest cells.
    pub fn best(&self) -> Coord {
        self.grid.cells().fold(Coord::ORIGIN, |best, cell| {
            if self.at(cell) > self.at(best) {
                cell
            } else {
                best
            }
        })
    }

    fn weigh<B: Bits>(&mut self, bits: &BitGrid<B>, view: &PlayerView, care: Care) {
        let (effort, most_words) = if care == Care::Thorough {
            (40_000, 40_000)
        } else {
            (2_000, 2_000)
        };
        let mut dice = Dice::seeded(view.shots().len() as u64);
        let assignments = Assignments::up_to(most_words, bits, view, &mut dice);
        let posterior = Posterior::of(bits, &assignments, &Prior::FLAT, effort, &mut dice);
        match &posterior {
            Some(posterior) => {
                let covers: Vec<_> = (0..bits.classes.len())
                    .map(|class| posterior.cover(bits, class, |_, _| 1.0))
                    .collect();
                for cell in view.fresh_cells() {
                    let index = self.grid.index(cell);
                    let bit = bits.bit(cell);
                    self.of_a_wounded_ship[index] = posterior.wounded[bit];
                    self.of_a_hit[index] = (posterior.wounded[bit]
                        + covers.iter().map(|cover| cover[bit]).sum::<f32>())
                    .min(1.0);
                }
            }
            None => self.estimate_roughly(view),
        }
        let doubtful = doubtful_cells(bits, &assignments, posterior.as_ref());
        for cell in view
            .fresh_cells()
            .into_iter()
            .filter(|&cell| doubtful.has(bits.bit(cell)))
        {
            let chance = &mut self.of_a_hit[self.grid.index(cell)];
            *chance = chance.max(FAINTEST);
        }
    }

    /// For a crowded board, on which no sampled fleet fits.
    fn estimate_roughly(&mut self, view: &PlayerView) {
        let counts = density::counts(view);
        let ship_cells: usize = view
            .enemy_ships()
            .iter()
            .map(|kind| usize::from(kind.length) * usize::from(kind.count))
            .sum();
        let left = ship_cells.saturating_sub(
            view.shots()
                .iter()
                .filter(|shot| shot.outcome.is_hit())
                .count(),
        );
        let total: f64 = counts.iter().map(|(_, count)| count).sum();
        for (cell, count) in counts {
            self.of_a_hit[self.grid.index(cell)] =
                (left as f64 * count / total.max(1.0)).min(0.9) as f32;
        }
    }
}

/// Where a ship could lie in a fleet that was neither counted nor sampled.
fn doubtful_cells<B: Bits>(
    bits: &BitGrid<B>,
    assignments: &Assignments<B>,
    posterior: Option<&Posterior>,
) -> B {
    let room_for = |class: usize, open: B| {
        bits.ships(class, open)
            .fold(B::NONE, |cells, (ship, ..)| cells | ship)
    };
    let Some(posterior) = posterior.filter(|_| assignments.is_complete) else {
        let through_hits = assignments
            .candidates
            .iter()
            .fold(B::NONE, |cells, ship| cells | ship.cells);
        return (0..bits.classes.len()).fold(through_hits, |cells, class| {
            cells | room_for(class, bits.fresh)
        });
    };
    posterior
        .sampled
        .iter()
        .map(|&index| &assignments.all[index])
        .fold(B::NONE, |cells, assignment| {
            let unseen = (0..bits.classes.len()).filter(|&class| assignment.unseen[class] > 0);
            unseen.fold(cells | assignment.cells, |cells, class| {
                cells | room_for(class, bits.fresh & !assignment.shadow)
            })
        })
}
