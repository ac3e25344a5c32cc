//! A competition's ranking.

use battleship_engine::{Fate, Reason};
use battleship_protocol::name_key;
use battleship_store::TeamId;
use serde::{Deserialize, Serialize};

use crate::playoff::Bracket;

/// Games and how they ended for one team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    /// Forfeits included.
    pub losses: u64,
    /// Those lost because its program failed.
    pub forfeits: u64,
}

impl Tally {
    pub fn count(&mut self, fate: Fate, reason: Reason) {
        self.games += 1;
        match fate {
            Fate::Win => self.wins += 1,
            Fate::Draw => self.draws += 1,
            Fate::Loss => self.losses += 1,
        }
        self.forfeits += u64::from(fate == Fate::Loss && reason == Reason::Forfeit);
    }

    pub fn sum(tallies: impl IntoIterator<Item = Self>) -> Self {
        tallies
            .into_iter()
            .fold(Self::default(), |sum, other| Self {
                games: sum.games + other.games,
                wins: sum.wins + other.wins,
                draws: sum.draws + other.draws,
                losses: sum.losses + other.losses,
                forfeits: sum.forfeits + other.forfeits,
            })
    }

    /// 1 for each win, and a half for each draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// One row of `standings.json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Row {
    #[serde(skip)]
    pub team: TeamId,
    pub name: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// Where the field's mean is 1500. `None` until it has played a game that it did not forfeit.
    pub rating: Option<f64>,
    /// The ends of its 95% interval.
    pub rating_low: Option<f64>,
    pub rating_high: Option<f64>,
    /// From 1. Equal records share one.
    pub place: usize,
    /// The places that it could have with other luck.
    pub best_place: usize,
    pub worst_place: usize,
    /// The places that it has gained since the earlier tournament, if one was named and had this team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place_change: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating_change: Option<f64>,
}

/// What is kept of an earlier tournament's row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EarlierRow {
    name: String,
    place: usize,
    rating: Option<f64>,
}

impl EarlierRow {
    pub fn of(row: &Row) -> Self {
        Self {
            name: row.name.clone(),
            place: row.place,
            rating: row.rating,
        }
    }
}

/// A tournament's results so far, the best first.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standings {
    /// One for each team.
    pub rows: Vec<Row>,
    /// Each row's games against each other row.
    pub cross: Vec<Vec<Tally>>,
    /// Runs of places, from 1, whose first the games cannot tell from the rest.
    pub too_close: Vec<(usize, usize)>,
    /// How many games are finished.
    pub played: u64,
    /// How many there are in all.
    pub scheduled: u64,
    /// Whether the rows are compared with an earlier tournament.
    pub is_compared: bool,
    /// `None` if there is no playoff.
    pub bracket: Option<Bracket>,
}

impl Standings {
    pub fn compare_with(&mut self, earlier: &[EarlierRow]) {
        self.is_compared = true;
        for row in &mut self.rows {
            let old = earlier
                .iter()
                .find(|old| name_key(&old.name) == name_key(&row.name));
            row.place_change = old.map(|old| old.place as i64 - row.place as i64);
            row.rating_change = old.and_then(|old| Some(tenths(row.rating? - old.rating?)));
        }
    }
}

pub(crate) fn tenths(rating: f64) -> f64 {
    (rating * 10.0).round() / 10.0
}
