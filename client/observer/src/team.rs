//! Who plays, and where.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::Side;
use battleship_lang::Lang;
use battleship_protocol::WantedOpponent;

/// A team and its mailbox.
#[derive(Debug, Clone)]
pub struct Team {
    pub(crate) name: String,
    pub(crate) dir: PathBuf,
    pub(crate) pairing: WantedOpponent,
    pub(crate) seat: Option<Side>,
    pub(crate) seed: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) poll: bool,
    pub(crate) fleet_text: Option<String>,
    pub(crate) lang: Lang,
    pub(crate) stop: Arc<AtomicBool>,
}

impl Team {
    /// A team whose mailbox is the current folder.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            dir: ".".into(),
            pairing: WantedOpponent::Anybody,
            seat: None,
            seed: None,
            timeout: None,
            poll: false,
            fleet_text: None,
            lang: Lang::ENGLISH,
            stop: Arc::default(),
        }
    }

    /// The server's `--dir`.
    pub fn dir(self, dir: impl Into<PathBuf>) -> Self {
        Self {
            dir: dir.into(),
            ..self
        }
    }

    /// Meets only a team that gives the same match name.
    pub fn match_name(self, name: &str) -> Self {
        Self {
            pairing: WantedOpponent::Match(name.trim().into()),
            ..self
        }
    }

    /// Meets this built-in bot, instead of a team.
    pub fn opponent(self, level: Level) -> Self {
        Self {
            pairing: WantedOpponent::Bot(level.name().into()),
            ..self
        }
    }

    /// Speaks the seats dialect, from this seat.
    pub fn seat(self, seat: Side) -> Self {
        Self {
            seat: Some(seat),
            ..self
        }
    }

    /// Seeds the bot's dice.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Surrenders when one reply takes longer than this.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Polls for replies from the start, instead of when a watch proves silent.
    pub fn poll(self) -> Self {
        Self { poll: true, ..self }
    }

    /// Surrenders when `flag` is set, as a Ctrl-C handler might. The game then ends as any other does.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }
}

/// The `team` places the ships of a fleet file, instead of asking the bot.
pub fn with_fleet_text(team: Team, text: String) -> Team {
    Team {
        fleet_text: Some(text),
        ..team
    }
}

/// The causes that the `team`'s errors hold as text are in `lang`.
pub fn with_lang(team: Team, lang: Lang) -> Team {
    Team { lang, ..team }
}
