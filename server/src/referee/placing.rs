//! Placing ships.

use battleship_engine::{Dice, Fleet, PlaceError, Placement};
use battleship_protocol::{Body, Rejection};

use super::{LobbyPlayer, PlayerLocation, Referee, RowId};

impl Referee {
    /// Places one ship, or with `None` all that remain.
    pub(super) fn place(
        &mut self,
        location: PlayerLocation,
        placement: Option<Placement>,
    ) -> Result<Body, Rejection> {
        let lobby_player = match location {
            PlayerLocation::Lobby(number) if !self.lobby[&number].ready => &self.lobby[&number],
            _ => return Err(Rejection::FleetComplete),
        };
        let mut fleet = self.fleet_of(lobby_player);
        match placement {
            Some(placement) => {
                fleet
                    .place(placement)
                    .map_err(|error| self.placing_rejection(placement, error, &fleet))?;
            }
            None => fleet = self.filled_at_random(lobby_player, fleet),
        }

        let number = lobby_player.number;
        let full = fleet.is_complete();
        self.lobby.entry(number).and_modify(|lobby_player| {
            lobby_player.ships = fleet.placements();
            lobby_player.ready = full;
            lobby_player.player.since = self.now.game_time;
        });
        self.touch(RowId::LobbyPlayer(number));
        if full {
            self.find_opponent(number);
        }
        Ok(Body::Placed {
            full,
            ships: placement.is_none().then(|| fleet.placements()),
        })
    }

    fn filled_at_random(&self, lobby_player: &LobbyPlayer, fleet: Fleet) -> Fleet {
        let seat = lobby_player.player.identity.mailbox().seat();
        let fixed = seat.and_then(|seat| self.settings.seats[seat].random_fleet.clone());
        fixed
            .filter(|fixed| fixed.ships().starts_with(fleet.ships()))
            .unwrap_or_else(|| fleet.filled(&mut Dice::seeded(lobby_player.seed)))
    }

    /// Ships that were accepted under these rules are legal under them.
    pub(super) fn fleet_of(&self, lobby_player: &LobbyPlayer) -> Fleet {
        let rules = &self.settings.rules;
        Fleet::of(rules, lobby_player.ships.iter().copied()).unwrap_or_else(|_| Fleet::empty(rules))
    }

    fn placing_rejection(&self, ship: Placement, error: PlaceError, fleet: &Fleet) -> Rejection {
        let rules = &self.settings.rules;
        let letter = ship.letter();
        match error {
            PlaceError::Full => Rejection::FleetComplete,
            PlaceError::UnknownShip => Rejection::UnknownShip {
                letter,
                letters: rules.ships().iter().map(|kind| kind.letter).collect(),
            },
            PlaceError::KindComplete => Rejection::KindComplete {
                letter,
                missing: missing(fleet),
            },
            PlaceError::Outside => Rejection::ShipOutside {
                ship,
                last: rules.grid().last().into(),
            },
            PlaceError::Overlaps(other) => Rejection::Overlaps {
                ship,
                other: other.into(),
            },
            PlaceError::Touches(other) => Rejection::Touches {
                ship,
                other: other.into(),
            },
            _ => Rejection::NoOrientation(ship),
        }
    }
}

/// The letter of each ship that is still to place.
pub(super) fn missing(fleet: &Fleet) -> String {
    fleet.missing().map(|kind| kind.letter).collect()
}
