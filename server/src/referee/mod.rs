//! Players, matches, held shots and clocks, with no I/O: inputs go in with the time, and [`Effects`] come out.

mod battle;
mod bot_memories;
mod clocks;
mod crowding;
mod deadlines;
mod effects;
mod endings;
mod firing;
mod handshake;
mod laptops;
mod pairing;
mod placing;
mod requests;
mod rounds;
mod settings;
mod stand_ins;
mod state;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use battleship_bots::{BuiltInBot, Level};
use battleship_engine::{Game, Side};
use battleship_protocol::{Reply, Token, name_key};

use self::bot_memories::BotMemories;
pub(crate) use self::bot_memories::{MAX_TEAMS_REMEMBERED, Recall};
pub use self::bot_memories::{bot_name, is_a_bots_name};
use self::deadlines::Deadlines;
pub use self::effects::OutgoingReply;
pub(crate) use self::effects::{BotMove, BotTurn, Effects, RowId};
pub use self::laptops::Doing;
pub(crate) use self::requests::{Credentials, Incoming};
pub use self::rounds::RoundsOrder;
pub use self::settings::{LaptopId, MailboxId, Opponent, Seat, Settings, StandIn};
pub use self::stand_ins::{StandInNews, Summons};
pub(crate) use self::state::{
    Address, Battle, Counters, Departed, Laptop, LobbyPlayer, Occupant, Past, Saved, Trace,
};
use self::state::{Held, HeldAction, Identity, Player, SeatCounters, Sender};
use crate::clock::Now;
use crate::log::LogLine;

/// Where an unfinished player is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PlayerLocation {
    Lobby(u64),
    Battle(u64, Side),
}

impl PlayerLocation {
    fn row(self) -> RowId {
        match self {
            Self::Lobby(number) => RowId::LobbyPlayer(number),
            Self::Battle(id, _) => RowId::Battle(id),
        }
    }
}

/// Every unfinished player and game.
pub(crate) struct Referee {
    settings: Settings,
    lobby: HashMap<u64, LobbyPlayer>,
    battles: HashMap<u64, Battle>,
    counters: Counters,
    effects: Effects,
    now: Now,
    bot_memories: BotMemories,
    laptops: HashMap<LaptopId, Laptop>,
    /// How often each pair has met in a round, since the start.
    meetings: HashMap<[rounds::Entrant; 2], u32>,

    // Indexes, rebuilt from the above on each start.
    locations: HashMap<Token, PlayerLocation>,
    identities: HashMap<Identity, Token>,
    /// Whose request is held under each NAME.
    holders: HashMap<Address, Token>,
    /// The player that is waiting for each `MATCH`.
    waiting: HashMap<String, u64>,
    /// How many players each team name has.
    team_sizes: HashMap<String, usize>,
    deadlines: Deadlines,
    /// The last team that the log named for filling the server.
    crowding_team: Option<String>,
}

impl Referee {
    pub(crate) fn new(settings: Settings, saved: Saved) -> Self {
        let mut referee = Self {
            settings,
            lobby: HashMap::new(),
            battles: HashMap::new(),
            counters: saved.counters,
            effects: Effects::default(),
            now: Now::default(),
            bot_memories: BotMemories::default(),
            laptops: saved.laptops,
            meetings: HashMap::new(),
            locations: HashMap::new(),
            identities: HashMap::new(),
            holders: HashMap::new(),
            waiting: HashMap::new(),
            team_sizes: HashMap::new(),
            deadlines: Deadlines::default(),
            crowding_team: None,
        };
        for mut lobby_player in saved.lobby_players {
            // A store of format 1 may have it in lower case only.
            lobby_player.match_key = name_key(&lobby_player.match_key);
            let number = lobby_player.number;
            let is_ready = lobby_player.ready;
            if is_ready && referee.meets_whoever_comes(&lobby_player) {
                referee
                    .waiting
                    .insert(lobby_player.match_key.clone(), number);
            }
            referee.admit(lobby_player);
            if is_ready {
                referee.summon_for_the_lobby(number);
            }
        }
        for battle in saved.battles {
            referee.seat(battle);
        }
        referee.effects.touched.clear();
        referee
    }

    /// What has changed since the last commit.
    pub(crate) fn effects(&self) -> &Effects {
        &self.effects
    }

    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        &mut self.effects
    }

    /// Makes the next commit happen even if nothing has changed.
    pub(crate) fn request_commit(&mut self) {
        self.effects.counters_changed = true;
    }

    pub(crate) fn take_effects(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }

    /// The battles in progress.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Game> {
        self.battles.values().map(|battle| &battle.game)
    }

    /// Whether the player in a seat has all its ships.
    pub(crate) fn has_fleet(&self, seat: Side) -> bool {
        let location = self
            .identities
            .get(&Identity::Seat(seat))
            .and_then(|token| self.locations.get(token));
        location.is_some_and(
            |location| !matches!(location, PlayerLocation::Lobby(number) if !self.lobby[number].ready),
        )
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn set_ignores_letter_case(&mut self, ignores: bool) {
        self.settings.ignores_letter_case = ignores;
    }

    pub(crate) fn counters(&self) -> &Counters {
        &self.counters
    }

    pub(crate) fn lobby_player(&self, number: u64) -> Option<&LobbyPlayer> {
        self.lobby.get(&number)
    }

    pub(crate) fn battle(&self, id: u64) -> Option<&Battle> {
        self.battles.get(&id)
    }

    pub(crate) fn knows(&self, token: &Token) -> bool {
        self.locations.contains_key(token)
    }

    pub(crate) fn player_count(&self) -> usize {
        self.locations.len()
    }

    /// A line about each unfinished game and each player without one.
    pub(crate) fn roll_call(&self) -> Vec<LogLine> {
        let mut battles: Vec<_> = self.battles.values().collect();
        battles.sort_by_key(|battle| battle.id);
        let mut lobby: Vec<_> = self.lobby.values().collect();
        lobby.sort_by_key(|waiting| waiting.number);
        let games = battles.iter().map(|battle| LogLine::ResumedGame {
            id: battle.id,
            names: battle.game.names().clone(),
            moves: battle.game.history().len(),
        });
        let players = lobby.iter().map(|waiting| LogLine::ResumedPlayer {
            team: waiting.player.team.clone(),
            is_ready: waiting.ready,
        });
        games.chain(players).collect()
    }

    /// The built-in bot that plays `team`.
    fn built_in_bot(&mut self, level: Level, team: &str) -> BuiltInBot {
        if let Some(lent) = &self.settings.opponent_memory {
            return lent.clone();
        }
        let must_recall =
            level.learns() && self.settings.has_store && !self.bot_memories.has_met(level, team);
        let bot = self.bot_memories.bot_for(level, team);
        if must_recall {
            self.effects.recalls.push(Recall {
                bot: bot.clone(),
                level,
                team: team.into(),
                last_game: self.counters.games,
            });
        }
        bot
    }

    /// `what` is the start of the log line. `game` is the number of the player's game.
    fn answer(&mut self, sender: Sender, what: &str, reply: Reply, game: Option<u64>) {
        self.effects.answer(
            sender,
            what,
            Reply {
                game: game.filter(|_| self.settings.has_store),
                ..reply
            },
        );
    }

    fn admit(&mut self, lobby_player: LobbyPlayer) {
        let number = lobby_player.number;
        self.index(&lobby_player.player, PlayerLocation::Lobby(number));
        self.lobby.insert(number, lobby_player);
        self.touch(RowId::LobbyPlayer(number));
    }

    fn seat(&mut self, battle: Battle) {
        let id = battle.id;
        for side in Side::BOTH {
            if let Some(player) = battle.player(side) {
                self.index(player, PlayerLocation::Battle(id, side));
            }
        }
        self.battles.insert(id, battle);
        self.advance(id);
    }

    fn index(&mut self, player: &Player, location: PlayerLocation) {
        if self
            .locations
            .insert(player.token.clone(), location)
            .is_none()
        {
            *self.team_sizes.entry(player.team.clone()).or_default() += 1;
        }
        self.identities
            .insert(player.identity.clone(), player.token.clone());
        self.holders.extend(
            player
                .held
                .iter()
                .map(|held| (held.sender.address.clone(), player.token.clone())),
        );
    }

    fn player_mut(&mut self, location: PlayerLocation) -> Option<&mut Player> {
        match location {
            PlayerLocation::Lobby(number) => self
                .lobby
                .get_mut(&number)
                .map(|lobby_player| &mut lobby_player.player),
            PlayerLocation::Battle(id, side) => self.battles.get_mut(&id)?.player_mut(side),
        }
    }

    /// Must follow every change to a player in the lobby or to a battle, and its removal.
    fn touch(&mut self, row: RowId) {
        self.effects.touched.insert(row);
        let deadline = self.deadline(row).map(|(at, _)| at);
        self.deadlines.set(row, deadline);
    }
}
