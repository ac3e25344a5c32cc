//! How each program behaves in one game.

use std::time::Duration;

use battleship_engine::{BySide, Reason};
use battleship_protocol::{Body, Rejection};
use battleship_server::{Effects, Remarks, StoredGame};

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

#[derive(Clone, Default)]
pub(super) struct Score {
    pub(super) conduct: BySide<Conduct>,
    pub(super) finished: Option<StoredGame>,
}

impl Score {
    pub(super) fn note(&mut self, effects: &Effects, now: Duration) {
        for side in effects.heard_from.iter().filter_map(|desk| desk.seat()) {
            let conduct = &mut self.conduct[side];
            conduct.slowest_move =
                conduct.slowest_move.max(now - std::mem::replace(&mut conduct.answered_at, now));
        }
        for (side, reply) in
            effects.replies.iter().filter_map(|letter| Some((letter.mailbox.seat()?, &letter.reply)))
        {
            let conduct = &mut self.conduct[side];
            conduct.answered_at = now;
            match &reply.body {
                Body::Welcome { .. } => conduct.has_shaken_hands = true,
                Body::Rejected(rejection) if *rejection != Rejection::NoOpponent => {
                    _ = conduct.remarks.note(reply.action, rejection)
                }
                _ => {}
            }
        }
        for side in effects.restarted.iter().filter_map(|desk| desk.seat()) {
            self.conduct[side].shook_hands_twice = true;
        }
        for (side, reason) in
            effects.departures().filter_map(|(desk, verdict)| desk.seat().zip(verdict.reason))
        {
            self.conduct[side].left.get_or_insert(reason);
        }
        if self.finished.is_none() {
            self.finished = effects.finished.first().cloned();
        }
    }
}
