//! Where a team's files go, and what identifies it to the server.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use battleship_engine::Side;
use battleship_lang::{Explain, Lang};
use battleship_mailbox::safe_name;
use battleship_protocol::{Dialect, Token};

use crate::{Error, Team};

/// A team's mailbox and file names.
#[derive(Debug, Clone)]
pub(crate) struct Address {
    pub(crate) dir: PathBuf,
    pub(crate) owner: String,
    /// In the seats dialect: the seat, and how many requests it has sent under any name.
    pub(crate) seat: Option<(Side, Arc<Mutex<u64>>)>,
    /// What its faults are worded in.
    pub(crate) lang: Lang,
}

impl Address {
    pub(crate) fn of(team: &Team) -> Self {
        match team.seat {
            None => Self {
                dir: team.dir.clone(),
                owner: safe_name(&team.name),
                seat: None,
                lang: team.lang,
            },
            Some(seat) => Self {
                dir: team.dir.join(seat.name()),
                owner: Dialect::seat_name(seat).into(),
                seat: Some((seat, Arc::default())),
                lang: team.lang,
            },
        }
    }

    pub(crate) fn fault(&self, error: battleship_mailbox::Error) -> Error {
        match (error, &self.seat) {
            (battleship_mailbox::Error::InUse(_), None) => Error::NameInUse(self.owner.clone()),
            (battleship_mailbox::Error::InUse(_), Some((seat, _))) => Error::SeatInUse(seat.name()),
            (other, _) => Error::Mailbox(other.explain(self.lang)),
        }
    }

    /// For a further program of the same team in the same mailbox.
    pub(crate) fn of_copy(&self, number: u32) -> Self {
        Self {
            owner: format!("{}-{number}", self.owner),
            ..self.clone()
        }
    }

    /// For asking while a shot is held, which the same name would cancel.
    pub(crate) fn second(&self) -> Self {
        Self {
            owner: format!("{}.state", self.owner),
            ..self.clone()
        }
    }
}

/// All that another thread needs to send requests as a player.
pub struct PlayerIdentity {
    pub(crate) address: Address,
    pub(crate) token: Token,
}
