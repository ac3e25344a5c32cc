//! Finds one legal layout of a fleet, or shows that there is none.
//!
//! Ships that may not touch are the same problem as ships that may, if each is one cell longer and wider and
//! the board is too. So the search packs rectangles: it walks the cells in reading order, and at each free one
//! either starts a ship or leaves water.

use std::cmp::Reverse;

use crate::{Coord, Grid, Orientation, Ship, ShipKind};

/// Packing is NP-hard, and a rules file must be refused at once: this is some tens of milliseconds.
const STEPS: u32 = 2_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoLayout {
    Exists,
    /// The search ran out of steps.
    Found,
}

/// Places `count` ships of each of `kinds` around the `fixed` ones.
pub(crate) fn pack(
    grid: Grid,
    touch: bool,
    kinds: &[ShipKind],
    fixed: &[Ship],
) -> Result<Vec<Ship>, NoLayout> {
    let margin = u8::from(!touch);
    let mut kinds = kinds.to_vec();
    kinds.sort_by_key(|kind| Reverse(kind.length));
    if kinds
        .first()
        .is_some_and(|longest| longest.length > grid.columns().max(grid.rows()))
    {
        return Err(NoLayout::Exists);
    }
    let size = |length: u8| usize::from(length + margin) * usize::from(1 + margin);
    let needed: usize = (kinds
        .iter()
        .map(|kind| size(kind.length) * usize::from(kind.count)))
    .chain(fixed.iter().map(|ship| size(ship.length())))
    .sum();
    let room = usize::from(grid.columns() + margin) * usize::from(grid.rows() + margin);
    let water = room.checked_sub(needed).ok_or(NoLayout::Exists)?;

    let mut search = Search {
        grid,
        margin,
        kinds,
        used: [0; 27],
        layout: Vec::new(),
        steps: STEPS,
    };
    for &ship in fixed.iter() {
        search.toggle(ship);
    }
    if search.fill(0, water) {
        return Ok(search.layout);
    }
    Err(if search.steps == 0 {
        NoLayout::Found
    } else {
        NoLayout::Exists
    })
}

struct Search {
    grid: Grid,
    margin: u8,
    /// What is still to place.
    kinds: Vec<ShipKind>,
    used: [u32; 27],
    layout: Vec<Ship>,
    steps: u32,
}

impl Search {
    /// Places the rest from cell number `from` on, leaving at most `water` cells empty.
    fn fill(&mut self, from: u16, mut water: usize) -> bool {
        if self.kinds.iter().all(|kind| kind.count == 0) {
            return true;
        }
        let width = u16::from(self.grid.columns() + self.margin);
        let height = u16::from(self.grid.rows() + self.margin);
        for number in from..width * height {
            let origin = Coord {
                column: (number % width) as u8,
                row: (number / width) as u8,
            };
            if self.used[usize::from(origin.row)] & (1 << origin.column) != 0 {
                continue;
            }
            if self.start_a_ship(origin, number, water) {
                return true;
            }
            if water == 0 || self.steps == 0 {
                break;
            }
            water -= 1;
        }
        false
    }

    fn start_a_ship(&mut self, origin: Coord, number: u16, water: usize) -> bool {
        let mut tried_length = 0;
        for index in 0..self.kinds.len() {
            let ShipKind { length, count, .. } = self.kinds[index];
            if count == 0 || length == tried_length || self.steps == 0 {
                continue;
            }
            tried_length = length;
            self.steps -= 1;
            for &way in Orientation::distinct(length) {
                let ship = Ship::on(self.grid, &self.kinds[index], origin, way);
                let Some(ship) = ship.filter(|&ship| self.is_free(ship)) else {
                    continue;
                };
                self.toggle(ship);
                self.kinds[index].count -= 1;
                if self.fill(number + 1, water) {
                    self.layout.push(ship);
                    return true;
                }
                self.kinds[index].count += 1;
                self.toggle(ship);
            }
        }
        false
    }

    fn footprint(&self, ship: Ship) -> (std::ops::RangeInclusive<usize>, u32) {
        let origin = ship.origin();
        let end = ship.end();
        let columns = (2 << (end.column + self.margin)) - (1 << origin.column);
        (
            usize::from(origin.row)..=usize::from(end.row + self.margin),
            columns,
        )
    }

    fn is_free(&self, ship: Ship) -> bool {
        let (rows, columns) = self.footprint(ship);
        self.used[rows].iter().all(|row| row & columns == 0)
    }

    fn toggle(&mut self, ship: Ship) {
        let (rows, columns) = self.footprint(ship);
        for row in self.used[rows].iter_mut() {
            *row ^= columns;
        }
    }
}
