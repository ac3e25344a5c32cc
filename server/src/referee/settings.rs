//! What the referee enforces, beyond the rules.

use std::time::Duration;

use battleship_bots::BuiltInBot;
use battleship_bots::Level;
use battleship_engine::{BySide, Fleet, Rules, Side};
use battleship_protocol::Dialect;
use battleship_store::TeamId;
use serde::{Deserialize, Serialize};

/// A mailbox, as the referee knows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MailboxId {
    /// A mailbox for any number of players.
    Shared,
    /// For one player at a time, who plays this side.
    Seat(Side),
    /// One at a distance. With a seat, it is for one player at a time, in the seats dialect, who may play either side.
    Laptop(LaptopId, Option<Side>),
}

/// A folder that `connect` relays, on any machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LaptopId(pub i64);

/// A program that the server's host can run, to play a side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandIn {
    pub name: String,
    /// On a class's site, the team whose chosen version it is.
    pub team: Option<TeamId>,
}

impl MailboxId {
    /// The side that its player must play.
    pub fn seat(self) -> Option<Side> {
        match self {
            Self::Shared | Self::Laptop(..) => None,
            Self::Seat(side) => Some(side),
        }
    }

    /// If it is for one player at a time, the side that its folder is named after.
    pub(crate) fn named_after(self) -> Option<Side> {
        match self {
            Self::Laptop(_, seat) => seat,
            _ => self.seat(),
        }
    }

    pub(crate) fn laptop(self) -> Option<LaptopId> {
        match self {
            Self::Laptop(id, _) => Some(id),
            _ => None,
        }
    }
}

/// How the player in a seat is treated.
#[derive(Debug, Clone, Default)]
pub struct Seat {
    pub dialect: Dialect,
    /// Its name, whatever its handshake says.
    pub team: Option<String>,
    /// What `PLACEFLEET=RANDOM` gives it, in a game that is played again.
    pub random_fleet: Option<Fleet>,
}

/// The built-in bot that meets every team which asks for nobody else.
#[derive(Debug, Clone, Copy)]
pub struct Opponent {
    pub level: Level,
    pub side: Side,
}

/// The rules and limits that the referee enforces.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The rules of every game.
    pub rules: Rules,
    /// How long a player may take to place or to fire.
    pub move_timeout: Option<Duration>,
    /// How long a player waits for an opponent.
    pub wait_timeout: Option<Duration>,
    /// The most unfinished players at a time.
    pub max_players: usize,
    /// The built-in bot, if it plays.
    pub opponent: Option<Opponent>,
    /// The built-in bot that meets a laptop's player which asks for nobody, if no `opponent` does.
    pub opponent_of_laptops: Option<Level>,
    /// Whom `OPPONENT` may name, besides the levels.
    pub stand_ins: Vec<StandIn>,
    /// Older games are deleted now and then.
    pub most_games_kept: Option<u64>,
    /// Whether a handshake's `OPPONENT` is heeded. A tournament says who meets whom.
    pub players_choose_opponents: bool,
    /// The built-in bot as earlier games have left it. Without this, the referee keeps one for each team.
    pub opponent_memory: Option<BuiltInBot>,
    /// Whether `ana.in` and `ANA.in` are one file in the shared mailbox. The service finds that out.
    pub ignores_letter_case: bool,
    /// Whether finished games are kept, so that their numbers are worth telling. The service sets it.
    pub has_store: bool,
    /// The settings of the mailboxes that are seats.
    pub seats: BySide<Seat>,
}

impl Settings {
    /// No clocks and no built-in bot.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            move_timeout: None,
            wait_timeout: None,
            max_players: 10_000,
            opponent: None,
            opponent_of_laptops: None,
            stand_ins: Vec::new(),
            most_games_kept: None,
            players_choose_opponents: true,
            has_store: false,
            opponent_memory: None,
            ignores_letter_case: false,
            seats: BySide::default(),
        }
    }

    /// What is spoken in `mailbox`.
    pub fn dialect(&self, mailbox: MailboxId) -> Dialect {
        match mailbox {
            MailboxId::Shared | MailboxId::Laptop(_, None) => Dialect::Standard,
            MailboxId::Seat(side) => self.seats[side].dialect,
            MailboxId::Laptop(_, Some(_)) => Dialect::Seats,
        }
    }
}
