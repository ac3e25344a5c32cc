//! Whether one program is better than another, from their differences on the same fleets. Less is better.

use battleship_bots::{Moments, Z_95};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance of calling either of two equal programs better.
const ERROR_RATE: f64 = 0.05;
/// With fewer games, the spread of the differences is itself too uncertain.
const FEWEST_GAMES_TO_STOP: u64 = 30;
/// The sequential interval is at its narrowest around this many games.
const TUNED_FOR_GAMES: f64 = 300.0;
/// Normal quantiles, for that error rate and for four chances in five of finding a difference.
const Z_FOR_POWER: f64 = Z_95 + 0.84;

/// How the program compares with its baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conclusion {
    Better,
    Worse,
    /// These games cannot tell. About so many in all could.
    Unclear {
        /// If the difference is as large as it seems.
        games_needed: u64,
    },
}

/// The mean difference, program minus baseline, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Difference {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// The differences so far.
#[derive(Debug, Clone, Default)]
pub struct Comparison {
    /// Whether it is looked at after every game. Its interval is then wider, so that it holds at all times at once.
    is_sequential: bool,
    /// A smaller difference is not worth finding.
    negligible: f64,
    differences: Moments,
}

impl Comparison {
    pub fn new(is_sequential: bool, negligible: f64) -> Self {
        Self {
            is_sequential,
            negligible,
            ..Self::default()
        }
    }

    pub fn add(&mut self, difference: f64) {
        self.differences.add(difference, 1);
    }

    fn games(&self) -> u64 {
        self.differences.count()
    }

    /// Whether more games would add nothing.
    pub fn is_settled(&self) -> bool {
        let Difference { low, high, .. } = self.difference();
        let is_negligible = self.games() >= 4 * FEWEST_GAMES_TO_STOP
            && -self.negligible < low
            && high < self.negligible;
        self.is_sequential
            && (is_negligible || !matches!(self.conclusion(), Conclusion::Unclear { .. }))
    }

    /// Too few games give an interval as wide as the largest board.
    pub fn difference(&self) -> Difference {
        let games = self.games() as f64;
        let mean = self.differences.mean();
        let reach = match StudentsT::new(0.0, 1.0, games - 1.0) {
            Ok(student) if !self.is_sequential => {
                student.inverse_cdf(1.0 - ERROR_RATE / 2.0) / games.sqrt()
            }
            Ok(_) if self.games() >= FEWEST_GAMES_TO_STOP => {
                // Robbins's normal mixture: the chance that the mean ever leaves this interval is the error rate.
                let prior_games = TUNED_FOR_GAMES / 8.0;
                ((games + prior_games)
                    * ((games + prior_games) / prior_games / ERROR_RATE.powi(2)).ln())
                .sqrt()
                    / games
            }
            _ => {
                return Difference {
                    mean,
                    low: -676.0,
                    high: 676.0,
                };
            }
        };
        Difference {
            mean,
            low: mean - reach * self.differences.deviation(),
            high: mean + reach * self.differences.deviation(),
        }
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.difference() {
            Difference { high, .. } if high < 0.0 => Conclusion::Better,
            Difference { low, .. } if low > 0.0 => Conclusion::Worse,
            Difference { mean, .. } => {
                let games = (Z_FOR_POWER * self.differences.deviation()
                    / mean.abs().max(self.negligible))
                .powi(2);
                Conclusion::Unclear {
                    games_needed: (games.ceil() as u64)
                        .max(self.games() + 1)
                        .max(FEWEST_GAMES_TO_STOP),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use battleship_engine::Dice;

    use super::*;

    /// The conclusions of 2,000 runs, and their mean length. Each game's shots are skewed, as real ones are.
    fn simulate(advantage: f64) -> ([usize; 2], u64) {
        let mut dice = Dice::seeded(1);
        let mut conclusions = Vec::new();
        let mut games = 0;
        let mut shots = || (100.0 - 12.0 * -(1.0 - dice.fraction()).ln()).round();
        for _ in 0..2000 {
            let mut comparison = Comparison::new(true, 0.1);
            while comparison.games() < 2000 && !comparison.is_settled() {
                comparison.add(shots() - shots() - advantage);
            }
            games += comparison.games();
            conclusions.push(comparison.conclusion());
        }
        (
            [Conclusion::Better, Conclusion::Worse].map(|wanted| {
                conclusions
                    .iter()
                    .filter(|&&conclusion| conclusion == wanted)
                    .count()
            }),
            games / 2000,
        )
    }

    #[test]
    fn looking_after_every_game_keeps_the_error_rate_and_stops_early() {
        let ([better, worse], _) = simulate(0.0);
        assert!(
            (20..=100).contains(&(better + worse)),
            "{better} + {worse} of 2000"
        );
        let ([better, worse], games) = simulate(3.0);
        assert!(
            better > 1980 && worse < 3 && games < 400,
            "{better}, {worse}, {games}"
        );
    }
}
