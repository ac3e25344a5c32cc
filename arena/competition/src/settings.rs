//! The settings that decide a competition's games.

use std::time::Duration;

use battleship_engine::{Dice, Rules};
use battleship_lang::{Text, text};
use battleship_ranking::{MeasureLimits, PlayoffRules};
use serde::{Deserialize, Serialize};

use crate::Tournament;

/// They hold the seed, so they are kept only in the owner-only store.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) games_per_pair: u64,
    #[serde(default)]
    pub(crate) series: bool,
    pub(crate) playoff: Option<PlayoffRules>,
    /// The most that each hand-in is measured on.
    #[serde(default = "fleets_of_older_formats")]
    pub(crate) fleets: u64,
    /// `None` for the usual one.
    measure_time: Option<Duration>,
    move_timeout_ms: u64,
    /// `None` for the usual one.
    start_timeout_ms: Option<u64>,
    #[serde(default)]
    no_pause: bool,
    memory_mb: u64,
    pub(crate) seed: u64,
}

fn fleets_of_older_formats() -> u64 {
    60
}

impl Settings {
    /// Without a seed in its file, a tournament keeps the one that it began with.
    pub(crate) fn of(tournament: &Tournament, earlier: Option<&Self>) -> Self {
        let conditions = &tournament.conditions;
        let seed = tournament.seed.or(earlier.map(|earlier| earlier.seed));
        Self {
            rules: conditions.rules.clone(),
            games_per_pair: tournament.games_per_pair,
            series: tournament.series,
            playoff: tournament.playoff,
            fleets: tournament.fleets,
            measure_time: tournament.measure_time,
            move_timeout_ms: conditions.move_timeout.as_millis() as u64,
            start_timeout_ms: conditions.start_timeout.map(|time| time.as_millis() as u64),
            no_pause: !conditions.pause,
            memory_mb: conditions.memory_mb,
            seed: seed.unwrap_or_else(|| Dice::unseeded().seed()),
        }
    }

    pub(crate) fn measure_limits(&self) -> MeasureLimits {
        MeasureLimits {
            fleets: self.fleets,
            time: self.measure_time.unwrap_or(MeasureLimits::default().time),
        }
    }

    /// Which setting of `other` would change the games, apart from their number, the playoff and the fleets.
    pub(crate) fn other_games(&self, other: &Self) -> Option<Text> {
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
