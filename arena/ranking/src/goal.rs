//! What a milestone asks of a program, and whether a program does that.

use std::fmt;

use battleship_bots::{Level, Measured, Shots};
use battleship_engine::Side;
use battleship_store::StoredGame;

use crate::Scale;

/// Otherwise a program could reach a level by giving up the games that go badly.
const MOST_FAILURES_PERCENT: u64 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Handshake,
    Fleet,
    Game,
    /// It plays, and needs about as few shots as this bot.
    Level(Level),
}

/// How far a program has come in its check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nothing,
    Handshake,
    Fleet,
    Game,
}

/// What keeps a program from a goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shortfall {
    /// The program gets no further than this.
    Stops(Reach),
    Fails {
        percent: u64,
        most: u64,
    },
    NeedsMoreShots {
        mean: f64,
        most: f64,
    },
}

impl Reach {
    /// Of the program that has forfeited this game. Its opponent was a built-in bot, so the battle began with its last ship.
    pub fn in_a_forfeit(stored: &StoredGame) -> Self {
        let reach = |side: Side| {
            let forfeit = stored.remarks[side].forfeit.as_ref()?;
            Some(match stored.game.board(side).fleet().ships() {
                [_, ..] => Self::Fleet,
                [] if forfeit.had_shaken_hands => Self::Handshake,
                [] => Self::Nothing,
            })
        };
        Side::BOTH
            .into_iter()
            .find_map(reach)
            .unwrap_or(Self::Nothing)
    }
}

impl Goal {
    /// The easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Handshake, Self::Fleet, Self::Game]
            .into_iter()
            .chain(Scale::LEVELS.map(Self::Level))
    }

    pub fn called(name: &str) -> Option<Self> {
        Self::all().find(|goal| goal.to_string().eq_ignore_ascii_case(name.trim()))
    }

    pub fn reach(self) -> Reach {
        match self {
            Self::Handshake => Reach::Handshake,
            Self::Fleet => Reach::Fleet,
            Self::Game | Self::Level(_) => Reach::Game,
        }
    }

    /// `None` if only its `measure` can tell, and that is not over.
    pub fn judge(
        self,
        reach: Reach,
        measure: Option<(Measured, &Scale)>,
    ) -> Option<Result<(), Shortfall>> {
        let level = match self {
            _ if reach < self.reach() => return Some(Err(Shortfall::Stops(reach))),
            Self::Level(level) => level,
            _ => return Some(Ok(())),
        };
        let (
            Measured {
                fleets,
                forfeits,
                shots,
            },
            scale,
        ) = measure?;
        let percent = (100 * forfeits).div_ceil(fleets.max(1));
        let most = scale.most_shots_of(level);
        Some(match shots.filter(|_| percent <= MOST_FAILURES_PERCENT) {
            None => Err(Shortfall::Fails {
                percent,
                most: MOST_FAILURES_PERCENT,
            }),
            Some(Shots { mean, .. }) if mean > most => {
                Err(Shortfall::NeedsMoreShots { mean, most })
            }
            Some(_) => Ok(()),
        })
    }
}

/// As `class.toml` has it.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Handshake => "handshake",
            Self::Fleet => "fleet",
            Self::Game => "game",
            Self::Level(level) => level.name(),
        })
    }
}

#[cfg(test)]
mod tests {
    use battleship_engine::Rules;

    use super::*;

    #[test]
    fn what_comes_after_the_goal_does_not_matter() {
        let is_met = |goal: Goal| goal.judge(Reach::Fleet, None) == Some(Ok(()));
        assert_eq!(
            [Goal::Handshake, Goal::Fleet, Goal::Game].map(is_met),
            [true, true, false]
        );
    }

    #[test]
    fn a_level_needs_a_measure_with_few_shots_and_few_failures() {
        let scale = Scale::of(&Rules::preset("classic").unwrap());
        let hunter = Goal::called(" Hunter").unwrap();
        let is_met = |(mean, forfeits)| {
            let measured = Measured {
                fleets: 100,
                forfeits,
                shots: Some(Shots { mean, reach: 1.0 }),
            };
            hunter
                .judge(Reach::Game, Some((measured, &scale)))
                .unwrap()
                .is_ok()
        };
        assert_eq!(hunter.judge(Reach::Game, None), None);
        assert_eq!(
            [(53.0, 0), (54.0, 0), (45.0, 5), (45.0, 6)].map(is_met),
            [true, false, true, false]
        );
    }
}
