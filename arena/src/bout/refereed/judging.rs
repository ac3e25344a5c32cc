//! Which program has failed, and whether that decides the game.

use std::io::ErrorKind;
use std::time::Duration;

use battleship_engine::{Game, Reason, Side, Turns};
use battleship_server::{Cause, MailboxId};

use super::{ProgramRun, Refereed};
use crate::Error;

/// A program's last request may still be on its way when its exit is heard of.
const LAST_WORDS: Duration = Duration::from_millis(60);
/// Wasted shots could go on for ever. This many for each cell of the board end it.
const MAX_SHOTS_PER_CELL: usize = 4;

impl Refereed<'_> {
    /// A program's first failure is the one that counts.
    fn fail(&mut self, side: Side, cause: Cause, detail: String) {
        self.failures[side].get_or_insert((cause, detail));
    }

    pub(super) fn judge(&mut self) {
        let (score, now, timeout) =
            (self.score.clone(), self.server.service().game_time(), self.bout.conditions.move_timeout);
        let limit = || {
            format!(
                "the limit is {}",
                humantime::format_duration(Duration::from_millis(timeout.as_millis() as u64))
            )
        };
        for side in Side::BOTH.into_iter().filter(|&side| self.corners[side].is_some()).collect::<Vec<_>>() {
            let conduct = &score.conduct[side];
            let is_late = match &score.finished {
                Some(stored) => ran_out_of_time(&stored.game, side),
                None => conduct.left == Some(Reason::Timeout),
            };
            let is_playing = conduct.left.is_none();
            let ended = self.reports[side]
                .as_ref()
                .filter(|(at, _)| is_late || (is_playing && now >= *at + LAST_WORDS));
            if conduct.shook_hands_twice {
                self.fail(side, Cause::SecondHandshake, String::new());
            } else if let Some((cause, detail)) = ended.map(|(_, report)| report.end.failure()) {
                self.fail(side, cause, detail);
            } else if is_late {
                self.fail(side, Cause::TooSlow, limit());
            } else if !conduct.has_shaken_hands && now >= timeout && self.reports[side].is_none() {
                self.fail(side, Cause::NoHandshake, limit());
            }
        }
    }

    pub(super) fn inspect(&mut self) -> Result<(), Error> {
        let most_shots = MAX_SHOTS_PER_CELL * self.bout.conditions.rules.grid().area();
        for side in Side::BOTH {
            let Some(corner) = &self.corners[side] else { continue };
            let fault = self
                .server
                .service()
                .mailbox_faults()
                .find(|(path, _)| path.starts_with(corner.mailbox()))
                .map(|(_, kind)| kind);
            if corner.is_flooded() {
                self.fail(side, Cause::MailboxFlood, String::new());
            } else if matches!(fault, Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded)) {
                return Err(Error::Referee(self.server.service().fault().unwrap_or_default()));
            } else if let Some(kind) = fault {
                self.fail(side, Cause::BrokeMailbox, kind.to_string());
            } else if self
                .server
                .service()
                .referee()
                .games()
                .any(|game| game.shots_used(side) as usize > most_shots)
            {
                self.fail(side, Cause::WastedShots, String::new());
            }
            if self.failures[side].is_some() {
                // The other may still be placing, and must not be held up by this one.
                self.server.service_mut().close_mailbox(MailboxId::Seat(side));
                self.corners[side].iter_mut().for_each(ProgramRun::stop);
            }
        }
        Ok(())
    }

    /// When one is out before the battle, the other must still place its fleet to win.
    pub(super) fn is_decided(&self) -> bool {
        let score = &self.score;
        let is_out = |side: Side| self.failures[side].is_some() || score.conduct[side].left.is_some();
        let is_ready =
            |side: Side| self.corners[side].is_none() || self.server.service().referee().has_fleet(side);
        // One whose exit has been heard is about to be judged.
        let is_settled = |side: Side| is_out(side) || (is_ready(side) && self.reports[side].is_none());
        score.finished.is_some()
            || (Side::BOTH.into_iter().any(is_out) && Side::BOTH.into_iter().all(is_settled))
    }
}

/// Under free turns both clocks run, so two that never fire are both late.
fn ran_out_of_time(game: &Game, side: Side) -> bool {
    let both = game.rules().turns() == Turns::Free && game.history().is_empty();
    game.ending()
        .is_some_and(|ending| ending.reason == Reason::Timeout && (both || ending.winner != Some(side)))
}
