//! What the referee wants done. Nothing has happened until these are committed.

use std::collections::BTreeSet;
use std::time::Duration;

use battleship_bots::Bot;
use battleship_engine::{Coord, Dice, PlayerView};
use battleship_protocol::{Body, Dialect, Format, Reply, Spelling, Verdict};

use super::{Address, Departed, MailboxId, Recall, Sender, SharedBot};
use crate::StoredGame;

/// What the store keeps in one row, and what has one deadline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum RowId {
    LobbyPlayer(u64),
    Table(u64),
}

/// A reply to publish.
#[derive(Debug)]
pub struct OutgoingReply {
    /// In which mailbox.
    pub mailbox: MailboxId,
    /// Under which NAME.
    pub name: String,
    /// Spelled how.
    pub format: Format,
    /// The reply.
    pub reply: Reply,
}

/// The built-in bot must fire. Thinking takes time, so the referee leaves it to others.
#[derive(Debug)]
pub(crate) struct HouseTurn {
    pub(super) table: u64,
    pub(super) bot: SharedBot,
    pub(super) view: PlayerView,
    pub(super) dice: Dice,
    /// How long to wait first.
    pub(crate) delay: Duration,
}

/// The built-in bot's choice.
#[derive(Debug)]
pub(crate) struct HouseShot {
    pub(super) table: u64,
    pub(super) cell: Coord,
}

impl HouseTurn {
    pub(crate) fn think(mut self) -> HouseShot {
        HouseShot { table: self.table, cell: self.bot.lock().fire(&self.view, &mut self.dice) }
    }
}

/// The outputs since the last commit.
#[derive(Debug, Default)]
pub struct Effects {
    /// Replies, at most one for each NAME.
    pub replies: Vec<OutgoingReply>,
    /// Games that ended.
    pub finished: Vec<StoredGame>,
    /// Where each request came from.
    pub heard_from: Vec<MailboxId>,
    /// Where a program was started again while it had a game.
    pub restarted: Vec<MailboxId>,
    pub(crate) departed: Vec<Departed>,
    /// What to write again, or to delete if the referee no longer has it.
    pub(crate) touched: BTreeSet<RowId>,
    pub(crate) counters_changed: bool,
    /// Requests that were taken and not answered, whose old replies must go.
    pub(crate) unanswered: Vec<Address>,
    /// Mailboxes whose old replies must all go.
    pub(crate) swept: Vec<MailboxId>,
    pub(crate) house_turns: Vec<HouseTurn>,
    pub(crate) recalls: Vec<Recall>,
    /// Lines that hold players' text.
    pub(crate) log: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Effects {
    /// The players that have finished: where, and how.
    pub fn departures(&self) -> impl Iterator<Item = (MailboxId, Verdict)> {
        self.departed.iter().map(|departed| (departed.mailbox, departed.verdict))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.replies.is_empty()
            && self.touched.is_empty()
            && self.house_turns.is_empty()
            && self.log.is_empty()
            && !self.counters_changed
    }

    /// `what` is the start of the log line. It must not give a ship away, and neither does the rest.
    pub(super) fn answer(&mut self, sender: Sender, what: &str, reply: Reply) {
        let Sender { address: Address { mailbox, name }, format } = sender;
        let message = reply.body.message(Dialect::Standard);
        self.log.push(match &reply.body {
            Body::Rejected(_) => format!("{name}: {what} -> REJECTED, {message}"),
            Body::Over { verdict, .. } => {
                format!("{name}: {what} -> {message}, {}", verdict.reason.map_or("", Spelling::word))
            }
            _ => format!("{name}: {what} -> {message}"),
        });
        self.replies.push(OutgoingReply { mailbox, name, format, reply });
    }

    pub(super) fn has_reply(&self, address: &Address) -> bool {
        self.replies.iter().any(|reply| reply.mailbox == address.mailbox && reply.name == address.name)
    }
}
