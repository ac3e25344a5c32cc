//! Placing ships.

use battleship_engine::{Dice, Fleet, PlaceError, Placement, Ship};
use battleship_protocol::{Body, Code, Rejection};

use super::{Entrant, Place, Referee, Unit};

impl Referee {
    /// Places one ship, or with `None` all that remain.
    pub(super) fn place(&mut self, place: Place, placement: Option<Placement>) -> Result<Body, Rejection> {
        let entrant = match place {
            Place::Lobby(number) if !self.lobby[&number].ready => &self.lobby[&number],
            _ => return Err(full()),
        };
        let mut fleet = self.fleet_of(entrant);
        match placement {
            Some(placement) => {
                fleet
                    .place(placement)
                    .map_err(|error| self.placing_rejection(placement, error, Some(&fleet)))?;
            }
            None => fleet = fleet.filled(&mut Dice::seeded(entrant.seed)),
        }

        let (number, full) = (entrant.number, fleet.is_complete());
        self.lobby.entry(number).and_modify(|entrant| {
            (entrant.ships, entrant.ready, entrant.player.since) =
                (fleet.placements(), full, self.now.served);
        });
        self.touch(Unit::Entrant(number));
        if full {
            self.find_opponent(number);
        }
        Ok(Body::Placed { full, ships: placement.is_none().then(|| fleet.placements()) })
    }

    /// Ships that were accepted under these rules are legal under them.
    pub(super) fn fleet_of(&self, entrant: &Entrant) -> Fleet {
        let rules = &self.settings.rules;
        Fleet::of(rules, entrant.ships.iter().copied()).unwrap_or_else(|_| Fleet::empty(rules))
    }

    pub(super) fn placing_rejection(
        &self,
        placement: Placement,
        error: PlaceError,
        fleet: Option<&Fleet>,
    ) -> Rejection {
        let rules = &self.settings.rules;
        let (letter, origin) = (placement.letter(), placement.origin());
        let clash = |verb, other: Ship| {
            format!("{letter} at {origin} would {verb} your {} at {}", other.letter(), other.origin())
        };
        let (code, detail) = match error {
            PlaceError::Full => return full(),
            PlaceError::UnknownShip => {
                let letters: Vec<String> = rules.ships().iter().map(|kind| kind.letter.into()).collect();
                (
                    Code::UnknownShip,
                    format!("there is no ship {letter}; the letters are {}", letters.join(", ")),
                )
            }
            PlaceError::KindComplete => (
                Code::Complete,
                format!(
                    "every {letter} is placed; still to place: {}",
                    fleet.map(missing).unwrap_or_default()
                ),
            ),
            PlaceError::Outside => (
                Code::Outside,
                format!("{placement} is off the board; keep all of it within A1 to {}", rules.grid().last()),
            ),
            PlaceError::Overlaps(other) => (Code::Busy, clash("overlap", other) + "; choose free cells"),
            PlaceError::Touches(other) => {
                (Code::Busy, clash("touch", other) + "; leave water between them, at the corners too")
            }
            _ => (Code::Malformed, format!("PLACEFLEET={placement} cannot be read: {error}")),
        };
        Rejection::new(code, detail)
    }
}

fn full() -> Rejection {
    Rejection::new(Code::Full, "your fleet is complete; fire with ATTACK")
}

/// The letter of each ship that is still to place.
pub(super) fn missing(fleet: &Fleet) -> String {
    fleet.missing().map(|kind| kind.letter.to_string()).collect::<Vec<_>>().join(", ")
}
