//! A set of cells, one bit each.

use std::ops::Range;

use crate::coord::MAX_SIDE;
use crate::{Coord, Ship};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct CellSet {
    rows: [u32; MAX_SIDE as usize],
}

impl CellSet {
    pub(crate) fn contains(&self, cell: Coord) -> bool {
        self.rows[usize::from(cell.row)] & (1 << cell.column) != 0
    }

    pub(crate) fn insert(&mut self, cell: Coord) {
        self.rows[usize::from(cell.row)] |= 1 << cell.column;
    }

    pub(crate) fn meets(&self, ship: Ship) -> bool {
        let (rows, columns) = rectangle(ship, 0);
        self.rows[rows].iter().any(|row| row & columns != 0)
    }

    /// Adds the ship's cells, and those up to `margin` steps from them.
    pub(crate) fn cover(&mut self, ship: Ship, margin: u8) {
        let (rows, columns) = rectangle(ship, margin);
        for row in self.rows[rows].iter_mut() {
            *row |= columns;
        }
    }
}

fn rectangle(ship: Ship, margin: u8) -> (Range<usize>, u32) {
    let span = |first: u8, last: u8| {
        usize::from(first.saturating_sub(margin))..usize::from(MAX_SIDE.min(last + margin + 1))
    };
    let origin = ship.origin();
    let end = ship.end();
    let columns = span(origin.column, end.column);
    (
        span(origin.row, end.row),
        (1 << columns.end) - (1 << columns.start),
    )
}
