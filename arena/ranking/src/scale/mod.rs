//! The shots that the built-in bots need under some rules, against which programs are placed.

#[cfg(test)]
mod tests;

use battleship_bots::{Estimate, Level, SeriesBot, Shots, Target, sink};
use battleship_engine::Rules;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const LEVELS: [Level; 5] = [
    Level::Random,
    Level::Starter,
    Level::Hunter,
    Level::Density,
    Level::Expert,
];
/// For each of the [`LEVELS`], the mean and its reach, which take minutes to find. An ignored test measures
/// them again, and another test fails if a bot has drifted from them.
const PRESETS: [(&str, [(f64, f64); 5]); 5] = [
    (
        "course",
        [
            (96.13, 0.10),
            (86.54, 0.10),
            (86.12, 0.10),
            (84.55, 0.10),
            (84.25, 0.10),
        ],
    ),
    (
        "no-touch",
        [
            (96.19, 0.10),
            (89.76, 0.10),
            (58.49, 0.10),
            (57.67, 0.10),
            (55.66, 0.10),
        ],
    ),
    (
        "kata",
        [
            (94.28, 0.10),
            (83.75, 0.09),
            (83.03, 0.10),
            (82.85, 0.09),
            (82.80, 0.09),
        ],
    ),
    (
        "solo",
        [
            (93.14, 0.10),
            (49.75, 0.10),
            (39.69, 0.10),
            (31.00, 0.10),
            (30.30, 0.10),
        ],
    ),
    (
        "classic",
        [
            (95.34, 0.10),
            (63.69, 0.10),
            (51.47, 0.10),
            (44.67, 0.10),
            (44.06, 0.10),
        ],
    ),
];
/// A program has a level if it needs at most so many shots more than that bot.
const TOLERANCE: f64 = 2.0;
/// With fewer shots between the starter and `expert`, an interval of ±1 covers a quarter of the way.
const LITTLE_ROOM: f64 = 8.0;
/// A game's work grows with the square of the board's area. This allows 2,000 games on a board of 10 by 10.
const MOST_WORK: u64 = 20_000_000;
const GAMES_AT_A_TIME: u64 = 200;
const WANTED_REACH: f64 = 0.2;

/// The levels in the order of their strength, the weakest first. It is the same on every machine and in every run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scale(Vec<(Level, Shots)>);

/// The weakest and the strongest level that a program may have. `None` is below them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LevelBounds {
    pub low: Option<Level>,
    pub high: Option<Level>,
}

impl Scale {
    pub const LEVELS: [Level; 5] = LEVELS;

    /// For any rules but a preset's, this plays the bots, which can take a minute.
    pub fn of(rules: &Rules) -> Self {
        let area = rules.grid().area() as u64;
        let most_games = (MOST_WORK / (area * area)).min(2000);
        Self::of_a_preset(rules).unwrap_or_else(|| {
            Self::new(LEVELS.map(|level| measure(level, rules, most_games, WANTED_REACH)))
        })
    }

    /// From a few seconds of games. `None` on a board where that is too little.
    pub fn roughly_of(rules: &Rules) -> Option<Self> {
        let is_small = rules.grid().area() <= 225;
        let measured =
            || Self::new(LEVELS.map(|level| measure(level, rules, GAMES_AT_A_TIME, WANTED_REACH)));
        Self::of_a_preset(rules).or_else(|| is_small.then(measured))
    }

    pub fn of_a_preset(rules: &Rules) -> Option<Self> {
        let is_the_same = |(name, _): &&(&str, _)| {
            Rules::preset(name).is_some_and(|preset| is_as_hard(&preset, rules))
        };
        let (_, figures) = PRESETS.iter().find(is_the_same)?;
        Some(Self::new(
            figures.map(|(mean, reach)| Shots { mean, reach }),
        ))
    }

    fn new(shots: [Shots; 5]) -> Self {
        let mut levels: Vec<_> = LEVELS.into_iter().zip(shots).collect();
        levels.sort_by(|(_, one), (_, other)| other.mean.total_cmp(&one.mean));
        Self(levels)
    }

    pub fn levels(&self) -> &[(Level, Shots)] {
        &self.0
    }

    pub fn mean_of(&self, level: Level) -> f64 {
        let found = self.0.iter().find(|(known, _)| *known == level);
        found.map_or(f64::NAN, |(_, shots)| shots.mean)
    }

    /// The most that a program of this level may need.
    pub fn most_shots_of(&self, level: Level) -> f64 {
        let place = self.0.iter().position(|(known, _)| *known == level);
        place.map_or(f64::NAN, |place| self.most_shots_for(place))
    }

    /// The shots that `expert` saves over the starter.
    pub fn room_for_skill(&self) -> f64 {
        self.mean_of(Level::Starter) - self.mean_of(Level::Expert)
    }

    pub fn has_little_room(&self) -> bool {
        self.room_for_skill() < LITTLE_ROOM
    }

    /// They allow for the doubt in the scale's own figures too.
    pub fn bounds(&self, shots: Shots) -> LevelBounds {
        let level_at = |way: f64| {
            let is_reached = |&index: &usize| {
                let reach = shots.reach.hypot(self.0[index].1.reach);
                shots.mean + way * reach <= self.most_shots_for(index)
            };
            (0..self.0.len())
                .rfind(is_reached)
                .map(|index| self.0[index].0)
        };
        LevelBounds {
            low: level_at(1.0),
            high: level_at(-1.0),
        }
    }

    /// A program must also be nearer to a level than to the one below.
    fn most_shots_for(&self, index: usize) -> f64 {
        let own = self.0[index].1.mean;
        let below = self.0[..index].last();
        own + below.map_or(TOLERANCE, |(_, below)| {
            TOLERANCE.min((below.mean - own) / 2.0)
        })
    }
}

impl LevelBounds {
    /// The two as words, of which `none` is below every level.
    pub fn names(self) -> [&'static str; 2] {
        [self.low, self.high].map(|level| level.map_or("none", Level::name))
    }
}

/// Turns and limits do not matter against a fleet that never fires.
fn is_as_hard(one: &Rules, other: &Rules) -> bool {
    let essence = |rules: &Rules| {
        let ships: Vec<_> = rules
            .ships()
            .iter()
            .map(|kind| (kind.length, kind.count))
            .collect();
        (rules.grid(), rules.ships_may_touch(), rules.reveal(), ships)
    };
    essence(one) == essence(other)
}

/// A level's shots and luck against the fleet with this `number`.
fn play(level: Level, rules: &Rules, number: u64) -> (u32, f64) {
    let mut target = Target::numbered(rules, 0, number);
    let view = sink(&target.fleet, &mut SeriesBot::new(level), &mut target.dice)
        .expect("a built-in bot fires only at fresh cells");
    (view.shots().len() as u32, target.luck(view.shots()))
}

fn measure(level: Level, rules: &Rules, most_games: u64, wanted_reach: f64) -> Shots {
    let mut estimate = Estimate::default();
    loop {
        let numbers = estimate.games()..estimate.games() + GAMES_AT_A_TIME;
        let games: Vec<_> = numbers
            .into_par_iter()
            .map(|number| play(level, rules, number))
            .collect();
        for (shots, luck) in games {
            estimate.add(shots.into(), luck);
        }
        if let Some(shots) = estimate.shots()
            && (shots.reach <= wanted_reach || estimate.games() >= most_games)
        {
            return shots;
        }
    }
}
