//! Which receipts are still kept, and when the next of them may go.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A receipt is kept at least this long, in which a system that cannot flush a folder writes it out by itself.
pub(super) const ROUND: Duration = Duration::from_secs(15);

/// How far the forgetting has got.
#[derive(Default)]
pub(super) struct Forgetting {
    /// The number of the last commit whose receipts are in the store, and when the next round is due.
    pub(super) kept: Option<(u64, Instant)>,
    /// A flush that makes the receipts up to this number needless. No reply waits for it.
    pub(super) flush: Option<(u64, JoinHandle<()>)>,
}

impl Forgetting {
    pub(super) fn note_receipts(&mut self, number: u64, now: Instant) {
        self.kept = Some((number, self.due_at().unwrap_or(now + ROUND)));
    }

    pub(super) fn due_at(&self) -> Option<Instant> {
        self.kept.map(|(_, due)| due)
    }
}
