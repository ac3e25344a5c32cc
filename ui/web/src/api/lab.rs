//! What a lab's projector shows.

use serde::{Deserialize, Serialize};

use super::site::PackedGame;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lab {
    /// What to give `connect`. Null on a class's site, where each has a link.
    pub(crate) address: Option<String>,
    /// In the order of their names.
    pub(crate) laptops: Vec<Laptop>,
    /// Those that are running or have just ended, the newest first.
    pub(crate) games: Vec<PackedGame>,
    /// Of the games that began in the last hour, and have ended.
    pub(crate) tally: Vec<TallyRow>,
    pub(crate) next_round: Option<NextRound>,
    /// The reader may start and stop rounds.
    pub(crate) may_lead: bool,
    /// Teams that are not connected could play with their chosen versions.
    pub(crate) has_versions: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Laptop {
    /// Null until its first handshake.
    pub(crate) name: Option<String>,
    #[cfg_attr(test, ts(type = "'placing' | 'waiting' | 'playing' | null"))]
    pub(crate) doing: Option<battleship_server::Doing>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TallyRow {
    pub(crate) name: String,
    /// Against others than the built-in bots.
    pub(crate) wins: u32,
    pub(crate) losses: u32,
    pub(crate) games_against_bots: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NextRound {
    pub(crate) number: u64,
    pub(crate) seconds_left: u64,
    pub(crate) with_absent_teams: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LabRequest {
    /// On a plain server, the key from the teacher's link.
    pub(crate) key: String,
    /// The games that were running at its last look.
    pub(crate) running: Vec<u64>,
    /// The games that have ended, but that the page is still showing. They are not sent again, and not yet counted.
    pub(crate) showing: Vec<u64>,
    /// The games that have ended and have been shown.
    pub(crate) shown: Vec<u64>,
    #[cfg_attr(
        test,
        ts(
            type = "{ order: 'start', with_absent_teams: boolean } | { order: 'play', round: number } | { order: 'stop' } | null"
        )
    )]
    pub(crate) order: Option<battleship_server::RoundsOrder>,
}
