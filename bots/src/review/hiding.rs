//! What a team's fleets cost its opponents, and what other fleets would. Each opponent is played by the built-in bot that it is
//! most like, as the review has only its shots.

use std::cmp::Reverse;
use std::sync::Mutex;

use battleship_engine::{Coord, Dice, Fleet, Rules, Ship};
use rayon::prelude::*;

use crate::{Level, Moments, sink};

const FEWEST_GAMES: usize = 10;

/// On a larger board, the trials would take minutes.
const LARGEST_AREA: usize = 225;

/// How often a fleet is sunk for each figure.
const TRIALS: usize = 300;

/// Another way to hide is advised only if it gains so many shots, and so many standard errors.
const LEAST_GAIN: f64 = 1.5;
const LEAST_ERRORS: f64 = 2.5;

/// A way to place a fleet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hideout {
    Anywhere,
    /// No two ships lie side by side.
    Apart,
    /// They are apart, and each lies along a side of the board.
    AlongTheEdges,
}

/// The figures are the shots that a team's opponents need to sink a fleet.
#[derive(Debug, Clone, PartialEq)]
pub struct Hiding {
    /// The built-in bots that its opponents are like, each with its share of the games, the commonest first.
    pub opponents: Vec<(Level, f64)>,
    pub own: f64,
    pub others: [(Hideout, f64); 3],
    /// The best of those, if it is surely better than its own fleets.
    pub better: Option<(Hideout, f64)>,
}

impl Hiding {
    /// `opponents` has a level for each game. `None` with too few games, and on a large board.
    pub(super) fn of(fleets: &[&Fleet], opponents: &[Level]) -> Option<Self> {
        let rules = fleets.first()?.rules();
        if opponents.len() < FEWEST_GAMES || rules.grid().area() > LARGEST_AREA {
            return None;
        }
        let share_of = |&level: &Level| {
            let games = opponents.iter().filter(|&&other| other == level).count();
            (games > 0).then_some((level, games as f64 / opponents.len() as f64))
        };
        let mut shares = Vec::from_iter(Level::ALL.iter().filter_map(share_of));
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));

        let own = shots_at_each(fleets, opponents);
        let against_all = |hideout: Hideout| {
            let of_each = shares
                .iter()
                .map(|&(level, share)| (share, hideout.shots_of(level, rules)));
            of_each.fold((0.0, 0.0), |(mean, variance), (share, shots)| {
                (
                    mean + share * shots.mean(),
                    variance + (share * shots.error()).powi(2),
                )
            })
        };
        let others = Hideout::ALL.map(|hideout| (hideout, against_all(hideout)));
        let is_better = |&(_, (mean, variance)): &(Hideout, (f64, f64))| {
            mean - own.mean() >= LEAST_GAIN.max(LEAST_ERRORS * own.error().hypot(variance.sqrt()))
        };
        let better = others
            .into_iter()
            .filter(is_better)
            .map(|(hideout, (mean, _))| (hideout, mean));
        Some(Self {
            opponents: shares,
            own: own.mean(),
            others: others.map(|(hideout, (mean, _))| (hideout, mean)),
            better: better.max_by(|one, other| one.1.total_cmp(&other.1)),
        })
    }

    /// The shots a game that the team could gain by hiding better.
    pub fn gain(&self) -> Option<f64> {
        self.better.map(|(_, shots)| shots - self.own)
    }
}

/// One value for each fleet, as they are only a sample of those that the team places.
fn shots_at_each(fleets: &[&Fleet], opponents: &[Level]) -> Moments {
    let rounds = TRIALS.div_ceil(fleets.len());
    let mean_shots = |(number, fleet): (usize, &&Fleet)| {
        let trials = number * rounds..(number + 1) * rounds;
        let shots = trials.map(|trial| {
            shots_to_sink(
                fleet,
                opponents[trial % opponents.len()],
                &mut Dice::numbered(0, trial as u64),
            )
        });
        shots.sum::<f64>() / rounds as f64
    };
    moments_of(fleets.par_iter().enumerate().map(mean_shots).collect())
}

fn shots_to_sink(fleet: &Fleet, mut level: Level, dice: &mut Dice) -> f64 {
    let view = sink(fleet, &mut level, dice).expect("a built-in bot fires only at fresh cells");
    view.shots().len() as f64
}

fn moments_of(values: Vec<f64>) -> Moments {
    let mut moments = Moments::default();
    values.into_iter().for_each(|value| moments.add(value, 1));
    moments
}

impl Hideout {
    const ALL: [Self; 3] = [Self::Anywhere, Self::Apart, Self::AlongTheEdges];

    /// A ship that finds no such place goes anywhere.
    pub fn fleet(self, rules: &Rules, dice: &mut Dice) -> Fleet {
        let mut fleet = Fleet::empty(rules);
        let mut kinds = Vec::from_iter(rules.ships().iter().filter(|_| self != Self::Anywhere));
        kinds.sort_by_key(|kind| Reverse(kind.length));
        for kind in kinds
            .into_iter()
            .flat_map(|kind| std::iter::repeat_n(kind, kind.count.into()))
        {
            let places = Vec::from_iter(
                rules
                    .positions(kind)
                    .filter(|&ship| self.allows(ship, &fleet)),
            );
            if let Some(ship) = dice.pick(&places) {
                fleet.place(ship.into()).expect("it has been checked");
            }
        }
        fleet.filled(dice)
    }

    fn allows(self, ship: Ship, fleet: &Fleet) -> bool {
        let grid = fleet.rules().grid();
        let is_on_an_edge = |cell: Coord| grid.neighbours(cell).count() < 4;
        let mut around = ship.cells().flat_map(|cell| grid.neighbours(cell));
        (self != Self::AlongTheEdges || ship.cells().all(is_on_an_edge))
            && fleet.check(ship.into()).is_ok()
            && around.all(|cell| fleet.ship_at(cell).is_none())
    }

    /// It is the same for every team, so it is found only once.
    fn shots_of(self, level: Level, rules: &Rules) -> Moments {
        type Question = (Hideout, Level, Rules);
        static ANSWERS: Mutex<Vec<(Question, Moments)>> = Mutex::new(Vec::new());
        let answers = || ANSWERS.lock().expect("nothing panics while it is held");
        let question = (self, level, rules.clone());
        if let Some((_, shots)) = answers().iter().find(|(known, _)| *known == question) {
            return *shots;
        }
        let trial = |number: usize| {
            let mut dice = Dice::numbered(1, number as u64);
            shots_to_sink(&self.fleet(rules, &mut dice), level, &mut dice)
        };
        let shots = moments_of((0..TRIALS).into_par_iter().map(trial).collect());
        answers().push((question, shots));
        shots
    }
}
