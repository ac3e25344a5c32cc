//! From results to a ranking.

use std::collections::HashMap;

use battleship_engine::{Fate, Reason, Side};
use battleship_protocol::name_key;
use battleship_server::ListedGame;
use serde::{Deserialize, Serialize};

use crate::playoff::Bracket;
use crate::ratings::Ratings;

/// Games and how they ended for one entrant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// All of them.
    pub games: u64,
    /// Those won.
    pub wins: u64,
    /// Those drawn.
    pub draws: u64,
    /// Those lost, forfeits included.
    pub losses: u64,
    /// Those lost because its program failed.
    pub forfeits: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, fate: Fate, reason: Reason) {
        self.games += 1;
        match fate {
            Fate::Win => self.wins += 1,
            Fate::Draw => self.draws += 1,
            Fate::Loss => self.losses += 1,
        }
        self.forfeits += u64::from(fate == Fate::Loss && reason == Reason::Forfeit);
    }

    /// 1 for each win, and a half for each draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// One row of `standings.json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    /// The entrant.
    pub name: String,
    /// Its games.
    #[serde(flatten)]
    pub tally: Tally,
    /// Its rating, where the field's mean is 1500.
    pub rating: f64,
    /// The low end of the 95% interval.
    pub rating_low: f64,
    /// The high end.
    pub rating_high: f64,
    /// From 1. Equal records share one.
    pub place: usize,
    /// The best place that it could have with other luck.
    pub best_place: usize,
    /// The worst.
    pub worst_place: usize,
    /// Since the earlier tournament, if one was named and had this team.
    #[serde(flatten)]
    pub change: Option<Change>,
}

/// How a team has moved since an earlier tournament.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Change {
    /// The places that it has gained.
    pub place_change: i64,
    /// The rating points.
    pub rating_change: f64,
}

/// What is kept of an earlier tournament's row.
#[derive(Serialize, Deserialize)]
pub(crate) struct EarlierRow {
    name: String,
    place: usize,
    rating: f64,
}

impl EarlierRow {
    pub(crate) fn of(row: &Row) -> Self {
        Self { name: row.name.clone(), place: row.place, rating: row.rating }
    }
}

/// A tournament's results so far, the best first.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standings {
    /// One for each entrant.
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
    /// The final, if there is one.
    pub bracket: Option<Bracket>,
}

impl Standings {
    pub(crate) fn compare_with(&mut self, earlier: &[EarlierRow]) {
        self.is_compared = true;
        for row in &mut self.rows {
            row.change =
                earlier.iter().find(|old| name_key(&old.name) == name_key(&row.name)).map(|old| Change {
                    place_change: old.place as i64 - row.place as i64,
                    rating_change: tenths(row.rating - old.rating),
                });
        }
    }
}

fn tenths(rating: f64) -> f64 {
    (rating * 10.0).round() / 10.0
}

/// Every entrant's games against every other, counted one game at a time.
pub(crate) struct CrossTable<'a> {
    names: &'a [String],
    index: HashMap<&'a String, usize>,
    cross: Vec<Vec<Tally>>,
    totals: Vec<Tally>,
}

impl<'a> CrossTable<'a> {
    pub(crate) fn new(names: &'a [String]) -> Self {
        let totals = vec![Tally::default(); names.len()];
        Self {
            names,
            index: names.iter().zip(0..).collect(),
            cross: vec![totals.clone(); names.len()],
            totals,
        }
    }

    pub(crate) fn count(&mut self, game: &ListedGame) {
        let Some(ending) = game.ending else { return };
        for side in Side::BOTH {
            if let (Some(&own), Some(&other)) =
                (self.index.get(&game.names[side]), self.index.get(&game.names[side.other()]))
            {
                self.cross[own][other].count(ending.fate(side), ending.reason);
                self.totals[own].count(ending.fate(side), ending.reason);
            }
        }
    }

    pub(crate) fn standings(self, scheduled: u64) -> Standings {
        let field = RatedField::of(&self.cross, &self.totals);
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        let rank = |team: usize| (!field.always_forfeits(team), tenths(field.rating(team).0));
        order.sort_by(|&a, &b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));

        let mut rows: Vec<Row> = Vec::new();
        for &team in &order {
            let ((rating, reach), tally) = (field.rating(team), self.totals[team]);
            let record = |tally: Tally| (tally.wins, tally.draws, tally.losses);
            let equal = rows
                .last()
                .filter(|above| above.rating == tenths(rating) || record(above.tally) == record(tally));
            let count = |holds: &dyn Fn(usize) -> bool| order.iter().filter(|&&other| holds(other)).count();
            rows.push(Row {
                name: self.names[team].clone(),
                tally,
                rating: tenths(rating),
                rating_low: tenths(rating - reach),
                rating_high: tenths(rating + reach),
                place: equal.map_or(rows.len() + 1, |above| above.place),
                best_place: 1 + count(&|other| field.is_clearly_ahead(other, team)),
                worst_place: order.len() - count(&|other| field.is_clearly_ahead(team, other)),
                change: None,
            });
        }
        let mut too_close: Vec<(usize, usize)> = Vec::new();
        for (place, row) in (1..).zip(&rows) {
            if row.worst_place > place
                && too_close.last().is_none_or(|&(_, earlier)| row.worst_place > earlier)
            {
                too_close.push((place, row.worst_place));
            }
        }
        Standings {
            rows,
            cross: order
                .iter()
                .map(|&own| order.iter().map(|&other| self.cross[own][other]).collect())
                .collect(),
            too_close,
            played: self.totals.iter().map(|tally| tally.games).sum::<u64>() / 2,
            scheduled,
            is_compared: false,
            bracket: None,
        }
    }
}

/// The ratings of a field in which some may forfeit every game. Wins against those say nothing, so the others are rated
/// as if they were not there.
struct RatedField {
    among_the_others: Ratings,
    /// For each team, its index in those ratings. `None` if it always forfeits.
    index: Vec<Option<usize>>,
    ratings: Vec<(f64, f64)>,
}

impl RatedField {
    fn of(cross: &[Vec<Tally>], totals: &[Tally]) -> Self {
        let fit = |teams: &[usize]| {
            Ratings::fit(
                &teams
                    .iter()
                    .map(|&a| teams.iter().map(|&b| cross[a][b].points()).collect())
                    .collect::<Vec<_>>(),
            )
        };
        let all: Vec<usize> = (0..totals.len()).collect();
        let others: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&team| totals[team].games == 0 || totals[team].forfeits < totals[team].games)
            .collect();
        // One that forfeits most of its games would still drag the mean far down.
        let mut centre: Vec<usize> = (0..others.len())
            .filter(|&it| 2 * totals[others[it]].forfeits <= totals[others[it]].games)
            .collect();
        if centre.is_empty() {
            centre = (0..others.len()).collect();
        }
        let among_the_others = fit(&others);
        let mut ratings = match others.len() == all.len() {
            true => vec![(0.0, 0.0); all.len()],
            false => fit(&all).around(&centre.iter().map(|&it| others[it]).collect::<Vec<_>>()),
        };
        for (&team, rating) in others.iter().zip(among_the_others.around(&centre)) {
            ratings[team] = rating;
        }
        Self {
            among_the_others,
            index: all.iter().map(|team| others.binary_search(team).ok()).collect(),
            ratings,
        }
    }

    fn always_forfeits(&self, team: usize) -> bool {
        self.index[team].is_none()
    }

    fn rating(&self, team: usize) -> (f64, f64) {
        self.ratings[team]
    }

    fn is_clearly_ahead(&self, a: usize, b: usize) -> bool {
        match (self.index[a], self.index[b]) {
            (Some(a), Some(b)) => self.among_the_others.is_clearly_ahead(a, b),
            (a, b) => a.is_some() && b.is_none(),
        }
    }
}
