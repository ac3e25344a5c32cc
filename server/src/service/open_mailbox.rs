//! One mailbox in service, with its queue of whole requests.

use std::time::Instant;

use battleship_lang::Lang;
use battleship_mailbox::{Claimed, Durability, Error, Options, Receipt, ServerEnd, Watcher};
use battleship_protocol::Tokens;
use battleship_protocol::{Dialect, MAX_REQUEST_BYTES};

use super::fair_queue::FairQueue;
use super::inspect::{ReadRequest, inspect_in_a_seat, inspect_in_a_shared_mailbox, sender};
use super::observation::Observation;
use crate::{Effects, MailboxConfig, MailboxId, Referee};

pub(super) struct OpenMailbox {
    pub(super) id: MailboxId,
    pub(super) tokens: Tokens,
    pub(super) end: ServerEnd<ReadRequest>,
    pub(super) queue: FairQueue,
    /// `None` unless it is supervised.
    pub(super) observations: Option<Vec<Observation>>,
    /// Called for each request, before it is answered.
    pub(super) on_request: Option<Box<dyn Fn() + Send>>,
}

impl OpenMailbox {
    pub(super) fn open(
        config: &MailboxConfig,
        poll: bool,
        durability: Durability,
        receipts: &[(MailboxId, Receipt)],
        watcher: &mut dyn Watcher,
        now: Instant,
    ) -> Result<Self, Error> {
        let own = receipts.iter().filter(|(mailbox, _)| *mailbox == config.id);
        let receipts: Vec<Receipt> = own.map(|(_, receipt)| receipt.clone()).collect();
        let options = Options {
            dir: &config.dir,
            subfolder: config.subfolder,
            inspect: if config.id == MailboxId::Shared {
                inspect_in_a_shared_mailbox
            } else {
                inspect_in_a_seat
            },
            max_bytes: MAX_REQUEST_BYTES,
            poll,
            durability,
            receipts: &receipts,
            is_supervised: config.is_supervised,
        };
        let end = ServerEnd::open(options, watcher, now)?;
        Ok(Self {
            id: config.id,
            tokens: config.tokens,
            end,
            queue: FairQueue::default(),
            observations: config.is_supervised.then(Vec::new),
            on_request: None,
        })
    }

    pub(super) fn enqueue_whole_files(&mut self, referee: &Referee) {
        for (
            file,
            ReadRequest {
                parsed: request, ..
            },
        ) in self.end.take_whole_files()
        {
            // Made-up tokens all count as one sender, so that they buy a flood no extra turns.
            let token = request.token.as_ref().filter(|token| referee.knows(token));
            self.queue.push(
                if self.id == MailboxId::Shared {
                    sender(request, token)
                } else {
                    0
                },
                file,
            );
        }
    }

    pub(super) fn has_requests(&self) -> bool {
        !self.queue.is_empty() && !self.end.is_blocked()
    }

    /// Claims the next request in the queue that is still there.
    pub(super) fn claim_next(&mut self, number: u64, now: Instant) -> Option<Claimed<ReadRequest>> {
        while self.has_requests() {
            let claimed = self.end.claim(self.queue.front()?, number, now);
            // A request that a fault kept from being claimed keeps its turn.
            if !self.end.is_blocked() {
                self.queue.pop();
            }
            let Some(claimed) = claimed else { continue };
            if let Some(observations) = &mut self.observations {
                let name = claimed.name.clone();
                let parsed = claimed.request.parsed.clone();
                observations.push(Observation::Request {
                    earlier_reply: self.end.reply_state(&name),
                    name,
                    parsed,
                    written: claimed.request.written.clone(),
                });
            }
            if let Some(on_request) = &self.on_request {
                on_request();
            }
            return Some(claimed);
        }
        None
    }

    /// Writes this mailbox's share of the replies, and returns its receipt. It can be repeated until they are committed.
    pub(super) fn stage(
        &mut self,
        effects: &Effects,
        number: u64,
        dialect: Dialect,
        lang: Lang,
    ) -> Result<Option<&Receipt>, Error> {
        if effects.swept.contains(&self.id) {
            self.end.remove_replies();
        }
        for held in effects
            .unanswered
            .iter()
            .filter(|address| address.mailbox == self.id)
        {
            self.end.remove_reply(&held.name);
        }
        for outgoing in effects
            .replies
            .iter()
            .filter(|outgoing| outgoing.mailbox == self.id)
        {
            self.end.stage(
                number,
                &outgoing.name,
                &outgoing.reply.print(outgoing.format, dialect, lang),
            )?;
        }
        self.end.seal(number)
    }
}
