//! A board as a picture: what each cell shows, before anyone decides how to draw it.

use battleship_bots::Chances;
use battleship_engine::{Board, Coord, Fleet, Grid, Mark, PlayerView, Shot};
use ratatui::style::Color;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tile {
    Water,
    Ship(char),
    Fired(Mark),
    /// Part of a ship that may not go where it is held.
    Illegal,
    /// A chance or a share, in tenths, or `None` if it is zero.
    Tenths(Option<u8>),
}

impl Tile {
    pub(crate) fn share(share: f32) -> Self {
        Self::Tenths((share > 0.0).then(|| ((share * 10.0).round() as u8).min(9)))
    }

    /// Each differs from the others without colour too.
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Water => '.',
            Self::Illegal => '!',
            Self::Tenths(tenths) => tenths.map_or('-', |tenths| char::from(b'0' + tenths)),
            Self::Ship(letter) => letter,
            Self::Fired(Mark::Miss) => 'o',
            Self::Fired(Mark::Hit) => 'x',
            Self::Fired(Mark::Sunk) => '#',
        }
    }

    pub(crate) fn colour(self) -> Color {
        match self {
            Self::Water | Self::Tenths(None | Some(0)) => Color::Blue,
            Self::Tenths(Some(1 | 2)) => Color::Reset,
            Self::Tenths(_) => Color::Magenta,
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
    pub(crate) fn new(grid: Grid, tile: impl Fn(Coord) -> Tile) -> Self {
        Self {
            grid,
            tiles: grid.cells().map(tile).collect(),
        }
    }

    /// A chart that shows every ship.
    pub(crate) fn open(board: &Board) -> Self {
        let unhit = |cell| {
            board
                .fleet()
                .ship_at(cell)
                .map_or(Tile::Water, |ship| Tile::Ship(ship.letter()))
        };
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
        Self::new(view.rules().grid(), |cell| {
            view.mark(cell).map_or(Tile::Water, Tile::Fired)
        })
    }

    /// Adds the chance of a hit to each fresh cell.
    pub(crate) fn with_chances(view: &PlayerView, chances: &Chances) -> Self {
        Self::new(view.rules().grid(), |cell| {
            view.mark(cell)
                .map_or(Tile::share(chances.at(cell)), Tile::Fired)
        })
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
