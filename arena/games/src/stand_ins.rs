//! Running the programs that a server's players have asked to meet, a few at a time.
//!
//! Each plays a game of its own, refereed as in a tournament, against a copy of the player. Its shots go to the server, and the
//! player's come back. A player may think for an hour, so while others wait for a place the copy stops firing: the program then
//! plays to its end at once, and the server keeps its shots until their turns come.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use battleship_engine::{BySide, Dice, Ending, Fleet, Game, Move, Reason, Side};
use battleship_findings::{Cause, Finding};
use battleship_running::Interruption;
use battleship_server::{StandIn, StandInHost, StandInNews, StandInWork, Summons};
use battleship_store::{Forfeit, Remarks, StoredGame};

use crate::outside_player::OutsidePlayer;
use crate::{Conditions, Contestant, GameSetup, MachineFault};

/// A program keeps its place for so long without a move from its opponent, though others wait for one.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where the programs come from.
pub trait Programs: Send + Sync {
    /// The program that plays for this `stand_in` just now.
    fn find(&self, stand_in: &StandIn) -> Result<FoundProgram, MachineFault>;

    /// Reports a fault of the machine. The game that it hit ends with no winner.
    fn note_fault(&self, fault: MachineFault);
}

pub enum FoundProgram {
    Ready(Contestant),
    NotBuilt(Vec<Finding>),
    Gone,
}

struct PlayersGame {
    summons: Summons,
    moves: Receiver<Move>,
    tell: Box<dyn Fn(StandInNews) + Send>,
}

type Record = Arc<dyn Fn(StoredGame) + Send + Sync>;

#[derive(Default)]
struct Queue {
    /// They go first, as somebody waits for each.
    players_games: VecDeque<PlayersGame>,
    /// The names of the players whose games are running.
    served: Vec<String>,
    duels: VecDeque<(BySide<StandIn>, Record)>,
    is_closed: bool,
}

struct Shared {
    conditions: Conditions,
    programs: Arc<dyn Programs>,
    queue: Mutex<Queue>,
    has_work: Condvar,
    interruption: Interruption,
}

/// Dropping it stops the programs, and waits for that.
struct Places {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

/// It runs so many games at a time.
pub fn stand_in_host(
    conditions: Conditions,
    places: usize,
    programs: Arc<dyn Programs>,
) -> StandInHost {
    let shared = Arc::new(Shared {
        conditions,
        programs,
        queue: Mutex::default(),
        has_work: Condvar::new(),
        interruption: Interruption::default(),
    });
    let spawn = |_| {
        let shared = shared.clone();
        thread::spawn(move || shared.interruption.clone().allow_during(|| shared.work()))
    };
    let threads = (0..places).map(spawn).collect();
    let places = Places { shared, threads };
    Box::new(move |work| places.add(work))
}

impl Places {
    fn add(&self, work: StandInWork) {
        let mut queue = self.shared.queue();
        match work {
            StandInWork::AgainstAPlayer {
                summons,
                moves,
                tell,
            } => queue.players_games.push_back(PlayersGame {
                summons,
                moves,
                tell,
            }),
            // Those that the last round has left unplayed make way.
            StandInWork::Duels { pairs, record } => {
                queue.duels = pairs
                    .into_iter()
                    .map(|pair| (pair, record.clone()))
                    .collect()
            }
        }
        self.shared.has_work.notify_all();
    }
}

impl Drop for Places {
    fn drop(&mut self) {
        self.shared.queue().is_closed = true;
        self.shared.interruption.request();
        self.shared.has_work.notify_all();
        for thread in self.threads.drain(..) {
            thread.join().expect("a panic ends the process");
        }
    }
}

impl Queue {
    /// The oldest of a player who has the fewest running, so that nobody crowds out another.
    fn next_players_game(&mut self) -> Option<PlayersGame> {
        let running = |game: &PlayersGame| {
            self.served
                .iter()
                .filter(|name| **name == game.summons.opponent)
                .count()
        };
        let (place, _) = self
            .players_games
            .iter()
            .enumerate()
            .min_by_key(|(_, game)| running(game))?;
        let game = self.players_games.remove(place)?;
        self.served.push(game.summons.opponent.clone());
        Some(game)
    }

    fn note_finished(&mut self, player: &str) {
        if let Some(place) = self.served.iter().position(|name| name == player) {
            self.served.swap_remove(place);
        }
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("a panic ends the process")
    }

    fn work(self: &Arc<Self>) {
        let mut queue = self.queue();
        while !queue.is_closed {
            if let Some(PlayersGame {
                summons,
                moves,
                tell,
            }) = queue.next_players_game()
            {
                drop(queue);
                let ended = self.play_against_a_player(&summons, moves, &*tell);
                tell(
                    self.unless_faulty(ended)
                        .unwrap_or_else(|| StandInNews::never_ran(&self.conditions.rules)),
                );
                queue = self.queue();
                queue.note_finished(&summons.opponent);
            } else if let Some((pair, record)) = queue.duels.pop_front() {
                drop(queue);
                if let Some(Some(stored)) = self.unless_faulty(self.play_a_duel(&pair)) {
                    record(stored);
                }
                queue = self.queue();
            } else {
                queue = self.has_work.wait(queue).expect("a panic ends the process");
            }
        }
    }

    fn unless_faulty<T>(&self, result: Result<T, MachineFault>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(MachineFault::Interrupted) => {}
            Err(fault) => self.programs.note_fault(fault),
        }
        None
    }

    /// Returns the last news, and tells the rest.
    fn play_against_a_player(
        self: &Arc<Self>,
        summons: &Summons,
        moves: Receiver<Move>,
        tell: &dyn Fn(StandInNews),
    ) -> Result<StandInNews, MachineFault> {
        let rules = &self.conditions.rules;
        // A new game has no move yet, so this asks only whether its player has left while it waited here.
        if moves.try_recv() == Err(TryRecvError::Disconnected) {
            return Ok(StandInNews::never_ran(rules));
        }
        let program = match self.programs.find(&summons.stand_in)? {
            FoundProgram::Ready(program) => program,
            FoundProgram::NotBuilt(findings) => return Ok(self.not_built(findings)),
            FoundProgram::Gone => return Ok(StandInNews::never_ran(rules)),
        };
        let conditions = self.conditions.clone().with_turns();
        let in_its_rules = |rules, fleet: &Fleet| {
            Fleet::of(rules, fleet.placements()).unwrap_or_else(|_| fleet.clone())
        };
        let has_left = Arc::new(AtomicBool::new(false));
        let copy = OutsidePlayer {
            fleet: in_its_rules(&conditions.rules, &summons.opponents_fleet),
            next_move: self.copied_moves(moves, summons.is_resumed, has_left.clone()),
        };
        let moves_told = Cell::new(None);
        let tell_what_is_new = |game: &Game| {
            let fleet = game.board(Side::Second).fleet();
            if fleet.ships().is_empty() {
                return;
            }
            let told = moves_told.replace(Some(game.history().len()));
            if told.is_none() {
                tell(StandInNews::Placed(in_its_rules(rules, fleet)));
            }
            let new = game.history().iter().skip(told.unwrap_or(0));
            new.filter(|played| played.by == Side::Second)
                .for_each(|played| tell(StandInNews::Fired(played.action)));
        };
        let setup = (&conditions, &program, summons.seed);
        let stored = copy
            .play(&summons.opponent, setup, &has_left, &tell_what_is_new)?
            .stored;
        tell_what_is_new(&stored.game);
        Ok(StandInNews::Ended(stored.into()))
    }

    /// The player's moves for as long as the program can wait for them, and then passes.
    fn copied_moves(
        self: &Arc<Self>,
        moves: Receiver<Move>,
        is_resumed: bool,
        has_left: Arc<AtomicBool>,
    ) -> Box<dyn FnMut() -> Move + Send> {
        let (shared, mut plays_alone) = (Arc::downgrade(self), is_resumed);
        Box::new(move || {
            loop {
                match moves.recv_timeout(if plays_alone {
                    Duration::ZERO
                } else {
                    PATIENCE
                }) {
                    Ok(_) if plays_alone => {}
                    Ok(choice) => return choice,
                    Err(RecvTimeoutError::Timeout) if plays_alone => return Move::Pass,
                    Err(RecvTimeoutError::Timeout) => {
                        plays_alone = shared.upgrade().is_none_or(|shared| {
                            let queue = shared.queue();
                            !(queue.players_games.is_empty() && queue.duels.is_empty())
                        })
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        has_left.store(true, SeqCst);
                        return Move::Pass;
                    }
                }
            }
        })
    }

    fn not_built(&self, findings: Vec<Finding>) -> StandInNews {
        let ending = Ending {
            winner: Some(Side::First),
            reason: Reason::Forfeit,
        };
        let forfeit = Some(Forfeit {
            cause: Cause::NotStarted,
            detail: None,
            had_shaken_hands: false,
            output: String::new(),
        });
        StandInNews::ended_unplayed(
            &self.conditions.rules,
            ending,
            Remarks {
                findings,
                forfeit,
                ..Remarks::default()
            },
        )
    }

    /// `None` if one of them has gone meanwhile.
    fn play_a_duel(&self, pair: &BySide<StandIn>) -> Result<Option<StoredGame>, MachineFault> {
        let (FoundProgram::Ready(first), FoundProgram::Ready(second)) = (
            self.programs.find(&pair.first)?,
            self.programs.find(&pair.second)?,
        ) else {
            return Ok(None);
        };
        let setup = GameSetup::new(
            &self.conditions,
            0,
            BySide::new(&first, &second),
            Dice::unseeded().seed(),
        );
        let mut stored = setup.play(&|_, _| ())?.stored;
        for side in Side::BOTH {
            stored.remarks[side].team = pair[side].team;
        }
        Ok(Some(stored))
    }
}
