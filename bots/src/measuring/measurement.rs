//! One program's games against fleets that never fire, and when there are enough of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Shots};

/// A program that forfeits so many games and finishes none is not worth waiting for.
pub const HOPELESS_AFTER: u64 = 4;
const WANTED_REACH: f64 = 1.0;
/// With fewer finished games, a narrow interval may only mean that no bad game has come yet.
const FEWEST_FOR_PRECISION: u64 = 100;
/// However slow a program is, it plays so many.
const FEWEST_FOR_TIME: u64 = 10;

/// Where a measurement ends, if its interval is still too wide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasureLimits {
    pub fleets: u64,
    /// The time for all of one program's games together.
    pub time: Duration,
}

impl Default for MeasureLimits {
    fn default() -> Self {
        Self {
            fleets: 1000,
            time: Duration::from_secs(600),
        }
    }
}

/// What a player has made of one fleet.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub shots: u32,
    /// About how many shots luck has saved it.
    pub luck: f64,
    pub time: Duration,
    pub has_forfeited: bool,
}

/// A measure that is over.
#[derive(Debug, Clone, Copy)]
pub struct Measured {
    pub fleets: u64,
    pub forfeits: u64,
    pub shots: Option<Shots>,
}

/// Games count in the order of their fleets, so the result does not depend on how many were played at once.
#[derive(Debug, Clone)]
pub struct Measurement {
    limits: MeasureLimits,
    finished: Estimate,
    forfeits: u64,
    time: Duration,
    is_over: bool,
}

impl Measurement {
    pub fn new(limits: MeasureLimits) -> Self {
        Self {
            limits,
            finished: Estimate::default(),
            forfeits: 0,
            time: Duration::ZERO,
            is_over: limits.fleets == 0,
        }
    }

    /// Counts the next fleets, for as long as `attempt_at` has them and they are needed.
    pub fn catch_up(&mut self, attempt_at: impl Fn(u64) -> Option<Attempt>) {
        while !self.is_over
            && let Some(attempt) = attempt_at(self.fleets())
        {
            self.add(attempt);
        }
    }

    /// The attempts must come in the order of their fleets.
    pub fn add(&mut self, attempt: Attempt) {
        if attempt.has_forfeited {
            self.forfeits += 1;
        } else {
            self.finished.add(attempt.shots.into(), attempt.luck);
        }
        self.time = self.time.saturating_add(attempt.time);
        self.is_over = self.fleets() >= self.limits.fleets
            || (self.forfeits == HOPELESS_AFTER && self.finished.games() == 0)
            || (self.fleets() >= FEWEST_FOR_TIME && self.time >= self.limits.time)
            || (self.finished.games() >= FEWEST_FOR_PRECISION
                && self.finished.is_within(WANTED_REACH));
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// How many have been counted, forfeits included.
    pub fn fleets(&self) -> u64 {
        self.finished.games() + self.forfeits
    }

    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The result, as if the measurement were over now.
    pub fn measured(&self) -> Measured {
        Measured {
            fleets: self.fleets(),
            forfeits: self.forfeits,
            shots: self.finished.shots(),
        }
    }

    /// Over the games that it finished. `None` until it is over, and without two such games.
    pub fn shots(&self) -> Option<Shots> {
        self.finished.shots().filter(|_| self.is_over)
    }

    /// `None` until there are enough games to be worth showing.
    pub fn shots_so_far(&self) -> Option<Shots> {
        self.finished
            .shots()
            .filter(|_| self.is_over || self.finished.games() >= FEWEST_FOR_TIME)
    }

    /// About how many fleets it will have taken in the end.
    pub fn fleets_expected(&self) -> u64 {
        if self.is_over {
            return self.fleets();
        }
        let so_far = self.fleets() as f64;
        let for_precision = (self.finished.shots())
            .filter(|_| self.fleets() >= FEWEST_FOR_TIME)
            .map_or(0.0, |shots| so_far * (shots.reach / WANTED_REACH).powi(2));
        let in_the_time = (so_far + 1.0) * self.limits.time.div_duration_f64(self.time);
        (for_precision as u64)
            .max(FEWEST_FOR_PRECISION)
            .min((in_the_time as u64).max(FEWEST_FOR_TIME))
            .min(self.limits.fleets)
            .max(self.fleets() + 1)
    }
}
