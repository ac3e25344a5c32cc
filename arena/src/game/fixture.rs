//! A game that is to be played, and what comes of it.

use std::time::{Duration, SystemTime};

use battleship_bots::Level;
use battleship_engine::{BySide, Fleet, Game, Side};
use battleship_programs::OUTPUT_KEPT_BYTES;
use battleship_server::{SharedBot, StoredGame};

use super::memory::Memory;
use crate::venue::{Contestant, Venue};

pub(crate) struct TournamentGame<'a> {
    pub(crate) venue: &'a Venue,
    pub(crate) id: u64,
    pub(crate) contestants: BySide<&'a Contestant>,
    pub(crate) seed: u64,
    /// `None` outside a series.
    pub(crate) memories: Option<&'a BySide<Memory>>,
    pub(crate) time_to_stop: TimeToStop,
    /// The fleet of a built-in bot that never fires back.
    pub(crate) target: Option<Fleet>,
    /// How long a built-in bot waits before each of its first shots.
    pub(crate) house_delays: Vec<Duration>,
    /// How much of the end of each program's output is kept.
    pub(crate) output_bytes: usize,
    /// Each program is spoken to in the dialect that it did not ask for.
    pub(crate) in_other_dialect: bool,
}

/// How long programs get to learn the result and to stop by themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeToStop {
    /// Enough for a quick one to print its last words.
    Brief,
    /// Enough for any, and to save its memory. One that needs more gets a finding.
    Ample,
}

pub(crate) struct GameOutcome {
    pub(crate) stored: StoredGame,
    pub(crate) shook_hands: BySide<bool>,
    /// What each program was charged for each of its moves.
    pub(crate) move_times: BySide<Vec<Duration>>,
    /// A program died and forfeited, which a signal from outside can cause too.
    pub(crate) ended_in_a_crash: bool,
}

impl<'a> TournamentGame<'a> {
    pub(crate) fn new(venue: &'a Venue, id: u64, contestants: BySide<&'a Contestant>, seed: u64) -> Self {
        Self {
            venue,
            id,
            contestants,
            seed,
            memories: None,
            time_to_stop: TimeToStop::Brief,
            target: None,
            house_delays: Vec::new(),
            output_bytes: OUTPUT_KEPT_BYTES,
            in_other_dialect: false,
        }
    }

    /// The built-in bot that plays `side`, as earlier games have left it.
    pub(super) fn house(&self, side: Side, level: Level) -> SharedBot {
        self.memories.and_then(|memories| memories[side].bot()).unwrap_or_else(|| SharedBot::new(level))
    }

    pub(super) fn names(&self) -> BySide<String> {
        self.contestants.map(|contestant| contestant.name.clone())
    }
}

impl GameOutcome {
    /// Of a game that has just ended, with nothing to remark.
    pub(super) fn of(id: u64, started: u64, game: Game) -> Self {
        let stored = StoredGame { id, started, ended: unix_time(), game, remarks: BySide::default() };
        Self {
            stored,
            shook_hands: BySide::default(),
            move_times: BySide::default(),
            ended_in_a_crash: false,
        }
    }
}

pub(super) fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
