//! What happens during a game, for whoever shows it.

use std::path::Path;

use battleship_engine::{Fleet, PlayerView, Rules, Ship, Shot};

use crate::address::PlayerIdentity;

/// A step of the player loop. Text from the server is printable by now, except in `Exchanged`.
pub enum Event<'a> {
    Handshaking,
    Placing {
        rules: &'a Rules,
        /// `None` if the server does not answer `STATE`.
        player: Option<PlayerIdentity>,
    },
    Placed {
        ship: Option<Ship>,
        fleet: &'a Fleet,
    },
    ShipRefused {
        ship: Ship,
        why: &'a str,
    },
    Battle {
        view: &'a PlayerView,
    },
    Fired {
        shot: Shot,
        view: &'a PlayerView,
    },
    ShotRefused {
        why: &'a str,
    },
    /// Some seconds have passed. Unless the request was `taken`, no server seems to run.
    Silence {
        action: &'a str,
        request: &'a Path,
        reply: &'a Path,
        taken: bool,
    },
    NoOpponent,
    Unreadable {
        reply: &'a Path,
        why: &'a str,
    },
    Polling {
        folder: &'a Path,
    },
    Exchanged {
        action: &'a str,
        request: (&'a Path, &'a str),
        reply: (&'a Path, &'a str),
    },
    Surrendering,
}

pub(crate) type Listener<'a> = &'a mut dyn FnMut(Event);
