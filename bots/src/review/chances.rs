//! The chance of a hit on each cell, if every fleet that fits the replies is equally likely.

use battleship_engine::{Coord, Dice, Grid, PlayerView};

use super::certainty::Certainty;
use super::search_worth::search_worth;
use crate::weighing::{Assignments, BitGrid, Bits, Posterior, Prior, Wide};

/// How near to 0 or to 1 a chance may come without being certain.
const FAINTEST: f32 = 1e-4;
/// Unless the fleets can be counted, so many independent samples are taken. Their spread shows how sure they are.
const SAMPLES: usize = 4;
/// No cell's chance may have a larger standard error.
const LARGEST_ERROR: f32 = 0.06;

/// How much work goes into each position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// For a game that is looked at shot by shot.
    Thorough,
    /// For summing up many games.
    Quick,
}

/// A chance is 0 only where no ship can lie, and 1 only where one must.
#[derive(Debug, Clone)]
pub struct Chances {
    grid: Grid,
    cells: Vec<CellChances>,
    /// Whether a ship that has been hit must still be afloat.
    pub(super) has_a_wounded_ship: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CellChances {
    pub(super) of_a_hit: f32,
    /// The part of that which is of a ship that has been hit before.
    pub(super) of_a_wounded_ship: f32,
    /// How much a miss here does toward finding the other ships, from 0 to 1 for the best cell.
    pub(super) search_worth: f32,
}

/// One estimate, for each bit.
struct Sample {
    wounded: Vec<f32>,
    /// For each class, the chance that one of its unseen ships lies there.
    unseen: Vec<Vec<f32>>,
    log_weight: f64,
}

impl Chances {
    /// `None` if they cannot be estimated well enough. The same view always gives the same answer.
    pub fn of(view: &PlayerView, care: Care) -> Option<Self> {
        match BitGrid::<u128>::of(view) {
            Some(bits) => Self::on(&bits, view, care),
            None => Self::on(&BitGrid::<Wide>::of(view)?, view, care),
        }
    }

    /// 0 off the board, and for a cell that was fired at.
    pub fn at(&self, cell: Coord) -> f32 {
        if self.grid.contains(cell) {
            self.of_cell(cell).of_a_hit
        } else {
            0.0
        }
    }

    pub(super) fn of_cell(&self, cell: Coord) -> CellChances {
        self.cells[self.grid.index(cell)]
    }

    pub(super) fn highest(&self, figure: impl Fn(&CellChances) -> f32) -> f32 {
        self.cells.iter().map(figure).fold(0.0, f32::max)
    }

    /// The first of the likeliest cells.
    pub fn best(&self) -> Coord {
        let better = |best, cell| {
            if self.at(cell) > self.at(best) {
                cell
            } else {
                best
            }
        };
        self.grid.cells().fold(Coord::ORIGIN, better)
    }

    fn on<B: Bits>(bits: &BitGrid<B>, view: &PlayerView, care: Care) -> Option<Self> {
        let (samples, certainty) = take_samples(bits, view, care)?;
        let pooled = Sample::pooled(&samples);
        let is_sure = |bit: usize| {
            let squares = samples
                .iter()
                .map(|sample| (sample.of_a_hit(bit) - pooled.of_a_hit(bit)).powi(2));
            squares.sum::<f32>() / (SAMPLES * (SAMPLES - 1)) as f32 <= LARGEST_ERROR.powi(2)
        };
        if !bits.fresh.ones().all(is_sure) {
            return None;
        }
        let worth = search_worth(bits, &pooled.unseen);
        let cell_chances = |bit: usize| CellChances {
            of_a_hit: if certainty.ship.has(bit) {
                1.0
            } else {
                pooled.of_a_hit(bit).clamp(FAINTEST, 1.0 - FAINTEST)
            },
            of_a_wounded_ship: pooled.wounded[bit],
            search_worth: worth[bit],
        };
        let grid = view.rules().grid();
        let possible = grid
            .cells()
            .map(|cell| Some(bits.bit(cell)).filter(|&bit| certainty.possible.has(bit)));
        Some(Self {
            grid,
            cells: possible
                .map(|bit| bit.map(cell_chances).unwrap_or_default())
                .collect(),
            has_a_wounded_ship: certainty.has_a_wounded_ship,
        })
    }
}

/// `None` if one of them finds no fleet that fits.
fn take_samples<B: Bits>(
    bits: &BitGrid<B>,
    view: &PlayerView,
    care: Care,
) -> Option<(Vec<Sample>, Certainty<B>)> {
    let words = match care {
        Care::Thorough => 16_000,
        Care::Quick => 2_000,
    };
    let effort = words / B::WORDS;
    let mut dice = Dice::seeded(view.shots().len() as u64);
    let mut assignments = Assignments::up_to(words / 2, bits, view, &mut dice);
    let first = Posterior::of(bits, &assignments, &Prior::FLAT, effort, &mut dice)?;
    let certainty = Certainty::of(bits, view, &assignments, &first);
    let is_counted = assignments.is_complete && first.sampled.is_empty();
    let mut samples = vec![Sample::of(bits, first)];
    while !is_counted && samples.len() < SAMPLES {
        if !assignments.is_complete {
            assignments = Assignments::up_to(words / 2, bits, view, &mut dice);
        }
        let posterior = Posterior::of(bits, &assignments, &Prior::FLAT, effort, &mut dice)?;
        samples.push(Sample::of(bits, posterior));
    }
    Some((samples, certainty))
}

impl Sample {
    fn of<B: Bits>(bits: &BitGrid<B>, posterior: Posterior) -> Self {
        Self {
            unseen: (0..bits.classes.len())
                .map(|class| posterior.cover(bits, class, |_, _| 1.0))
                .collect(),
            wounded: posterior.wounded,
            log_weight: posterior.log_weight,
        }
    }

    /// Each counts as much as the fleets that it has found.
    fn pooled(samples: &[Self]) -> Self {
        let first = &samples[0];
        let log_weight = samples
            .iter()
            .map(|sample| sample.log_weight)
            .fold(f64::MIN, f64::max);
        let weights: Vec<f32> = samples
            .iter()
            .map(|sample| (sample.log_weight - log_weight).exp() as f32)
            .collect();
        let total: f32 = weights.iter().sum();
        let mean = |figures: &dyn Fn(&Self) -> &[f32]| {
            let mut means = vec![0.0; first.wounded.len()];
            for (sample, weight) in samples.iter().zip(&weights) {
                for (mean, figure) in means.iter_mut().zip(figures(sample)) {
                    *mean += figure * weight / total;
                }
            }
            means
        };
        Self {
            wounded: mean(&|sample| &sample.wounded),
            unseen: (0..first.unseen.len())
                .map(|class| mean(&|sample| &sample.unseen[class]))
                .collect(),
            log_weight,
        }
    }

    fn of_a_hit(&self, bit: usize) -> f32 {
        self.wounded[bit] + self.unseen.iter().map(|class| class[bit]).sum::<f32>()
    }
}
