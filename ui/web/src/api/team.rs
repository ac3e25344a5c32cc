//! One team's feedback.

use battleship_lang::Text;
use battleship_ranking::{Row, Tally};
use serde::Serialize;

use super::{Advice, Game, Review};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Feedback {
    pub(crate) name: String,
    pub(crate) built: bool,
    /// How it was built.
    pub(crate) story: Text,
    pub(crate) log: String,
    pub(crate) findings: Vec<Finding>,
    /// The end of what it printed in its first forfeit.
    pub(crate) output: String,
    pub(crate) row: Option<Row>,
    /// How many have a row.
    pub(crate) teams: usize,
    pub(crate) shooting: Option<Shooting>,
    pub(crate) opponents: Vec<Opponent>,
    pub(crate) habits: Option<Habits>,
    pub(crate) replays: Vec<Replay>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Finding {
    pub(crate) code: String,
    pub(crate) text: Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Shooting {
    pub(crate) mean_shots: Text,
    pub(crate) reach: Text,
    pub(crate) level: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opponent {
    pub(crate) name: String,
    pub(crate) tally: Tally,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Habits {
    pub(crate) advice: Advice,
    pub(crate) placing: HeatMap,
    pub(crate) opening: HeatMap,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HeatMap {
    pub(crate) columns: u8,
    pub(crate) rows: u8,
    pub(crate) percents: Vec<u8>,
    pub(crate) caption: Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Replay {
    pub(crate) why: WorthWatching,
    pub(crate) game: Game,
    pub(crate) review: Review,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum WorthWatching {
    Best,
    Closest,
    Worst,
    Forfeit,
    Habit,
}
