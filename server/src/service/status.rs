//! What a single game asks of the service between turns.

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use battleship_lang::{Explain, Lang};
use battleship_mailbox::ReplyState;

use super::{Observation, Service};
use crate::{Error, MailboxId, Referee};

impl Service {
    /// The players and their games.
    pub(crate) fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The time on the players' clock.
    pub(crate) fn game_time(&self) -> Duration {
        self.clock.game_time()
    }

    /// Why it cannot answer just now.
    pub(crate) fn fault(&self, lang: Lang) -> Option<String> {
        match &self.failed_commit {
            Some(failed) => Some(failed.error.explain(lang)),
            None => self
                .mailboxes
                .iter()
                .find_map(|mailbox| mailbox.end.fault())
                .map(|error| error.explain(lang)),
        }
    }

    /// The paths that are failing just now, and how.
    pub(crate) fn mailbox_faults(&self) -> impl Iterator<Item = (&Path, ErrorKind)> {
        let of_the_commit = match self.failed_commit.as_ref().map(|failed| &failed.error) {
            Some(Error::Mailbox(error)) => Some(error),
            _ => None,
        };
        let errors = of_the_commit.into_iter().chain(
            self.mailboxes
                .iter()
                .filter_map(|mailbox| mailbox.end.fault()),
        );
        errors.filter_map(|error| match error {
            battleship_mailbox::Error::Io { path, cause } => Some((path.as_path(), cause.kind())),
            _ => None,
        })
    }

    /// Has `hook` called for each request in this mailbox, before it is answered.
    pub(crate) fn on_request(&mut self, id: MailboxId, hook: Box<dyn Fn() + Send>) {
        if let Some(mailbox) = self.mailboxes.iter_mut().find(|mailbox| mailbox.id == id) {
            mailbox.on_request = Some(hook);
        }
    }

    /// What a supervised mailbox has shown since the last call.
    pub(crate) fn take_observations(&mut self, id: MailboxId) -> Vec<Observation> {
        let mailbox = self.mailboxes.iter_mut().find(|mailbox| mailbox.id == id);
        mailbox
            .and_then(|mailbox| mailbox.observations.as_mut())
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// What has become of the reply under `name`.
    pub(crate) fn reply_state(&self, id: MailboxId, name: &str) -> ReplyState {
        let mailbox = self.mailboxes.iter().find(|mailbox| mailbox.id == id);
        mailbox.map_or(ReplyState::Gone, |mailbox| mailbox.end.reply_state(name))
    }

    /// Says whether a mailbox's player is paused, perhaps half way through writing a request.
    pub(crate) fn set_paused(&mut self, id: MailboxId, is_paused: bool) {
        if let Some(mailbox) = self.mailboxes.iter_mut().find(|mailbox| mailbox.id == id) {
            mailbox.end.set_writer_paused(is_paused);
        }
    }

    /// Has the next turn play every request that is whole by now, whether or not an event has told of it.
    pub(crate) fn look_everywhere(&mut self, now: Instant) {
        for mailbox in &mut self.mailboxes {
            mailbox.end.scan_thoroughly(now);
            mailbox.enqueue_whole_files(&self.referee);
        }
    }

    /// Stops serving one mailbox for good.
    pub(crate) fn close_mailbox(&mut self, id: MailboxId) {
        self.mailboxes.retain(|mailbox| mailbox.id != id);
    }
}
