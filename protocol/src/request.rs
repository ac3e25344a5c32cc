//! What a player can ask.

use battleship_engine::{Aim, Placement};
use serde::{Deserialize, Serialize};

use crate::{Format, Spelling, Token};

/// The kind of a request, which the first line of its reply names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Handshake,
    Place,
    Attack,
    State,
    Wait,
    Surrender,
}

impl Spelling for Action {
    const WORDS: &[(Self, &str)] = &[
        (Self::Handshake, "HANDSHAKE"),
        (Self::Place, "PLACEFLEET"),
        (Self::Attack, "ATTACK"),
        (Self::State, "STATE"),
        (Self::Wait, "WAIT"),
        (Self::Surrender, "SURRENDER"),
    ];
}

/// A request that could be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    /// Registers a team.
    Handshake {
        team: String,
        /// Whom it wants to meet.
        pairing: WantedOpponent,
    },
    /// Any request after the handshake.
    Play { token: Token, order: Order },
}

/// Whom a team wants to meet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum WantedOpponent {
    /// Whoever the server has for it.
    #[default]
    Anybody,
    /// A team that gives the same `MATCH`.
    Match(String),
    /// The bot that its `OPPONENT` names. Only the server knows which there are.
    Bot(String),
}

/// What a registered player can ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Place(Placement),
    /// Place all that remain.
    PlaceRandom,
    Attack(Aim),
    /// Tell what this player may know.
    State,
    /// Asks for the state, with the clock.
    Clock,
    /// Asks for the state, once it is this player's turn.
    Wait,
    Surrender,
    /// Surrenders only if it has no opponent yet, and otherwise asks for the state.
    Withdraw,
}

impl Order {
    pub fn action(self) -> Action {
        match self {
            Self::Place(_) | Self::PlaceRandom => Action::Place,
            Self::Attack(_) => Action::Attack,
            Self::State | Self::Clock => Action::State,
            Self::Wait => Action::Wait,
            Self::Surrender | Self::Withdraw => Action::Surrender,
        }
    }

    fn value(self) -> Option<String> {
        match self {
            Self::Place(placement) => Some(placement.to_string()),
            Self::PlaceRandom => Some("RANDOM".into()),
            Self::Attack(aim) => Some(aim.to_string()),
            Self::Clock => Some("CLOCK".into()),
            Self::Withdraw => Some("IF-WAITING".into()),
            Self::State | Self::Wait | Self::Surrender => None,
        }
    }
}

impl Request {
    pub fn action(&self) -> Action {
        match self {
            Self::Handshake { .. } => Action::Handshake,
            Self::Play { order, .. } => order.action(),
        }
    }

    /// The content of its file.
    pub fn print(&self, format: Format) -> String {
        let key = self.action().word();
        match self {
            Self::Handshake { team, pairing } => {
                let mut lines = vec![(key, Some(team.clone()))];
                match pairing {
                    WantedOpponent::Anybody => {}
                    WantedOpponent::Match(name) => lines.push(("MATCH", Some(name.clone()))),
                    WantedOpponent::Bot(level) => lines.push(("OPPONENT", Some(level.clone()))),
                }
                format.write(&lines)
            }
            Self::Play { token, order } => {
                format.write(&[("TOKEN", Some(token.expose().into())), (key, order.value())])
            }
        }
    }
}
