//! A board as a picture: what each cell shows, before anyone decides how to draw it.

use battleship_engine::{Board, Coord, Fleet, Grid, Mark, PlayerView, Shot};
use ratatui::style::Color;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tile {
    Water,
    Ship(char),
    Fired(Mark),
    /// Part of a ship that may not go where it is held.
    Illegal,
}

impl Tile {
    /// Each differs from the others without colour too.
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Water => '.',
            Self::Illegal => '!',
            Self::Ship(letter) => letter,
            Self::Fired(Mark::Miss) => 'o',
            Self::Fired(Mark::Hit) => 'x',
            Self::Fired(Mark::Sunk) => '#',
        }
    }

    pub(crate) fn colour(self) -> Color {
        match self {
            Self::Water => Color::Blue,
            Self::Ship(_) => Color::Green,
            Self::Fired(Mark::Miss) => Color::Cyan,
            Self::Fired(Mark::Hit) => Color::Yellow,
            Self::Fired(Mark::Sunk) | Self::Illegal => Color::Red,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Chart {
    pub(crate) grid: Grid,
    tiles: Vec<Tile>,
}

impl Chart {
    fn new(grid: Grid, tile: impl Fn(Coord) -> Tile) -> Self {
        Self { grid, tiles: grid.cells().map(tile).collect() }
    }

    /// With nothing hidden.
    pub(crate) fn open(board: &Board) -> Self {
        let unhit = |cell| board.fleet().ship_at(cell).map_or(Tile::Water, |ship| Tile::Ship(ship.letter()));
        Self::new(board.fleet().rules().grid(), |cell| {
            board.mark(cell).map_or_else(|| unhit(cell), Tile::Fired)
        })
    }

    /// One's own ships, after the `incoming` shots.
    pub(crate) fn own(fleet: &Fleet, incoming: &[Shot]) -> Self {
        let mut board = Board::new(fleet.clone());
        for shot in incoming {
            // A wasted shot may repeat a cell, and changes nothing.
            let _ = board.fire(shot.cell);
        }
        Self::open(&board)
    }

    /// The enemy's waters, as far as they are known.
    pub(crate) fn enemy(view: &PlayerView) -> Self {
        Self::new(view.rules().grid(), |cell| view.mark(cell).map_or(Tile::Water, Tile::Fired))
    }

    pub(crate) fn set(&mut self, cell: Coord, tile: Tile) {
        if self.grid.contains(cell) {
            self.tiles[self.grid.index(cell)] = tile;
        }
    }

    /// Each row's cells, from the top.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.grid.columns().into())
    }
}
