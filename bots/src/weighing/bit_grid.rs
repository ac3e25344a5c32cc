//! The enemy's waters as bits. Each row has one spare bit, so that no shift carries a ship round the edge.

use battleship_engine::{Coord, PlayerView};

use super::bits::Bits;

/// Across, then down.
pub(crate) type ByWay<T> = [T; 2];

/// One kind of enemy ship.
pub(crate) struct Class<B> {
    pub(crate) letter: char,
    pub(crate) length: usize,
    pub(crate) count: u8,
    /// Its cells, with its origin at bit 0.
    shapes: ByWay<B>,
}

pub(crate) struct BitGrid<B> {
    pub(crate) stride: usize,
    pub(crate) touch: bool,
    pub(crate) fresh: B,
    /// The longest first.
    pub(crate) classes: Vec<Class<B>>,
}

impl<B: Bits> BitGrid<B> {
    pub(crate) const BITS: usize = 64 * B::WORDS;

    /// `None` if the board has more cells than `B` has bits.
    pub(crate) fn of(view: &PlayerView) -> Option<Self> {
        let grid = view.rules().grid();
        let stride = usize::from(grid.columns()) + 1;
        if stride * usize::from(grid.rows()) > Self::BITS {
            return None;
        }
        let classes = view.enemy_ships().iter().map(|kind| {
            let length = usize::from(kind.length);
            let shape = |step| (1..length).fold(B::ONE, |shape, _| shape | shape << step);
            Class {
                letter: kind.letter,
                length,
                count: kind.count,
                shapes: [shape(1), shape(stride)],
            }
        });
        let mut bit_grid = Self {
            stride,
            touch: view.rules().ships_may_touch(),
            fresh: B::NONE,
            classes: classes.collect(),
        };
        bit_grid
            .classes
            .sort_by_key(|class| std::cmp::Reverse(class.length));
        bit_grid.fresh = bit_grid.set_of(grid.cells().filter(|&cell| view.is_fresh(cell)));
        Some(bit_grid)
    }

    pub(crate) fn bit(&self, cell: Coord) -> usize {
        usize::from(cell.row()) * self.stride + usize::from(cell.column())
    }

    pub(crate) fn cell(&self, bit: usize) -> Option<Coord> {
        Coord::new((bit % self.stride) as u8, (bit / self.stride) as u8)
    }

    pub(crate) fn set_of(&self, cells: impl Iterator<Item = Coord>) -> B {
        cells.fold(B::NONE, |set, cell| set | B::ONE << self.bit(cell))
    }

    /// How far apart a ship's bits are.
    pub(crate) fn steps(&self) -> ByWay<usize> {
        [1, self.stride]
    }

    /// Where a ship of this class can have its origin, so as to lie wholly on `open`.
    pub(crate) fn origins(&self, class: usize, open: B) -> ByWay<B> {
        match self.classes[class].length {
            1 => [open, B::NONE],
            length => self
                .steps()
                .map(|step| (1..length).fold(open, |run, _| run & run >> step)),
        }
    }

    pub(crate) fn ship(&self, class: usize, way: usize, origin: usize) -> B {
        self.classes[class].shapes[way] << origin
    }

    /// Every ship of this class that lies wholly on `open`, with its way and its origin.
    pub(crate) fn ships(&self, class: usize, open: B) -> impl Iterator<Item = (B, usize, usize)> {
        let by_way = self.origins(class, open).into_iter().enumerate();
        by_way.flat_map(move |(way, origins)| {
            origins
                .ones()
                .map(move |origin| (self.ship(class, way, origin), way, origin))
        })
    }

    /// The cells that a ship denies to all others.
    pub(crate) fn shadow(&self, ship: B) -> B {
        if self.touch {
            ship
        } else {
            self.surroundings(ship, true)
        }
    }

    /// A ship's cells, those at its sides and ends, and perhaps those at its corners.
    pub(crate) fn surroundings(&self, ship: B, with_corners: bool) -> B {
        let wider = ship | ship << 1 | ship >> 1;
        let taller = if with_corners { wider } else { ship };
        wider | taller << self.stride | taller >> self.stride
    }
}
