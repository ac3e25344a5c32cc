//! Trying one program as a tournament would.

use battleship_engine::{Dice, Game, Side};
use battleship_findings::{Finding, new_findings};
use battleship_games::{Contestant, MachineFault, check_game};
use battleship_store::StoredGame;

use crate::Practice;

pub enum CheckEvent<'a> {
    /// The program has fired so many shots in this game.
    Progress { game: u64, shots: u32 },
    /// The program played `side`. The `findings` are those of a kind that is new.
    Finished {
        stored: &'a StoredGame,
        side: Side,
        findings: &'a [Finding],
    },
}

pub struct CheckResult {
    pub has_forfeited: bool,
    /// The first of each kind.
    pub findings: Vec<Finding>,
}

impl Practice {
    /// Plays so many `games`, the last against a slow opponent, or until the program forfeits one. The `findings` are
    /// those of its build.
    pub fn check(
        &self,
        program: &Contestant,
        games: u64,
        mut dice: Dice,
        mut findings: Vec<Finding>,
        tell: &dyn Fn(CheckEvent),
    ) -> Result<CheckResult, MachineFault> {
        for game in 1..=games {
            tell(CheckEvent::Progress { game, shots: 0 });
            let show = |battle: &Game, side| {
                tell(CheckEvent::Progress {
                    game,
                    shots: battle.shots_used(side),
                })
            };
            let (mut outcome, side) = check_game(
                &self.conditions,
                program,
                game,
                dice.seed(),
                game == games,
                &show,
            )?;
            self.keep(&mut outcome.stored)?;
            let remarks = &outcome.stored.remarks[side];
            let new = new_findings(&findings, &remarks.findings);
            tell(CheckEvent::Finished {
                stored: &outcome.stored,
                side,
                findings: &new,
            });
            findings.extend(new);
            if remarks.forfeit.is_some() {
                return Ok(CheckResult {
                    has_forfeited: true,
                    findings,
                });
            }
        }
        Ok(CheckResult {
            has_forfeited: false,
            findings,
        })
    }
}
