//! The built-in bots.

use std::fmt;
use std::str::FromStr;

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules};
use serde::{Deserialize, Serialize};

use crate::{Bot, density, expert, hunter};

/// A built-in bot. Each keeps no memory beyond the view that it is handed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Fires anywhere.
    Random,
    /// Searches on a lattice, then fires along a ship that it has hit.
    Hunter,
    /// Fires where the most single ships could lie.
    Density,
    /// Weighs whole fleets, looks ahead, and hides its own ships well.
    #[default]
    Expert,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Hunter, Self::Density, Self::Expert];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Hunter => "hunter",
            Self::Density => "density",
            Self::Expert => "expert",
        }
    }
}

impl Bot for Level {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        if *self == Self::Expert { expert::place(rules, dice) } else { Fleet::random(rules, dice) }
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let choice = match self {
            Self::Random => None,
            Self::Hunter => hunter::fire(view, dice),
            Self::Density => density::fire(view, dice),
            Self::Expert => expert::fire(view, dice).or_else(|| density::fire(view, dice)),
        };
        // Replies that contradict each other leave no good cell, but any fresh one is legal.
        choice.or_else(|| dice.pick(&view.fresh_cells())).unwrap_or(Coord::ORIGIN)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A word that names no level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownLevel(String);

impl fmt::Display for UnknownLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
        write!(f, "there is no bot called {:?}; choose one of {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownLevel {}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(word: &str) -> Result<Self, UnknownLevel> {
        let level = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(word));
        level.copied().ok_or_else(|| UnknownLevel(word.into()))
    }
}
