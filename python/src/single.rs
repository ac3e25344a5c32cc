//! One board, for `BattleshipEnv`.

use battleship_bots::Level;
use battleship_engine::{Dice, Rules};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Setup, cell_of, needs_a_reset, opponent_called, whole_number};
use crate::episodes::Episodes;
use crate::observations::{Observations, array};
use crate::placing::own_waters;

type Dictionary<'py> = Bound<'py, PyDict>;

#[pyclass(module = "battleship._engine")]
#[derive(Clone)]
pub(crate) struct Single {
    rules: Rules,
    opponent: Option<Level>,
    episodes: Episodes,
    observations: Observations,
}

#[pymethods]
impl Single {
    #[new]
    fn new(setup: &Setup, opponent: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (rules, opponent) = (setup.0.rules.clone(), opponent_called(opponent)?);
        Ok(Self {
            episodes: Episodes::new(&rules, opponent, Dice::unseeded().seed()),
            observations: Observations::new(&rules, 1),
            rules,
            opponent,
        })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
    ) -> PyResult<(Dictionary<'py>, Dictionary<'py>)> {
        if let Some(seed) = seed {
            self.episodes = Episodes::new(&self.rules, self.opponent, seed);
        }
        self.episodes.begin();
        self.observations.clear(0);
        Ok((self.observe(py)?, self.info(py)?))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: &Bound<PyAny>,
    ) -> PyResult<(Dictionary<'py>, f32, bool, bool, Dictionary<'py>)> {
        let cell = cell_of(self.rules.grid(), whole_number(action)?)?;
        let mut fire = || self.episodes.fire(cell);
        // Only an opponent thinks for long enough to be worth letting other threads run.
        let step = if self.opponent.is_some() {
            py.detach(fire)
        } else {
            fire()
        }
        .ok_or_else(needs_a_reset)?;
        if let Some(shot) = step.shot {
            self.observations.record(0, shot);
        }
        Ok((
            self.observe(py)?,
            step.reward,
            step.is_terminated,
            step.is_truncated,
            self.info(py)?,
        ))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Dictionary<'py>> {
        self.observations.of_one_board(py, 0)
    }

    /// The observation, and the player's own waters if it has any.
    fn scene<'py>(&self, py: Python<'py>) -> PyResult<Dictionary<'py>> {
        let scene = self.observe(py)?;
        if let Some(board) = self.episodes.own_waters() {
            scene.set_item("own", own_waters(py, board.fleet(), board.shots()))?;
        }
        Ok(scene)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Single {
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Dictionary<'py>> {
        let (info, fresh) = (PyDict::new(py), self.observations.fresh(0));
        info.set_item(intern!(py, "action_mask"), array(py, fresh.len(), fresh))?;
        Ok(info)
    }
}
