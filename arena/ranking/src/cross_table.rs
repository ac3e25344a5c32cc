//! From results to a ranking.

use std::collections::HashMap;

use battleship_engine::Side;
use battleship_store::{GameResult, Team, TeamId};

use crate::ratings::Ratings;
use crate::standings::tenths;
use crate::{Row, Standings, Tally};

/// Every team's games against every other, counted one game at a time.
pub(crate) struct CrossTable {
    teams: Vec<Team>,
    index: HashMap<TeamId, usize>,
    cross: Vec<Vec<Tally>>,
    totals: Vec<Tally>,
}

impl CrossTable {
    pub(crate) fn new(teams: Vec<Team>) -> Self {
        let totals = vec![Tally::default(); teams.len()];
        Self {
            index: teams.iter().map(|team| team.id).zip(0..).collect(),
            cross: vec![totals.clone(); teams.len()],
            teams,
            totals,
        }
    }

    pub(crate) fn count(&mut self, GameResult { teams, ending, .. }: &GameResult) {
        for side in Side::BOTH {
            if let (Some(&own), Some(&other)) = (
                self.index.get(&teams[side]),
                self.index.get(&teams[side.other()]),
            ) {
                self.cross[own][other].count(ending.fate(side), ending.reason);
                self.totals[own].count(ending.fate(side), ending.reason);
            }
        }
    }

    pub(crate) fn standings(&self, scheduled: u64) -> Standings {
        let field = RatedField::of(&self.cross, &self.totals);
        let mut order: Vec<usize> = (0..self.teams.len()).collect();
        let rank = |team: usize| (!field.always_forfeits(team), tenths(field.rating(team).0));
        order.sort_by(|&a, &b| {
            rank(b)
                .partial_cmp(&rank(a))
                .unwrap_or(std::cmp::Ordering::Equal)
        });

        let mut rows: Vec<Row> = Vec::new();
        for &team in &order {
            let (rating, reach) = field.rating(team);
            let tally = self.totals[team];
            let record = |tally: Tally| (tally.wins, tally.draws, tally.losses);
            let equal = rows.last().filter(|above| {
                above.rating == tenths(rating) || record(above.tally) == record(tally)
            });
            let count =
                |holds: &dyn Fn(usize) -> bool| order.iter().filter(|&&other| holds(other)).count();
            rows.push(Row {
                team: self.teams[team].id,
                name: self.teams[team].name.clone(),
                tally,
                rating: tenths(rating),
                rating_low: tenths(rating - reach),
                rating_high: tenths(rating + reach),
                place: equal.map_or(rows.len() + 1, |above| above.place),
                best_place: 1 + count(&|other| field.is_clearly_ahead(other, team)),
                worst_place: order.len() - count(&|other| field.is_clearly_ahead(team, other)),
                place_change: None,
                rating_change: None,
            });
        }
        let mut too_close: Vec<(usize, usize)> = Vec::new();
        for (place, row) in (1..).zip(&rows) {
            if row.worst_place > place
                && too_close
                    .last()
                    .is_none_or(|&(_, earlier)| row.worst_place > earlier)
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
            .filter(|&index| 2 * totals[others[index]].forfeits <= totals[others[index]].games)
            .collect();
        if centre.is_empty() {
            centre = (0..others.len()).collect();
        }
        let among_the_others = fit(&others);
        let mut ratings = if others.len() == all.len() {
            vec![(0.0, 0.0); all.len()]
        } else {
            fit(&all).around(
                &centre
                    .iter()
                    .map(|&index| others[index])
                    .collect::<Vec<_>>(),
            )
        };
        for (&team, rating) in others.iter().zip(among_the_others.around(&centre)) {
            ratings[team] = rating;
        }
        Self {
            among_the_others,
            index: all
                .iter()
                .map(|team| others.binary_search(team).ok())
                .collect(),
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
