//! A quick reading of the replies, for the simple bots. Where the rules do not say which cells sank, it guesses.

use battleship_engine::{Coord, Mark, Outcome, PlayerView, Revealed, ShipKind};

pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub(crate) const CORNERS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(crate) struct Guess<'a> {
    view: &'a PlayerView,
    /// Hits on ships that seem to be afloat.
    pub(crate) wounded: Vec<Coord>,
    /// The ships that seem to be afloat.
    pub(crate) afloat: Vec<ShipKind>,
}

impl<'a> Guess<'a> {
    pub(crate) fn of(view: &'a PlayerView) -> Self {
        let mut guess = Self {
            view,
            wounded: Vec::new(),
            afloat: view.enemy_ships().to_vec(),
        };
        for shot in view.shots() {
            match shot.outcome {
                Outcome::Miss => {}
                Outcome::Hit => guess.wounded.push(shot.cell),
                Outcome::Sunk(revealed) => guess.sink(shot.cell, revealed),
            }
        }
        guess
    }

    /// Takes the longest ship that fits the longest line of hits through `cell`.
    fn sink(&mut self, cell: Coord, revealed: Revealed) {
        let line = |right: i8, down: i8| {
            [
                self.run(cell, (right, down)),
                self.run(cell, (-right, -down)),
            ]
            .concat()
        };
        let mut others = match revealed {
            Revealed::Ship(ship) => ship.cells().filter(|&other| other != cell).collect(),
            _ => std::cmp::max_by_key(line(1, 0), line(0, 1), Vec::len),
        };
        let fits = |kind: &ShipKind| {
            revealed
                .letter()
                .map_or(usize::from(kind.length) <= others.len() + 1, |letter| {
                    letter == kind.letter
                })
        };
        if let Some(kind) = self
            .afloat
            .iter_mut()
            .filter(|kind| kind.count > 0 && fits(kind))
            .max_by_key(|kind| kind.length)
        {
            kind.count -= 1;
            others.truncate(usize::from(kind.length) - 1);
        }
        self.wounded.retain(|cell| !others.contains(cell));
    }

    /// The unbroken line of wounded cells that starts next to `from`.
    pub(crate) fn run(&self, from: Coord, (right, down): (i8, i8)) -> Vec<Coord> {
        let steps =
            std::iter::successors(from.offset(right, down), |cell| cell.offset(right, down));
        steps
            .take_while(|cell| self.wounded.contains(cell))
            .collect()
    }

    /// The fresh cells that could hold a ship. Where ships may not touch, there is water at every corner of a hit
    /// and all around a sunk ship.
    pub(crate) fn open_cells(&self) -> Vec<Coord> {
        let hits_around = |cell: Coord, steps: [(i8, i8); 4]| {
            let cells = steps
                .into_iter()
                .filter_map(move |(right, down)| cell.offset(right, down));
            cells.filter(|&cell| matches!(self.view.mark(cell), Some(Mark::Hit | Mark::Sunk)))
        };
        let mut cells = self.view.fresh_cells();
        if !self.view.rules().ships_may_touch() {
            cells.retain(|&cell| {
                hits_around(cell, CORNERS).count() == 0
                    && hits_around(cell, DIRECTIONS).all(|hit| self.wounded.contains(&hit))
            });
        }
        cells
    }
}
