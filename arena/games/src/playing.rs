//! Playing a game that has been set up: at once between built-in bots, and refereed if a program takes part.

use battleship_bots::{Level, play_unremembered};
use battleship_building::BuildPurpose;
use battleship_engine::{BySide, Dice, Game, Side};
use battleship_findings::{Cause, Finding};

use crate::contestant::Kind;
use crate::{Contestant, GameOutcome, GameSetup, MachineFault, refereed, unix_time};

impl GameSetup<'_> {
    /// A game that lasts is passed to `show` now and then, with the time of its start.
    pub fn play(&self, show: &dyn Fn(u64, &Game)) -> Result<GameOutcome, MachineFault> {
        let started = unix_time();
        if let (Kind::Bot(first), Kind::Bot(second)) =
            (&self.contestants.first.kind, &self.contestants.second.kind)
        {
            let first = self.remembering_bot(Side::First).unwrap_or_else(first);
            let second = self.remembering_bot(Side::Second).unwrap_or_else(second);
            let game = play_unremembered(
                &self.conditions.rules,
                self.names(),
                BySide::new(&mut **first.strategy(), &mut **second.strategy()),
                &mut Dice::seeded(self.seed),
            )?;
            return Ok(GameOutcome::of(self.id, started, game));
        }
        let mut outcome = refereed::play(self, started, &|game| show(started, game))?;
        for side in Side::BOTH {
            if let Some(finding) = self.try_other_dialect(&outcome, side)? {
                let findings = &mut outcome.stored.remarks[side].findings;
                // The wrong dialect is why it left its reply lying, and why it waited where it did.
                findings.retain(|finding| {
                    !matches!(finding, Finding::UnreadReply(_) | Finding::FailureSite(_))
                });
                findings.insert(0, finding);
            }
        }
        Ok(outcome)
    }

    /// Finds out, once for each side, whether a program that has forfeited plays in the other dialect.
    fn try_other_dialect(
        &self,
        outcome: &GameOutcome,
        side: Side,
    ) -> Result<Option<Finding>, MachineFault> {
        let remarks = &outcome.stored.remarks[side];
        let contestant = self.contestants[side];
        let (Some(forfeit), Kind::Program(program)) = (&remarks.forfeit, &contestant.kind) else {
            return Ok(None);
        };
        // A program that only fails now and then could pass the trial by luck.
        let shows_confusion =
            outcome.stored.game.shots_used(side) == 0 || !remarks.rejections.is_empty();
        let may_be_confusion = matches!(
            forfeit.cause,
            Cause::Crashed | Cause::LeftEarly | Cause::TooSlow | Cause::SecondHandshake
        );
        if program.purpose == BuildPurpose::Debugging
            || !(outcome.shook_hands[side] && shows_confusion && may_be_confusion)
        {
            return Ok(None);
        }
        let plays = &program.plays_in_other_dialect[side];
        if plays.get().is_none() {
            let opponent = Contestant::built_in(Level::Expert.name(), Level::Expert);
            let mut trial = GameSetup::new(
                self.conditions,
                self.id,
                BySide::facing(side, contestant, &opponent),
                self.seed,
            );
            trial.in_other_dialect = true;
            let has_played = refereed::play(&trial, 0, &|_| ())?.stored.remarks[side]
                .forfeit
                .is_none();
            plays.get_or_init(|| has_played);
        }
        let plays_in = program.conventions.in_other_dialect().dialect;
        Ok((plays.get() == Some(&true)).then_some(Finding::WrongDialect { plays_in }))
    }
}
