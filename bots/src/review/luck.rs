//! A player's misses, against those that the chances of its shots lead one to expect.

use std::iter::Sum;

/// In standard deviations. One game in fifteen is beyond the first on either side, and one in 700 beyond the second.
const NOTABLE: f32 = 1.5;
const BEYOND_CHANCE: f32 = 3.0;
/// With less, a single shot is a whole deviation, and the bell curve says nothing.
const LEAST_VARIANCE: f32 = 1.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Luck {
    pub misses: u32,
    /// On average, against fleets that are placed at random.
    pub expected: f32,
    /// The variance of the difference between the hits and those expected.
    pub variance: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fortune {
    TooFewShots,
    WorseThanChance,
    Bad,
    Ordinary,
    Good,
    BetterThanChance,
}

impl Luck {
    pub(super) fn of_a_shot(chance: f32, is_hit: bool) -> Self {
        Self {
            misses: u32::from(!is_hit),
            expected: 1.0 - chance,
            variance: chance * (1.0 - chance),
        }
    }

    /// The hits that it got beyond its chances.
    pub fn surplus(self) -> f32 {
        self.expected - self.misses as f32
    }

    pub fn is_better_than_chance(self) -> bool {
        self.fortune() == Fortune::BetterThanChance
    }

    pub(super) fn fortune(self) -> Fortune {
        match self.surplus() / self.variance.sqrt() {
            _ if self.variance < LEAST_VARIANCE => Fortune::TooFewShots,
            BEYOND_CHANCE.. => Fortune::BetterThanChance,
            NOTABLE.. => Fortune::Good,
            deviations if deviations <= -BEYOND_CHANCE => Fortune::WorseThanChance,
            deviations if deviations <= -NOTABLE => Fortune::Bad,
            _ => Fortune::Ordinary,
        }
    }

    /// How many more hits it owes to luck than the `other`. `None` if that is within the ordinary.
    pub(super) fn lead_over(self, other: Self) -> Option<f32> {
        let lead = self.surplus() - other.surplus();
        (lead.abs() >= (self.variance + other.variance).max(LEAST_VARIANCE).sqrt()).then_some(lead)
    }
}

impl Sum for Luck {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            misses: sum.misses + part.misses,
            expected: sum.expected + part.expected,
            variance: sum.variance + part.variance,
        })
    }
}
