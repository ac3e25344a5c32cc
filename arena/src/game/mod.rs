//! One game between two contestants.

mod fixture;
mod memory;
mod move_clock;
mod program_run;
mod refereed;

use battleship_bots::{Level, play_unremembered};
use battleship_engine::{BySide, Dice, Game, Side};
use battleship_server::Cause;

use self::fixture::unix_time;
pub(crate) use self::fixture::{GameOutcome, TimeToStop, TournamentGame};
pub(crate) use self::memory::{Memory, flush_snapshot};
use crate::Error;
use crate::findings::Finding;
use crate::venue::{Contestant, ReadyPlayer};

impl TournamentGame<'_> {
    /// A game that lasts is passed to `show` now and then, with the time of its start.
    pub(crate) fn play(&self, show: &dyn Fn(u64, &Game)) -> Result<GameOutcome, Error> {
        let started = unix_time();
        if let (&ReadyPlayer::Builtin(first), &ReadyPlayer::Builtin(second)) =
            (&self.contestants.first.player, &self.contestants.second.player)
        {
            let (first, second) = (self.house(Side::First, first), self.house(Side::Second, second));
            let game = play_unremembered(
                &self.venue.conditions.rules,
                self.names(),
                BySide::new(&mut *first.lock(), &mut *second.lock()),
                &mut Dice::seeded(self.seed),
            );
            let game = game.map_err(Error::of_referee)?;
            return Ok(GameOutcome::of(self.id, started, game));
        }
        let mut outcome = refereed::play(self, started, &|game| show(started, game))?;
        for side in Side::BOTH {
            if let Some(finding) = self.try_other_dialect(&outcome, side)? {
                let findings = &mut outcome.stored.remarks[side].findings;
                // The wrong dialect is why it left its reply lying.
                findings.retain(|finding| finding.code != "unread-reply");
                findings.insert(0, finding.stored());
            }
        }
        Ok(outcome)
    }

    /// Finds out, once for each side, whether a program that has forfeited plays in the other dialect.
    fn try_other_dialect(&self, outcome: &GameOutcome, side: Side) -> Result<Option<Finding>, Error> {
        let (remarks, contestant) = (&outcome.stored.remarks[side], self.contestants[side]);
        let (Some(forfeit), Some(program)) = (&remarks.forfeit, contestant.program()) else {
            return Ok(None);
        };
        // A program that only fails now and then could pass the trial by luck.
        let shows_confusion = outcome.stored.game.shots_used(side) == 0 || !remarks.rejections.is_empty();
        let may_be_confusion = matches!(
            forfeit.cause,
            Cause::Crashed | Cause::LeftEarly | Cause::TooSlow | Cause::SecondHandshake
        );
        if !(outcome.shook_hands[side] && shows_confusion && may_be_confusion) {
            return Ok(None);
        }
        let plays = &program.plays_in_other_dialect[side];
        if plays.get().is_none() {
            let house = Contestant::builtin("House", Level::Expert);
            let trial = TournamentGame {
                in_other_dialect: true,
                ..TournamentGame::new(
                    self.venue,
                    self.id,
                    BySide::facing(side, contestant, &house),
                    self.seed,
                )
            };
            let has_played = refereed::play(&trial, 0, &|_| ())?.stored.remarks[side].forfeit.is_none();
            plays.get_or_init(|| has_played);
        }
        let plays_in = program.speech.in_other_dialect().dialect;
        Ok((plays.get() == Some(&true)).then_some(Finding::WrongDialect { plays_in }))
    }
}
