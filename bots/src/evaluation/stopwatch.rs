//! Timing a bot's moves, in constant memory.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules};
use hdrhistogram::Histogram;

use crate::{Bot, PastGame};

const SIGNIFICANT_DIGITS: u8 = 3;

/// The time that a move takes on one core.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MoveTimes {
    pub mean: Duration,
    /// 99 moves in 100 took no longer.
    pub p99: Duration,
    pub max: Duration,
}

/// Collects the times of moves, from any thread.
pub struct Stopwatch {
    nanoseconds: Mutex<Histogram<u64>>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self {
            nanoseconds: Histogram::new(SIGNIFICANT_DIGITS)
                .expect("it can have up to five digits")
                .into(),
        }
    }
}

impl Stopwatch {
    pub fn note(&self, time: Duration) {
        // It grows to hold any time.
        let _ = self
            .nanoseconds
            .lock()
            .expect("another bot has panicked")
            .record(time.as_nanos() as u64);
    }

    pub fn times(self) -> MoveTimes {
        let nanoseconds = self
            .nanoseconds
            .into_inner()
            .expect("another bot has panicked");
        MoveTimes {
            mean: Duration::from_nanos(nanoseconds.mean() as u64),
            p99: Duration::from_nanos(nanoseconds.value_at_quantile(0.99)),
            max: Duration::from_nanos(nanoseconds.max()),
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
