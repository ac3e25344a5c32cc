//! How each game is played.

use std::path::PathBuf;
use std::time::Duration;

use battleship_engine::{Draft, Rules, Turns};
use battleship_lang::{Lang, tr};
use battleship_running::{CAN_MEASURE_CORE_WAITS, WantedGuard};

use crate::{TranscriptLimits, cores};

/// Enough for a JVM to start on a slow laptop.
const SHORTEST_USUAL_START: Duration = Duration::from_secs(10);

/// The rules and the limits of a run.
#[derive(Debug, Clone)]
pub struct Conditions {
    pub rules: Rules,
    /// The time for each ship and each shot.
    pub move_timeout: Duration,
    /// From launch to handshake, if it is not the usual.
    pub start_timeout: Option<Duration>,
    /// Whether a program should be paused while it waits for its opponent.
    pub pause: bool,
    /// For all the processes of a program together.
    pub memory_mb: u64,
    /// How closely programs are to be held.
    pub guard: WantedGuard,
    /// What no program may read, even inside its own folder.
    pub secrets: Vec<PathBuf>,
    pub transcripts: TranscriptLimits,
}

impl Conditions {
    /// The defaults of a tournament file.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            move_timeout: Duration::from_secs(5),
            start_timeout: None,
            pause: true,
            memory_mb: 512,
            guard: WantedGuard::Sandbox,
            secrets: Vec::new(),
            transcripts: TranscriptLimits::OF_A_COMPETITION,
        }
    }

    pub fn limits_in_words(&self, lang: Lang) -> String {
        tr!(
            lang,
            "limits-in-words",
            for_a_move = self.move_timeout,
            to_start = self.time_to_start(),
            memory = self.memory_mb
        )
    }

    pub fn time_to_start(&self) -> Duration {
        self.start_timeout
            .unwrap_or(self.move_timeout.max(SHORTEST_USUAL_START))
    }

    /// With more games than cores, a program gets only a share of one. Where that cannot be measured, the clocks allow
    /// for it.
    pub fn for_jobs(mut self, jobs: usize) -> Self {
        if !CAN_MEASURE_CORE_WAITS {
            let stretch = (jobs.min(1 << 16) as f64 / cores() as f64).max(1.0);
            self.start_timeout = Some(self.time_to_start().mul_f64(stretch));
            self.move_timeout = self.move_timeout.mul_f64(stretch);
        }
        self
    }

    /// Without turns, a program's clock would run while a slower opponent thinks.
    pub fn with_turns(mut self) -> Self {
        if self.is_a_race() {
            self.rules = self.rules.with_turns(Turns::Alternate);
        }
        self
    }

    /// For games against a target. Every fleet must be sunk, however long that takes, and a target can only pass where
    /// there are turns.
    pub fn for_a_target(mut self) -> Self {
        self = self.with_turns();
        let draft = Draft {
            shot_limit: 0,
            ..Draft::of(&self.rules).clone()
        };
        self.rules = draft.check().unwrap_or(self.rules);
        self
    }

    /// Whether only one program of a game runs at a time.
    pub(crate) fn takes_turns(&self) -> bool {
        self.pause && !self.is_a_race()
    }

    pub(crate) fn is_a_race(&self) -> bool {
        self.rules.turns() == Turns::Free
    }
}
