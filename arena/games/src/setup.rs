//! A game that is to be played, and what comes of it.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use battleship_bots::BuiltInBot;
use battleship_engine::{BySide, Fleet, Game, Side};
use battleship_running::OUTPUT_KEPT_BYTES;
use battleship_store::StoredGame;

use crate::{Conditions, Contestant, Memory};

pub struct GameSetup<'a> {
    pub conditions: &'a Conditions,
    pub id: u64,
    pub contestants: BySide<&'a Contestant>,
    pub seed: u64,
    /// `None` outside a series.
    pub memories: Option<&'a BySide<Memory>>,
    pub time_to_stop: TimeToStop,
    /// How much of the end of each program's output is kept.
    pub output_bytes: usize,
    /// The seed that the program had in the game that this one repeats.
    pub(crate) repeated_seed: Option<u32>,
    /// The fleet that it had there, which it gets if it asks for a random one.
    pub(crate) repeated_fleet: Option<Fleet>,
    /// `Some` if a person plays the first side. It is set when they give up.
    pub(crate) has_person_left: Option<&'a AtomicBool>,
    /// Each program is spoken to in the dialect that it did not ask for.
    pub(crate) in_other_dialect: bool,
}

/// How long programs get to learn the result and to stop by themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeToStop {
    /// Enough for a quick one to print its last words.
    Brief,
    /// Enough for any, and to save its memory. One that needs more gets a finding.
    Ample,
}

pub struct GameOutcome {
    pub stored: StoredGame,
    pub(crate) shook_hands: BySide<bool>,
    /// What each program was charged for each of its moves.
    pub move_times: BySide<Vec<Duration>>,
    /// A program died and forfeited, which a signal from outside can cause too.
    pub ended_in_a_crash: bool,
}

impl<'a> GameSetup<'a> {
    pub fn new(
        conditions: &'a Conditions,
        id: u64,
        contestants: BySide<&'a Contestant>,
        seed: u64,
    ) -> Self {
        Self {
            conditions,
            id,
            contestants,
            seed,
            memories: None,
            time_to_stop: TimeToStop::Brief,
            output_bytes: OUTPUT_KEPT_BYTES,
            repeated_seed: None,
            repeated_fleet: None,
            has_person_left: None,
            in_other_dialect: false,
        }
    }

    /// A hash, as the game's own seed would give the other fleet away. It fits the `int` of any language.
    pub(crate) fn seed_of_program(&self, side: Side) -> u32 {
        let hash = blake3::derive_key(side.name(), &self.seed.to_le_bytes());
        let new = u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]]) >> 1;
        self.repeated_seed.unwrap_or(new)
    }

    /// The built-in bot that plays `side`, as the earlier games of a series have left it.
    pub(crate) fn remembering_bot(&self, side: Side) -> Option<BuiltInBot> {
        self.memories?[side].bot()
    }

    pub(crate) fn names(&self) -> BySide<String> {
        self.contestants.map(|contestant| contestant.name.clone())
    }
}

impl GameOutcome {
    /// The outcome of a game that has just ended, with nothing to remark.
    pub(crate) fn of(id: u64, started: u64, game: Game) -> Self {
        let stored = StoredGame {
            id,
            started,
            ended: unix_time(),
            game,
            remarks: BySide::default(),
        };
        Self {
            stored,
            shook_hands: BySide::default(),
            move_times: BySide::default(),
            ended_in_a_crash: false,
        }
    }

    /// A fleet that was never placed is not sunk.
    pub(crate) fn has_sunk_the_fleet(&self, side: Side) -> bool {
        let target = self.stored.game.board(side.other());
        !target.fleet().ships().is_empty() && target.is_sunk()
    }

    /// A fleet that `side` did not sink counts as the whole board.
    pub fn shots_to_sink(&self, side: Side) -> u32 {
        let game = &self.stored.game;
        if self.has_sunk_the_fleet(side) {
            game.shots_used(side)
        } else {
            game.shots_used(side).max(game.rules().grid().area() as u32)
        }
    }
}

/// The present time, in seconds since 1970.
pub fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}
