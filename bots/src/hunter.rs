//! The way people play: search every other cell, and follow a hit until the ship sinks.

use battleship_engine::{Coord, Dice, PlayerView};

use crate::best::best;
use crate::guess::{DIRECTIONS, Guess};

pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    let guess = Guess::of(view);
    let appeal = |cell: Coord| match DIRECTIONS
        .iter()
        .map(|&step| guess.run(cell, step).len())
        .max()
    {
        Some(2..) => 4.0,
        Some(1) => 3.0,
        // Every ship of two cells or more crosses a dark square.
        _ if (cell.column() + cell.row()).is_multiple_of(2) => 2.0,
        _ => 1.0,
    };
    best(
        guess
            .open_cells()
            .into_iter()
            .map(|cell| (cell, appeal(cell))),
        dice,
    )
}
