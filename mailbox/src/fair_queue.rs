//! First come, first served, except that nobody waits behind another sender's flood.

use std::collections::{BTreeMap, HashMap};

/// How many items a sender gets in one round.
const SHARE: u64 = 64;

#[derive(Default)]
pub(crate) struct FairQueue {
    /// By round, then by arrival.
    items: BTreeMap<(u64, u64), String>,
    /// Each sender's next slot. [`SHARE`] slots make a round.
    slots: HashMap<u64, u64>,
    arrivals: u64,
}

impl FairQueue {
    pub(crate) fn push(&mut self, sender: u64, item: String) {
        let current_round = self.items.first_key_value().map_or(0, |(&(round, _), _)| round);
        let slot = self.slots.entry(sender).or_default();
        *slot = (*slot).max(current_round * SHARE);
        self.items.insert((*slot / SHARE, self.arrivals), item);
        *slot += 1;
        self.arrivals += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<String> {
        let (_, item) = self.items.pop_first()?;
        if self.items.is_empty() {
            self.slots.clear();
        }
        Some(item)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(queue: &mut FairQueue) -> Vec<String> {
        std::iter::from_fn(|| queue.pop()).collect()
    }

    #[test]
    fn ordinary_traffic_keeps_its_order() {
        let mut queue = FairQueue::default();
        [(1, "a"), (1, "b"), (2, "c"), (1, "d")]
            .into_iter()
            .for_each(|(sender, item)| queue.push(sender, item.into()));
        assert_eq!(drain(&mut queue), ["a", "b", "c", "d"]);
    }

    #[test]
    fn a_flood_costs_a_newcomer_at_most_one_share() {
        let mut queue = FairQueue::default();
        (0..10_000).for_each(|_| queue.push(1, "flood".into()));
        (0..1_000).for_each(|_| drop(queue.pop()));
        queue.push(2, "mine".into());
        assert!(drain(&mut queue).iter().position(|item| item == "mine").unwrap() <= SHARE as usize);
    }
}
