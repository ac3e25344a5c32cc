//! What `class.toml` has beyond a tournament's file.

use battleship_classroom::Deadline;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

#[derive(Debug, Clone)]
pub struct ClassKeys {
    pub title: String,
    pub deadline: Option<Deadline>,
    pub submissions_per_day: usize,
}

impl Default for ClassKeys {
    fn default() -> Self {
        Self {
            title: "Battleship".into(),
            deadline: None,
            submissions_per_day: 20,
        }
    }
}

impl ClassKeys {
    /// Its deadline's, or else this machine's.
    pub fn zone(&self) -> TimeZone {
        self.deadline
            .as_ref()
            .map_or_else(TimeZone::system, |deadline| deadline.zone().clone())
    }

    /// A time in seconds since 1970, as the class's clocks show it.
    pub fn local(&self, time: u64) -> ZonedDateTime {
        Timestamp::from_second(time as i64)
            .unwrap_or(Timestamp::MAX)
            .to_zoned_datetime(self.zone())
    }

    /// With its zone, as `class.toml` would have it.
    pub fn spelled(&self, time: u64) -> String {
        self.local(time).strftime("%Y-%m-%d %H:%M %:Q").to_string()
    }
}
