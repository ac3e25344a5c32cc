//! Who runs out of time next.

use std::time::Duration;

use battleship_engine::{Reason, Side};

use super::{Identity, Player, PlayerLocation, Referee, RowId};
use crate::clock::{Millis, Now};

impl Referee {
    /// Since when, in game time, the player in a seat has had to place or to fire. `None` while it has to wait.
    pub(crate) fn clock_started(&self, seat: Side) -> Option<Duration> {
        let player = match *self
            .locations
            .get(self.identities.get(&Identity::Seat(seat))?)?
        {
            PlayerLocation::Lobby(number) => {
                &self
                    .lobby
                    .get(&number)
                    .filter(|waiting| !waiting.ready)?
                    .player
            }
            PlayerLocation::Battle(id, side) => self
                .battles
                .get(&id)
                .filter(|battle| battle.game.may_move(side))?
                .player(side)?,
        };
        Some(Duration::from_millis(player.since))
    }

    /// On the player's own clock if that runs, and otherwise on its opponent's.
    pub(super) fn seconds_left(&self, location: PlayerLocation) -> Option<u64> {
        let deadline = match location {
            PlayerLocation::Lobby(_) => self.deadline(location.row())?.0,
            PlayerLocation::Battle(id, side) => {
                let battle = self.battles.get(&id)?;
                let to_move = if battle.game.may_move(side) {
                    side
                } else {
                    side.other()
                };
                clock_end(battle.player(to_move)?, self.settings.move_timeout)?
            }
        };
        Some(deadline.saturating_sub(self.now.game_time) / 1000)
    }

    pub(crate) fn next_deadline(&self) -> Option<Millis> {
        self.deadlines
            .by_time
            .first()
            .map(|&(deadline, _)| deadline)
    }

    /// Ends the game of everybody whose time was up by `limit`.
    pub(crate) fn expire(&mut self, now: Now, limit: Millis) {
        self.now = now;
        while let Some(&(_, row)) = self
            .deadlines
            .by_time
            .first()
            .filter(|(deadline, _)| *deadline <= limit)
        {
            self.deadlines.set(row, None);
            if let Some((_, late)) = self.deadline(row) {
                self.forfeit(late, Reason::Timeout);
            }
        }
    }

    /// When the first of this row's running clocks ends, and whose it is.
    pub(super) fn deadline(&self, row: RowId) -> Option<(Millis, PlayerLocation)> {
        match row {
            RowId::LobbyPlayer(number) => {
                let lobby_player = self.lobby.get(&number)?;
                let limit = if lobby_player.ready {
                    self.settings.wait_timeout
                } else {
                    self.settings.move_timeout
                };
                Some((
                    clock_end(&lobby_player.player, limit)?,
                    PlayerLocation::Lobby(number),
                ))
            }
            RowId::Battle(id) => {
                let battle = self.battles.get(&id)?;
                let to_move = Side::BOTH
                    .into_iter()
                    .filter(|&side| battle.game.may_move(side));
                let clocks = to_move.filter_map(|side| {
                    Some((
                        clock_end(battle.player(side)?, self.settings.move_timeout)?,
                        side,
                    ))
                });
                clocks
                    .min()
                    .map(|(deadline, side)| (deadline, PlayerLocation::Battle(id, side)))
            }
        }
    }
}

fn clock_end(player: &Player, limit: Option<Duration>) -> Option<Millis> {
    player
        .since
        .checked_add(limit?.as_millis().try_into().ok()?)
}
