//! The fleets that every hand-in of a tournament is measured on.

use std::sync::OnceLock;

use battleship_bots::{Level, SeriesBot, sink};
use battleship_engine::{Dice, Fleet, Rules};
use battleship_store::Measure;

use crate::{Comparison, Conclusion};

pub const USUAL_FLEETS: u64 = 60;
/// A program that forfeits so many games and finishes none is not worth waiting for.
pub const HOPELESS_AFTER: u64 = 4;
const LEVELS: [Level; 4] = [Level::Random, Level::Hunter, Level::Density, Level::Expert];

/// How well a program shoots, on the common fleets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shooting {
    pub mean_shots: f64,
    /// How far the mean's 95% interval reaches each way.
    pub reach: f64,
    /// The strongest that it is not clearly worse than, and to which it is nearer than to the one below.
    pub level: Option<Level>,
}

pub struct CommonFleets {
    rules: Rules,
    seed: u64,
    count: u64,
    of_the_levels: OnceLock<[Vec<u32>; LEVELS.len()]>,
}

impl CommonFleets {
    pub fn new(rules: &Rules, tournament_seed: u64, count: u64) -> Self {
        Self {
            count,
            rules: rules.clone(),
            seed: Self::seed(tournament_seed),
            of_the_levels: OnceLock::new(),
        }
    }

    /// The seed of a measurement that meets these fleets. No game has the number 0, so none shares its dice.
    pub fn seed(tournament_seed: u64) -> u64 {
        Dice::numbered(tournament_seed, 0).seed()
    }

    /// `measures` are in the order of their fleets. `None` unless all are there, and for a hopeless program.
    pub fn shooting(&self, measures: &[Measure]) -> Option<Shooting> {
        let measures = measures.get(..self.count as usize)?;
        if measures.last()?.fleet + 1 != self.count || is_hopeless(measures) {
            return None;
        }
        let shots: Vec<u32> = measures.iter().map(|measure| measure.shots).collect();
        let of_the_levels = self
            .of_the_levels
            .get_or_init(|| LEVELS.map(|level| self.shots_of(level)));
        let comparisons = of_the_levels
            .each_ref()
            .map(|of_the_level| compare(&shots, of_the_level));
        let behind = |level: usize| comparisons[level].difference().mean;
        let matches = |&level: &usize| {
            comparisons[level].conclusion() != Conclusion::Worse
                && (level == 0 || behind(level) <= -behind(level - 1))
        };
        let own = compare(&shots, &vec![0; shots.len()]).difference();
        let level = (0..LEVELS.len()).rfind(matches).map(|level| LEVELS[level]);
        Some(Shooting {
            mean_shots: own.mean,
            reach: own.high - own.mean,
            level,
        })
    }

    fn shots_of(&self, level: Level) -> Vec<u32> {
        let shots = |number| {
            let mut dice = Dice::numbered(self.seed, number);
            let view = sink(
                &Fleet::random(&self.rules, &mut dice),
                &mut SeriesBot::new(level),
                &mut dice,
            );
            view.map_or(self.rules.grid().area(), |view| view.shots().len()) as u32
        };
        (0..self.count).map(shots).collect()
    }
}

/// Whether it has forfeited all its games against the first few fleets.
pub fn is_hopeless<'a>(measures: impl IntoIterator<Item = &'a Measure>) -> bool {
    let first = measures
        .into_iter()
        .take_while(|measure| measure.fleet < HOPELESS_AFTER);
    first.filter(|measure| measure.has_forfeited).count() as u64 == HOPELESS_AFTER
}

fn compare(own: &[u32], other: &[u32]) -> Comparison {
    let mut comparison = Comparison::new(false);
    for (&own, &other) in own.iter().zip(other) {
        comparison.add(f64::from(own) - f64::from(other));
    }
    comparison
}

#[cfg(test)]
mod tests {
    use battleship_store::BuildId;

    use super::*;

    fn measures(shots: Vec<u32>, forfeits: u64) -> Vec<Measure> {
        let measure = |(fleet, shots)| Measure {
            build: BuildId(0),
            fleet,
            shots,
            has_forfeited: fleet < forfeits,
        };
        (0..).zip(shots).map(measure).collect()
    }

    #[test]
    fn a_level_is_matched_by_its_own_shots_once_all_fleets_are_played() {
        let fleets = CommonFleets::new(&Rules::preset("classic").unwrap(), 1, 60);
        let hunters = || fleets.shots_of(Level::Hunter);
        assert_eq!(
            fleets.shooting(&measures(hunters(), 3)).unwrap().level,
            Some(Level::Hunter)
        );
        assert_eq!(
            fleets.shooting(&measures(vec![100; 60], 0)).unwrap().level,
            None
        );
        assert_eq!(fleets.shooting(&measures(hunters(), 0)[1..]), None);
        assert_eq!(fleets.shooting(&measures(hunters(), 4)), None);
    }
}
