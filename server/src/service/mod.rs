//! A request's way from `in/` to `out/`, one method for each step of the loop. It has no thread of its own, and is
//! always told the time.

mod fair_queue;
mod forgetting;
mod inspect;
mod issuer;
mod laptop_mailbox;
#[cfg(test)]
mod laptop_tests;
mod laptops;
mod observation;
mod open_mailbox;
mod outage;
mod receipts;
mod start;
mod status;
#[cfg(test)]
mod tests;
mod timers;
mod transcripts;

use std::time::Instant;

use battleship_lang::{Explain, Lang};
use battleship_mailbox::{Claimed, Event};
use battleship_protocol::Tokens;
use battleship_store::StoreError;
use tracing::{info, warn};

use self::forgetting::Forgetting;
pub use self::inspect::completeness;
use self::issuer::Issuer;
pub(crate) use self::laptop_mailbox::LaptopPost;
use self::laptops::Laptops;
pub use self::observation::Observation;
use self::open_mailbox::OpenMailbox;
use self::outage::Outage;
use crate::clock::{Clock, Millis, Now};
use crate::handle::Command;
use crate::ledger::{Commit, Ledger};
use crate::referee::{Address, BotMove, Incoming};
use crate::{Effects, Error, Referee, Seeds};

/// Up to this many requests from each mailbox share one commit.
const BATCH: usize = 32;

/// A referee joined to its mailboxes and its ledger.
pub(crate) struct Service {
    referee: Referee,
    ledger: Box<dyn Ledger + Send>,
    mailboxes: Vec<OpenMailbox>,
    laptops: Laptops,
    seeds: Seeds,
    lang: Lang,
    pub(crate) log_lang: Lang,
    clock: Clock,
    /// The last number given to a claim or a commit.
    number: u64,
    /// Nothing more is claimed until this commit has succeeded.
    failed_commit: Option<FailedCommit>,
    overdue: Option<Overdue>,
    outage: Outage,
    forgetting: Forgetting,
    last_store_check: Instant,
}

struct FailedCommit {
    error: Error,
    at: Instant,
}

/// A clock has run out, but nobody loses before the requests that were ready by then have been played.
struct Overdue {
    game_time: Millis,
    /// The queues' barriers mark those requests.
    has_barriers: bool,
}

impl Service {
    /// Looks at the files that `events` name, and queues all that have become whole.
    pub(crate) fn take_whole_requests(&mut self, events: &[Event], now: Instant) {
        let needs_barriers = self
            .overdue
            .as_mut()
            .is_some_and(|overdue| !std::mem::replace(&mut overdue.has_barriers, true));
        for mailbox in &mut self.mailboxes {
            mailbox.end.notice_events(events, now);
            mailbox.enqueue_whole_files(&self.referee);
            if needs_barriers {
                mailbox.queue.set_barrier();
            }
        }
    }

    /// Does what another thread has asked.
    pub(crate) fn obey(&mut self, command: Command, now: Instant) {
        let game_now = self.tick(now);
        match command {
            Command::Exchange(exchange) => self.exchange(*exchange, now),
            Command::Look(show) => show(self.lab_view(now)),
            Command::Rounds(order) => {
                self.referee
                    .order_rounds(game_now, order, &self.laptops.connected(now))
            }
            Command::StandIns(stand_ins) => self.referee.set_stand_ins(stand_ins),
            Command::StandInNews(token, news) => {
                self.referee.hear_from_a_stand_in(game_now, &token, news)
            }
            Command::Duel(stored) => self.referee.record_a_duel(*stored),
        }
    }

    /// Claims a batch of requests and hands each to the referee. Then ends the games whose time is up.
    pub(crate) fn play_requests(&mut self, now: Instant) {
        let game_now = self.tick(now);
        if self.failed_commit.is_some() {
            return;
        }
        // The next commit covers every earlier number, so all that a crash interrupted must be in it.
        while let Some(index) = self.mailbox_with_oldest_interrupted() {
            if let Some(claimed) = self.mailboxes[index].end.claim_interrupted(now) {
                self.play_claimed(index, claimed, game_now);
            }
        }
        for _ in 0..BATCH {
            for index in 0..self.mailboxes.len() {
                if let Some(claimed) = self.mailboxes[index].claim_next(self.number + 1, now) {
                    self.number += 1;
                    self.play_claimed(index, claimed, game_now);
                }
            }
        }
        let is_served = self
            .mailboxes
            .iter()
            .all(|mailbox| mailbox.queue.is_past_barrier());
        if let Some(overdue) = self
            .overdue
            .take_if(|overdue| overdue.has_barriers && is_served)
        {
            self.referee.expire(game_now, overdue.game_time);
        }
    }

    fn mailbox_with_oldest_interrupted(&self) -> Option<usize> {
        let numbers = self
            .mailboxes
            .iter()
            .map(|mailbox| mailbox.end.oldest_interrupted());
        numbers
            .zip(0..)
            .filter(|(number, _)| number.is_some())
            .min()
            .map(|(_, index)| index)
    }

    fn play_claimed(
        &mut self,
        index: usize,
        Claimed { name, request }: Claimed<inspect::ReadRequest>,
        now: Now,
    ) {
        let OpenMailbox { id, tokens, .. } = self.mailboxes[index];
        let incoming = Incoming {
            mailbox: id,
            name,
            parsed: request.parsed,
        };
        self.play(incoming, tokens, now);
    }

    /// Returns where its reply goes.
    fn play(&mut self, incoming: Incoming, tokens: Tokens, now: Now) -> Address {
        let issuer = Issuer {
            ledger: &*self.ledger,
            tokens,
            seeds: self.seeds,
            log_lang: self.log_lang,
        };
        self.referee.receive(now, incoming, &issuer)
    }

    pub(crate) fn play_bot_move(&mut self, shot: BotMove, now: Instant) {
        let game_now = self.tick(now);
        self.referee.play_bot_move(game_now, shot);
    }

    /// Makes all that the referee has decided permanent, and only then tells the players. Returns what that was.
    ///
    /// A commit that fails is tried again later. The error is for a store that is gone for good.
    pub(crate) fn commit_and_publish(&mut self, now: Instant) -> Result<Effects, Error> {
        if self.commit_due_at().is_none_or(|due| due > now) {
            return Ok(Effects::default());
        }
        // A retry keeps its number, so that it overwrites the replies that it staged before.
        if self.failed_commit.take().is_none() {
            self.number += 1;
        }
        if let Err(error) = self.stage_and_commit(now) {
            if matches!(error, Error::Store(StoreError::TakenAway { .. })) {
                return Err(error);
            }
            self.failed_commit = Some(FailedCommit { error, at: now });
            return Ok(Effects::default());
        }
        for mailbox in &mut self.mailboxes {
            mailbox.end.publish(now);
        }
        self.publish_to_laptops();

        // The players have their replies, and need not wait for the rest.
        let effects = self.referee.take_effects();
        for warning in &effects.warnings {
            warn!("{}", warning.explain(self.log_lang));
        }
        for line in &effects.log {
            info!("{}", line.explain(self.log_lang));
        }
        for mailbox in &mut self.mailboxes {
            // Old requests go a little faster than new ones come, so that a busy server needs no timer for them.
            mailbox.end.retire(now, effects.heard_from.len() + 1);
        }
        Ok(effects)
    }

    fn stage_and_commit(&mut self, now: Instant) -> Result<(), Error> {
        let game_time = self.tick(now).game_time;
        self.stage_for_laptops();
        let post_of = |id| Some(&self.laptops.mailboxes.get(id)?.post);
        let laptops = Vec::from_iter(self.laptops.changed.iter().map(|id| (*id, post_of(id))));
        let mut receipts = Vec::new();
        for mailbox in &mut self.mailboxes {
            let id = mailbox.id;
            let dialect = self.referee.settings().dialect(id);
            let receipt = mailbox.stage(self.referee.effects(), self.number, dialect, self.lang)?;
            receipts.extend(receipt.map(|receipt| (id, receipt)));
        }
        self.ledger.commit(Commit {
            number: self.number,
            game_time,
            referee: &self.referee,
            receipts: &receipts,
            laptops: &laptops,
        })?;
        if !receipts.is_empty() {
            self.forgetting.note_receipts(self.number, now);
        }
        Ok(())
    }

    /// Stores the players' time. After a fault, the next start finishes what is in hand.
    pub(crate) fn commit_last(&mut self, now: Instant) -> Result<(), Error> {
        self.ledger.check_in_place()?;
        // The first turn has to claim what a crash interrupted, or this commit would count it as answered.
        if self.mailbox_with_oldest_interrupted().is_none() {
            self.referee.request_commit();
            self.commit_and_publish(now)?;
        }
        Ok(())
    }

    /// Deletes the requests that were answered, without waiting for their time.
    pub(crate) fn tidy_up(&mut self, now: Instant) {
        for mailbox in &mut self.mailboxes {
            mailbox.end.close(now);
        }
        self.forget_all_receipts();
    }

    fn tick(&mut self, now: Instant) -> Now {
        let withholds_a_reply = self
            .mailboxes
            .iter()
            .any(|mailbox| mailbox.end.withholds_a_reply());
        self.clock
            .tick(now, !self.outage.is_on() && !withholds_a_reply)
    }
}
