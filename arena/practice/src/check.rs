//! Trying one program as a tournament would.

use battleship_building::BuildPurpose;
use battleship_engine::{Dice, Game, Side};
use battleship_findings::{BuildReport, Finding};
use battleship_games::{
    BotProgram, CheckOutcome, Contestant, MachineFault, Repetition, check_game,
    look_into_a_forfeit, run_check,
};
use battleship_store::StoredGame;

use crate::{KeptGame, Practice};

pub enum CheckEvent<'a> {
    /// The program has fired so many shots in this game.
    Progress { game: u64, shots: u32 },
    /// The program has crashed or hung, and is built again to find out where.
    Debugging,
    /// The program played `side`. The `findings` are those of a kind that is new.
    Finished {
        game: u64,
        stored: &'a StoredGame,
        side: Side,
        findings: &'a [Finding],
    },
}

pub struct CheckResult {
    pub has_forfeited: bool,
    /// The game that it forfeited.
    pub kept: Option<KeptGame>,
    /// Those of its build, and the first of each kind in its games. The cause of a forfeit comes first.
    pub findings: Vec<Finding>,
}

impl CheckResult {
    fn of(outcome: CheckOutcome, report: &BuildReport, kept: Option<KeptGame>) -> Self {
        let has_forfeited = outcome.forfeited.is_some();
        let findings = if has_forfeited {
            // The forfeited game has the build's suspicions already.
            [outcome.findings, report.findings()].concat()
        } else {
            report.findings_with(&outcome.findings, false)
        };
        Self {
            has_forfeited,
            kept,
            findings,
        }
    }
}

/// A program to be checked.
pub struct Checked<'a> {
    pub program: &'a Contestant,
    pub report: &'a BuildReport,
    /// `None` if it does not build in that way.
    pub build_for_debugging: &'a dyn Fn() -> Option<BotProgram>,
}

impl Practice {
    /// Plays so many `games`, the last against a slow opponent, or until the program forfeits one.
    pub fn check(
        &self,
        checked: &Checked,
        games: u64,
        mut dice: Dice,
        tell: &dyn Fn(CheckEvent),
    ) -> Result<CheckResult, MachineFault> {
        let mut kept = None;
        let play = |game| {
            tell(CheckEvent::Progress { game, shots: 0 });
            let show = |battle: &Game, side| {
                tell(CheckEvent::Progress {
                    game,
                    shots: battle.shots_used(side),
                })
            };
            let seed = dice.seed();
            let play = |program: &Contestant| {
                check_game(&self.conditions, program, game, seed, game == games, &show)
            };
            self.play_and_diagnose(checked, &play, &mut kept, tell)
        };
        let outcome = run_check(games, play, |game, stored, side, findings| {
            tell(CheckEvent::Finished {
                game,
                stored,
                side,
                findings,
            })
        })?;
        Ok(CheckResult::of(outcome, checked.report, kept))
    }

    /// Plays one earlier game again, and returns this run of it too.
    pub fn check_again(
        &self,
        checked: &Checked,
        repetition: &Repetition,
        tell: &dyn Fn(CheckEvent),
    ) -> Result<(CheckResult, Game), MachineFault> {
        let game = repetition.stored.id;
        let show = |battle: &Game| {
            tell(CheckEvent::Progress {
                game: 1,
                shots: battle.shots_used(repetition.side),
            })
        };
        let replay = |program: &Contestant| {
            Ok((
                repetition.play(&self.conditions, program, &show)?.stored,
                repetition.side,
            ))
        };
        let mut kept = None;
        let again = self.play_and_diagnose(checked, &replay, &mut kept, tell)?;
        let outcome = run_check(
            1,
            |_| Ok(again.clone()),
            |_, stored, side, findings| {
                tell(CheckEvent::Finished {
                    game,
                    stored,
                    side,
                    findings,
                })
            },
        )?;
        Ok((CheckResult::of(outcome, checked.report, kept), again.0.game))
    }

    /// Adds to a forfeit what the build and a second run say of its cause, and notes where that game is `kept`.
    fn play_and_diagnose(
        &self,
        checked: &Checked,
        play: &impl Fn(&Contestant) -> Result<(StoredGame, Side), MachineFault>,
        kept: &mut Option<KeptGame>,
        tell: &dyn Fn(CheckEvent),
    ) -> Result<(StoredGame, Side), MachineFault> {
        let (mut stored, side) = play(checked.program)?;
        look_into_a_forfeit(&mut stored, side, checked.report, || {
            tell(CheckEvent::Debugging);
            let built = (checked.build_for_debugging)().zip(self.installer.as_ref());
            let program = built.map(|(program, installer)| {
                installer.install_for(BuildPurpose::Debugging, "Program", program)
            });
            program.map(|program| Ok(play(&program)?.0)).transpose()
        })?;
        *kept = self.keep(&mut stored)?[side].take();
        Ok((stored, side))
    }
}
