//! What a tournament asks of the service between turns.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::Service;
use crate::{Error, MailboxId, Referee};

impl Service {
    /// The players and their games.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The time on the players' clock.
    pub fn game_time(&self) -> Duration {
        self.clock.game_time()
    }

    /// Why it cannot answer just now.
    pub fn fault(&self) -> Option<String> {
        match &self.failed_commit {
            Some(failed) => Some(failed.error.to_string()),
            None => self.mailboxes.iter().find_map(|mailbox| mailbox.end.fault()).map(ToString::to_string),
        }
    }

    /// The paths that are failing just now, and how.
    pub fn mailbox_faults(&self) -> impl Iterator<Item = (&Path, ErrorKind)> {
        let of_the_commit = match self.failed_commit.as_ref().map(|failed| &failed.error) {
            Some(Error::Mailbox(error)) => Some(error),
            _ => None,
        };
        let errors =
            of_the_commit.into_iter().chain(self.mailboxes.iter().filter_map(|mailbox| mailbox.end.fault()));
        errors.filter_map(|error| match error {
            battleship_mailbox::Error::Io { path, cause } => Some((path.as_path(), cause.kind())),
            _ => None,
        })
    }

    /// Stops serving one mailbox for good.
    pub fn close_mailbox(&mut self, id: MailboxId) {
        self.mailboxes.retain(|mailbox| mailbox.id != id);
    }
}
