//! Timing a bot's moves, in constant memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules};

use super::percentile::percentile;
use crate::{Bot, PastGame};

/// Each bucket holds times about 4% longer than the last.
const BUCKETS_PER_DOUBLING: f64 = 16.0;
const BUCKETS: usize = 16 * 40;

/// The time that a move takes on one core.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MoveTimes {
    /// On average.
    pub mean: Duration,
    /// 99 moves in 100 took no longer.
    pub p99: Duration,
    /// The longest.
    pub max: Duration,
}

/// Collects the times of moves, from any thread.
pub struct Stopwatch {
    buckets: [AtomicU64; BUCKETS],
    total_nanos: AtomicU64,
    most_nanos: AtomicU64,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| 0.into()), total_nanos: 0.into(), most_nanos: 0.into() }
    }
}

impl Stopwatch {
    /// Counts one move.
    pub fn note(&self, time: Duration) {
        let nanos = time.as_nanos() as u64;
        let bucket = ((nanos as f64).log2() * BUCKETS_PER_DOUBLING).ceil() as usize;
        self.buckets[bucket.min(BUCKETS - 1)].fetch_add(1, Relaxed);
        self.total_nanos.fetch_add(nanos, Relaxed);
        self.most_nanos.fetch_max(nanos, Relaxed);
    }

    /// The figures.
    pub fn times(self) -> MoveTimes {
        let counts = self.buckets.map(AtomicU64::into_inner);
        let max = Duration::from_nanos(self.most_nanos.into_inner());
        let p99 =
            Duration::from_nanos((percentile(&counts, 99.0) as f64 / BUCKETS_PER_DOUBLING).exp2() as u64);
        MoveTimes {
            mean: Duration::from_nanos(self.total_nanos.into_inner() / counts.iter().sum::<u64>().max(1)),
            p99: p99.min(max),
            max,
        }
    }
}

pub(super) struct Timed<'a, B> {
    pub(super) bot: B,
    pub(super) stopwatch: &'a Stopwatch,
}

impl<B: Bot> Bot for Timed<'_, B> {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        self.bot.place(rules, dice)
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let started = Instant::now();
        let cell = self.bot.fire(view, dice);
        self.stopwatch.note(started.elapsed());
        cell
    }

    fn remember(&mut self, game: &PastGame) {
        self.bot.remember(game);
    }
}
