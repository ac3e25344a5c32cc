//! The lines between the referee and the stand-ins that are running.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use battleship_engine::{BySide, Move, Rules};
use battleship_protocol::Token;
use battleship_store::StoredGame;

use crate::handle::{Command, Handle};
use crate::{Effects, Referee, StandIn, StandInNews, Summons};

/// It must return at once, and do the work on another thread.
pub type StandInHost = Box<dyn FnMut(StandInWork) + Send>;

#[allow(clippy::large_enum_variant, reason = "nearly all are against a player")]
pub enum StandInWork {
    AgainstAPlayer {
        summons: Summons,
        /// The player's moves. It closes when the player makes no more.
        moves: Receiver<Move>,
        tell: Box<dyn Fn(StandInNews) + Send>,
    },
    /// All the games between stand-ins of one round.
    Duels {
        pairs: Vec<BySide<StandIn>>,
        record: Arc<dyn Fn(StoredGame) + Send + Sync>,
    },
}

/// For a server without a host. A game that an earlier run began against a stand-in ends with no winner.
pub(crate) fn nobody_runs_them(rules: Rules) -> StandInHost {
    Box::new(move |work| {
        if let StandInWork::AgainstAPlayer { tell, .. } = work {
            tell(StandInNews::never_ran(&rules));
        }
    })
}

pub(crate) struct StandInLines {
    host: StandInHost,
    handle: Handle,
    /// By the player's token, with how many of its moves have been sent.
    lines: HashMap<Token, (Sender<Move>, usize)>,
}

impl StandInLines {
    pub(crate) fn new(host: StandInHost, handle: Handle) -> Self {
        Self {
            host,
            handle,
            lines: HashMap::new(),
        }
    }

    /// Call this with what each commit has stored.
    pub(crate) fn follow(&mut self, effects: &mut Effects, referee: &Referee) {
        for (token, summons) in effects.summonses.drain(..) {
            let (line, moves) = channel();
            self.lines.insert(token.clone(), (line, 0));
            let handle = self.handle.clone();
            let tell = Box::new(move |news| handle.send(Command::StandInNews(token.clone(), news)));
            (self.host)(StandInWork::AgainstAPlayer {
                summons,
                moves,
                tell,
            });
        }
        if !effects.duels.is_empty() {
            let handle = self.handle.clone();
            (self.host)(StandInWork::Duels {
                pairs: std::mem::take(&mut effects.duels),
                record: Arc::new(move |stored| handle.send(Command::Duel(stored.into()))),
            });
        }
        if effects.touched.is_empty() {
            return;
        }
        self.lines.retain(|token, (line, sent)| {
            let (moves, may_make_more) = referee.moves_of(token);
            for &choice in moves.iter().skip(*sent) {
                // One that has ended listens no more.
                let _ = line.send(choice);
            }
            *sent = moves.len();
            may_make_more
        });
    }
}
