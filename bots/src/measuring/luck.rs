//! How many shots luck has saved in one game.
//!
//! Once the other ships are given, a ship that has not been hit is equally likely to be in any place that is left for it. So
//! the chance that a shot finds it can be counted exactly. Each find, less that chance, has a mean of zero whatever the
//! player does, and so has any sum of them whose weights are fixed before the shot. The weights only decide how much
//! of the luck is caught.

use battleship_engine::{Fleet, Grid, Ship, Shot};

/// The steps in which a search's length is integrated.
const STEPS: usize = 50;

/// A ship that no shot has hit yet.
struct Hidden {
    ship: Ship,
    /// Where it could be, given the other ships and the shots so far.
    places: Vec<Ship>,
}

/// Above zero if ships were found sooner than these `shots` deserved. Every legal `fleet` must have been equally likely.
pub(super) fn luck(fleet: &Fleet, shots: &[Shot]) -> f64 {
    let area = fleet.rules().grid().area();
    let mut hidden: Vec<Hidden> = fleet
        .ships()
        .iter()
        .map(|&ship| Hidden {
            ship,
            places: places_for(ship, fleet),
        })
        .collect();
    let mut worths = worths_of_finding(&hidden);
    let mut luck = 0.0;
    for (shot, fresh_cells) in shots.iter().zip((1..=area).rev()) {
        for (Hidden { ship, places }, worth) in hidden.iter_mut().zip(&worths) {
            let before = places.len() as f64;
            places.retain(|place| !place.covers(shot.cell));
            let chance = 1.0 - places.len() as f64 / before;
            luck += worth * fresh_cells as f64 * (f64::from(ship.covers(shot.cell)) - chance);
        }
        hidden.retain(|other| !other.ship.covers(shot.cell));
        if hidden.len() < worths.len() {
            worths = worths_of_finding(&hidden);
        }
    }
    luck
}

fn places_for(ship: Ship, fleet: &Fleet) -> Vec<Ship> {
    let rules = fleet.rules();
    let grid: Grid = rules.grid();
    let margin = i8::from(!rules.ships_may_touch());
    let mut is_blocked = vec![false; grid.area()];
    let others = fleet.ships().iter().filter(|&&other| other != ship);
    for cell in others.flat_map(|other| other.cells()) {
        let around = (-margin..=margin)
            .flat_map(|right| (-margin..=margin).filter_map(move |down| cell.offset(right, down)));
        for near in around.filter(|&near| grid.contains(near)) {
            is_blocked[grid.index(near)] = true;
        }
    }
    let positions = rules
        .kind(ship.letter())
        .into_iter()
        .flat_map(|kind| rules.positions(kind));
    positions
        .filter(|place| place.cells().all(|cell| !is_blocked[grid.index(cell)]))
        .collect()
}

/// For each ship, the share of the fresh cells by which a random search is shortened if that ship is found now. That is
/// the time in which it alone would still be hidden.
fn worths_of_finding(hidden: &[Hidden]) -> Vec<f64> {
    let mut worths = vec![0.0; hidden.len()];
    for step in 0..STEPS {
        let unsearched = (step as f64 + 0.5) / STEPS as f64;
        let still_hidden = |one: &Hidden| unsearched.powi(one.ship.length().into());
        let all_found: f64 = hidden.iter().map(|one| 1.0 - still_hidden(one)).product();
        for (one, worth) in hidden.iter().zip(&mut worths) {
            *worth += all_found / (1.0 - still_hidden(one)) * still_hidden(one) / STEPS as f64;
        }
    }
    worths
}
