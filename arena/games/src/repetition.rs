//! Playing a stored game again: the same seed, the same fleets, and the opponent's same shots.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use battleship_bots::{BuiltInBot, Level, Strategy};
use battleship_engine::{Aim, BySide, Dice, Fleet, Game, Move, PlayerView, Reason, Rules, Side};
use battleship_lang::{Explain, Lang, tr};
use battleship_protocol::Conventions;
use battleship_server::{Seated, SingleGame};
use battleship_store::StoredGame;

use crate::{Conditions, Contestant, GameOutcome, GameSetup, MachineFault, TimeToStop};

const TICK: Duration = Duration::from_millis(100);
/// A game from a file could ask for any wait.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Repetition {
    pub stored: StoredGame,
    /// The side that the program played.
    pub side: Side,
}

/// How a second run compares with the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Divergence {
    /// The same fleet and the same shots.
    Nowhere {
        shots: usize,
    },
    Fleet,
    /// Its `number`th shot, which was this move of the first run. Both count from 1.
    Shot {
        number: usize,
        move_number: usize,
        then: Aim,
        now: Aim,
    },
    /// The first run ended after so many shots.
    GoesOn {
        shots: usize,
    },
    /// The second run ended after so many shots.
    EndsSooner {
        shots: usize,
    },
}

pub enum ServingEvent {
    Ready,
    /// A run has begun to differ, or has ended without that.
    Compared(Divergence),
    Ended(Box<Game>),
}

/// Makes the moves that were recorded, and then plays on as the weakest bot does.
#[derive(Clone)]
struct Recorded {
    fleet: Option<Fleet>,
    moves: Vec<Move>,
    waits: Vec<(usize, Duration)>,
    moves_made: usize,
}

impl Strategy for Recorded {
    fn fleet(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        self.moves_made = 0;
        self.fleet
            .clone()
            .unwrap_or_else(|| Fleet::random(rules, dice))
    }

    fn choose(&mut self, view: &PlayerView, dice: &mut Dice) -> Move {
        for (_, wait) in self
            .waits
            .iter()
            .filter(|(number, _)| *number == self.moves_made)
        {
            std::thread::sleep(LONGEST_WAIT.min(*wait));
        }
        self.moves_made += 1;
        match self.moves.get(self.moves_made - 1) {
            Some(&recorded) => recorded,
            None if self.moves.last() == Some(&Move::Pass) => Move::Pass,
            None => { Level::Random }.choose(view, dice),
        }
    }
}

impl Repetition {
    pub fn rules(&self) -> &Rules {
        self.stored.game.rules()
    }

    /// `None` for a game whose programs we did not run.
    pub fn seed(&self) -> Option<u32> {
        self.stored.remarks[self.side].seed
    }

    fn own_fleet(&self) -> Option<Fleet> {
        self.fleet_of(self.side)
    }

    /// `None` if the game ended before its battle.
    fn fleet_of(&self, side: Side) -> Option<Fleet> {
        Some(self.stored.game.board(side).fleet().clone()).filter(|fleet| !fleet.ships().is_empty())
    }

    fn opponent(&self) -> Recorded {
        let moves = self
            .stored
            .game
            .history()
            .iter()
            .filter(|played| played.by != self.side);
        Recorded {
            fleet: self.fleet_of(self.side.other()),
            moves: moves.map(|played| played.action).collect(),
            waits: self.stored.remarks[self.side].long_waits.clone(),
            moves_made: 0,
        }
    }

    /// The `conditions` must have its [rules](Self::rules).
    pub fn play(
        &self,
        conditions: &Conditions,
        program: &Contestant,
        show: &dyn Fn(&Game),
    ) -> Result<GameOutcome, MachineFault> {
        let recorded = self.opponent();
        let opponent = Contestant::bot(&self.stored.game.names()[self.side.other()], move || {
            BuiltInBot::with(recorded.clone())
        });
        let mut game = GameSetup::new(
            conditions,
            self.stored.id,
            BySide::facing(self.side, program, &opponent),
            self.stored.id,
        );
        game.repeated_seed = self.seed();
        game.repeated_fleet = self.own_fleet();
        game.time_to_stop = TimeToStop::Ample;
        game.play(&|_, battle| show(battle))
    }

    /// Plays it with whoever shakes hands in the mailbox `dir`, again and again, with no clock.
    pub fn serve(
        &self,
        dir: &Path,
        conventions: Conventions,
        has_a_subfolder: bool,
        stop: &AtomicBool,
        tell: &dyn Fn(ServingEvent),
    ) -> Result<(), MachineFault> {
        let program = Seated::Program {
            root: dir.into(),
            has_a_subfolder,
            conventions,
            random_fleet: self.own_fleet(),
        };
        let seated = BySide::facing(
            self.side,
            program,
            Seated::Bot(BuiltInBot::with(self.opponent())),
        );
        let mut server = SingleGame::open(
            self.rules(),
            self.stored.game.names().clone(),
            seated,
            self.stored.id,
            TICK,
        )?;
        tell(ServingEvent::Ready);
        let mut has_told = false;
        while !stop.load(SeqCst) {
            has_told &= !server.turn(TICK)?[self.side].has_restarted;
            let finished = server
                .take_finished()
                .map(|stored| stored.game)
                .filter(|game| {
                    game.ending()
                        .is_some_and(|ending| ending.reason != Reason::Withdrawn)
                });
            let divergence = finished
                .as_ref()
                .or(server.battle())
                .map(|game| self.divergence(game));
            let may_still_change = |divergence: &Divergence| {
                finished.is_none()
                    && matches!(
                        divergence,
                        Divergence::Nowhere { .. } | Divergence::EndsSooner { .. }
                    )
            };
            if let Some(divergence) =
                divergence.filter(|divergence| !has_told && !may_still_change(divergence))
            {
                tell(ServingEvent::Compared(divergence));
                has_told = true;
            }
            if let Some(game) = finished {
                tell(ServingEvent::Ended(game.into()));
                has_told = false;
            }
        }
        Ok(())
    }

    pub fn divergence(&self, again: &Game) -> Divergence {
        let fleet = again.board(self.side).fleet();
        if self
            .own_fleet()
            .is_some_and(|own| !fleet.ships().iter().all(|ship| own.ships().contains(ship)))
        {
            return Divergence::Fleet;
        }
        let shots_in = |game: &Game| -> Vec<(Aim, usize)> {
            let own = game
                .history()
                .iter()
                .zip(1..)
                .filter(|(played, _)| played.by == self.side);
            own.filter_map(|(played, number)| Some((played.action.aim()?, number)))
                .collect()
        };
        let first = shots_in(&self.stored.game);
        let second = shots_in(again);
        let shots = first
            .iter()
            .zip(&second)
            .take_while(|((then, _), (now, _))| then == now)
            .count();
        match (first.get(shots), second.get(shots)) {
            (Some(&(then, move_number)), Some(&(now, _))) => Divergence::Shot {
                number: shots + 1,
                move_number,
                then,
                now,
            },
            (Some(_), None) => Divergence::EndsSooner { shots },
            (None, Some(_)) => Divergence::GoesOn { shots },
            (None, None) => Divergence::Nowhere { shots },
        }
    }
}

impl Explain for Divergence {
    fn explain(&self, lang: Lang) -> String {
        match *self {
            Self::Nowhere { shots } => tr!(lang, "replay-same", shots),
            Self::Fleet => tr!(lang, "replay-other-fleet"),
            Self::Shot {
                number,
                move_number,
                then,
                now,
            } => tr!(lang, "replay-other-shot", number, move_number, then, now),
            Self::GoesOn { shots } => tr!(lang, "replay-goes-on", shots),
            Self::EndsSooner { shots } => tr!(lang, "replay-ends-sooner", shots),
        }
    }
}
