//! How much one address may ask. A class often shares one, so the limits are those of several classes.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

pub(super) const MAX_BODY_BYTES: usize = 32 * 1024;
pub(super) const MAX_PLAYERS: usize = 2000;
pub(super) const MAX_PLAYERS_PER_ADDRESS: usize = 200;
const MAX_REQUESTS_PER_SECOND: u32 = 600;

/// The requests of each address in the current second.
pub(super) struct RequestRates {
    since: Instant,
    counts: HashMap<IpAddr, u32>,
}

impl RequestRates {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            since: now,
            counts: HashMap::new(),
        }
    }

    /// Counts one more, and tells whether it is within the limit.
    pub(super) fn admit(&mut self, address: IpAddr, now: Instant) -> bool {
        if now.duration_since(self.since) >= Duration::from_secs(1) {
            *self = Self::new(now);
        }
        let count = self.counts.entry(address).or_default();
        *count += 1;
        *count <= MAX_REQUESTS_PER_SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_over_the_limit_waits_for_the_next_second_and_stops_no_other() {
        let now = Instant::now();
        let busy = [10, 0, 0, 1].into();
        let quiet = [10, 0, 0, 2].into();
        let mut rates = RequestRates::new(now);
        assert_eq!((0..1000).filter(|_| rates.admit(busy, now)).count(), 600);
        assert!(rates.admit(quiet, now));
        assert!(rates.admit(busy, now + Duration::from_secs(1)));
    }
}
