//! From results to a ranking.

use std::cmp::Reverse;
use std::collections::HashMap;

use battleship_engine::{Dice, Side};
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
    lot: Option<u64>,
}

impl CrossTable {
    pub(crate) fn new(teams: Vec<Team>, lot: Option<u64>) -> Self {
        let totals = vec![Tally::default(); teams.len()];
        Self {
            index: teams.iter().map(|team| team.id).zip(0..).collect(),
            cross: vec![totals.clone(); teams.len()],
            teams,
            totals,
            lot,
        }
    }

    pub(crate) fn of_tallies(teams: Vec<Team>, tallies: &HashMap<(TeamId, TeamId), Tally>) -> Self {
        let mut table = Self::new(teams, None);
        for ((own, other), &tally) in tallies {
            if let (Some(&own), Some(&other)) = (table.index.get(own), table.index.get(other)) {
                table.cross[own][other] = tally;
                table.totals[own] = Tally::sum([table.totals[own], tally]);
            }
        }
        table
    }

    /// Of the team at this place among its teams.
    pub(crate) fn total(&self, team: usize) -> Tally {
        self.totals[team]
    }

    pub(crate) fn field(&self) -> RatedField {
        RatedField::of(&self.cross, &self.totals)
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

    /// The teams that share each place, the best first.
    fn places(&self, field: &RatedField) -> Vec<Vec<usize>> {
        let rating = |team: usize| field.rating(team).map(|(rating, _)| tenths(rating));
        let record = |team: usize| {
            let Tally {
                wins,
                draws,
                losses,
                ..
            } = self.totals[team];
            (wins, draws, losses, rating(team).is_some())
        };
        let mut order: Vec<usize> = (0..self.teams.len()).collect();
        order.sort_by_key(|&team| {
            Reverse(rating(team).map(|rating| (rating * 10.0).round() as i64))
        });
        let places = order.chunk_by(|&a, &b| rating(a) == rating(b) || record(a) == record(b));
        places.map(|tied| self.break_tie(tied)).collect()
    }

    /// By their points against each other, then by fewer forfeits, and then by lot.
    fn break_tie(&self, tied: &[usize]) -> Vec<usize> {
        let mut order = tied.to_vec();
        if let Some(lot) = self.lot {
            order.sort_by_cached_key(|&team| {
                let against_the_others = tied.iter().map(|&other| self.cross[team][other]);
                let half_points: u64 = against_the_others
                    .map(|tally| 2 * tally.wins + tally.draws)
                    .sum();
                let drawn = Dice::numbered(lot, self.teams[team].id.0 as u64).seed();
                (Reverse(half_points), self.totals[team].forfeits, drawn)
            });
        }
        order
    }

    pub(crate) fn rows(&self, field: &RatedField) -> Vec<Row> {
        let places = self.places(field);
        let order = places.concat();
        let mut rows: Vec<Row> = Vec::new();
        for tied in places {
            let place = rows.len() + 1;
            for team in tied {
                let rating_at = |way: f64| {
                    field
                        .rating(team)
                        .map(|(rating, reach)| tenths(rating + way * reach))
                };
                let count = |holds: &dyn Fn(usize) -> bool| {
                    order.iter().filter(|&&other| holds(other)).count()
                };
                rows.push(Row {
                    team: self.teams[team].id,
                    name: self.teams[team].name.clone(),
                    tally: self.totals[team],
                    rating: rating_at(0.0),
                    rating_low: rating_at(-1.0),
                    rating_high: rating_at(1.0),
                    place,
                    best_place: 1 + count(&|other| field.is_clearly_ahead(other, team)),
                    worst_place: order.len() - count(&|other| field.is_clearly_ahead(team, other)),
                    place_change: None,
                    rating_change: None,
                });
            }
        }
        rows
    }

    pub(crate) fn standings(&self, scheduled: u64) -> Standings {
        let rows = self.rows(&self.field());
        let order: Vec<usize> = rows.iter().map(|row| self.index[&row.team]).collect();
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
pub(crate) struct RatedField {
    among_the_others: Ratings,
    /// For each team, its index in those ratings. `None` if it always forfeits.
    index: Vec<Option<usize>>,
    ratings: Vec<Option<(f64, f64)>>,
}

impl RatedField {
    fn of(cross: &[Vec<Tally>], totals: &[Tally]) -> Self {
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
        let points_of = |&a: &usize| others.iter().map(|&b| cross[a][b].points()).collect();
        let among_the_others = Ratings::fit(&others.iter().map(points_of).collect::<Vec<_>>());
        let mut ratings = vec![None; all.len()];
        for (&team, rating) in others.iter().zip(among_the_others.around(&centre)) {
            ratings[team] = (totals[team].games > 0).then_some(rating);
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

    /// With the reach of its interval.
    pub(crate) fn rating(&self, team: usize) -> Option<(f64, f64)> {
        self.ratings[team]
    }

    /// `false` if it always forfeits.
    pub(crate) fn is_rated(&self, team: usize) -> bool {
        self.index[team].is_some()
    }

    pub(crate) fn misplacings(&self, team: usize) -> f64 {
        self.index[team].map_or(0.0, |team| self.among_the_others.misplacings(team))
    }

    pub(crate) fn worth_of_a_game(&self, team: usize, opponent: usize) -> f64 {
        let both = self.index[team].zip(self.index[opponent]);
        both.map_or(1.0, |(team, opponent)| {
            self.among_the_others.worth_of_a_game(team, opponent)
        })
    }

    fn is_clearly_ahead(&self, a: usize, b: usize) -> bool {
        match (self.index[a], self.index[b]) {
            (Some(a), Some(b)) => self.among_the_others.is_clearly_ahead(a, b),
            (a, b) => a.is_some() && b.is_none(),
        }
    }
}
