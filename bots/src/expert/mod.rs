//! The strongest bot in a single game. `docs/bots.md` explains it.

mod last_ship;
mod lattice;
mod placement;
mod shot_scores;

use battleship_engine::{Coord, Dice, PlayerView};

pub(crate) use self::placement::{Taste, cells_beside, heat, place, place_by, taste};
use self::shot_scores::ShotScores;
use crate::best::best;
use crate::weighing::{Assignments, BitGrid, Bits, Posterior, Prior, Wide};

/// How many ships it places in sampled fleets for each shot. Work, not time, so that a seed repeats.
const EFFORT: usize = 3000;

/// `None` if no fleet was found that fits the replies.
pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    best(scores(view, &Prior::FLAT, dice)?.into_iter(), dice)
}

/// The worth of each shot that is worth anything.
pub(crate) fn scores(
    view: &PlayerView,
    prior: &Prior,
    dice: &mut Dice,
) -> Option<Vec<(Coord, f64)>> {
    match BitGrid::<u128>::of(view) {
        Some(grid) => scores_on(&grid, view, prior, dice),
        None => scores_on(&BitGrid::<Wide>::of(view)?, view, prior, dice),
    }
}

fn scores_on<B: Bits>(
    grid: &BitGrid<B>,
    view: &PlayerView,
    prior: &Prior,
    dice: &mut Dice,
) -> Option<Vec<(Coord, f64)>> {
    let assignments = Assignments::of(grid, view, dice);
    let shots = ShotScores::of(
        grid,
        &Posterior::of(grid, &assignments, prior, EFFORT, dice)?,
    );
    let scores = match shots.last_ship {
        // That search takes every place as equally likely.
        Some((class, ref favour)) if prior.is_flat() => {
            last_ship::search(grid, class, shots.ranked(), favour)
        }
        _ => shots.scores,
    };
    scores
        .into_iter()
        .map(|(bit, score)| Some((grid.cell(bit)?, score)))
        .collect()
}
