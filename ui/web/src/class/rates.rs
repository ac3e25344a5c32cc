//! How many requests each may make. A whole class may share one address, so whoever has a link is counted by that.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use battleship_competition::class::Visitor;

const BURST: u32 = 1000;
/// A new request is earned so often.
const WITH_A_LINK: Duration = Duration::from_millis(10);
const WITHOUT: Duration = Duration::from_millis(100);
/// Beyond so many, those who owe nothing are forgotten.
const ACCOUNTS_KEPT: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Account {
    Link(Visitor),
    Address(IpAddr),
}

#[derive(Default)]
pub(super) struct Rates {
    /// When each will have earned all that it has spent.
    even_at: HashMap<Account, Instant>,
}

impl Rates {
    pub(super) fn allows(&mut self, account: Account, now: Instant) -> bool {
        if self.even_at.len() > ACCOUNTS_KEPT {
            self.even_at.retain(|_, even_at| *even_at > now);
        }
        let cost = if matches!(account, Account::Link(_)) {
            WITH_A_LINK
        } else {
            WITHOUT
        };
        let even_at = self.even_at.entry(account).or_insert(now);
        let later = now.max(*even_at) + cost;
        let is_allowed = later - now <= cost * BURST;
        if is_allowed {
            *even_at = later;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_refused_until_it_pauses_and_costs_nobody_else_anything() {
        let mut rates = Rates::default();
        let start = Instant::now();
        let stranger = Account::Address([10, 0, 0, 1].into());
        let mut allowed = |account, seconds| {
            (0..2000)
                .filter(|_| rates.allows(account, start + Duration::from_secs(seconds)))
                .count()
        };
        assert_eq!([allowed(stranger, 0), allowed(stranger, 1)], [1000, 10]);
        assert_eq!(
            [1, 2].map(|seconds| allowed(Account::Link(Visitor::Teacher), seconds)),
            [1000, 100]
        );
    }
}
