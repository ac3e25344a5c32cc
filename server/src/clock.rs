//! The players' time, which stands still while the server is down or cannot answer.

use std::time::{Duration, Instant, SystemTime};

/// Milliseconds of game time: the time for which the server has been serving, over all its runs.
pub(crate) type Millis = u64;

/// The time, as the referee is told it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Now {
    pub(crate) game_time: Millis,
    /// Seconds since 1970, for the records.
    pub(crate) unix: u64,
}

pub(crate) struct Clock {
    game_time: Duration,
    last_tick: Instant,
    longest_tick: Duration,
}

impl Clock {
    pub(crate) fn resume(game_time: Millis, longest_tick: Duration, now: Instant) -> Self {
        Self {
            game_time: Duration::from_millis(game_time),
            last_tick: now,
            longest_tick,
        }
    }

    /// Counts the time since the last tick, if the clock `is_running`.
    pub(crate) fn tick(&mut self, now: Instant, is_running: bool) -> Now {
        if is_running {
            self.game_time += self.longest_tick.min(now - self.last_tick);
        }
        self.last_tick = now;
        let unix = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        Now {
            game_time: self.game_time.as_millis() as Millis,
            unix,
        }
    }

    pub(crate) fn game_time(&self) -> Duration {
        self.game_time
    }

    pub(crate) fn last_tick(&self) -> Instant {
        self.last_tick
    }

    /// When this clock will show `game_time`, if it keeps running.
    pub(crate) fn instant_of(&self, game_time: Millis) -> Option<Instant> {
        self.last_tick
            .checked_add(Duration::from_millis(game_time).saturating_sub(self.game_time))
    }
}
