//! Which fleet one team meets next.

use battleship_ranking::{HOPELESS_AFTER, Measurement};
use battleship_store::BuildId;

use crate::Competition;

pub(crate) struct Measuring {
    pub(crate) build: BuildId,
    measurement: Measurement,
    /// Every fleet before it has been played, or is running.
    next: u64,
    /// No fleet from this one on is begun, until more is known.
    limit: u64,
}

impl Measuring {
    pub(crate) fn new(competition: &Competition, build: BuildId) -> Self {
        let mut measuring = Self {
            build,
            measurement: Measurement::new(competition.settings.measure_limits()),
            next: 0,
            limit: 0,
        };
        measuring.catch_up(competition);
        measuring
    }

    pub(crate) fn measurement(&self) -> &Measurement {
        &self.measurement
    }

    /// Call this when one of its measures has been stored.
    pub(crate) fn catch_up(&mut self, competition: &Competition) {
        self.measurement
            .catch_up(|fleet| competition.records.measure(self.build, fleet));
        self.limit = self.measurement.fleets_expected();
        self.skip_those_played(competition);
    }

    /// A program that has forfeited gets more than a few fleets only once it has finished a game.
    pub(crate) fn next_fleet(&self, competition: &Competition) -> Option<u64> {
        let forfeits = self.measurement.forfeits();
        let is_in_doubt = forfeits == self.measurement.fleets()
            && (forfeits > 0 || competition.has_forfeited_its_check(self.build));
        (self.next < self.limit && !(is_in_doubt && self.next >= HOPELESS_AFTER))
            .then_some(self.next)
    }

    pub(crate) fn start(&mut self, competition: &Competition) {
        self.next += 1;
        self.skip_those_played(competition);
    }

    /// About how many it has yet to begin.
    pub(crate) fn fleets_left(&self) -> u64 {
        self.limit.saturating_sub(self.next)
    }

    fn skip_those_played(&mut self, competition: &Competition) {
        while competition.records.measure(self.build, self.next).is_some() {
            self.next += 1;
        }
    }
}
