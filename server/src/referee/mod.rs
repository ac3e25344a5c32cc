//! Players, matches, held shots and clocks, with no I/O: inputs go in with the time, and [`Effects`] come out.

mod battle;
mod clocks;
mod effects;
mod endings;
mod firing;
mod handshake;
mod pairing;
mod placing;
mod requests;
mod settings;
mod state;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use battleship_engine::{Game, Side};
use battleship_protocol::Token;

use self::clocks::Deadlines;
pub(crate) use self::effects::Unit;
pub use self::effects::{Effects, HouseTurn, Letter};
pub(crate) use self::requests::{Credentials, Incoming};
pub use self::settings::{Desk, Opponent, Seat, Settings};
pub use self::state::Past;
pub(crate) use self::state::{Address, Counters, Departed, Entrant, Saved, Table};
use self::state::{Held, Holding, Identity, Occupant, Player, Sender, Trace};
use crate::clock::Now;

/// Where an unfinished player is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Lobby(u64),
    Table(u64, Side),
}

impl Place {
    fn unit(self) -> Unit {
        match self {
            Self::Lobby(number) => Unit::Entrant(number),
            Self::Table(id, _) => Unit::Table(id),
        }
    }
}

/// Every unfinished player and game.
pub struct Referee {
    settings: Settings,
    lobby: HashMap<u64, Entrant>,
    tables: HashMap<u64, Table>,
    counters: Counters,
    effects: Effects,
    now: Now,

    // Indexes, rebuilt from the above on each start.
    places: HashMap<Token, Place>,
    identities: HashMap<Identity, Token>,
    /// Whose request is held under each NAME.
    holders: HashMap<Address, Token>,
    /// The entrant that is waiting in each room.
    waiting: HashMap<String, u64>,
    deadlines: Deadlines,
}

impl Referee {
    pub(crate) fn new(settings: Settings, saved: Saved) -> Self {
        let mut referee = Self {
            settings,
            lobby: HashMap::new(),
            tables: HashMap::new(),
            counters: saved.counters,
            effects: Effects::default(),
            now: Now::default(),
            places: HashMap::new(),
            identities: HashMap::new(),
            holders: HashMap::new(),
            waiting: HashMap::new(),
            deadlines: Deadlines::default(),
        };
        for entrant in saved.entrants {
            if entrant.ready {
                referee.waiting.insert(entrant.room.clone(), entrant.number);
            }
            referee.admit(entrant);
        }
        saved.tables.into_iter().for_each(|table| referee.seat(table));
        referee.effects.touched.clear();
        referee
    }

    /// What has changed since the last commit.
    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub(crate) fn take_effects(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }

    /// The battles in progress.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.tables.values().map(|table| &table.game)
    }

    /// Whether the player in a seat has all its ships.
    pub fn has_fleet(&self, seat: Side) -> bool {
        let place = self.identities.get(&Identity::Seat(seat)).and_then(|token| self.places.get(token));
        place.is_some_and(|place| !matches!(place, Place::Lobby(number) if !self.lobby[number].ready))
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn counters(&self) -> &Counters {
        &self.counters
    }

    pub(crate) fn entrant(&self, number: u64) -> Option<&Entrant> {
        self.lobby.get(&number)
    }

    pub(crate) fn table(&self, id: u64) -> Option<&Table> {
        self.tables.get(&id)
    }

    pub(crate) fn knows(&self, token: &Token) -> bool {
        self.places.contains_key(token)
    }

    pub(crate) fn player_count(&self) -> usize {
        self.places.len()
    }

    /// A line about each unfinished game and each player without one.
    pub(crate) fn roll_call(&self) -> Vec<String> {
        let games = self.tables.values().map(|table| {
            let names = table.game.names();
            format!(
                "game {}: {} against {}, after {} moves",
                table.id,
                names.first,
                names.second,
                table.game.history().len()
            )
        });
        let entrants = self.lobby.values().map(|entrant| {
            format!(
                "{}, who is {}",
                entrant.player.team,
                if entrant.ready { "waiting for an opponent" } else { "placing" }
            )
        });
        let mut lines: Vec<String> = games.chain(entrants).collect();
        lines.sort();
        lines
    }

    fn admit(&mut self, entrant: Entrant) {
        let number = entrant.number;
        self.index(&entrant.player, Place::Lobby(number));
        self.lobby.insert(number, entrant);
        self.touch(Unit::Entrant(number));
    }

    fn seat(&mut self, table: Table) {
        let id = table.id;
        for side in Side::BOTH {
            table.player(side).into_iter().for_each(|player| self.index(player, Place::Table(id, side)));
        }
        self.tables.insert(id, table);
        self.advance(id);
    }

    fn index(&mut self, player: &Player, place: Place) {
        self.places.insert(player.token.clone(), place);
        self.identities.insert(player.identity.clone(), player.token.clone());
        self.holders
            .extend(player.held.iter().map(|held| (held.sender.address.clone(), player.token.clone())));
    }

    fn player_mut(&mut self, place: Place) -> Option<&mut Player> {
        match place {
            Place::Lobby(number) => self.lobby.get_mut(&number).map(|entrant| &mut entrant.player),
            Place::Table(id, side) => self.tables.get_mut(&id)?.player_mut(side),
        }
    }

    /// Must follow every change to an entrant or a table, and its removal.
    fn touch(&mut self, unit: Unit) {
        self.effects.touched.insert(unit);
        let deadline = self.deadline(unit).map(|(at, _)| at);
        self.deadlines.set(unit, deadline);
    }
}
