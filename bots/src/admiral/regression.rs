//! How much an opponent cares about each feature, fitted by likelihood, one game at a time.
//!
//! A place's weight is `exp(strengths · features)`. After a game, the strengths take one step of Newton's method toward
//! making the ships that were seen more likely. The step shrinks as certainty grows, and certainty fades with time.

use super::features::{FEATURES, Features};
use super::linear_algebra::{Matrix, add_outer_product, dot, solve};

/// One odd game must not turn everything round.
const LONGEST_STEP: f32 = 0.4;
/// No place is more than e to this power likelier, or less likely, than an average one.
const MOST_LOG_WEIGHT: f32 = 9.0;

#[derive(Clone)]
pub(super) struct Regression {
    strengths: Features,
    /// What the games have told about the strengths: the sum of their Fisher information.
    information: Matrix<FEATURES>,
}

impl Regression {
    pub(super) fn new() -> Self {
        Self {
            strengths: [0.0; FEATURES],
            information: [[0.0; FEATURES]; FEATURES],
        }
    }

    pub(super) fn weight(&self, features: &Features) -> f32 {
        dot(&self.strengths, features)
            .clamp(-MOST_LOG_WEIGHT, MOST_LOG_WEIGHT)
            .exp()
    }

    /// Keeps this share of what the games have told, which draws the strengths back toward zero.
    pub(super) fn fade(&mut self, share: f32) {
        let pull = std::array::from_fn(|feature| {
            (share - 1.0) * first_certainty(feature) * self.strengths[feature]
        });
        for value in self.information.as_flattened_mut() {
            *value *= share;
        }
        self.step(&pull);
    }

    /// Adds what one kind of ship can tell. `expected` is the chance of each place before the game.
    pub(super) fn expect(&mut self, features: &[Features], expected: &[f32]) {
        let ships: f32 = expected.iter().sum();
        let mean = weighted_sum(
            features,
            expected
                .iter()
                .map(|chance| chance / ships.max(f32::MIN_POSITIVE)),
        );
        for (features, &chance) in features
            .iter()
            .zip(expected)
            .filter(|(_, chance)| **chance > 1e-5)
        {
            let centred: Features =
                std::array::from_fn(|feature| features[feature] - mean[feature]);
            add_outer_product(&mut self.information, chance, &centred);
        }
    }

    /// Moves toward the places that were `seen`, and away from those that were only `expected`.
    pub(super) fn correct(&mut self, features: &[Features], expected: &[f32], seen: &[f32]) {
        self.step(&weighted_sum(
            features,
            seen.iter()
                .zip(expected)
                .map(|(seen, expected)| seen - expected),
        ));
    }

    fn step(&mut self, gradient: &Features) {
        let step = solve(&self.information, first_certainty, gradient);
        let longest = step
            .iter()
            .fold(LONGEST_STEP, |longest, step| step.abs().max(longest));
        for (strength, step) in self.strengths.iter_mut().zip(step) {
            *strength += step * LONGEST_STEP / longest;
        }
    }
}

/// How sure we are, before any game, that a strength is zero: one over its variance.
fn first_certainty(feature: usize) -> f32 {
    if feature < FEATURES / 2 { 25.0 } else { 80.0 }
}

fn weighted_sum(features: &[Features], weights: impl Iterator<Item = f32>) -> Features {
    let add = |sum: Features, (features, weight): (&Features, f32)| {
        std::array::from_fn(|feature| sum[feature] + weight * features[feature])
    };
    features.iter().zip(weights).fold([0.0; FEATURES], add)
}
