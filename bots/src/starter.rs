//! Shoots as the starter programs in `examples/` do.

use battleship_engine::{Coord, Dice, Outcome, PlayerView};

pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    let grid = view.rules().grid();
    let mut near: Vec<Coord> = view
        .shots()
        .iter()
        .filter(|shot| shot.outcome == Outcome::Hit)
        .flat_map(|shot| grid.neighbours(shot.cell))
        .filter(|&cell| view.is_fresh(cell))
        .collect();
    near.sort_by_key(|&cell| grid.index(cell));
    near.dedup();
    dice.pick(&near)
}
