//! Counting requests, for each address or link apart.

use std::hash::Hash;

use governor::clock::{Clock, DefaultClock};
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};

/// Beyond so many keys, those that owe nothing are forgotten.
const KEYS_KEPT: usize = 10_000;

pub(crate) struct RateLimit<K: Hash + Eq + Clone, C: Clock = DefaultClock>(
    RateLimiter<K, HashMapStateStore<K>, C, NoOpMiddleware<C::Instant>>,
);

impl<K: Hash + Eq + Clone, C: Clock> RateLimit<K, C> {
    pub(crate) fn new(quota: Quota, clock: C) -> Self {
        Self(RateLimiter::hashmap_with_clock(quota, clock))
    }

    /// Counts one more request, unless it is over the limit.
    pub(crate) fn allows(&self, key: &K) -> bool {
        if self.0.len() > KEYS_KEPT {
            self.0.retain_recent();
        }
        self.0.check_key(key).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;
    use std::time::Duration;

    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn keys_that_owe_nothing_are_forgotten() {
        let clock = FakeRelativeClock::default();
        let limit = RateLimit::new(Quota::per_second(NonZeroU32::MIN), clock.clone());
        assert!((0..=KEYS_KEPT).all(|key| limit.allows(&key)));
        assert!(!limit.allows(&0));
        clock.advance(Duration::from_secs(3));
        assert!(limit.allows(&0));
        assert_eq!(limit.0.len(), 1);
    }
}
