//! The players of each laptop.

use std::collections::HashMap;

use battleship_engine::Reason;
use serde::Serialize;

use super::{Laptop, LaptopId, MailboxId, PlayerLocation, Referee, SeatCounters};
use crate::clock::{Millis, Now};

/// A program that takes a new file name at each start leaves a player behind each time.
const MOST_PLAYERS_ON_A_LAPTOP: usize = 64;

/// How far a player has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Doing {
    Placing,
    Waiting,
    Playing,
}

impl Referee {
    pub(crate) fn laptop(&self, id: LaptopId) -> Option<&Laptop> {
        self.laptops.get(&id)
    }

    pub(crate) fn laptop_mut(&mut self, id: LaptopId) -> &mut Laptop {
        self.laptops.entry(id).or_default()
    }

    pub(super) fn seat_counters(&self, mailbox: MailboxId) -> SeatCounters {
        let laptop = mailbox.laptop().and_then(|id| self.laptop(id));
        laptop.map_or(self.counters.seats, |laptop| laptop.seats)
    }

    pub(super) fn seat_counters_mut(&mut self, mailbox: MailboxId) -> &mut SeatCounters {
        match mailbox.laptop() {
            Some(id) => &mut self.laptop_mut(id).seats,
            None => &mut self.counters.seats,
        }
    }

    /// What each laptop that has players is doing: the furthest that any of them has come.
    pub(crate) fn busy_laptops(&self) -> HashMap<LaptopId, Doing> {
        let mut busy = HashMap::new();
        for (identity, token) in &self.identities {
            let doing = match self.locations[token] {
                PlayerLocation::Lobby(number) if self.lobby[&number].ready => Doing::Waiting,
                PlayerLocation::Lobby(_) => Doing::Placing,
                PlayerLocation::Battle(..) => Doing::Playing,
            };
            if let Some(laptop) = identity.mailbox().laptop() {
                let furthest = busy.entry(laptop).or_insert(doing);
                *furthest = doing.max(*furthest);
            }
        }
        busy
    }

    /// Withdraws the player that has been idle for longest, if the laptop has all that it may.
    pub(super) fn make_room_on(&mut self, laptop: LaptopId) {
        let players = self.players_on(laptop);
        if players.len() >= MOST_PLAYERS_ON_A_LAPTOP
            && let Some(&(_, idlest)) = players
                .iter()
                .min_by_key(|(since, location)| (*since, location.row()))
        {
            self.forfeit(idlest, Reason::Withdrawn);
        }
    }

    /// Withdraws the laptop's players too.
    pub(crate) fn forget_laptop(&mut self, now: Now, laptop: LaptopId) {
        self.now = now;
        for (_, location) in self.players_on(laptop) {
            self.forfeit(location, Reason::Withdrawn);
        }
        self.laptops.remove(&laptop);
        self.request_commit();
    }

    /// Each with when its clock was last started.
    fn players_on(&mut self, laptop: LaptopId) -> Vec<(Millis, PlayerLocation)> {
        let own = self
            .identities
            .iter()
            .filter(|(identity, _)| identity.mailbox().laptop() == Some(laptop));
        let locations = Vec::from_iter(own.map(|(_, token)| self.locations[token]));
        locations
            .into_iter()
            .filter_map(|location| Some((self.player_mut(location)?.since, location)))
            .collect()
    }
}
