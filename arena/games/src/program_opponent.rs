//! A person's games at a terminal against a program, which is refereed as in a tournament.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use battleship_engine::{BySide, Coord, Dice, Ending, Fleet, Game, Move, Reason};
use battleship_lang::{Explain, Text};
use battleship_store::StoredGame;

use crate::outside_player::OutsidePlayer;
use crate::{Conditions, Contestant};

/// Stores a finished game, gives it its number, and returns what there is to say about it, a line each.
type Keep = dyn Fn(&mut StoredGame) -> Vec<Text> + Send + Sync;

pub struct ProgramOpponent {
    conditions: Conditions,
    program: Contestant,
    dice: Mutex<Dice>,
    keep: Box<Keep>,
}

/// The person plays the first side. Dropping it gives the game up.
pub struct GameWithAProgram {
    shared: Arc<Shared>,
    shots: Sender<Coord>,
    referee: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    has_person_left: AtomicBool,
    latest: Mutex<Latest>,
}

#[derive(Default)]
struct Latest {
    game: Option<Game>,
    id: Option<u64>,
    news: Vec<Text>,
}

impl ProgramOpponent {
    /// The `conditions` must have turns.
    pub fn new(
        conditions: Conditions,
        program: Contestant,
        dice: Dice,
        keep: Box<Keep>,
    ) -> Arc<Self> {
        Arc::new(Self {
            conditions,
            program,
            dice: dice.into(),
            keep,
        })
    }

    pub fn name(&self) -> &str {
        &self.program.name
    }

    pub fn begin(self: &Arc<Self>, person: &str, fleet: Fleet) -> GameWithAProgram {
        let (shots, fired) = channel();
        let next_move = Box::new(move || fired.recv().map_or(Move::Pass, Move::Shot));
        let (name, person) = (person.to_owned(), OutsidePlayer { fleet, next_move });
        let shared = Arc::new(Shared::default());
        let for_the_referee = shared.clone();
        let opponent = self.clone();
        let referee = thread::spawn(move || opponent.referee(name, person, &for_the_referee));
        GameWithAProgram {
            shared,
            shots,
            referee: Some(referee),
        }
    }

    fn referee(&self, name: String, person: OutsidePlayer, shared: &Shared) {
        let seed = self.dice.lock().expect("a panic ends the process").seed();
        let show = |game: &Game| shared.latest().game = Some(game.clone());
        let latest = match person.play(
            &name,
            (&self.conditions, &self.program, seed),
            &shared.has_person_left,
            &show,
        ) {
            Ok(mut outcome) => Latest {
                news: (self.keep)(&mut outcome.stored),
                id: Some(outcome.stored.id).filter(|&id| id > 0),
                game: Some(outcome.stored.game),
            },
            Err(fault) => {
                let ending = Ending {
                    winner: None,
                    reason: Reason::Withdrawn,
                };
                let so_far = shared.latest().game.clone();
                let mut game = so_far.unwrap_or_else(|| {
                    Game::unplayed(
                        BySide::new(name, self.name().into()),
                        &self.conditions.rules,
                        ending,
                    )
                });
                game.stop(ending);
                Latest {
                    game: Some(game),
                    id: None,
                    news: vec![fault.to_text()],
                }
            }
        };
        *shared.latest() = latest;
    }
}

impl GameWithAProgram {
    /// `None` until the program has placed its fleet, or has failed to.
    pub fn game(&self) -> Option<Game> {
        self.shared.latest().game.clone()
    }

    /// It must be a fresh cell, and the person's turn. The shot shows in the [`game`](Self::game) a moment later.
    pub fn fire(&self, cell: Coord) {
        // If the game has ended meanwhile, nobody listens.
        let _ = self.shots.send(cell);
    }

    /// Gives the game up unless it is over, and waits until the program has stopped.
    pub fn finish(&mut self) {
        self.shared.has_person_left.store(true, SeqCst);
        if let Some(referee) = self.referee.take() {
            referee.join().expect("a panic ends the process");
        }
    }

    /// Its number, once it is stored.
    pub fn id(&self) -> Option<u64> {
        self.shared.latest().id
    }

    /// Once it is over: what was wrong with the program, and how to see the game again.
    pub fn news(&self) -> Vec<Text> {
        self.shared.latest().news.clone()
    }
}

impl Drop for GameWithAProgram {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Shared {
    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().expect("a panic ends the process")
    }
}
