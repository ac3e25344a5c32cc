//! The settings that decide a competition's games.

use std::time::Duration;

use battleship_bots::MeasureLimits;
use battleship_engine::Rules;
use battleship_games::Conditions;
use battleship_lang::{Text, text};
use battleship_ranking::PlayoffRules;
use serde::{Deserialize, Serialize};

/// They hold the seed, so they are kept only in the owner-only store.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: Rules,
    pub games_per_pair: u64,
    #[serde(default)]
    pub series: bool,
    pub playoff: Option<PlayoffRules>,
    /// The most that each hand-in is measured on.
    #[serde(default = "fleets_of_older_formats")]
    pub fleets: u64,
    /// `None` for the usual one.
    pub measure_time: Option<Duration>,
    /// A `[[bot]]`'s command is measured only if its mark needs that.
    #[serde(default)]
    pub measures_commands: bool,
    move_timeout_ms: u64,
    /// `None` for the usual one.
    start_timeout_ms: Option<u64>,
    #[serde(default)]
    no_pause: bool,
    memory_mb: u64,
    pub seed: u64,
}

fn fleets_of_older_formats() -> u64 {
    60
}

impl Settings {
    /// For a league of one game for each pair, with no playoff and the usual measures.
    pub fn new(conditions: &Conditions, seed: u64) -> Self {
        Self {
            rules: conditions.rules.clone(),
            games_per_pair: 1,
            series: false,
            playoff: None,
            fleets: MeasureLimits::default().fleets,
            measure_time: None,
            measures_commands: false,
            move_timeout_ms: conditions.move_timeout.as_millis() as u64,
            start_timeout_ms: conditions.start_timeout.map(|time| time.as_millis() as u64),
            no_pause: !conditions.pause,
            memory_mb: conditions.memory_mb,
            seed,
        }
    }

    pub fn measure_limits(&self) -> MeasureLimits {
        MeasureLimits {
            fleets: self.fleets,
            time: self.measure_time.unwrap_or(MeasureLimits::default().time),
        }
    }

    /// Which setting of `other` would change the games, apart from their number, the playoff and the fleets.
    pub fn other_games(&self, other: &Self) -> Option<Text> {
        let limits = |of: &Self| {
            (
                of.move_timeout_ms,
                of.start_timeout_ms,
                of.no_pause,
                of.memory_mb,
            )
        };
        first_difference([
            (self.rules != other.rules, text!("difference-rules")),
            (limits(self) != limits(other), text!("difference-limits")),
            (self.series != other.series, text!("difference-series")),
            (self.seed != other.seed, text!("difference-seed")),
        ])
    }
}

pub(crate) fn first_difference(
    differences: impl IntoIterator<Item = (bool, Text)>,
) -> Option<Text> {
    differences
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
}
