//! Forgetting the receipts of commits, once the mailboxes have reached their own disk.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use battleship_mailbox::Flush;

use super::Service;

/// A receipt is kept at least this long, in which a system that cannot flush a folder writes it out by itself.
const ROUND: Duration = Duration::from_secs(15);

/// How far the forgetting has got.
#[derive(Default)]
pub(super) struct Forgetting {
    /// The number of the last commit whose receipts are in the store, and when the next round is due.
    kept: Option<(u64, Instant)>,
    /// A flush that makes the receipts up to this number needless. No reply waits for it.
    flush: Option<(u64, JoinHandle<()>)>,
}

impl Forgetting {
    pub(super) fn note_receipts(&mut self, number: u64, now: Instant) {
        self.kept = Some((number, self.due_at().unwrap_or(now + ROUND)));
    }

    pub(super) fn due_at(&self) -> Option<Instant> {
        self.kept.map(|(_, due)| due)
    }
}

impl Service {
    /// Forgets what the last round's flush has covered, and begins the next flush.
    pub(super) fn forget_old_receipts(&mut self, now: Instant) {
        let Some((last, _)) = self.forgetting.kept else {
            return;
        };
        self.forgetting.kept = Some((last, now + ROUND));
        if let Some((covered, _)) = self.forgetting.flush.take_if(|(_, thread)| thread.is_finished())
            // After a fault, a later round forgets these too.
            && self.ledger.forget_receipts(covered).is_ok()
            && covered == last
        {
            self.forgetting.kept = None;
        } else if self.forgetting.flush.is_none()
            && let Some(flushes) = self.prepare_flushes()
        {
            self.forgetting.flush = Some((
                last,
                thread::spawn(|| flushes.into_iter().for_each(Flush::run)),
            ));
        }
    }

    /// For a start or a stop, after which the mailbox may be moved or emptied.
    pub(super) fn forget_all_receipts(&mut self) {
        if let Some((last, _)) = self.forgetting.kept
            && let Some(flushes) = self.prepare_flushes()
        {
            flushes.into_iter().for_each(Flush::run);
            if self.ledger.forget_receipts(last).is_ok() {
                self.forgetting = Forgetting::default();
            }
        }
    }

    fn prepare_flushes(&self) -> Option<Vec<Flush>> {
        self.mailboxes
            .iter()
            .map(|mailbox| mailbox.end.prepare_flush().ok())
            .collect()
    }
}
