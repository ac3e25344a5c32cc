//! Forgetting the receipts of commits, once the mailboxes have reached their own disk.

use std::thread;
use std::time::Instant;

use battleship_mailbox::Flush;

use super::Service;
use super::forgetting::{Forgetting, ROUND};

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
