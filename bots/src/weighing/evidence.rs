//! What the replies of a whole game say about a prior, and about where each ship lay.

use battleship_engine::{Dice, PlayerView, Ship};

use super::bit_grid::BitGrid;
use super::bits::{Bits, Wide};
use super::hit_assignments::Assignments;
use super::posterior::Posterior;
use super::prior::{Prior, way_and_origin};

pub(crate) struct Weighing {
    /// The logarithm of the prior weight of all the fleets that fit the replies.
    pub(crate) log_weight: f64,
    /// How many ships are expected in each of the places that were asked about.
    pub(crate) chances: Vec<f32>,
}

/// `None` if no fleet was found to fit.
pub(crate) fn weigh(
    view: &PlayerView,
    prior: &Prior,
    places: &[Ship],
    effort: usize,
    dice: &mut Dice,
) -> Option<Weighing> {
    match BitGrid::<u128>::of(view) {
        Some(grid) => weigh_on(&grid, view, prior, places, effort, dice),
        None => weigh_on(
            &BitGrid::<Wide>::of(view)?,
            view,
            prior,
            places,
            effort,
            dice,
        ),
    }
}

fn weigh_on<B: Bits>(
    grid: &BitGrid<B>,
    view: &PlayerView,
    prior: &Prior,
    places: &[Ship],
    effort: usize,
    dice: &mut Dice,
) -> Option<Weighing> {
    let assignments = Assignments::of(grid, view, dice);
    let Posterior {
        unseen: mut ships,
        of_assignments,
        log_weight,
        ..
    } = Posterior::of(grid, &assignments, prior, effort, dice)?;
    for (assignment, chance) in assignments.all.iter().zip(of_assignments) {
        for ship in assignments.ships(assignment) {
            ships[ship.class][ship.way][ship.origin] += chance;
        }
    }
    let chance = |&place: &Ship| {
        let (way, origin) = way_and_origin(place, grid.stride);
        let class = grid
            .classes
            .iter()
            .position(|class| class.letter == place.letter());
        class.map_or(0.0, |class| ships[class][way][origin])
    };
    Some(Weighing {
        log_weight,
        chances: places.iter().map(chance).collect(),
    })
}
