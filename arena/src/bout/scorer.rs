//! The ledger of one game, which also notes how each program behaves.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use battleship_engine::{BySide, Reason};
use battleship_protocol::{Body, Code, Token};
use battleship_server::{Commit, Ledger, Notebook, Past, Remarks, StoreError, StoredGame};

use crate::runner::lock;

#[derive(Debug, Clone, Default)]
pub(super) struct Conduct {
    pub(super) has_shaken_hands: bool,
    pub(super) shook_hands_twice: bool,
    /// Why it left, if it has.
    pub(super) left: Option<Reason>,
    /// The referee keeps none from before a handshake, or from a player that meets nobody.
    pub(super) remarks: Remarks,
    pub(super) slowest_move: Duration,
    /// When it was launched or last answered, on the players' clock.
    answered_at: Duration,
}

#[derive(Default)]
pub(super) struct Score {
    pub(super) conduct: BySide<Conduct>,
    pub(super) finished: Option<StoredGame>,
}

#[derive(Default)]
pub(super) struct Scorer {
    pub(super) score: Arc<Mutex<Score>>,
    notebook: Notebook,
}

impl Ledger for Scorer {
    fn commit(&mut self, commit: Commit) -> Result<(), StoreError> {
        let (effects, now, mut score) =
            (commit.referee.effects(), Duration::from_millis(commit.served), lock(&self.score));
        for side in effects.heard_from.iter().filter_map(|desk| desk.seat()) {
            let conduct = &mut score.conduct[side];
            conduct.slowest_move =
                conduct.slowest_move.max(now - std::mem::replace(&mut conduct.answered_at, now));
        }
        for (side, reply) in
            effects.letters.iter().filter_map(|letter| Some((letter.desk.seat()?, &letter.reply)))
        {
            let conduct = &mut score.conduct[side];
            conduct.answered_at = now;
            match &reply.body {
                Body::Welcome { .. } => conduct.has_shaken_hands = true,
                Body::Rejected(rejection) if rejection.code != Code::NoOpponent => {
                    _ = conduct.remarks.note(reply.action, rejection)
                }
                _ => {}
            }
        }
        effects
            .restarted
            .iter()
            .filter_map(|desk| desk.seat())
            .for_each(|side| score.conduct[side].shook_hands_twice = true);
        for (side, reason) in
            effects.departures().filter_map(|(desk, verdict)| desk.seat().zip(verdict.reason))
        {
            score.conduct[side].left.get_or_insert(reason);
        }
        if score.finished.is_none() {
            score.finished = effects.finished.first().cloned();
        }
        self.notebook.commit(commit)
    }

    fn past(&self, token: &Token) -> Result<Option<Past>, StoreError> {
        self.notebook.past(token)
    }
}
