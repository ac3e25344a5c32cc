//! What a player may know of the enemy's sea, as arrays. Only the rules and the answers to its shots come in here.

use battleship_engine::{Coord, Fleet, Outcome, PlayerView, Reveal, Revealed, Rules, Shot};
use numpy::ndarray::{Array, ArrayView, IntoDimension};
use numpy::{Element, IntoPyArray, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The planes of `board`.
pub(crate) const FRESH: usize = 0;
pub(crate) const MISS: usize = 1;
pub(crate) const HIT: usize = 2;
pub(crate) const SUNK: usize = 3;
pub(crate) const PLANES: usize = 4;

/// `rules` gives what a sinking tells as its place in this.
pub(crate) const REVEALS: [Reveal; 3] = [Reveal::Nothing, Reveal::Name, Reveal::Cells];

/// Of one board or of many, laid out as numpy wants them, so that handing them over is one copy each.
#[derive(Clone)]
pub(crate) struct Observations {
    rules: Rules,
    /// The letter of each ship of a fleet.
    letters: Vec<char>,
    /// How many cells of each board have been fired at.
    fired: Vec<u16>,
    board: Vec<i8>,
    order: Vec<f32>,
    wrecks: Vec<i8>,
    ships: Vec<[i8; 2]>,
    touch_and_reveal: Vec<[i8; 2]>,
}

impl Observations {
    /// The observations of so many `boards`, before any shot.
    pub(crate) fn new(rules: &Rules, boards: usize) -> Self {
        let (area, fleet) = (rules.grid().area(), Fleet::empty(rules));
        let reveal = REVEALS
            .iter()
            .position(|&known| known == rules.reveal())
            .unwrap_or_default();
        let mut observations = Self {
            rules: rules.clone(),
            letters: fleet.missing().map(|kind| kind.letter).collect(),
            fired: vec![0; boards],
            board: vec![0; boards * PLANES * area],
            order: vec![0.0; boards * area],
            wrecks: vec![0; boards * area],
            ships: Vec::from_iter(fleet.missing().map(|kind| [kind.length as i8, 0]))
                .repeat(boards),
            touch_and_reveal: vec![[rules.ships_may_touch().into(), reveal as i8]; boards],
        };
        (0..boards).for_each(|board| observations.clear(board));
        observations
    }

    pub(crate) fn of(view: &PlayerView) -> Self {
        let mut observations = Self::new(view.rules(), 1);
        view.shots()
            .iter()
            .for_each(|&shot| observations.record(0, shot));
        observations
    }

    fn area(&self) -> usize {
        self.rules.grid().area()
    }

    pub(crate) fn clear(&mut self, board: usize) {
        let (area, ships) = (self.area(), self.letters.len());
        let (fresh, others) =
            self.board[board * PLANES * area..][..PLANES * area].split_at_mut(area);
        fresh.fill(1);
        others.fill(0);
        self.fired[board] = 0;
        self.order[board * area..][..area].fill(0.0);
        self.wrecks[board * area..][..area].fill(0);
        self.ships[board * ships..][..ships]
            .iter_mut()
            .for_each(|[_, is_sunk]| *is_sunk = 0);
    }

    /// The shot is at a fresh cell.
    pub(crate) fn record(&mut self, board: usize, Shot { cell, outcome }: Shot) {
        let (area, index) = (self.area(), self.rules.grid().index(cell));
        self.fired[board] += 1;
        self.order[board * area + index] = f32::from(self.fired[board]) / area as f32;
        match outcome {
            Outcome::Miss => self.mark(board, cell, FRESH, MISS),
            Outcome::Hit => self.mark(board, cell, FRESH, HIT),
            Outcome::Sunk(revealed) => {
                self.mark(board, cell, FRESH, SUNK);
                let number = revealed
                    .letter()
                    .map_or(0, |letter| self.sink_one(board, letter));
                self.wrecks[board * area + index] = number;
                if let Revealed::Ship(ship) = revealed {
                    for cell in ship.cells() {
                        self.mark(board, cell, HIT, SUNK);
                        self.wrecks[board * area + self.rules.grid().index(cell)] = number;
                    }
                }
            }
        }
    }

    /// Moves the `cell` from one plane to another.
    fn mark(&mut self, board: usize, cell: Coord, from: usize, to: usize) {
        let (area, index) = (self.area(), self.rules.grid().index(cell));
        self.board[(board * PLANES + from) * area + index] = 0;
        self.board[(board * PLANES + to) * area + index] = 1;
    }

    /// The first of that kind that is afloat. Gives its number, from 1.
    fn sink_one(&mut self, board: usize, letter: char) -> i8 {
        let ships = &mut self.ships[board * self.letters.len()..];
        for ((own_letter, [_, is_sunk]), number) in self.letters.iter().zip(ships).zip(1..=i8::MAX)
        {
            if *own_letter == letter && *is_sunk == 0 {
                *is_sunk = 1;
                return number;
            }
        }
        0
    }

    /// 1 for each cell that has not been fired at.
    pub(crate) fn fresh(&self, board: usize) -> &[i8] {
        &self.board[board * PLANES * self.area()..][..self.area()]
    }

    fn shape(&self) -> (usize, usize, usize) {
        let grid = self.rules.grid();
        (
            grid.rows().into(),
            grid.columns().into(),
            self.letters.len(),
        )
    }

    pub(crate) fn of_one_board<'py>(
        &self,
        py: Python<'py>,
        board: usize,
    ) -> PyResult<Bound<'py, PyDict>> {
        let ((rows, columns, ships), area) = (self.shape(), self.area());
        dictionary(
            py,
            [
                array(
                    py,
                    (PLANES, rows, columns),
                    &self.board[board * PLANES * area..],
                ),
                array(py, (rows, columns), &self.order[board * area..]),
                array(py, (rows, columns), &self.wrecks[board * area..]),
                array(py, (ships, 2), self.ships[board * ships..].as_flattened()),
                array(py, 2, &self.touch_and_reveal[board]),
            ],
        )
    }

    /// The observations, and a mask of the fresh cells.
    pub(crate) fn of_all_boards<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyAny>)> {
        let ((rows, columns, ships), boards) = (self.shape(), self.fired.len());
        let (copy, mask) = py.detach(|| {
            (
                self.clone(),
                Vec::from_iter((0..boards).map(|board| self.fresh(board))).concat(),
            )
        });
        let arrays = [
            into_array(py, (boards, PLANES, rows, columns), copy.board),
            into_array(py, (boards, rows, columns), copy.order),
            into_array(py, (boards, rows, columns), copy.wrecks),
            into_array(py, (boards, ships, 2), copy.ships.into_flattened()),
            into_array(py, (boards, 2), copy.touch_and_reveal.into_flattened()),
        ];
        Ok((
            dictionary(py, arrays)?,
            into_array(py, (boards, self.area()), mask),
        ))
    }
}

fn dictionary<'py>(
    py: Python<'py>,
    [board, order, wrecks, ships, rules]: [Bound<'py, PyAny>; 5],
) -> PyResult<Bound<'py, PyDict>> {
    let observation = PyDict::new(py);
    observation.set_item(intern!(py, "board"), board)?;
    observation.set_item(intern!(py, "order"), order)?;
    observation.set_item(intern!(py, "wrecks"), wrecks)?;
    observation.set_item(intern!(py, "ships"), ships)?;
    observation.set_item(intern!(py, "rules"), rules)?;
    Ok(observation)
}

/// A new array with the first of the `values`, so a user who keeps it or changes it disturbs nothing.
pub(crate) fn array<'py, T: Element>(
    py: Python<'py>,
    shape: impl IntoDimension,
    values: &[T],
) -> Bound<'py, PyAny> {
    let view = ArrayView::from_shape(shape.into_dimension(), values)
        .expect("the values were made for this shape");
    view.to_pyarray(py).into_any()
}

/// Its memory stays our allocator's, which pays for a large array.
fn into_array<T: Element>(
    py: Python<'_>,
    shape: impl IntoDimension,
    values: Vec<T>,
) -> Bound<'_, PyAny> {
    let owned = Array::from_shape_vec(shape.into_dimension(), values)
        .expect("the values were made for this shape");
    owned.into_pyarray(py).into_any()
}
