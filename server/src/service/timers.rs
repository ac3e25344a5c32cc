//! Everything that the service waits for besides events.

use std::time::{Duration, Instant};

use battleship_lang::Explain;
use battleship_mailbox::{Proof, Watcher};
use tracing::warn;

use super::{Observation, Overdue, Service};
use crate::handle::Command;
use crate::log::safe;
use crate::{Error, RoundsOrder};

const RETRY_COMMIT_AFTER: Duration = Duration::from_millis(250);
const CHECK_STORE_EVERY: Duration = Duration::from_millis(500);
/// Answered requests are deleted after each commit. The timer only sees to those that are this much overdue.
const RETIREMENT_SLACK: Duration = Duration::from_millis(50);
const RETIRE_AT_ONCE: usize = 16;

/// A number is an index into the mailboxes.
#[derive(Debug, Clone, Copy)]
enum Timer {
    /// Make deleted folders again, and find out whether players can write.
    CheckMailbox(usize),
    /// List `in/`, for files that no event announced.
    Scan(usize),
    /// Read files that were not whole again.
    LookAgain(usize),
    /// Delete answered requests.
    Retire(usize),
    /// Find out whether the store is still there.
    CheckStore,
    /// Flush the mailboxes, and delete the receipts that an earlier flush has made needless.
    ForgetReceipts,
    /// A player's time runs out.
    MoveDeadline,
    /// The next round of a lab begins.
    Round,
    /// The next turn has requests to play, or a commit to make or to repeat.
    Work,
}

impl Service {
    /// When the loop must turn again, even if no event comes.
    pub(crate) fn next_timer(&self) -> Instant {
        let due = all_timers(self.mailboxes.len()).filter_map(|timer| self.due_at(timer));
        due.min()
            .unwrap_or(self.last_store_check + CHECK_STORE_EVERY)
    }

    /// Fails only if the store is gone for good.
    pub(crate) fn run_due_timers(
        &mut self,
        watcher: &mut dyn Watcher,
        now: Instant,
    ) -> Result<(), Error> {
        self.tick(now);
        for timer in all_timers(self.mailboxes.len()) {
            if self.due_at(timer).is_some_and(|due| due <= now) {
                self.run(timer, watcher, now)?;
            }
        }
        for mailbox in &mut self.mailboxes {
            mailbox.enqueue_whole_files(&self.referee);
            for notice in mailbox.end.take_notices() {
                warn!("{}", safe(&notice.explain(self.log_lang)));
                if let Some(observations) = &mut mailbox.observations {
                    observations.extend(Observation::of(&notice));
                }
            }
        }
        let fault = self.fault(self.log_lang);
        self.outage.update(self.log_lang, fault.as_deref(), now);
        if self.outage.is_on() {
            // The late player may have been unable to write.
            self.overdue = None;
        }
        Ok(())
    }

    fn due_at(&self, timer: Timer) -> Option<Instant> {
        match timer {
            Timer::CheckMailbox(index) => Some(self.mailboxes[index].end.next_check()),
            Timer::Scan(index) => Some(self.mailboxes[index].end.next_scan()),
            Timer::LookAgain(index) => self.mailboxes[index].end.next_look(),
            Timer::Retire(index) => self.mailboxes[index]
                .end
                .next_retirement()
                .map(|due| due + RETIREMENT_SLACK),
            Timer::CheckStore => Some(self.last_store_check + CHECK_STORE_EVERY),
            Timer::ForgetReceipts => self.forgetting.due_at(),
            Timer::MoveDeadline if self.outage.is_on() || self.overdue.is_some() => None,
            Timer::MoveDeadline => self.clock.instant_of(self.referee.next_deadline()?),
            Timer::Round if self.outage.is_on() => None,
            Timer::Round => self
                .clock
                .instant_of(self.referee.counters().rounds?.next_at),
            Timer::Work if self.failed_commit.is_none() && self.has_something_to_play() => {
                Some(self.clock.last_tick())
            }
            Timer::Work => self.commit_due_at(),
        }
    }

    fn run(&mut self, timer: Timer, watcher: &mut dyn Watcher, now: Instant) -> Result<(), Error> {
        match timer {
            Timer::CheckMailbox(index) => {
                // A player who cannot write sends nothing that could show it, and must not lose its time meanwhile.
                let proof = if self.referee.next_deadline().is_some() {
                    Proof::Writing
                } else {
                    Proof::Figures
                };
                self.mailboxes[index].end.check(watcher, proof, now);
            }
            Timer::ForgetReceipts => self.forget_old_receipts(now),
            Timer::Scan(index) => self.mailboxes[index].end.scan(now),
            Timer::LookAgain(index) => self.mailboxes[index].end.look_again(now),
            Timer::Retire(index) => self.mailboxes[index].end.retire(now, RETIRE_AT_ONCE),
            Timer::CheckStore => {
                self.last_store_check = now;
                self.ledger.check_in_place()?;
            }
            Timer::MoveDeadline => {
                for mailbox in &mut self.mailboxes {
                    mailbox.end.check(watcher, Proof::Writing, now);
                    mailbox.end.scan_thoroughly(now);
                }
                self.overdue = Some(Overdue {
                    game_time: self.tick(now).game_time,
                    has_barriers: false,
                });
            }
            Timer::Round => {
                let round = self
                    .referee
                    .counters()
                    .rounds
                    .map_or(0, |rounds| rounds.played + 1);
                self.obey(Command::Rounds(RoundsOrder::Play { round }), now);
            }
            Timer::Work => {}
        }
        Ok(())
    }

    fn has_something_to_play(&self) -> bool {
        self.overdue.is_some() || self.mailboxes.iter().any(|mailbox| mailbox.has_requests())
    }

    /// `None` if there is nothing to commit.
    pub(super) fn commit_due_at(&self) -> Option<Instant> {
        match &self.failed_commit {
            Some(failed) => Some(failed.at + RETRY_COMMIT_AFTER),
            None => (!self.referee.effects().is_empty()).then(|| self.clock.last_tick()),
        }
    }
}

fn all_timers(mailboxes: usize) -> impl Iterator<Item = Timer> {
    let of_mailbox = |index| {
        [
            Timer::CheckMailbox,
            Timer::Scan,
            Timer::LookAgain,
            Timer::Retire,
        ]
        .map(|timer| timer(index))
    };
    (0..mailboxes).flat_map(of_mailbox).chain([
        Timer::CheckStore,
        Timer::ForgetReceipts,
        Timer::MoveDeadline,
        Timer::Round,
        Timer::Work,
    ])
}
