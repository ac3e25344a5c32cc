//! Who runs out of time next.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use battleship_engine::{Reason, Side};

use super::{Place, Player, Referee, Unit};
use crate::clock::{Millis, Now};

#[derive(Default)]
pub(super) struct Deadlines {
    by_unit: HashMap<Unit, Millis>,
    by_time: BTreeSet<(Millis, Unit)>,
}

impl Deadlines {
    pub(super) fn set(&mut self, unit: Unit, deadline: Option<Millis>) {
        if let Some(old) = self.by_unit.remove(&unit) {
            self.by_time.remove(&(old, unit));
        }
        if let Some(deadline) = deadline {
            self.by_unit.insert(unit, deadline);
            self.by_time.insert((deadline, unit));
        }
    }
}

impl Referee {
    pub(crate) fn next_deadline(&self) -> Option<Millis> {
        self.deadlines.by_time.first().map(|&(deadline, _)| deadline)
    }

    /// Ends the game of everybody whose time is up.
    pub(crate) fn expire(&mut self, now: Now) {
        self.now = now;
        while let Some(&(_, unit)) =
            self.deadlines.by_time.first().filter(|(deadline, _)| *deadline <= now.served)
        {
            self.deadlines.set(unit, None);
            if let Some((_, late)) = self.deadline(unit) {
                self.forfeit(late, Reason::Timeout);
            }
        }
    }

    /// When the first of this unit's running clocks ends, and whose it is.
    pub(super) fn deadline(&self, unit: Unit) -> Option<(Millis, Place)> {
        let end = |player: &Player, limit: Option<Duration>| {
            player.since.checked_add(limit?.as_millis().try_into().ok()?)
        };
        match unit {
            Unit::Entrant(number) => {
                let entrant = self.lobby.get(&number)?;
                let limit =
                    if entrant.ready { self.settings.wait_timeout } else { self.settings.move_timeout };
                Some((end(&entrant.player, limit)?, Place::Lobby(number)))
            }
            Unit::Table(id) => {
                let table = self.tables.get(&id)?;
                let to_move = Side::BOTH.into_iter().filter(|&side| table.game.may_move(side));
                let clocks = to_move
                    .filter_map(|side| Some((end(table.player(side)?, self.settings.move_timeout)?, side)));
                clocks.min().map(|(deadline, side)| (deadline, Place::Table(id, side)))
            }
        }
    }
}
