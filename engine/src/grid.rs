//! The size of a board.

use std::fmt;

use crate::coord::MAX_SIDE;
use crate::{Aim, Coord};

/// A board's size, from 2x2 to 26x26.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    columns: u8,
    rows: u8,
}

impl Grid {
    /// `None` unless both sides are from 2 to 26.
    pub fn new(columns: u8, rows: u8) -> Option<Self> {
        [columns, rows]
            .iter()
            .all(|side| (2..=MAX_SIDE).contains(side))
            .then_some(Self { columns, rows })
    }

    /// How many cells across.
    pub fn columns(self) -> u8 {
        self.columns
    }

    /// How many cells down.
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// How many cells in all.
    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// The bottom right cell.
    pub fn last(self) -> Coord {
        Coord {
            column: self.columns - 1,
            row: self.rows - 1,
        }
    }

    /// Whether the cell is on this board.
    pub fn contains(self, cell: Coord) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// The cell that was aimed at, if it is on this board.
    pub fn locate(self, aim: Aim) -> Option<Coord> {
        aim.coord().filter(|&cell| self.contains(cell))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Coord> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Coord { column, row }))
    }

    /// The cell's place in [`cells`](Self::cells).
    pub fn index(self, cell: Coord) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    /// The cell with this [`index`](Self::index).
    pub fn cell(self, index: usize) -> Option<Coord> {
        let columns = usize::from(self.columns);
        (index < self.area()).then(|| Coord {
            column: (index % columns) as u8,
            row: (index / columns) as u8,
        })
    }

    /// The cells above, below, left and right of `cell` that are on this board.
    pub fn neighbours(self, cell: Coord) -> impl Iterator<Item = Coord> {
        [(0, -1), (0, 1), (-1, 0), (1, 0)]
            .into_iter()
            .filter_map(move |(right, down)| cell.offset(right, down))
            .filter(move |&cell| self.contains(cell))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
