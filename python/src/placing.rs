//! Placing a fleet by actions, one ship each, and what a player knows of its own waters.

use battleship_engine::{Dice, Fleet, Grid, Orientation, Ship, Shot};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::observations::array;

/// A ship's action is the number of its first cell, plus the board's area if it lies down.
pub(crate) fn action_of(grid: Grid, ship: Ship) -> usize {
    grid.index(ship.origin())
        + usize::from(ship.orientation() == Orientation::Vertical) * grid.area()
}

/// A fleet, and where its next ship can go. Its ships go in the order of the rules.
#[derive(Clone)]
pub(crate) struct Placing {
    pub(crate) fleet: Fleet,
    /// Empty once the fleet is whole.
    places: Vec<Ship>,
}

impl Placing {
    pub(crate) fn of(fleet: Fleet) -> Self {
        let positions = fleet
            .missing()
            .take(1)
            .flat_map(|kind| fleet.rules().positions(kind));
        Self {
            places: positions.filter(|&ship| fleet.has_room_for(ship)).collect(),
            fleet,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.places.is_empty()
    }

    /// An `action` that is not allowed gets a place at random. So does the whole fleet, if the next ship then fits nowhere.
    pub(crate) fn place(&mut self, action: usize, dice: &mut Dice) {
        let mut fleet = self.fleet.clone();
        let wanted = self
            .places
            .iter()
            .copied()
            .find(|&ship| action_of(fleet.rules().grid(), ship) == action);
        if let Some(ship) = wanted.or_else(|| dice.pick(&self.places)) {
            fleet.place(ship.into()).expect("the place was free");
        }
        *self = Self::of(fleet);
        if self.is_done() && !self.fleet.is_complete() {
            self.fleet = Fleet::random(self.fleet.rules(), dice);
        }
    }

    /// 1 for each action that is allowed.
    pub(crate) fn mask(&self) -> Vec<i8> {
        let grid = self.fleet.rules().grid();
        let mut mask = vec![0; 2 * grid.area()];
        self.places
            .iter()
            .for_each(|&ship| mask[action_of(grid, ship)] = 1);
        mask
    }

    /// Adds what only a duel's `observation` has. The `incoming` shots are the opponent's.
    pub(crate) fn add_to(&self, observation: &Bound<PyDict>, incoming: &[Shot]) -> PyResult<()> {
        let (py, length) = (
            observation.py(),
            self.places.first().map_or(0, |ship| ship.length() as i8),
        );
        observation.set_item(intern!(py, "own"), own_waters(py, &self.fleet, incoming))?;
        observation.set_item(intern!(py, "placing"), array(py, 1, &[length]))?;
        observation.set_item(
            intern!(py, "places"),
            two_planes(py, self.fleet.rules().grid(), &self.mask()),
        )
    }
}

/// A plane of its ships, and one of the shots at them.
pub(crate) fn own_waters<'py>(
    py: Python<'py>,
    fleet: &Fleet,
    incoming: &[Shot],
) -> Bound<'py, PyAny> {
    let grid = fleet.rules().grid();
    let mut planes = vec![0; 2 * grid.area()];
    let (ships, shots) = planes.split_at_mut(grid.area());
    fleet
        .ships()
        .iter()
        .flat_map(|ship| ship.cells())
        .for_each(|cell| ships[grid.index(cell)] = 1);
    incoming
        .iter()
        .for_each(|shot| shots[grid.index(shot.cell)] = 1);
    two_planes(py, grid, &planes)
}

fn two_planes<'py>(py: Python<'py>, grid: Grid, values: &[i8]) -> Bound<'py, PyAny> {
    array(
        py,
        (2, usize::from(grid.rows()), usize::from(grid.columns())),
        values,
    )
}
