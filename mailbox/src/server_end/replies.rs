//! Putting replies into `out/`, and removing old ones.

use std::io;
use std::time::Instant;

use super::ServerEnd;
use crate::names::reply_file;
use crate::{Error, Flush, Receipt, ReplyState};

impl<R> ServerEnd<R> {
    /// Removes an old reply, so that it is not mistaken for the answer to a held request.
    pub fn remove_reply(&mut self, name: &str) {
        self.staging
            .remove_reply(&reply_file(name), &self.folders.replies);
    }

    /// Removes every reply, published or not.
    pub fn remove_replies(&mut self) {
        self.staging.remove_replies(&self.folders.replies);
    }

    /// Writes a reply where no player sees it. After a crash it is published if `number` was committed.
    pub fn stage(&mut self, number: u64, name: &str, text: &str) -> Result<(), Error> {
        self.unread.note_a_reply();
        self.staging.stage(number, reply_file(name), text)
    }

    /// Must come between staging and committing. Returns what the store must keep with that commit, if anything.
    pub fn seal(&mut self, number: u64) -> Result<Option<&Receipt>, Error> {
        self.staging.seal(number)
    }

    /// Once that has run, the receipts of all earlier commits are needless.
    pub fn prepare_flush(&self) -> io::Result<Flush> {
        self.staging.prepare_flush(&self.folders)
    }

    /// Publishes what was staged, now that it is committed. What cannot be published is tried again later.
    pub fn publish(&mut self, now: Instant) {
        self.staging.mark_committed(now);
        if let Err(error) = self.staging.publish(&self.folders.replies) {
            // A deleted folder is no fault: the check makes it again.
            if self.folders.replies.is_in_place() {
                self.fault = Some(error);
            } else {
                self.next_check = now;
            }
        }
    }

    /// After a kill on Windows, for a few seconds. Its player may be waiting, and must lose no time by that.
    pub fn withholds_a_reply(&self) -> bool {
        self.staging.withholds_a_reply()
    }

    pub(super) fn limit_unread_replies(&mut self) {
        self.staging
            .notices
            .extend(self.unread.limit(&self.folders.replies));
    }

    /// What has become of the reply that was last published under `name`.
    pub fn reply_state(&self, name: &str) -> ReplyState {
        match self.folders.replies.was_read(&reply_file(name)) {
            None => ReplyState::Gone,
            Some(_) if !self.staging.marks_replies => ReplyState::Left,
            Some(true) => ReplyState::Read,
            Some(false) => ReplyState::Unread,
        }
    }
}
