//! The kinds of ship that rules can ask for.

use serde::{Deserialize, Serialize};

/// One kind of ship in a fleet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ShipKind {
    /// Its letter in requests.
    pub letter: char,
    /// Its name for people.
    #[serde(default)]
    pub name: String,
    /// How many cells it covers.
    pub length: u8,
    /// How many of it a fleet has.
    pub count: u8,
}

impl ShipKind {
    pub fn new(letter: char, name: &str, length: u8, count: u8) -> Self {
        Self {
            letter,
            name: name.into(),
            length,
            count,
        }
    }
}
