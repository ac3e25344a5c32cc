//! Which fleet one build meets next.

use battleship_bots::{HOPELESS_AFTER, Measured, Measurement, Shots};
use battleship_store::{BuildId, TeamId};
use serde::{Deserialize, Serialize};

use crate::competition::Competition;
use crate::task::Priority;

/// What a build's measures have come to, once they are over.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct MeasureSummary {
    pub build: BuildId,
    pub fleets: u64,
    pub forfeits: u64,
    pub shots: Option<Shots>,
}

impl From<MeasureSummary> for Measured {
    fn from(
        MeasureSummary {
            fleets,
            forfeits,
            shots,
            ..
        }: MeasureSummary,
    ) -> Self {
        Self {
            fleets,
            forfeits,
            shots,
        }
    }
}

pub(super) struct Measuring {
    pub(super) build: BuildId,
    pub(super) team: TeamId,
    pub(super) priority: Priority,
    measurement: Measurement,
    /// Every fleet before it has been played, or is running.
    next: u64,
    /// No fleet from this one on is begun, until more is known.
    limit: u64,
}

impl Measuring {
    pub(super) fn new(competition: &Competition, build: BuildId, priority: Priority) -> Self {
        let mut measuring = Self {
            build,
            team: competition.records.team_of(build),
            priority,
            measurement: Measurement::new(competition.settings.measure_limits()),
            next: 0,
            limit: 0,
        };
        measuring.catch_up(competition);
        measuring
    }

    pub(super) fn is_over(&self) -> bool {
        self.measurement.is_over()
    }

    pub(super) fn summary(&self) -> MeasureSummary {
        let measurement = &self.measurement;
        MeasureSummary {
            build: self.build,
            fleets: measurement.fleets(),
            forfeits: measurement.forfeits(),
            shots: measurement.shots(),
        }
    }

    /// Call this when one of its measures has been stored.
    pub(super) fn catch_up(&mut self, competition: &Competition) {
        self.measurement
            .catch_up(|fleet| competition.attempt(self.build, fleet));
        self.limit = self.measurement.fleets_expected();
        self.skip_those_played(competition);
    }

    /// A program that has forfeited gets more than a few fleets only once it has finished a game.
    pub(super) fn next_fleet(&self, competition: &Competition) -> Option<u64> {
        let forfeits = self.measurement.forfeits();
        let is_in_doubt = forfeits == self.measurement.fleets()
            && (forfeits > 0 || competition.has_forfeited_its_check(self.build));
        (self.next < self.limit && !(is_in_doubt && self.next >= HOPELESS_AFTER))
            .then_some(self.next)
    }

    pub(super) fn start(&mut self, competition: &Competition) {
        self.next += 1;
        self.skip_those_played(competition);
    }

    /// About how many it has yet to begin.
    pub(super) fn fleets_left(&self) -> u64 {
        self.limit.saturating_sub(self.next)
    }

    fn skip_those_played(&mut self, competition: &Competition) {
        while competition.attempt(self.build, self.next).is_some() {
            self.next += 1;
        }
    }
}
