//! Drawing a fleet at random.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::{Dice, Fleet, Rules, Ship, ShipKind, packing};

/// The hardest preset, `no-touch`, needs about 20,000 of these on average, so it never runs out.
const DRAWS: usize = 1_000_000;
const SHUFFLES: usize = 8;

/// What [`Fleet::random`] gives, unless the rules are too crowded for every layout to be equally likely.
pub fn uniform_fleet(rules: &Rules, dice: &mut Dice) -> Option<Fleet> {
    let empty = Fleet::empty(rules);
    Some(empty.with(empty.draw(&empty.kinds_to_place(), dice)?))
}

impl Fleet {
    /// A whole fleet. Every legal layout is equally likely, unless the rules are so crowded that a million
    /// draws find none: then it is a known layout with its ships moved about.
    pub fn random(rules: &Rules, dice: &mut Dice) -> Self {
        Self::empty(rules).filled(dice)
    }

    /// This fleet with the missing ships placed at random, or a whole new one if they cannot fit.
    pub fn filled(&self, dice: &mut Dice) -> Self {
        let rules = self.rules();
        let kinds = self.kinds_to_place();
        let ships = match self.draw(&kinds, dice) {
            Some(ships) => ships,
            None if self.ships().is_empty() => self.shuffle(rules.known_layout().to_vec(), dice),
            None => {
                match packing::pack(rules.grid(), rules.ships_may_touch(), &kinds, self.ships()) {
                    Ok(ships) => self.shuffle(ships, dice),
                    Err(_) => return Self::random(rules, dice),
                }
            }
        };
        self.with(ships)
    }

    fn kinds_to_place(&self) -> Vec<ShipKind> {
        let missing = |kind: &ShipKind| ShipKind {
            count: kind.count - self.count(kind),
            ..kind.clone()
        };
        let mut kinds: Vec<ShipKind> = self.rules().ships().iter().map(missing).collect();
        // Long ships clash soonest, so a bad draw is given up early.
        kinds.sort_by_key(|kind| Reverse(kind.length));
        kinds
    }

    fn with(&self, ships: Vec<Ship>) -> Self {
        let mut fleet = self.clone();
        for ship in ships {
            fleet.add(ship);
        }
        fleet
    }

    /// Starts over at any clash. Retrying only the ship that clashed would favour some layouts.
    fn draw(&self, kinds: &[ShipKind], dice: &mut Dice) -> Option<Vec<Ship>> {
        let open = |kind: &ShipKind| {
            let all = self.rules().listed_positions(kind.letter);
            if self.ships().is_empty() {
                return Cow::Borrowed(all);
            }
            all.iter()
                .copied()
                .filter(|&ship| self.has_room_for(ship))
                .collect()
        };
        let positions: Vec<Cow<[Ship]>> = kinds.iter().map(open).collect();
        let to_place: Vec<&Cow<[Ship]>> = kinds
            .iter()
            .zip(&positions)
            .flat_map(|(kind, open)| std::iter::repeat_n(open, kind.count.into()))
            .collect();
        let mut ships = Vec::new();
        let mut blocked = self.blocked().clone();
        for _ in 0..DRAWS {
            let Some(open) = to_place.get(ships.len()) else {
                return Some(ships);
            };
            let ship = dice.pick(open)?;
            if blocked.meets(ship) {
                ships.clear();
                blocked.clone_from(self.blocked());
            } else {
                ships.push(ship);
                blocked.cover(ship, self.rules().margin());
            }
        }
        None
    }

    /// Moves each of `ships` in turn to a random place that the others leave free.
    fn shuffle(&self, mut ships: Vec<Ship>, dice: &mut Dice) -> Vec<Ship> {
        let rules = self.rules();
        for _ in 0..SHUFFLES * ships.len() {
            let lifted = ships.remove(0);
            let mut blocked = self.blocked().clone();
            for &ship in ships.iter() {
                blocked.cover(ship, rules.margin());
            }
            let positions = rules.listed_positions(lifted.letter()).iter().copied();
            let free: Vec<Ship> = positions.filter(|&ship| !blocked.meets(ship)).collect();
            ships.push(dice.pick(&free).unwrap_or(lifted));
        }
        ships.sort_by_key(|ship| (Reverse(ship.length()), ship.letter()));
        ships
    }
}
