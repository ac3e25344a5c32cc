//! From results to a ranking.

use std::collections::HashMap;

use battleship_engine::{Fate, Reason, Side};
use battleship_server::ListedGame;
use serde::Serialize;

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
    fn count(&mut self, fate: Fate, reason: Reason) {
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
        let Self { names, cross, totals, .. } = self;
        let points: Vec<Vec<f64>> =
            cross.iter().map(|row| row.iter().map(|tally| tally.points()).collect()).collect();
        let ratings = Ratings::fit(&points);
        let tenths = |rating: f64| (rating * 10.0).round() / 10.0;
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&a, &b| tenths(ratings.of(b).0).total_cmp(&tenths(ratings.of(a).0)));

        let mut too_close: Vec<(usize, usize)> = Vec::new();
        for (place, &entrant) in (1..).zip(&order) {
            let last =
                place + order[place..].iter().take_while(|&&other| !ratings.differ(entrant, other)).count();
            if last > place && too_close.last().is_none_or(|&(_, earlier)| last > earlier) {
                too_close.push((place, last));
            }
        }
        let row = |&entrant: &usize| {
            let (rating, reach) = ratings.of(entrant);
            Row {
                name: names[entrant].clone(),
                tally: totals[entrant],
                rating: tenths(rating),
                rating_low: tenths(rating - reach),
                rating_high: tenths(rating + reach),
            }
        };
        Standings {
            rows: order.iter().map(row).collect(),
            cross: order.iter().map(|&own| order.iter().map(|&other| cross[own][other]).collect()).collect(),
            too_close,
            played: totals.iter().map(|tally| tally.games).sum::<u64>() / 2,
            scheduled,
        }
    }
}
