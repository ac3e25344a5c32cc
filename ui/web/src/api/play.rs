//! A person's game.

use battleship_bots::Level;
use battleship_engine::{BySide, Fate, Reason};
use battleship_lang::Text;
use serde::{Deserialize, Serialize};

use super::game::{Rules, Ship, Shot};

/// A browser makes one up for each game, so that asking twice begins it once. It has no `Debug`, so that it cannot reach a log.
#[derive(PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Secret(pub(crate) String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayChoices {
    pub(crate) rules: Rules,
    pub(crate) levels: Vec<&'static str>,
    /// The opponent to offer first. Null offers another person.
    pub(crate) bot: Option<&'static str>,
    /// The only opponent, if it is a program of the player's own.
    pub(crate) program: Option<String>,
    /// On a class's site, the name that the person plays under.
    pub(crate) name: Option<String>,
    /// Placed at random.
    pub(crate) ships: Vec<Ship>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NewGameRequest {
    pub(crate) secret: Secret,
    pub(crate) name: String,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub(crate) bot: Option<Level>,
    #[serde(default, rename = "match")]
    pub(crate) match_name: String,
    /// As in `A-B1-H`.
    pub(crate) ships: Vec<String>,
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
    Fire {
        cell: String,
    },
    Hint,
    Surrender,
    /// Stops waiting. It does nothing once an opponent has come.
    Withdraw,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Battle {
    pub(crate) rules: Rules,
    /// The person is always the first here, whoever fired first. The second is empty until there is an opponent.
    pub(crate) names: BySide<String>,
    /// Null against a bot. It is empty for whoever comes.
    #[serde(rename = "match")]
    pub(crate) match_name: Option<String>,
    pub(crate) phase: Phase,
    pub(crate) verdict: Option<BattleResult>,
    /// Its number, once it is over.
    pub(crate) game: Option<u64>,
    pub(crate) fleet: Vec<Ship>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) incoming: Vec<Shot>,
    /// On the clock that is running, if there is one.
    pub(crate) seconds_left: Option<u64>,
    /// Once it is over, whether the opponent is waiting for another game.
    pub(crate) is_rematch_wanted: bool,
    /// Once it is over, what was wrong with a program.
    pub(crate) notes: Vec<Text>,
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
pub(crate) struct BattleResult {
    pub(crate) fate: Fate,
    pub(crate) reason: Option<Reason>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Refused {
    pub(crate) refusal: Text,
}
