//! A person's game.

use battleship_bots::Level;
use battleship_engine::{BySide, Fate, Reason};
use battleship_lang::Text;
use serde::{Deserialize, Serialize};

use super::{Rules, Ship, Shot};

/// What a browser shows to prove that a session is its own. It has no `Debug`, so that it cannot reach a log.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Secret(pub(crate) String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub(crate) rules: Rules,
    pub(crate) levels: Vec<&'static str>,
    /// The opponent to offer first. Null offers another person.
    pub(crate) bot: Option<&'static str>,
    /// Placed at random.
    pub(crate) ships: Vec<Ship>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NewGameRequest {
    /// For a rematch.
    pub(crate) secret: Option<Secret>,
    pub(crate) name: String,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub(crate) bot: Option<Level>,
    #[serde(default, rename = "match")]
    pub(crate) match_name: String,
    /// As in `A-B1-H`.
    pub(crate) ships: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NewGame {
    pub(crate) secret: Secret,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MoveRequest {
    pub(crate) secret: Secret,
    #[serde(flatten)]
    pub(crate) action: Action,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Action {
    Look,
    Fire { cell: String },
    Hint,
    Surrender,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Battle {
    pub(crate) rules: Rules,
    /// The person is always the first here, whoever fired first. The second is empty until there is an opponent.
    pub(crate) names: BySide<String>,
    pub(crate) bot: Option<&'static str>,
    pub(crate) phase: Phase,
    pub(crate) verdict: Option<Verdict>,
    /// Its number, once it is over.
    pub(crate) game: Option<u64>,
    pub(crate) fleet: Vec<Ship>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) incoming: Vec<Shot>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Phase {
    Waiting,
    OwnTurn,
    OthersTurn,
    Over,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Verdict {
    pub(crate) fate: Fate,
    pub(crate) reason: Option<Reason>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Refused {
    pub(crate) refusal: Text,
}
