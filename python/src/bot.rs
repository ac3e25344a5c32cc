//! `battleship.Bot`.

use battleship_bots::{Bot, Care, Chances, Level};
use battleship_engine::{Dice, Rules, Ship};
use battleship_lang::text;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arguments::{level_called, value_error};
use crate::placing::action_of;
use crate::recall::{numbers_in, view_of};

/// A built-in bot, which knows only the observation that it is given. Call it, or its `choose`.
#[pyclass(module = "battleship._engine", name = "Bot")]
pub(crate) struct BuiltIn {
    level: Level,
    dice: Dice,
    /// The rules of the last observation.
    rules: Option<Rules>,
    /// The fleet that it is placing.
    plan: Vec<Ship>,
}

#[pymethods]
impl BuiltIn {
    #[new]
    #[pyo3(signature = (level = "expert", seed = None))]
    fn new(level: &str, seed: Option<u64>) -> PyResult<Self> {
        Ok(Self {
            level: level_called(level)?,
            dice: seed.map_or_else(Dice::unseeded, Dice::seeded),
            rules: None,
            plan: Vec::new(),
        })
    }

    /// Its action: a shot, or in a duel the place of its next ship.
    fn choose(&mut self, observation: &Bound<PyAny>) -> PyResult<usize> {
        let view = view_of(observation, &mut self.rules)?;
        if observation.contains("placing")?
            && let (_, length) = numbers_in(observation, "placing", [1])?
            && length[0] > 0.0
        {
            return self.place(observation, view.rules(), length[0] as u8);
        }
        let grid = view.rules().grid();
        if view.shots().len() == grid.area() {
            return Err(value_error(text!("python-nothing-to-choose")));
        }
        Ok(grid.index(
            observation
                .py()
                .detach(|| self.level.fire(&view, &mut self.dice)),
        ))
    }

    fn __call__(&mut self, observation: &Bound<PyAny>) -> PyResult<usize> {
        self.choose(observation)
    }

    /// For each cell's number, the chance that a shot there hits. `None` if that cannot be estimated well.
    fn chances<'py>(
        &mut self,
        observation: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyArray1<f32>>>> {
        let (py, view) = (observation.py(), view_of(observation, &mut self.rules)?);
        let chances = py.detach(|| {
            Chances::of(&view, Care::Quick).or_else(|| Chances::of(&view, Care::Thorough))
        });
        let cells = view.rules().grid().cells();
        Ok(chances
            .map(|chances| Vec::from_iter(cells.map(|cell| chances.at(cell))).into_pyarray(py)))
    }

    /// For `pickle`, and so for other processes. The copy has dice of its own.
    fn __getnewargs__(&self) -> (&'static str, u64) {
        (self.level.name(), self.dice.clone().seed())
    }

    fn __repr__(&self) -> String {
        format!("Bot('{}')", self.level)
    }
}

impl BuiltIn {
    /// By its plan, unless somebody else has placed a ship in the way.
    fn place(&mut self, observation: &Bound<PyAny>, rules: &Rules, length: u8) -> PyResult<usize> {
        let grid = rules.grid();
        let shape = [2, grid.rows().into(), grid.columns().into()];
        let ((_, own), (_, places)) = (
            numbers_in(observation, "own", shape)?,
            numbers_in(observation, "places", shape)?,
        );
        if own.iter().all(|&cell| cell == 0.0) {
            self.plan = self.level.place(rules, &mut self.dice).ships().to_vec();
        }
        let allowed = Vec::from_iter((0..places.len()).filter(|&action| places[action] > 0.0));
        let planned = self
            .plan
            .iter()
            .filter(|ship| ship.length() == length)
            .map(|&ship| action_of(grid, ship));
        let action = planned
            .into_iter()
            .find(|action| allowed.contains(action))
            .or_else(|| self.dice.pick(&allowed));
        action.ok_or_else(|| value_error(text!("python-nothing-to-choose")))
    }
}
