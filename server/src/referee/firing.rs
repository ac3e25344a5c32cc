//! Checking a shot or a `WAIT` on arrival. Every one is held first, and played when its turn comes, which may be
//! at once.

use battleship_engine::{Aim, Turns};
use battleship_protocol::{Rejection, Token};

use super::placing::missing;
use super::requests::Handled;
use super::{Held, HeldAction, PlayerLocation, Referee, Sender};
use crate::log::LogLine;

const MAX_HELD: usize = 256;

impl Referee {
    pub(super) fn hold(
        &mut self,
        token: &Token,
        mut location: PlayerLocation,
        sender: &Sender,
        what: HeldAction,
    ) -> Handled {
        let spec = self.settings.dialect(sender.address.mailbox).spec();
        if let PlayerLocation::Lobby(number) = location
            && let Some(lobby_player) = self
                .lobby
                .get_mut(&number)
                .filter(|lobby_player| !lobby_player.ready)
        {
            if what == HeldAction::Wait || !spec.places_missing_ships {
                let missing = missing(&self.fleet_of(&self.lobby[&number]));
                return Err(Rejection::FleetIncomplete { missing });
            }
            lobby_player.player.remarks.fleet_completed_by_server = true;
            self.effects.log.push(LogLine::PlacedAtRandom {
                team: lobby_player.player.team.clone(),
            });
            self.place(location, None)?;
            location = self.locations.get(token).copied().unwrap_or(location);
        }
        if let HeldAction::Shot(aim) = what {
            if !spec.wastes_bad_shots {
                self.check_shot(location, aim)?;
            }
            if matches!(location, PlayerLocation::Lobby(_))
                && self.settings.rules.turns() == Turns::Free
            {
                return Err(Rejection::NoOpponent);
            }
        }

        let Some(player) = self
            .player_mut(location)
            .filter(|player| player.held.len() < MAX_HELD)
        else {
            return Err(Rejection::TooManyHeld { limit: MAX_HELD });
        };
        player.held.push_back(Held {
            sender: sender.clone(),
            what,
        });
        self.holders.insert(sender.address.clone(), token.clone());
        match location {
            PlayerLocation::Lobby(_) => self.touch(location.row()),
            PlayerLocation::Battle(id, _) => self.advance(id),
        }
        Ok(None)
    }

    fn check_shot(&mut self, location: PlayerLocation, aim: Aim) -> Result<(), Rejection> {
        let grid = self.settings.rules.grid();
        let Some(cell) = grid.locate(aim) else {
            return Err(Rejection::ShotOutside {
                aim,
                last: grid.last().into(),
            });
        };
        if matches!(location, PlayerLocation::Battle(id, side) if self.battles[&id].game.board(side.other()).check(cell).is_err())
        {
            return Err(Rejection::RepeatedShot(aim));
        }
        if self.player_mut(location).is_some_and(|player| {
            player
                .held
                .iter()
                .any(|held| held.what == HeldAction::Shot(aim))
        }) {
            return Err(Rejection::ShotHeldAlready(aim));
        }
        Ok(())
    }
}
