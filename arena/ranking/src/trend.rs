//! Whether a version is better than an earlier one, from what is known of each. They have met different fleets and opponents.

use serde::{Deserialize, Serialize};

use crate::Row;
use battleship_bots::{Measured, Z_95};

/// A rating, and how far its 95% interval reaches each way.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub value: f64,
    pub reach: f64,
}

/// The first difference that chance does not explain, in the order of what matters most to a mark.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trend {
    FailsMoreOften,
    NeedsMoreShots(f64),
    NeedsFewerShots(f64),
    FailsLessOften,
    WinsMoreOften,
    WinsLessOften,
    NotYetKnown,
}

impl Rating {
    pub fn of(row: &Row) -> Option<Self> {
        let value = row.rating?;
        Some(Self {
            value,
            reach: row.rating_high? - value,
        })
    }
}

impl Trend {
    pub fn between(earlier: (Measured, Option<Rating>), later: (Measured, Option<Rating>)) -> Self {
        let ((old, old_rating), (new, new_rating)) = (earlier, later);
        let beyond = |change: f64, reach: f64| (change.abs() > reach).then_some(change);
        let all = (old.forfeits + new.forfeits) as f64 / (old.fleets + new.fleets) as f64;
        let variance = all * (1.0 - all) * (1.0 / old.fleets as f64 + 1.0 / new.fleets as f64);
        let share = |measured: Measured| measured.forfeits as f64 / measured.fleets as f64;
        let failures = beyond(share(new) - share(old), Z_95 * variance.sqrt());
        let shots = old
            .shots
            .zip(new.shots)
            .and_then(|(old, new)| beyond(new.mean - old.mean, old.reach.hypot(new.reach)));
        let rating = old_rating
            .zip(new_rating)
            .and_then(|(old, new)| beyond(new.value - old.value, old.reach.hypot(new.reach)));
        match (failures, shots, rating) {
            (Some(0.0..), ..) => Self::FailsMoreOften,
            (_, Some(more @ 0.0..), _) => Self::NeedsMoreShots(more),
            (_, Some(fewer), _) => Self::NeedsFewerShots(-fewer),
            (Some(_), ..) => Self::FailsLessOften,
            (.., Some(0.0..)) => Self::WinsMoreOften,
            (.., Some(_)) => Self::WinsLessOften,
            (None, None, None) => Self::NotYetKnown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use battleship_bots::Shots;

    #[test]
    fn only_a_difference_beyond_its_error_is_called_better_or_worse() {
        let version = |mean, forfeits, value| {
            (
                Measured {
                    fleets: 200,
                    forfeits,
                    shots: Some(Shots { mean, reach: 1.0 }),
                },
                Some(Rating {
                    value,
                    reach: 124.0,
                }),
            )
        };
        for (later, trend) in [
            (version(51.0, 0, 1302.0), Trend::NotYetKnown),
            (version(50.0, 1, 1327.0), Trend::NotYetKnown),
            (version(46.0, 0, 1302.0), Trend::NeedsFewerShots(4.0)),
            (version(53.0, 0, 1600.0), Trend::NeedsMoreShots(3.0)),
            (version(46.0, 20, 1327.0), Trend::FailsMoreOften),
            (version(50.0, 0, 1600.0), Trend::WinsMoreOften),
        ] {
            assert_eq!(Trend::between(version(50.0, 0, 1327.0), later), trend);
        }
    }
}
