//! The players' time, which stands still while the server is down or cannot answer.

use std::time::{Duration, Instant, SystemTime};

/// Milliseconds for which the server has been serving, over all its runs.
pub(crate) type Millis = u64;

/// The time, as the referee is told it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Now {
    pub(crate) served: Millis,
    /// Seconds since 1970, for the records.
    pub(crate) unix: u64,
}

pub(crate) struct Clock {
    served: Duration,
    last_tick: Instant,
    longest_tick: Duration,
}

impl Clock {
    pub(crate) fn resume(served: Millis, longest_tick: Duration) -> Self {
        Self { served: Duration::from_millis(served), last_tick: Instant::now(), longest_tick }
    }

    /// Counts the time since the last tick, if the server was `serving`.
    pub(crate) fn tick(&mut self, now: Instant, serving: bool) -> Now {
        if serving {
            self.served += self.longest_tick.min(now - self.last_tick);
        }
        self.last_tick = now;
        let unix = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Now { served: self.served.as_millis() as Millis, unix }
    }

    pub(crate) fn served(&self) -> Duration {
        self.served
    }

    /// When this clock will show `served`, if it keeps running.
    pub(crate) fn instant_of(&self, served: Millis) -> Option<Instant> {
        self.last_tick.checked_add(Duration::from_millis(served).saturating_sub(self.served))
    }
}
