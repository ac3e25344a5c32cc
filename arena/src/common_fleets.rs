//! The fleets that every hand-in of a tournament is measured on.

use std::sync::OnceLock;

use battleship_bots::{Level, SeriesBot, sink};
use battleship_engine::{Dice, Fleet, Rules};

use crate::eval::{Comparison, Verdict, for_a_target};

pub(crate) const COMMON_FLEETS: u64 = 60;
const LEVELS: [Level; 4] = [Level::Random, Level::Hunter, Level::Density, Level::Expert];

pub(crate) struct CommonFleets {
    rules: Rules,
    /// The seed of a measurement that meets these fleets.
    pub(crate) seed: u64,
    of_the_levels: OnceLock<[Vec<u32>; LEVELS.len()]>,
}

impl CommonFleets {
    /// No game of the tournament has the number 0, so none shares these dice.
    pub(crate) fn new(rules: &Rules, tournament_seed: u64) -> Self {
        Self {
            rules: for_a_target(rules),
            seed: Dice::numbered(tournament_seed, 0).seed(),
            of_the_levels: OnceLock::new(),
        }
    }

    /// The mean, and how far its 95% interval reaches each way. `None` for a program that was not measured.
    pub(crate) fn mean(shots: &[u32]) -> Option<(f64, f64)> {
        let mean = compare(shots, &vec![0; shots.len()]).difference();
        (shots.len() as u64 == COMMON_FLEETS).then_some((mean.mean, mean.high - mean.mean))
    }

    /// The strongest level that it is not clearly worse than, and to which it is nearer than to the one below.
    pub(crate) fn level_matched(&self, shots: &[u32]) -> Option<Level> {
        Self::mean(shots)?;
        let comparisons = self
            .of_the_levels
            .get_or_init(|| LEVELS.map(|level| self.shots_of(level)))
            .each_ref()
            .map(|it| compare(shots, it));
        let matches = |&level: &usize| {
            let behind = |level: usize| comparisons[level].difference().mean;
            comparisons[level].verdict() != Verdict::Worse
                && (level == 0 || behind(level) <= -behind(level - 1))
        };
        (0..LEVELS.len()).rfind(matches).map(|level| LEVELS[level])
    }

    fn shots_of(&self, level: Level) -> Vec<u32> {
        let shots = |number| {
            let mut dice = Dice::numbered(self.seed, number);
            let view = sink(&Fleet::random(&self.rules, &mut dice), &mut SeriesBot::new(level), &mut dice);
            view.map_or(self.rules.grid().area(), |view| view.shots().len()) as u32
        };
        (0..COMMON_FLEETS).map(shots).collect()
    }
}

fn compare(own: &[u32], other: &[u32]) -> Comparison {
    let mut comparison = Comparison::new(false);
    for (&own, &other) in own.iter().zip(other) {
        comparison.add(f64::from(own) - f64::from(other));
    }
    comparison
}
