//! Fires where the most single ships could lie.

use battleship_engine::{Coord, Dice, Mark, PlayerView, Reveal};

use crate::best::best;
use crate::guess::Guess;

/// A position counts this many times more for each hit that it explains, so wounded ships are finished first.
const PER_HIT: f64 = 50.0;

/// Where a sinking tells nothing, a hit that seems to be of a sunk ship may be of one that is afloat.
const PER_DOUBTFUL_HIT: f64 = 2.0;
/// There, a kind that seems to be all sunk still counts as so many ships.
const DOUBTFUL_SHIPS: f64 = 0.2;

pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    best(counts(view).into_iter(), dice)
}

/// For each cell that could hold a ship.
pub(crate) fn counts(view: &PlayerView) -> Vec<(Coord, f64)> {
    let guess = Guess::of(view);
    let rules = view.rules();
    let grid = view.rules().grid();
    let open = guess.open_cells();
    let mut factors = vec![0.0; grid.area()];
    for &cell in open.iter() {
        factors[grid.index(cell)] = 1.0;
    }
    let is_in_doubt = rules.reveal() == Reveal::Nothing && rules.ships_may_touch();
    for cell in grid.cells() {
        if is_in_doubt && view.mark(cell) == Some(Mark::Hit) {
            factors[grid.index(cell)] = PER_DOUBTFUL_HIT;
        }
    }
    for &cell in guess.wounded.iter() {
        factors[grid.index(cell)] = PER_HIT;
    }

    let mut counts = vec![0.0; grid.area()];
    let fewest = if is_in_doubt { DOUBTFUL_SHIPS } else { 0.0 };
    for kind in guess
        .afloat
        .iter()
        .filter(|kind| is_in_doubt || kind.count > 0)
    {
        for ship in rules.positions(kind) {
            let weight = f64::from(kind.count).max(fewest)
                * ship
                    .cells()
                    .map(|cell| factors[grid.index(cell)])
                    .product::<f64>();
            for cell in ship.cells() {
                counts[grid.index(cell)] += weight;
            }
        }
    }
    open.into_iter()
        .map(|cell| (cell, counts[grid.index(cell)]))
        .collect()
}
