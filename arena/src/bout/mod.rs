//! One game of a tournament.

mod corner;
mod refereed;
mod scorer;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use battleship_bots::play_game;
use battleship_engine::{BySide, Dice, Game, Rules};
use battleship_server::StoredGame;

use crate::{Entrant, Error, Player, keeper};

/// How each game is played.
#[derive(Debug, Clone)]
pub struct Conditions {
    /// The rules.
    pub rules: Rules,
    /// For each move, and from its launch to its handshake.
    pub move_timeout: Duration,
    /// For all the processes of a program together.
    pub memory_mb: u64,
    /// Whether programs are confined.
    pub sandbox: bool,
    /// What no program may read, even inside its own folder.
    pub secrets: Vec<PathBuf>,
}

impl Conditions {
    /// The defaults of a tournament file.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            move_timeout: Duration::from_secs(5),
            memory_mb: 512,
            sandbox: true,
            secrets: Vec::new(),
        }
    }

    pub(crate) fn check_sandbox(&self) -> Result<(), Error> {
        if self.sandbox { keeper::sandbox_is_available().map_err(Error::NoSandbox) } else { Ok(()) }
    }
}

pub(crate) struct TournamentGame<'a> {
    pub(crate) id: u64,
    pub(crate) entrants: BySide<&'a Entrant>,
    pub(crate) conditions: &'a Conditions,
    pub(crate) seed: u64,
    /// How long programs get to stop by themselves after the end.
    pub(crate) linger: Option<Duration>,
}

pub(crate) struct GameOutcome {
    pub(crate) stored: StoredGame,
    pub(crate) slowest_move: BySide<Duration>,
    pub(crate) kept_running: BySide<bool>,
    /// A program died and forfeited, which a signal from outside can cause too.
    pub(crate) ended_in_a_crash: bool,
}

impl TournamentGame<'_> {
    /// A game that lasts is passed to `show` now and then, with the time of its start.
    pub(crate) fn play(&self, show: &dyn Fn(u64, &Game)) -> Result<GameOutcome, Error> {
        let started = unix_time();
        let (&Player::Builtin(mut first), &Player::Builtin(mut second)) =
            (&self.entrants.first.player, &self.entrants.second.player)
        else {
            return refereed::play(self, started, &|game| show(started, game));
        };
        let game = play_game(
            &self.conditions.rules,
            self.names(),
            BySide::new(&mut first, &mut second),
            &mut Dice::seeded(self.seed),
        );
        let stored = self.stored(started, game.map_err(|foul| Error::Referee(foul.to_string()))?);
        Ok(GameOutcome {
            stored,
            slowest_move: BySide::default(),
            kept_running: BySide::default(),
            ended_in_a_crash: false,
        })
    }

    fn names(&self) -> BySide<String> {
        self.entrants.map(|entrant| entrant.name.clone())
    }

    fn stored(&self, started: u64, game: Game) -> StoredGame {
        StoredGame { id: self.id, started, ended: unix_time(), game, remarks: BySide::default() }
    }
}

fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
