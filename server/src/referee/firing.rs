//! Checking a shot or a `WAIT` on arrival. Every one is held first, and played when its turn comes, which may be
//! at once.

use battleship_engine::{Aim, Turns};
use battleship_protocol::{Code, Rejection, Token};

use super::placing::missing;
use super::requests::Handled;
use super::{Held, Holding, Place, Referee, Sender};

const MAX_HELD: usize = 256;

impl Referee {
    pub(super) fn hold(
        &mut self,
        token: &Token,
        mut place: Place,
        sender: &Sender,
        what: Holding,
    ) -> Handled {
        let habits = self.settings.dialect(sender.address.desk).habits();
        if let Place::Lobby(number) = place
            && let Some(entrant) = self.lobby.get_mut(&number).filter(|entrant| !entrant.ready)
        {
            if what == Holding::Wait || !habits.places_missing_ships {
                let missing = missing(&self.fleet_of(&self.lobby[&number]));
                return Err(Rejection::new(
                    Code::FleetIncomplete,
                    format!("your fleet lacks {missing}; place them with PLACEFLEET first"),
                ));
            }
            entrant.player.remarks.fleet_completed_by_server = true;
            self.effects.log.push(format!(
                "{} fired with ships missing, so they are placed at random",
                entrant.player.team
            ));
            self.place(place, None)?;
            place = self.places.get(token).copied().unwrap_or(place);
        }
        if let Holding::Shot(aim) = what {
            if !habits.wastes_bad_shots {
                self.check_shot(place, aim)?;
            }
            if matches!(place, Place::Lobby(_)) && self.settings.rules.turns() == Turns::Free {
                return Err(Rejection::new(
                    Code::NoOpponent,
                    "the battle has not begun; try again shortly, or send WAIT",
                ));
            }
        }

        let Some(player) = self.player_mut(place).filter(|player| player.held.len() < MAX_HELD) else {
            return Err(Rejection::new(
                Code::TooMany,
                format!("{MAX_HELD} of your requests are held; await their replies first"),
            ));
        };
        player.held.push_back(Held { sender: sender.clone(), what });
        self.holders.insert(sender.address.clone(), token.clone());
        match place {
            Place::Lobby(_) => self.touch(place.unit()),
            Place::Table(id, _) => self.advance(id),
        }
        Ok(None)
    }

    fn check_shot(&mut self, place: Place, aim: Aim) -> Result<(), Rejection> {
        let grid = self.settings.rules.grid();
        let Some(cell) = grid.locate(aim) else {
            return Err(Rejection::new(
                Code::Outside,
                format!("{aim} is off the board; fire within A1 to {}", grid.last()),
            ));
        };
        if matches!(place, Place::Table(id, side) if self.tables[&id].game.board(side.other()).check(cell).is_err())
        {
            return Err(Rejection::new(
                Code::Repeated,
                format!("you have fired at {aim} before; choose another cell"),
            ));
        }
        if self
            .player_mut(place)
            .is_some_and(|player| player.held.iter().any(|held| held.what == Holding::Shot(aim)))
        {
            return Err(Rejection::new(
                Code::Repeated,
                format!("your shot at {aim} is held already; choose another cell"),
            ));
        }
        Ok(())
    }
}
