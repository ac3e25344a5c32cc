//! Everything that can be chosen about a server.

use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{BySide, Dice, Rules, Side};
use battleship_lang::Lang;
use battleship_protocol::Dialect;
use battleship_protocol::Tokens;

use crate::{MailboxId, Opponent, Seat, Settings};

const USUAL_LONGEST_TICK: Duration = Duration::from_secs(1);

/// One mailbox to serve.
#[derive(Debug, Clone)]
pub struct MailboxConfig {
    /// Who may use it.
    pub id: MailboxId,
    /// The folder that the user named.
    pub dir: PathBuf,
    /// The mailbox's name inside `dir`, unless it is `dir` itself.
    pub subfolder: Option<&'static str>,
    /// What its players' tokens look like.
    pub tokens: Tokens,
    /// Its player is a program that we run, and the service keeps [observations](crate::Observation) of it.
    pub is_supervised: bool,
}

/// Where random fleets and the built-in bot get their chance from.
#[derive(Debug, Clone, Copy)]
pub enum Seeds {
    /// Different each time.
    Random,
    /// The same for the nth player of each run of a new store.
    From(u64),
    /// The same for every player of a seat.
    Fixed(BySide<u64>),
}

impl Seeds {
    pub(crate) fn for_player(self, mailbox: MailboxId, number: u64) -> u64 {
        match self {
            Self::Random => Dice::unseeded().seed(),
            Self::From(seed) => Dice::numbered(seed, number).seed(),
            Self::Fixed(seeds) => seeds[mailbox.seat().unwrap_or(Side::First)],
        }
    }
}

/// What outlives the process.
#[derive(Debug, Clone)]
pub enum Persistence {
    Nothing,
    /// Everything, in a store.
    Stored {
        state: PathBuf,
        /// Withdraw the unfinished players that it holds.
        fresh: bool,
        /// Put each request on the disk before it is answered.
        sync: bool,
    },
}

/// A server's set-up.
#[derive(Debug, Clone)]
pub struct Config {
    /// What the referee enforces.
    pub settings: Settings,
    /// Where the players are.
    pub mailboxes: Vec<MailboxConfig>,
    /// Where chance comes from.
    pub seeds: Seeds,
    pub persistence: Persistence,
    /// Poll, and watch nothing.
    pub poll: bool,
    /// The language of `DETAIL` lines.
    pub lang: Lang,
    pub log_lang: Lang,
    /// The service is called more often than this. A longer gap is the machine's doing, and costs players no more.
    pub longest_tick: Duration,
}

impl Config {
    /// The mailboxes of `dialect` under `dir`, with nothing kept and no clocks.
    pub fn new(dir: &Path, rules: Rules, dialect: Dialect) -> Self {
        let mailbox = |id: MailboxId| MailboxConfig {
            id,
            dir: dir.into(),
            subfolder: id.seat().map(Side::name),
            tokens: Tokens::usual_in(dialect),
            is_supervised: false,
        };
        let mailboxes = match dialect {
            Dialect::Standard => vec![mailbox(MailboxId::Shared)],
            Dialect::Seats => Side::BOTH.map(|side| mailbox(MailboxId::Seat(side))).into(),
        };
        let settings = Settings {
            seats: BySide::from_fn(|_| Seat {
                dialect,
                ..Seat::default()
            }),
            ..Settings::new(rules)
        };
        Self {
            settings,
            mailboxes,
            seeds: Seeds::Random,
            persistence: Persistence::Nothing,
            poll: false,
            lang: Lang::ENGLISH,
            log_lang: Lang::ENGLISH,
            longest_tick: USUAL_LONGEST_TICK,
        }
    }

    /// The game of `manual/`: one player at a time, and always the same replies.
    pub fn practice(dir: &Path) -> Self {
        let mailbox = MailboxConfig {
            id: MailboxId::Seat(Side::First),
            dir: dir.into(),
            subfolder: None,
            tokens: Tokens::Practice,
            is_supervised: false,
        };
        let opponent = Opponent {
            level: Level::Random,
            side: Side::Second,
        };
        Self {
            settings: Settings {
                opponent: Some(opponent),
                ..Settings::new(Rules::default())
            },
            mailboxes: vec![mailbox],
            seeds: Seeds::Fixed(BySide::new(1, 1)),
            persistence: Persistence::Nothing,
            poll: false,
            lang: Lang::ENGLISH,
            log_lang: Lang::ENGLISH,
            longest_tick: USUAL_LONGEST_TICK,
        }
    }

    /// The dialect that it speaks.
    pub fn dialect(&self) -> Dialect {
        self.mailboxes.first().map_or(Dialect::Standard, |mailbox| {
            self.settings.dialect(mailbox.id)
        })
    }
}
