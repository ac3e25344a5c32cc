//! The built-in bots.

use std::fmt;
use std::str::FromStr;

use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};

/// A built-in bot. The last two learn their opponent, but only as a [`SeriesBot`](crate::SeriesBot).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Fires anywhere.
    Random,
    /// Fires next to a hit, as the starter programs do.
    Starter,
    /// Searches on a lattice, then fires along a ship that it has hit.
    Hunter,
    /// Fires where the most single ships could lie.
    Density,
    /// Weighs whole fleets, looks ahead, and hides its own ships well.
    #[default]
    Expert,
    /// Plays as `Density`, but hides where it was fired at least, and fires where ships were.
    Learner,
    /// Plays as `Expert`, with all that it has learned of how its opponent hides and hunts.
    Admiral,
}

impl Level {
    /// Every level, the weakest over a series first.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Starter,
        Self::Hunter,
        Self::Density,
        Self::Expert,
        Self::Learner,
        Self::Admiral,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Starter => "starter",
            Self::Hunter => "hunter",
            Self::Density => "density",
            Self::Expert => "expert",
            Self::Learner => "learner",
            Self::Admiral => "admiral",
        }
    }

    /// Whether it plays differently after earlier games against the same opponent.
    pub fn learns(self) -> bool {
        matches!(self, Self::Learner | Self::Admiral)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

battleship_lang::argument_as_displayed!(Level);

/// A word that names no level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownLevel(String);

impl Explain for UnknownLevel {
    fn explain(&self, lang: Lang) -> String {
        let levels = Vec::from_iter(Level::ALL.iter().map(|level| level.name())).join(", ");
        tr!(
            lang,
            "unknown-level",
            name = format!("{:?}", self.0),
            levels
        )
    }
}

impl fmt::Display for UnknownLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.explain(Lang::ENGLISH))
    }
}

impl std::error::Error for UnknownLevel {}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(word: &str) -> Result<Self, UnknownLevel> {
        let level = Self::ALL
            .iter()
            .find(|level| level.name().eq_ignore_ascii_case(word));
        level.copied().ok_or_else(|| UnknownLevel(word.into()))
    }
}
