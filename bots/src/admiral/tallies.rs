//! Tallies over the cells of the board, and over the places where a ship can lie.

use std::ops::Range;

use battleship_engine::{Grid, Ship, Shot};

/// For each cell, when it was fired at, as a share of the board. One that was not is taken to come half way through
/// the rest.
pub(super) fn lateness(grid: Grid, shots: &[Shot]) -> Vec<f32> {
    let area = grid.area() as f32;
    let mut lateness = vec![(shots.len() as f32 + area) / 2.0 / area; grid.area()];
    for (shot, number) in shots
        .iter()
        .zip(0_u16..)
        .filter(|(shot, _)| grid.contains(shot.cell))
    {
        lateness[grid.index(shot.cell)] = f32::from(number) / area;
    }
    lateness
}

/// Averages, one for each cell or place, in which older games count for less.
#[derive(Clone)]
pub(super) struct FadingMeans {
    pub(super) means: Vec<f32>,
    /// How many games' worth they hold.
    games: f32,
    /// What is left of a game's weight after each later one.
    retention: f32,
}

impl FadingMeans {
    /// As if `games` games had all given the `start`.
    pub(super) fn new(start: Vec<f32>, games: f32, retention: f32) -> Self {
        Self {
            means: start,
            games,
            retention,
        }
    }

    pub(super) fn add(&mut self, values: impl IntoIterator<Item = f32>) {
        self.games = self.games * self.retention + 1.0;
        for (mean, value) in self.means.iter_mut().zip(values) {
            *mean += (value - *mean) / self.games;
        }
    }

    /// Makes all the games so far count for only this share.
    pub(super) fn discount(&mut self, share: f32) {
        self.games *= share;
    }
}

/// Where each kind's places are, in a list that has one kind after another.
pub(super) fn kinds(places: &[Ship]) -> impl Iterator<Item = Range<usize>> {
    places
        .chunk_by(|a, b| a.letter() == b.letter())
        .scan(0, |next, kind| {
            *next += kind.len();
            Some(*next - kind.len()..*next)
        })
}

/// For each place, when its first cell came.
pub(super) fn found_at(grid: Grid, places: &[Ship], lateness: &[f32]) -> Vec<f32> {
    places
        .iter()
        .map(|ship| {
            ship.cells()
                .map(|cell| lateness[grid.index(cell)])
                .fold(1.0, f32::min)
        })
        .collect()
}

/// Shifts and scales `values` to a mean of 0 and a deviation of 1. Values that are all the same become 0.
pub(super) fn standardise(values: &mut [f32]) {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f32>()
        / count)
        .sqrt();
    for value in values {
        *value = if deviation > 1e-5 {
            (*value - mean) / deviation
        } else {
            0.0
        };
    }
}
