//! One player's ships, legal at every step of placing them.

use crate::cell_set::CellSet;
use crate::{Coord, PlaceError, Placement, Rules, Ship, ShipKind};

/// Ships that obey the rules, from none to all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fleet {
    rules: Rules,
    ships: Vec<Ship>,
    /// Where no further ship may lie.
    blocked: CellSet,
}

impl Fleet {
    /// A fleet with nothing placed yet.
    pub fn empty(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            ships: Vec::new(),
            blocked: CellSet::default(),
        }
    }

    /// A fleet of these ships, which need not be all. Fails at the first illegal one.
    pub fn of(
        rules: &Rules,
        placements: impl IntoIterator<Item = Placement>,
    ) -> Result<Self, PlaceError> {
        let mut fleet = Self::empty(rules);
        placements
            .into_iter()
            .try_for_each(|placement| fleet.place(placement).map(drop))?;
        Ok(fleet)
    }

    /// The rules that it obeys.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its ships, in the order of placing.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Its ships, as a request or a record spells them.
    pub fn placements(&self) -> Vec<Placement> {
        self.ships.iter().map(|&ship| ship.into()).collect()
    }

    /// The ship on this cell.
    pub fn ship_at(&self, cell: Coord) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(cell))
    }

    /// The kind of each ship that is still to place, in the rules' order.
    pub fn missing(&self) -> impl Iterator<Item = &ShipKind> {
        self.rules
            .ships()
            .iter()
            .flat_map(|kind| std::iter::repeat_n(kind, usize::from(kind.count - self.count(kind))))
    }

    /// Whether every ship is placed.
    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    /// The ship that [`place`](Self::place) would add, or why it would not.
    pub fn check(&self, placement: Placement) -> Result<Ship, PlaceError> {
        let ship = self.rules.ship(placement);
        if ship != Err(PlaceError::NoOrientation) {
            if self.is_complete() {
                return Err(PlaceError::Full);
            }
            if self
                .rules
                .kind(placement.letter())
                .is_some_and(|kind| self.count(kind) == kind.count)
            {
                return Err(PlaceError::KindComplete);
            }
        }
        let ship = ship?;
        if self.has_room_for(ship) {
            return Ok(ship);
        }
        let within = |margin| {
            let mut around = CellSet::default();
            around.cover(ship, margin);
            self.ships
                .iter()
                .copied()
                .find(|&other| around.meets(other))
        };
        (within(0)
            .map(PlaceError::Overlaps)
            .or_else(|| within(1).map(PlaceError::Touches)))
        .map_or(Ok(ship), Err)
    }

    /// Whether none of its ships is in the way of this one.
    pub fn has_room_for(&self, ship: Ship) -> bool {
        !self.blocked.meets(ship)
    }

    /// Adds a ship. On an error the fleet is unchanged.
    pub fn place(&mut self, placement: Placement) -> Result<Ship, PlaceError> {
        let ship = self.check(placement)?;
        self.add(ship);
        Ok(ship)
    }

    /// Adds a ship that is known to be legal.
    pub(crate) fn add(&mut self, ship: Ship) {
        self.blocked.cover(ship, self.rules.margin());
        self.ships.push(ship);
    }

    pub(crate) fn blocked(&self) -> &CellSet {
        &self.blocked
    }

    /// How many of this kind are placed.
    pub(crate) fn count(&self, kind: &ShipKind) -> u8 {
        self.ships
            .iter()
            .filter(|ship| ship.letter() == kind.letter)
            .count() as u8
    }
}
