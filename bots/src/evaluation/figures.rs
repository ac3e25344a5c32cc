//! What a measurement found.

use battleship_engine::Rules;

use super::moments::Moments;
use super::stopwatch::MoveTimes;

/// A mean over the games.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Mean {
    pub mean: f64,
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
    /// The time that the bot took for a move.
    pub time: MoveTimes,
}

/// `histogram` has, at each index, how many games took that many shots.
pub fn shooting_figures(histogram: Vec<u64>, rules: &Rules, time: MoveTimes) -> Shooting {
    let ship_cells: f64 = rules
        .ships()
        .iter()
        .map(|kind| f64::from(kind.length) * f64::from(kind.count))
        .sum();
    let mut shots = Moments::default();
    for (length, &games) in histogram.iter().enumerate() {
        shots.add(length as f64, games);
    }
    let mean = shots.mean();
    let error = shots.error();
    Shooting {
        shots: Mean { mean, error },
        misses: Mean {
            mean: mean - ship_cells,
            error,
        },
        histogram,
        time,
    }
}

impl Shooting {
    /// The fewest shots within which so many percent of the games ended.
    pub fn percentile(&self, percent: f64) -> usize {
        let wanted =
            (self.histogram.iter().sum::<u64>() as f64 * percent.min(100.0) / 100.0).max(1.0);
        let mut running_totals = self.histogram.iter().scan(0, |total, games| {
            *total += games;
            Some(*total)
        });
        running_totals
            .position(|total| total as f64 >= wanted)
            .unwrap_or(0)
    }
}

/// The median of the shots that an opponent needs to sink a bot's fleet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShotsNeeded {
    About(u32),
    /// The games ended too soon to tell.
    MoreThan(u32),
}

/// How a bot fares in whole games.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Duels {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The share of all games that it won, from 0 to 1.
    pub win_rate: f64,
    /// The 95% interval of that share. Games within a series are not independent, so it is taken over series.
    pub interval: (f64, f64),
    /// The share that it won in each tenth of a series. Empty for series of under ten games.
    pub tenths: Vec<f64>,
    /// How well it hides.
    pub opponents_shots: ShotsNeeded,
    /// The time that the bot took for a move.
    pub time: MoveTimes,
}
