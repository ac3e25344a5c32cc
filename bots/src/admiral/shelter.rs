//! What the ships that are placed do for the next one.
//!
//! Many opponents come last to the water around a ship that they have sunk, and some go over it first. Each game shows
//! which: for every place that we left empty, it tells when a ship there would have been found.

use std::collections::BTreeMap;

use battleship_engine::{Coord, Fleet, Orientation, Ship};

use super::linear_algebra::{LeastSquares, dot};
use crate::guess::{CORNERS, DIRECTIONS};

const FEATURES: usize = 14;
/// Before any game, a place is as safe as it is on an empty board, and a little less so if it touches a ship.
const FIRST_WEIGHTS: [f32; FEATURES] = {
    let mut weights = [0.0; FEATURES];
    (weights[0], weights[1]) = (1.0, -0.3);
    weights
};
/// The least weight of a place's safety alone. Its first guesses may have been wrong, and it learns from them. A fit
/// that went on distrusting it would send each fleet to where the last was found.
const LEAST_TRUST: f32 = 0.6;
/// The first weights count for so many places.
const RIDGE: f32 = 5.0;
/// What is left of a game's weight after each later one.
const RETENTION: f32 = 0.995;

/// A fit for each length of ship.
#[derive(Clone, Default)]
pub(super) struct Shelter(BTreeMap<u8, LeastSquares<FEATURES>>);

impl Shelter {
    /// Each place comes with the safety that was expected of it alone, and with the one that the game has shown.
    pub(super) fn remember(
        &mut self,
        fleet: &Fleet,
        places: impl Iterator<Item = (Ship, f32, f32)>,
    ) {
        self.0.values_mut().for_each(|fit| fit.fade(RETENTION));
        let water = Water::around(fleet);
        for (place, alone, shown) in places {
            if let Some(features) = water.features(place, alone) {
                self.0
                    .entry(place.length())
                    .or_default()
                    .add(&features, shown);
            }
        }
    }

    /// Turns the safety of a place alone into its safety beside `fleet`. `None` where the rules allow no ship.
    pub(super) fn beside(&self, fleet: &Fleet, length: u8) -> impl Fn(Ship, f32) -> Option<f32> {
        let water = Water::around(fleet);
        let mut weights = self
            .0
            .get(&length)
            .map_or(FIRST_WEIGHTS, |fit| fit.weights(&FIRST_WEIGHTS, RIDGE));
        weights[0] = weights[0].max(LEAST_TRUST);
        move |place, alone| Some(dot(&weights, &water.features(place, alone)?))
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    is_taken: bool,
    /// Whoever hits a ship tries the cells beside that hit, so each neighbour counts one over its length.
    alongside: f32,
    /// How many ships point at it.
    ahead: f32,
    is_at_a_corner: bool,
    /// How far the open water goes, in each of the `DIRECTIONS`.
    runs: [f32; 4],
}

impl Cell {
    fn touches(&self) -> bool {
        self.alongside + self.ahead > 0.0
    }

    /// The open water in line with it, up to `reach` cells each way.
    fn open_water(&self, reach: f32) -> f32 {
        self.runs.iter().map(|run| run.min(reach)).sum()
    }
}

struct Water<'a> {
    fleet: &'a Fleet,
    cells: Vec<Cell>,
}

impl<'a> Water<'a> {
    fn around(fleet: &'a Fleet) -> Self {
        let grid = fleet.rules().grid();
        let next_to = |cell: Coord, (right, down): (i8, i8)| {
            let next = cell.offset(right, down)?;
            grid.contains(next).then(|| grid.index(next))
        };
        let mut cells = vec![Cell::default(); grid.area()];
        for &ship in fleet.ships() {
            let is_vertical = ship.orientation() == Orientation::Vertical;
            for cell in ship.cells() {
                cells[grid.index(cell)].is_taken = true;
                for step in DIRECTIONS {
                    let Some(next) = next_to(cell, step) else {
                        continue;
                    };
                    if ship.length() > 1 && (step.0 == 0) == is_vertical {
                        cells[next].ahead += 1.0;
                    } else {
                        cells[next].alongside += 1.0 / f32::from(ship.length());
                    }
                }
                for next in CORNERS.iter().filter_map(|&step| next_to(cell, step)) {
                    cells[next].is_at_a_corner = true;
                }
            }
        }
        let mut in_order: Vec<Coord> = grid.cells().collect();
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            // A run is one more than that of the next cell, which must therefore come first.
            in_order.reverse();
            for &cell in &in_order {
                let next = next_to(cell, step).map(|next| cells[next]);
                cells[grid.index(cell)].runs[direction] = next
                    .filter(|next| !next.is_taken)
                    .map_or(0.0, |next| next.runs[direction] + 1.0);
            }
        }
        Self { fleet, cells }
    }

    /// Each is scaled to about 1. `None` where the rules allow no ship.
    fn features(&self, place: Ship, safety_alone: f32) -> Option<[f32; FEATURES]> {
        let rules = self.fleet.rules();
        let grid = rules.grid();
        let cells = || place.cells().map(|cell| &self.cells[grid.index(cell)]);
        let is_forbidden = |cell: &Cell| {
            cell.is_taken || (!rules.ships_may_touch() && (cell.touches() || cell.is_at_a_corner))
        };
        if cells().any(is_forbidden) {
            return None;
        }
        let length = f32::from(place.length());
        let mean = |of: fn(&Cell) -> f32| cells().map(of).sum::<f32>() / length;
        let most = |of: fn(&Cell) -> f32| cells().map(of).fold(0.0, f32::max);
        let side = f32::from(grid.columns().max(grid.rows()));
        Some([
            safety_alone,
            f32::from(cells().any(Cell::touches)),
            f32::from(cells().all(Cell::touches)),
            mean(|cell| cell.touches().into()),
            mean(|cell| cell.alongside) * 4.0,
            mean(|cell| cell.ahead) * length,
            mean(|cell| (cell.is_at_a_corner && !cell.touches()).into()),
            mean(|cell| cell.open_water(1.0)) / 2.0,
            most(|cell| cell.open_water(1.0)) / 2.0,
            mean(|cell| cell.open_water(2.0)) / 4.0,
            mean(|cell| cell.open_water(f32::MAX)) / side,
            most(|cell| cell.open_water(f32::MAX)) / side,
            most(|cell| (cell.runs[0] + cell.runs[1]).max(cell.runs[2] + cell.runs[3])) * 2.0
                / side,
            1.0,
        ])
    }
}

#[cfg(test)]
mod tests {
    use battleship_engine::{Placement, Rules};

    use super::*;

    #[test]
    fn open_water_ends_at_a_ship_and_at_the_edge() {
        let rules = Rules::preset("classic").unwrap();
        let cell = |column, row| Coord::new(column, row).unwrap();
        let carrier = Placement::new('A', cell(2, 3), Orientation::Horizontal);
        let fleet = Fleet::of(&rules, [carrier]).unwrap();
        let water = Water::around(&fleet);
        let at = |column, row| water.cells[rules.grid().index(cell(column, row))];
        assert_eq!(at(4, 1).runs, [5.0, 4.0, 1.0, 1.0]);
        assert_eq!(at(7, 3).runs, [2.0, 0.0, 6.0, 3.0]);
        assert_eq!((at(7, 3).ahead, at(7, 3).alongside), (1.0, 0.0));
        assert_eq!((at(4, 4).ahead, at(4, 4).alongside), (0.0, 0.2));
        assert!(at(7, 4).is_at_a_corner && !at(7, 4).touches());
    }
}
