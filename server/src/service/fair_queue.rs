//! First come, first served, except that nobody waits behind another sender's flood.

use std::collections::{BTreeMap, HashMap};

/// How many items a sender gets in one round.
const SHARE: u64 = 64;

#[derive(Default)]
pub(super) struct FairQueue {
    /// By round, then by arrival.
    items: BTreeMap<(u64, u64), String>,
    /// Each sender's next slot. [`SHARE`] slots make a round.
    slots: HashMap<u64, u64>,
    arrivals: u64,
    /// The first arrival after the barrier, and how many from before it are left.
    barrier: u64,
    before_barrier: usize,
}

impl FairQueue {
    pub(super) fn push(&mut self, sender: u64, item: String) {
        let current_round = self
            .items
            .first_key_value()
            .map_or(0, |(&(round, _), _)| round);
        let slot = self.slots.entry(sender).or_default();
        *slot = (*slot).max(current_round * SHARE);
        self.items.insert((*slot / SHARE, self.arrivals), item);
        *slot += 1;
        self.arrivals += 1;
    }

    pub(super) fn pop(&mut self) -> Option<String> {
        let ((_, arrival), item) = self.items.pop_first()?;
        if arrival < self.barrier {
            self.before_barrier -= 1;
        }
        if self.items.is_empty() {
            self.slots.clear();
        }
        Some(item)
    }

    pub(super) fn front(&self) -> Option<&str> {
        self.items.values().next().map(String::as_str)
    }

    /// Marks all that is in the queue now. It changes nothing in the order.
    pub(super) fn set_barrier(&mut self) {
        self.barrier = self.arrivals;
        self.before_barrier = self.items.len();
    }

    /// Whether all that was marked has been popped.
    pub(super) fn is_past_barrier(&self) -> bool {
        self.before_barrier == 0
    }

    pub(super) fn is_empty(&self) -> bool {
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
        for (sender, item) in [(1, "a"), (1, "b"), (2, "c"), (1, "d")] {
            queue.push(sender, item.into());
        }
        assert_eq!(drain(&mut queue), ["a", "b", "c", "d"]);
    }

    #[test]
    fn a_flood_costs_a_newcomer_at_most_one_share() {
        let mut queue = FairQueue::default();
        for _ in 0..10_000 {
            queue.push(1, "flood".into());
        }
        for _ in 0..1_000 {
            queue.pop();
        }
        queue.push(2, "mine".into());
        assert!(
            drain(&mut queue)
                .iter()
                .position(|item| item == "mine")
                .unwrap()
                <= SHARE as usize
        );
    }
}
