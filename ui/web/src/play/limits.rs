//! How much one address may ask. A class often shares one, so the limits are those of several classes.

use std::num::NonZeroU32;

use governor::Quota;

pub(super) const MAX_BODY_BYTES: usize = 32 * 1024;
pub(super) const MAX_PLAYERS: usize = 2000;
pub(super) const MAX_PLAYERS_PER_ADDRESS: usize = 200;
pub(super) const REQUESTS_PER_ADDRESS: Quota = Quota::per_second(NonZeroU32::new(600).unwrap());

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use governor::clock::FakeRelativeClock;

    use super::*;
    use crate::rate_limit::RateLimit;

    #[test]
    fn an_address_has_600_requests_a_second_and_stops_no_other() {
        let clock = FakeRelativeClock::default();
        let limit = RateLimit::new(REQUESTS_PER_ADDRESS, clock.clone());
        let allowed = |address| (0..1000).filter(|_| limit.allows(&address)).count();
        assert_eq!([allowed("busy"), allowed("other")], [600, 600]);
        clock.advance(Duration::from_secs(1));
        assert_eq!(allowed("busy"), 600);
    }
}
