//! The `MESSAGE` of a rejection, which programs compare and which never changes.

use std::fmt;

use battleship_engine::printable;

use crate::Dialect;

/// The stable part of a rejection: its `MESSAGE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Code {
    TooLarge,
    Malformed,
    BadName,
    BadToken,
    /// A bad token where nobody has shaken hands, which one dialect tells apart.
    NoHandshake,
    Full,
    UnknownShip,
    Complete,
    FleetIncomplete,
    Outside,
    Busy,
    Repeated,
    NoOpponent,
    TooMany,
    /// A code that only another server sends.
    Other(String),
}

impl Code {
    /// Every code of ours.
    pub const ALL: [Self; 14] = [
        Self::TooLarge,
        Self::Malformed,
        Self::BadName,
        Self::BadToken,
        Self::NoHandshake,
        Self::Full,
        Self::UnknownShip,
        Self::Complete,
        Self::FleetIncomplete,
        Self::Outside,
        Self::Busy,
        Self::Repeated,
        Self::NoOpponent,
        Self::TooMany,
    ];

    /// How `dialect` spells it.
    pub fn word(&self, dialect: Dialect) -> &str {
        match self {
            Self::TooLarge => "TOO LARGE",
            Self::Malformed => "MALFORMED",
            Self::BadName => "BAD NAME",
            Self::BadToken => dialect.spec().bad_token,
            Self::NoHandshake => dialect.spec().no_handshake,
            Self::Full => "FULL",
            Self::UnknownShip => "UNKNOWN SHIP",
            Self::Complete => "COMPLETE",
            Self::FleetIncomplete => "FLEET INCOMPLETE",
            Self::Outside => "OUTSIDE",
            Self::Busy => "BUSY",
            Self::Repeated => "REPEATED",
            Self::NoOpponent => "NO OPPONENT",
            Self::TooMany => "TOO MANY",
            Self::Other(word) => word,
        }
    }

    pub(crate) fn from_word(word: &str) -> Self {
        let spells = |code: &Self| {
            [Dialect::Standard, Dialect::Seats]
                .iter()
                .any(|&dialect| code.word(dialect) == word)
        };
        Self::ALL
            .into_iter()
            .find(spells)
            .unwrap_or_else(|| Self::Other(printable(word)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.word(Dialect::Standard))
    }
}
