//! What a measurement found.

use super::MoveTimes;
use super::percentile::percentile;

/// A mean over the games.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// Its standard error.
    pub error: f64,
}

/// How quickly a bot sinks a fleet.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Shooting {
    /// Shots in a game.
    pub shots: Mean,
    /// Misses in a game: what counts where a hit fires again.
    pub misses: Mean,
    /// At each index, how many games took that many shots.
    pub histogram: Vec<u64>,
    /// How long it thought.
    pub time: MoveTimes,
}

impl Shooting {
    pub(super) fn of(histogram: Vec<u64>, ship_cells: f64, time: MoveTimes) -> Self {
        let sum = |term: &dyn Fn(f64) -> f64| {
            histogram.iter().enumerate().map(|(shots, &games)| term(shots as f64) * games as f64).sum::<f64>()
        };
        let games = sum(&|_| 1.0);
        let mean = sum(&|shots| shots) / games;
        let error = (sum(&|shots| (shots - mean).powi(2)) / (games - 1.0).max(1.0) / games).sqrt();
        Self { shots: Mean { mean, error }, misses: Mean { mean: mean - ship_cells, error }, histogram, time }
    }

    /// The fewest shots within which so many percent of the games ended.
    pub fn percentile(&self, percent: f64) -> usize {
        percentile(&self.histogram, percent)
    }
}

/// How a bot fares in whole games.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Duels {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The share of all games that it won, from 0 to 1.
    pub win_rate: f64,
    /// The 95% Wilson interval of that share.
    pub interval: (f64, f64),
    /// How long it thought.
    pub time: MoveTimes,
}

impl Duels {
    pub(super) fn of(wins: u64, draws: u64, losses: u64, time: MoveTimes) -> Self {
        const Z: f64 = 1.96;
        let games = (wins + draws + losses) as f64;
        let (win_rate, scale) = (wins as f64 / games, games + Z * Z);
        let middle = (wins as f64 + Z * Z / 2.0) / scale;
        let reach = Z * (games * win_rate * (1.0 - win_rate) + Z * Z / 4.0).sqrt() / scale;
        Self {
            wins,
            draws,
            losses,
            win_rate,
            interval: ((middle - reach).max(0.0), (middle + reach).min(1.0)),
            time,
        }
    }
}
