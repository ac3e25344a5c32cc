//! How many requests each may make. A whole class may share one address, so whoever has a link is counted by that.

use std::net::IpAddr;
use std::num::NonZeroU32;

use battleship_site::Visitor;
use governor::Quota;
use governor::clock::{Clock, DefaultClock};

use crate::rate_limit::RateLimit;

const BURST: NonZeroU32 = NonZeroU32::new(1000).unwrap();
const WITH_A_LINK: Quota = Quota::per_second(NonZeroU32::new(100).unwrap()).allow_burst(BURST);
const WITHOUT: Quota = Quota::per_second(NonZeroU32::new(10).unwrap()).allow_burst(BURST);

pub(super) struct Rates<C: Clock = DefaultClock> {
    by_link: RateLimit<Visitor, C>,
    by_address: RateLimit<IpAddr, C>,
}

impl<C: Clock + Clone> Rates<C> {
    pub(super) fn new(clock: C) -> Self {
        Self {
            by_link: RateLimit::new(WITH_A_LINK, clock.clone()),
            by_address: RateLimit::new(WITHOUT, clock),
        }
    }

    pub(super) fn allows(&self, visitor: Option<Visitor>, address: IpAddr) -> bool {
        match visitor {
            Some(visitor) => self.by_link.allows(&visitor),
            None => self.by_address.allows(&address),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn a_flood_is_refused_until_it_pauses_and_costs_nobody_else_anything() {
        let clock = FakeRelativeClock::default();
        let rates = Rates::new(clock.clone());
        let address = [10, 0, 0, 1].into();
        let allowed_after = |visitor, seconds| {
            clock.advance(Duration::from_secs(seconds));
            (0..2000).filter(|_| rates.allows(visitor, address)).count()
        };
        assert_eq!(
            [0, 1].map(|seconds| allowed_after(None, seconds)),
            [1000, 10]
        );
        assert_eq!(
            [0, 1, 3600].map(|seconds| allowed_after(Some(Visitor::Teacher), seconds)),
            [1000, 100, 1000]
        );
    }
}
