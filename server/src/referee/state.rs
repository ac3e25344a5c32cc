//! What the referee remembers. The store keeps these types as JSON, so a change here changes its format.

use std::collections::{HashMap, VecDeque};

use battleship_bots::Level;
use battleship_engine::{Aim, BySide, Game, Placement, Side};
use battleship_protocol::{Format, PlayerResult, Sheet, Token};
use battleship_store::{Remarks, TeamId};
use serde::{Deserialize, Serialize};

use super::stand_ins::StandInRun;
use super::{LaptopId, MailboxId, StandIn};
use crate::clock::Millis;

/// Where a reply goes.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    #[serde(rename = "desk")]
    pub(crate) mailbox: MailboxId,
    pub(crate) name: String,
}

/// Where a reply goes, and how it is spelled.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sender {
    pub(crate) address: Address,
    pub(crate) format: Format,
}

/// What shows a handshake to be the same program started again.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Identity {
    Seat(Side),
    Named {
        file: String,
        team: String,
    },
    LaptopSeat(LaptopId, Side),
    OnALaptop {
        laptop: LaptopId,
        file: String,
        team: String,
    },
}

impl Identity {
    /// `None` if the mailbox is for any number of players.
    pub(crate) fn of_the_only_player(mailbox: MailboxId) -> Option<Self> {
        match mailbox {
            MailboxId::Seat(side) => Some(Self::Seat(side)),
            MailboxId::Laptop(laptop, seat) => seat.map(|side| Self::LaptopSeat(laptop, side)),
            MailboxId::Shared => None,
        }
    }

    pub(crate) fn of(address: &Address, team: &str) -> Self {
        let (file, team) = (address.name.clone(), team.into());
        Self::of_the_only_player(address.mailbox).unwrap_or(match address.mailbox.laptop() {
            Some(laptop) => Self::OnALaptop { laptop, file, team },
            None => Self::Named { file, team },
        })
    }

    pub(crate) fn mailbox(&self) -> MailboxId {
        match self {
            Self::Seat(side) => MailboxId::Seat(*side),
            Self::Named { .. } => MailboxId::Shared,
            Self::LaptopSeat(laptop, side) => MailboxId::Laptop(*laptop, Some(*side)),
            Self::OnALaptop { laptop, .. } => MailboxId::Laptop(*laptop, None),
        }
    }
}

/// A request whose reply must wait.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Held {
    pub(crate) sender: Sender,
    pub(crate) what: HeldAction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HeldAction {
    Shot(Aim),
    Wait,
    /// A shot that was played, and that the last shot may yet turn into a draw.
    Verdict,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) token: Token,
    pub(crate) team: String,
    pub(crate) identity: Identity,
    pub(crate) held: VecDeque<Held>,
    /// When its clock was last started.
    pub(crate) since: Millis,
    pub(crate) remarks: Remarks,
}

/// A player that is placing, or waiting for an opponent.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LobbyPlayer {
    /// Players are numbered in the order of their handshakes.
    pub(crate) number: u64,
    pub(crate) player: Player,
    /// The [`name_key`](battleship_protocol::name_key) of its `MATCH`, or empty.
    #[serde(rename = "room")]
    pub(crate) match_key: String,
    /// The built-in bot that it has asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) opponent: Option<Level>,
    /// The program that it has asked for, or that a round has given it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) seed: u64,
    pub(crate) ships: Vec<Placement>,
    pub(crate) ready: bool,
}

impl LobbyPlayer {
    pub(crate) fn asks_for_nobody(&self) -> bool {
        self.match_key.is_empty() && self.opponent.is_none() && self.stand_in.is_none()
    }

    pub(crate) fn sheet(&self) -> Sheet {
        Sheet {
            ships: self.ships.clone(),
            ..Sheet::default()
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Occupant {
    Team(Box<Player>),
    #[serde(rename = "house")]
    Bot {
        level: Level,
        seed: u64,
        /// It has been asked for a shot. After a restart it must be asked again.
        #[serde(skip)]
        thinking: bool,
    },
    /// It always plays the second side.
    StandIn {
        stand_in: StandIn,
        seed: u64,
        /// `None` after a restart, until it is run again.
        #[serde(skip)]
        run: Option<Box<StandInRun>>,
    },
}

/// A battle in progress.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub(crate) id: u64,
    pub(crate) started: u64,
    pub(crate) occupants: BySide<Occupant>,
    pub(crate) game: Game,
}

impl Battle {
    pub(crate) fn player(&self, side: Side) -> Option<&Player> {
        match &self.occupants[side] {
            Occupant::Team(player) => Some(player),
            Occupant::Bot { .. } | Occupant::StandIn { .. } => None,
        }
    }

    /// The level of the built-in bot, if that has a side.
    pub(crate) fn bot_level(&self) -> Option<Level> {
        Side::BOTH
            .into_iter()
            .find_map(|side| match self.occupants[side] {
                Occupant::Bot { level, .. } => Some(level),
                Occupant::Team(_) | Occupant::StandIn { .. } => None,
            })
    }

    pub(crate) fn player_mut(&mut self, side: Side) -> Option<&mut Player> {
        match &mut self.occupants[side] {
            Occupant::Team(player) => Some(player),
            Occupant::Bot { .. } | Occupant::StandIn { .. } => None,
        }
    }
}

/// A finished player, whose token still gets an answer.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Departed {
    pub(crate) token: Token,
    #[serde(rename = "desk")]
    pub(crate) mailbox: MailboxId,
    pub(crate) verdict: PlayerResult,
    pub(crate) trace: Trace,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Trace {
    /// It met nobody, and had placed these.
    Ships(Vec<Placement>),
    Game(u64, Side),
}

impl Departed {
    pub(crate) fn game_id(&self) -> Option<u64> {
        match self.trace {
            Trace::Ships(_) => None,
            Trace::Game(id, _) => Some(id),
        }
    }

    pub(crate) fn past(&self, game: Option<&Game>) -> Past {
        let sheet = match &self.trace {
            Trace::Ships(ships) => Sheet {
                ships: ships.clone(),
                ..Sheet::default()
            },
            Trace::Game(_, side) => game.map(|game| Sheet::of(game, *side)).unwrap_or_default(),
        };
        Past {
            mailbox: self.mailbox,
            verdict: self.verdict,
            sheet,
            game: self.game_id(),
        }
    }
}

/// All that a finished player can still be told.
#[derive(Debug, Clone)]
pub(crate) struct Past {
    pub(crate) mailbox: MailboxId,
    pub(crate) verdict: PlayerResult,
    pub(crate) sheet: Sheet,
    pub(crate) game: Option<u64>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) players: u64,
    pub(crate) games: u64,
    #[serde(flatten)]
    pub(crate) seats: SeatCounters,
    /// `None` unless the teacher has started rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rounds: Option<Rounds>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rounds {
    pub(crate) played: u64,
    pub(crate) next_at: Millis,
    /// The stand-ins of the teams that are not connected play too.
    pub(crate) with_absent_teams: bool,
}

/// What the referee knows of a laptop.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Laptop {
    /// The name of its players, whatever their handshakes say.
    pub(crate) name: Option<String>,
    pub(crate) team: Option<TeamId>,
    /// The `OPPONENT` of a handshake that names nobody.
    pub(crate) against: Option<String>,
    pub(crate) seats: SeatCounters,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct SeatCounters {
    /// Requests from each seat since its handshake.
    pub(crate) requests: BySide<u64>,
    pub(crate) has_shaken_hands: BySide<bool>,
}

/// All of the above that is unfinished, as the store hands it back.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) lobby_players: Vec<LobbyPlayer>,
    pub(crate) battles: Vec<Battle>,
    pub(crate) counters: Counters,
    pub(crate) laptops: HashMap<LaptopId, Laptop>,
}
