//! Why a request was turned down, as data. `detail.rs` puts it into words.

mod detail;

use std::fmt;

use battleship_engine::{Aim, Placement};
use battleship_lang::Lang;
use serde::{Deserialize, Serialize};

use crate::{Action, Code, NameFault};

/// One reason to turn a request down. A player's own text is in quotes already, and holds no token.
///
/// Stored games keep these as JSON, so the variants and their fields keep their names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rejection {
    // The file cannot be read as a request.
    TooLarge,
    NotText,
    BadJson {
        cause: String,
        line: usize,
        column: usize,
    },
    DoubledKey {
        key: String,
    },
    UnknownKey {
        key: String,
        nearest: Option<String>,
    },
    KeyWithoutEquals {
        line: String,
        key: String,
    },
    NoAction,
    TwoActions(Action, Action),
    NeedlessValue {
        action: Action,
        value: String,
    },
    UnreadableCell {
        value: String,
    },
    UnreadablePlacement {
        value: String,
    },
    NoOrientation(Placement),
    NoToken,
    MatchWithoutHandshake,
    OpponentWithoutHandshake,
    MatchAndOpponent,
    UnknownOpponent {
        value: String,
        known: String,
    },
    BadMatchName(NameFault),
    BadTeamName(NameFault),
    /// Another player's files have this NAME, in other letter case, on a filesystem that ignores it.
    SameFile {
        other: String,
    },

    // It is from nobody, or from one too many.
    BadToken,
    NoHandshake,
    TooManyPlayers {
        limit: usize,
    },
    TooManyLearningGames {
        limit: usize,
    },
    TooManyHeld {
        limit: usize,
    },

    // The ship cannot go there. `missing` has a letter for each ship that is still to place.
    FleetComplete,
    UnknownShip {
        letter: char,
        letters: String,
    },
    KindComplete {
        letter: char,
        missing: String,
    },
    ShipOutside {
        ship: Placement,
        last: Aim,
    },
    Overlaps {
        ship: Placement,
        other: Placement,
    },
    Touches {
        ship: Placement,
        other: Placement,
    },

    // The shot cannot be played.
    FleetIncomplete {
        missing: String,
    },
    ShotOutside {
        aim: Aim,
        last: Aim,
    },
    RepeatedShot(Aim),
    ShotHeldAlready(Aim),
    NoOpponent,

    /// Read from a reply, in the words of whichever server wrote it.
    #[serde(skip)]
    Received {
        code: Code,
        detail: String,
    },
}

impl Rejection {
    /// The part that programs act on.
    pub fn code(&self) -> Code {
        match self {
            Self::TooLarge => Code::TooLarge,
            Self::NotText
            | Self::BadJson { .. }
            | Self::DoubledKey { .. }
            | Self::UnknownKey { .. }
            | Self::KeyWithoutEquals { .. }
            | Self::NoAction
            | Self::TwoActions(..)
            | Self::NeedlessValue { .. }
            | Self::UnreadableCell { .. }
            | Self::UnreadablePlacement { .. }
            | Self::NoOrientation(_)
            | Self::NoToken
            | Self::MatchWithoutHandshake
            | Self::OpponentWithoutHandshake
            | Self::MatchAndOpponent
            | Self::UnknownOpponent { .. }
            | Self::BadMatchName(_) => Code::Malformed,
            Self::BadTeamName(_) | Self::SameFile { .. } => Code::BadName,
            Self::BadToken => Code::BadToken,
            Self::NoHandshake => Code::NoHandshake,
            Self::TooManyPlayers { .. }
            | Self::TooManyLearningGames { .. }
            | Self::TooManyHeld { .. } => Code::TooMany,
            Self::FleetComplete => Code::Full,
            Self::UnknownShip { .. } => Code::UnknownShip,
            Self::KindComplete { .. } => Code::Complete,
            Self::ShipOutside { .. } | Self::ShotOutside { .. } => Code::Outside,
            Self::Overlaps { .. } | Self::Touches { .. } => Code::Busy,
            Self::FleetIncomplete { .. } => Code::FleetIncomplete,
            Self::RepeatedShot(_) | Self::ShotHeldAlready(_) => Code::Repeated,
            Self::NoOpponent => Code::NoOpponent,
            Self::Received { code, .. } => code.clone(),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let detail = self.detail(Lang::ENGLISH);
        write!(
            f,
            "{}{}{detail}",
            self.code(),
            if detail.is_empty() { "" } else { ": " }
        )
    }
}
