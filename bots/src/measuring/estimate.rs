//! A player's mean shots, with the luck of its games taken out.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Moments;

/// Until there are games to go by, luck is taken at its face value. That guess counts as so many games.
const GAMES_OF_THE_GUESS: f64 = 5.0;

/// A mean number of shots.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shots {
    pub mean: f64,
    /// How far its 95% interval reaches each way.
    pub reach: f64,
}

/// The mean shots of the games so far, and how sure that is.
#[derive(Debug, Clone, Default)]
pub struct Estimate {
    adjusted: Moments,
    shots: Moments,
    luck: Moments,
    sum_of_products: f64,
}

impl Estimate {
    /// What its [luck](super::Target::luck) is worth is learnt from the earlier games alone, which keeps the mean unbiased.
    pub fn add(&mut self, shots: f64, luck: f64) {
        self.adjusted.add(shots + self.worth_of_luck() * luck, 1);
        self.shots.add(shots, 1);
        self.luck.add(luck, 1);
        self.sum_of_products += shots * luck;
    }

    pub fn games(&self) -> u64 {
        self.adjusted.count()
    }

    /// `None` until there are two games.
    pub fn shots(&self) -> Option<Shots> {
        let student = StudentsT::new(0.0, 1.0, self.games() as f64 - 1.0).ok()?;
        Some(Shots {
            mean: self.adjusted.mean(),
            reach: student.inverse_cdf(0.975) * self.adjusted.error(),
        })
    }

    /// Whether the interval reaches no further than this.
    pub fn is_within(&self, reach: f64) -> bool {
        // The quantile is slow to work out, and never below this.
        1.95 * self.adjusted.error() <= reach
            && self.shots().is_some_and(|shots| shots.reach <= reach)
    }

    /// The shots that one unit of luck saves this player, by least squares.
    fn worth_of_luck(&self) -> f64 {
        let games = self.games() as f64;
        let spread = self.luck.deviation().powi(2) * (games - 1.0);
        if games < GAMES_OF_THE_GUESS || spread < 1e-9 {
            return 1.0;
        }
        let slope = (games * self.shots.mean() * self.luck.mean() - self.sum_of_products) / spread;
        (games * slope.clamp(0.0, 2.0) + GAMES_OF_THE_GUESS) / (games + GAMES_OF_THE_GUESS)
    }
}
