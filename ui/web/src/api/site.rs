//! What a server or a report has to show.

use battleship_engine::{BySide, Reason};
use battleship_findings::Cause;
use battleship_lang::Text;
use battleship_ranking::Standings;
use battleship_store::{Found, ListedGame, StoreError, StoreReader};
use serde::{Deserialize, Serialize};

use super::game::Game;
use super::team::Feedback;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SiteSummary {
    pub(crate) can_play: bool,
    pub(crate) has_seats: bool,
    /// No server or tournament is playing its games.
    pub(crate) is_stopped: bool,
    /// The other pages are a class's, which the server draws.
    pub(crate) is_a_class: bool,
    /// These are the live games of a class, whose own pages are one folder up.
    pub(crate) is_in_a_class: bool,
    pub(crate) tournament: Option<Outline>,
}

/// The top of a class's pages, as one visitor has it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClassNavigation {
    pub(crate) title: String,
    pub(crate) links: Vec<NavigationLink>,
    /// Where to post, to sign out.
    pub(crate) sign_out: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NavigationLink {
    pub(crate) path: &'static str,
    pub(crate) label: Text,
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
    /// With an opponent, both names must match exactly.
    pub(crate) against: String,
    /// A whole name.
    pub(crate) of: String,
    pub(crate) page: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Games {
    pub(crate) running: Vec<GameLine>,
    pub(crate) finished: Vec<GameLine>,
    pub(crate) more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameLine {
    #[serde(flatten)]
    pub(crate) listed: ListedGame,
    pub(crate) forfeits: BySide<Option<Cause>>,
}

impl GameLine {
    pub(crate) fn of(listed: ListedGame, reader: &StoreReader) -> Result<Self, StoreError> {
        let mut forfeits = BySide::default();
        if listed
            .ending
            .is_some_and(|ending| ending.reason == Reason::Forfeit)
            && let Some(Found::Finished(stored)) = reader.find(listed.id)?
        {
            forfeits = stored
                .remarks
                .map(|remarks| remarks.forfeit.map(|forfeit| forfeit.cause));
        }
        Ok(Self { listed, forfeits })
    }
}

/// The data inside a page that opens without a server.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report {
    pub(crate) standings: Option<Standings>,
    pub(crate) games: Vec<Bundle>,
    pub(crate) team: Option<Feedback>,
    /// A class's site serves it, so it has that site's links at its top.
    pub(crate) is_on_a_site: bool,
}

/// Games that are compressed together. Each text is JSON, deflated, in base 64.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Bundle {
    /// A `GameLine` for each.
    pub(crate) lines: String,
    /// A `PackedGame` for each.
    pub(crate) games: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PackedGame {
    pub(crate) game: Game,
    pub(crate) numbers: Vec<u16>,
}
