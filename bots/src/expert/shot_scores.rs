//! From chances to the worth of each shot. The likeliest cell is not the best: a miss should also do as much as
//! it can toward finding the ship that will be found last.

use super::lattice;
use crate::weighing::{BitGrid, Bits, Posterior};

/// These were fitted by playing games with random values, and finding the lowest point of a regression.
struct Weights {
    /// For an even chance of hitting a wounded ship, against 1 for the same chance of a new one.
    wounded: f32,
    /// The bonus for the best lattice: this, plus the second number divided by the ships unseen.
    lattice: (f32, f32),
    /// A ship's weight is its length, relative to the shortest, to the power of minus this.
    shortness: f32,
    /// The bonus for a place that no likely shot would cover in passing.
    remoteness: f32,
    /// The bonus for each neighbour that a hit would rule out, in the same two parts as `lattice`.
    neighbour: (f32, f32),
}

const TOUCHING: Weights = Weights {
    wounded: 0.65,
    lattice: (0.22, 0.4),
    shortness: 0.4,
    remoteness: 0.6,
    neighbour: (0.0, 0.0),
};
const APART: Weights = Weights {
    wounded: 1.5,
    lattice: (0.1, 0.0),
    shortness: 0.0,
    remoteness: 0.0,
    neighbour: (-0.06, 0.12),
};
/// Among a wounded ship's cells, chance counts a little less than in proportion.
const WOUNDED_POWER: f32 = 0.8;
/// How much of the lattice's bonus goes to ships that are longer than its spacing.
const LONGER_ON_LATTICE: f32 = 0.7;

pub(super) struct ShotScores {
    /// For each bit that may hold a ship.
    pub(super) scores: Vec<(usize, f64)>,
    /// If all that remains is to find one ship of several cells: its class, and the lattice's favour.
    pub(super) last_ship: Option<(usize, Vec<f32>)>,
}

impl ShotScores {
    pub(super) fn of<B: Bits>(grid: &BitGrid<B>, posterior: &Posterior) -> Self {
        let weights = if grid.touch { TOUCHING } else { APART };
        let covers: Vec<Vec<f32>> = (0..grid.classes.len())
            .map(|class| posterior.cover(grid, class, |_, _| 1.0))
            .collect();
        let length = |class: usize| grid.classes[class].length;
        let unseen = |class: usize| covers[class].iter().sum::<f32>() / length(class) as f32;
        let all_unseen: f32 = (0..covers.len()).map(unseen).sum();
        let fading = |(lasting, late): (f32, f32)| lasting + late / all_unseen.max(1.0);

        let shortest = (0..covers.len())
            .rev()
            .find(|&class| length(class) > 1 && unseen(class) > 0.5);
        let spacing = shortest.map_or(1, length);
        let favour = shortest.map_or(vec![0.0; BitGrid::<B>::BITS], |class| {
            lattice::favour(grid, spacing, &covers[class])
        });
        let mut scores = vec![0.0; BitGrid::<B>::BITS];
        for (class, cover) in covers
            .iter()
            .enumerate()
            .filter(|&(class, _)| unseen(class) > 0.0)
        {
            let peak = cover.iter().copied().fold(0.0, f32::max);
            let best_cell = |origin: usize, step| {
                cover[origin..]
                    .iter()
                    .step_by(step)
                    .take(length(class))
                    .copied()
                    .fold(0.0, f32::max)
            };
            let cover = posterior.cover(grid, class, |origin, step| {
                1.0 + weights.remoteness * (1.0 - best_cell(origin, step) / peak)
            });
            let weight = (length(class) as f32 / spacing as f32)
                .max(1.0)
                .powf(-weights.shortness);
            let bonus = fading(weights.lattice)
                * if length(class) == spacing {
                    1.0
                } else {
                    LONGER_ON_LATTICE
                };
            for bit in grid.fresh.ones() {
                scores[bit] += cover[bit] * weight * (1.0 + bonus * favour[bit]);
            }
        }
        let mut is_wounded = false;
        for bit in grid
            .fresh
            .ones()
            .filter(|&bit| posterior.wounded[bit] > 0.0)
        {
            scores[bit] +=
                weights.wounded / 2.0 * (2.0 * posterior.wounded[bit]).powf(WOUNDED_POWER);
            is_wounded = true;
        }

        let possible = grid
            .fresh
            .ones()
            .filter(|&bit| scores[bit] > 0.0)
            .fold(B::NONE, |set, bit| set | B::ONE << bit);
        let neighbours = |bit| (grid.shadow(B::ONE << bit) & possible).count() as f32 - 1.0;
        let scores = possible.ones().map(|bit| {
            (
                bit,
                f64::from(scores[bit] * (1.0 + fading(weights.neighbour) * neighbours(bit))),
            )
        });
        let is_last = |&class: &usize| !is_wounded && all_unseen < 1.001 && unseen(class) > 0.999;
        Self {
            scores: scores.collect(),
            last_ship: shortest.filter(is_last).map(|class| (class, favour)),
        }
    }

    /// The bits that may hold a ship, the most appealing first.
    pub(super) fn ranked(&self) -> Vec<usize> {
        let mut scores = self.scores.clone();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        scores.into_iter().map(|(bit, _)| bit).collect()
    }
}
