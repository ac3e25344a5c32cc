//! The strongest bot. `docs/bots.md` explains it.

mod bit_grid;
mod bits;
mod hit_assignments;
mod last_ship;
mod lattice;
mod placement;
mod posterior;
mod shot_scores;
#[cfg(test)]
mod tests;

use battleship_engine::{Coord, Dice, PlayerView};

use self::bit_grid::BitGrid;
use self::bits::{Bits, Wide};
pub(crate) use self::placement::place;
use self::posterior::Posterior;
use self::shot_scores::ShotScores;
use crate::best::best;

/// How many ships it places in sampled fleets for each shot. Work, not time, so that a seed repeats.
const EFFORT: usize = 3000;

/// `None` if no fleet was found that fits the replies.
pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    match BitGrid::<u128>::of(view) {
        Some(grid) => aim(&grid, view, dice),
        None => aim(&BitGrid::<Wide>::of(view)?, view, dice),
    }
}

fn aim<B: Bits>(grid: &BitGrid<B>, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    let assignments = hit_assignments::assignments(grid, view, dice);
    let shots = ShotScores::of(grid, &Posterior::of(grid, &assignments, EFFORT, dice)?);
    let scores = match shots.last_ship {
        Some((class, ref favour)) => last_ship::search(grid, class, shots.ranked(), favour),
        None => shots.scores,
    };
    grid.cell(best(scores.into_iter(), dice)?)
}
