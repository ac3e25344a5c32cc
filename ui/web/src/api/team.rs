//! One team's feedback.

use battleship_lang::Text;
use battleship_ranking::{Row, Tally};
use serde::Serialize;

use super::game::Game;
use super::review::{Advice, Review};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Feedback {
    pub(crate) name: String,
    /// The version or the files that it is about. It may be empty.
    pub(crate) hand_in: String,
    pub(crate) built: bool,
    /// On a class's site, whether this version meets its milestone's goal.
    pub(crate) goal: Option<GoalVerdict>,
    /// How it was built.
    pub(crate) story: Text,
    pub(crate) log: String,
    /// Its first error, in plain words.
    pub(crate) meaning_of_the_log: Option<Text>,
    pub(crate) forfeit: Option<TeamForfeit>,
    /// Apart from those of that forfeit.
    pub(crate) findings: Vec<Finding>,
    pub(crate) mark: Option<TeamMark>,
    pub(crate) row: Option<Row>,
    /// How many have a row.
    pub(crate) teams: usize,
    /// What its measure has shown, a sentence each.
    pub(crate) shooting: Vec<Text>,
    pub(crate) total: Tally,
    pub(crate) opponents: Vec<Opponent>,
    pub(crate) habits: Option<Habits>,
    pub(crate) replays: Vec<Replay>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GoalVerdict {
    pub(crate) is_met: bool,
    pub(crate) words: Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Finding {
    pub(crate) code: String,
    pub(crate) text: Text,
}

/// One game, with its own findings and output.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TeamForfeit {
    pub(crate) title: Text,
    /// `None` if it has no replay.
    pub(crate) game: Option<u64>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) output: String,
    /// The error in that, in plain words.
    pub(crate) meaning: Option<Text>,
    /// On a class's site, the game as a file.
    pub(crate) download: Option<Download>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Download {
    pub(crate) id: u64,
    pub(crate) address: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TeamMark {
    /// The sum, or why there is none.
    pub(crate) headline: Text,
    pub(crate) parts: Vec<MarkPart>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MarkPart {
    pub(crate) name: Text,
    pub(crate) points: Text,
    pub(crate) why: Text,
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
    /// How many games it covers.
    pub(crate) games: usize,
    /// How many of those its remarks cover.
    pub(crate) games_weighed: usize,
    pub(crate) advice: Advice,
    /// What its fleets cost its opponents, and what others would.
    pub(crate) hiding: Option<Text>,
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
