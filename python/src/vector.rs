//! Many boards, for `BattleshipVectorEnv`. They are stepped without the GIL.

use std::thread;

use battleship_bots::Level;
use battleship_engine::{Coord, Dice, Rules};
use battleship_lang::text;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Setup, cell_of, needs_a_reset, opponent_called, value_error};
use crate::episodes::{Episodes, Step};
use crate::observations::Observations;

const MOST_BOARDS: usize = 100_000;

/// The observations, and the mask.
type Seen<'py> = (Bound<'py, PyDict>, Bound<'py, PyAny>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(module = "battleship._engine")]
#[derive(Clone)]
pub(crate) struct Vector {
    rules: Rules,
    opponent: Option<Level>,
    boards: Vec<Episodes>,
    observations: Observations,
    has_begun: bool,
}

#[pymethods]
impl Vector {
    #[new]
    fn new(setup: &Setup, opponent: Option<&Bound<PyAny>>, count: i64) -> PyResult<Self> {
        let (rules, opponent) = (setup.0.rules.clone(), opponent_called(opponent)?);
        let count = usize::try_from(count)
            .ok()
            .filter(|count| (1..=MOST_BOARDS).contains(count));
        let count = count.ok_or_else(|| {
            value_error(text!(
                "setting-out-of-range",
                key = "num_envs",
                low = 1_u64,
                high = MOST_BOARDS
            ))
        })?;
        let mut dice = Dice::unseeded();
        Ok(Self {
            boards: (0..count)
                .map(|_| Episodes::new(&rules, opponent, dice.seed()))
                .collect(),
            observations: Observations::new(&rules, count),
            has_begun: false,
            rules,
            opponent,
        })
    }

    /// There is one seed for each board, or none at all.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Option<Vec<Option<u64>>>,
    ) -> PyResult<Seen<'py>> {
        let seeds = seeds.unwrap_or_else(|| vec![None; self.boards.len()]);
        self.check_shape("seed", &[seeds.len()])?;
        py.detach(|| {
            for (place, (board, seed)) in self.boards.iter_mut().zip(seeds).enumerate() {
                if let Some(seed) = seed {
                    *board = Episodes::new(&self.rules, self.opponent, seed);
                }
                board.begin();
                self.observations.clear(place);
            }
        });
        self.has_begun = true;
        self.observe(py)
    }

    /// A board whose game has ended ignores its action, and begins the next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArrayDyn<i64>,
    ) -> PyResult<(Seen<'py>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>)> {
        if !self.has_begun {
            return Err(needs_a_reset());
        }
        self.check_shape("actions", actions.shape())?;
        let grid = self.rules.grid();
        let cells: Vec<Coord> = actions
            .as_array()
            .iter()
            .map(|&action| cell_of(grid, action))
            .collect::<PyResult<_>>()?;
        let steps = py.detach(|| self.fire(&cells));
        let flags =
            |flag: fn(&Step) -> bool| Vec::from_iter(steps.iter().map(flag)).into_pyarray(py);
        Ok((
            self.observe(py)?,
            Vec::from_iter(steps.iter().map(|step| step.reward)).into_pyarray(py),
            flags(|step| step.is_terminated),
            flags(|step| step.is_truncated),
        ))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Seen<'py>> {
        self.observations.of_all_boards(py)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Vector {
    fn check_shape(&self, name: &str, shape: &[usize]) -> PyResult<()> {
        let boards = self.boards.len();
        if shape != [boards] {
            return Err(value_error(text!(
                "python-one-for-each-board",
                name,
                boards,
                shape = format!("{shape:?}")
            )));
        }
        Ok(())
    }

    fn fire(&mut self, cells: &[Coord]) -> Vec<Step> {
        let steps = if self.opponent.is_some() {
            fire_on_every_core(&mut self.boards, cells)
        } else {
            fire_or_begin(&mut self.boards, cells)
        };
        for (place, step) in steps.iter().enumerate() {
            match step {
                None => self.observations.clear(place),
                Some(Step {
                    shot: Some(shot), ..
                }) => self.observations.record(place, *shot),
                Some(_) => {}
            }
        }
        steps.into_iter().map(Option::unwrap_or_default).collect()
    }
}

/// `None` for each board that has begun a new game instead.
fn fire_or_begin(boards: &mut [Episodes], cells: &[Coord]) -> Vec<Option<Step>> {
    let step = |(board, &cell): (&mut Episodes, &Coord)| {
        let step = board.fire(cell);
        if step.is_none() {
            board.begin();
        }
        step
    };
    boards.iter_mut().zip(cells).map(step).collect()
}

/// No thread outlives the step, as a pool's would be missing in a process that Python has forked.
fn fire_on_every_core(boards: &mut [Episodes], cells: &[Coord]) -> Vec<Option<Step>> {
    let share = boards
        .len()
        .div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let shares = boards.chunks_mut(share).zip(cells.chunks(share));
        let threads = Vec::from_iter(
            shares.map(|(boards, cells)| scope.spawn(|| fire_or_begin(boards, cells))),
        );
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("a built-in bot does not panic"))
            .collect()
    })
}
