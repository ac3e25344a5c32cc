//! What a server or a report has to show.

use battleship_ranking::Standings;
use battleship_store::ListedGame;
use serde::{Deserialize, Serialize};

use super::Feedback;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Site {
    pub(crate) can_play: bool,
    pub(crate) has_seats: bool,
    /// The other pages are a class's, which the server draws.
    pub(crate) is_a_class: bool,
    pub(crate) tournament: Option<Outline>,
}

/// What a tournament will have, however far it has come.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outline {
    /// No game has a higher number. Null until the games are scheduled.
    pub(crate) last_id: Option<u64>,
    pub(crate) has_final: bool,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Search {
    /// Part of a name.
    pub(crate) team: String,
    /// With this, both names must match exactly.
    pub(crate) against: String,
    /// A whole name.
    pub(crate) of: String,
    pub(crate) page: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Games {
    pub(crate) running: Vec<ListedGame>,
    pub(crate) finished: Vec<ListedGame>,
    pub(crate) more: bool,
}

/// The data inside a page that opens without a server.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report {
    pub(crate) standings: Option<Standings>,
    /// The oldest first.
    pub(crate) games: Vec<PackedGame>,
    pub(crate) team: Option<Feedback>,
    /// On a class's site, the way back.
    pub(crate) home: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PackedGame {
    pub(crate) listed: ListedGame,
    /// The JSON of a `Game`, deflated, in base 64.
    pub(crate) packed: String,
}
