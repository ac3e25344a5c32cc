//! What the referee wants done. Nothing has happened until these are committed.

use std::collections::BTreeSet;

use battleship_bots::BuiltInBot;
use battleship_engine::{BySide, Dice, Move, PlayerView};
use battleship_protocol::{Body, Dialect, Format, Reply, Spelling, Token};
use battleship_store::StoredGame;

use super::{Address, Departed, MailboxId, Recall, Sender, StandIn, Summons};
use crate::log::LogLine;

/// What the store keeps in one row, and what has one deadline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum RowId {
    LobbyPlayer(u64),
    Battle(u64),
}

#[derive(Debug)]
pub struct OutgoingReply {
    pub mailbox: MailboxId,
    /// The NAME of `NAME.out`.
    pub name: String,
    pub format: Format,
    pub reply: Reply,
}

/// The built-in bot must fire. Thinking takes time, so the referee leaves it to others.
#[derive(Debug)]
pub(crate) struct BotTurn {
    pub(super) battle: u64,
    pub(super) bot: BuiltInBot,
    pub(super) view: PlayerView,
    pub(super) dice: Dice,
}

/// The built-in bot's choice.
#[derive(Debug)]
pub(crate) struct BotMove {
    pub(super) battle: u64,
    pub(super) choice: Move,
}

impl BotTurn {
    pub(crate) fn think(mut self) -> BotMove {
        BotMove {
            battle: self.battle,
            choice: self.bot.strategy().choose(&self.view, &mut self.dice),
        }
    }
}

/// The outputs since the last commit.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    /// Replies, at most one for each NAME.
    pub(crate) replies: Vec<OutgoingReply>,
    pub(crate) finished: Vec<StoredGame>,
    /// Where each request came from.
    pub(crate) heard_from: Vec<MailboxId>,
    /// Where a program was started again while it had a game.
    pub(crate) restarted: Vec<MailboxId>,
    pub(crate) departed: Vec<Departed>,
    /// What to write again, or to delete if the referee no longer has it.
    pub(crate) touched: BTreeSet<RowId>,
    pub(crate) counters_changed: bool,
    /// Requests that were taken and not answered, whose old replies must go.
    pub(crate) unanswered: Vec<Address>,
    /// Mailboxes whose old replies must all go.
    pub(crate) swept: Vec<MailboxId>,
    pub(crate) bot_turns: Vec<BotTurn>,
    pub(crate) recalls: Vec<Recall>,
    /// The stand-ins to run, each with its opponent's token.
    pub(crate) summonses: Vec<(Token, Summons)>,
    /// A round's games between stand-ins.
    pub(crate) duels: Vec<BySide<StandIn>>,
    pub(crate) log: Vec<LogLine>,
    pub(crate) warnings: Vec<LogLine>,
}

impl Effects {
    pub(crate) fn is_empty(&self) -> bool {
        self.replies.is_empty()
            && self.touched.is_empty()
            && self.bot_turns.is_empty()
            && self.summonses.is_empty()
            && self.log.is_empty()
            && !self.counters_changed
    }

    /// `what` is the start of the log line. It must not give a ship away, and neither does the rest.
    pub(super) fn answer(&mut self, sender: Sender, what: &str, reply: Reply) {
        let Sender {
            address: Address { mailbox, name },
            format,
        } = sender;
        let message = reply.body.message(Dialect::Standard);
        let line = match &reply.body {
            Body::Rejected(_) => format!("{name}: {what} -> REJECTED, {message}"),
            Body::Over { verdict, .. } => {
                format!(
                    "{name}: {what} -> {message}, {}",
                    verdict.reason.map_or("", Spelling::word)
                )
            }
            _ => format!("{name}: {what} -> {message}"),
        };
        self.log.push(LogLine::Answered(line));
        self.replies.push(OutgoingReply {
            mailbox,
            name,
            format,
            reply,
        });
    }

    pub(super) fn has_reply(&self, address: &Address) -> bool {
        self.replies
            .iter()
            .any(|reply| reply.mailbox == address.mailbox && reply.name == address.name)
    }
}
