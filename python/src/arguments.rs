//! What Python passes in, checked. A mistake is an ordinary exception, in the language of the computer.

use std::path::PathBuf;

use battleship_bots::{Level, UnknownLevel};
use battleship_engine::{Coord, Fleet, Grid, Rules, printable};
use battleship_lang::{Explain, Lang, text};
use battleship_settings::GameSettings;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

/// An observation numbers them in one byte.
const MOST_SHIPS: usize = i8::MAX as usize;

import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn in_words(message: &dyn Explain) -> String {
    printable(&message.explain(Lang::from_locale()))
}

pub(crate) fn value_error(cause: impl Explain) -> PyErr {
    PyValueError::new_err(in_words(&cause))
}

pub(crate) fn needs_a_reset() -> PyErr {
    ResetNeeded::new_err(in_words(&text!("python-needs-a-reset")))
}

/// The rules that an environment's `rules` names.
#[pyclass(module = "battleship._engine", frozen)]
pub(crate) struct Setup(pub(crate) GameSettings);

#[pymethods]
impl Setup {
    #[new]
    pub(crate) fn new(rules: PathBuf) -> PyResult<Self> {
        let settings = GameSettings::called(&rules.to_string_lossy()).map_err(value_error)?;
        check_fleet_size(&settings.rules)?;
        Ok(Self(settings))
    }

    /// Rows and columns.
    #[getter]
    fn shape(&self) -> (u8, u8) {
        let grid = self.0.rules.grid();
        (grid.rows(), grid.columns())
    }

    #[getter]
    fn lengths(&self) -> Vec<usize> {
        Fleet::empty(&self.0.rules)
            .missing()
            .map(|kind| kind.length.into())
            .collect()
    }
}

pub(crate) fn check_fleet_size(rules: &Rules) -> PyResult<()> {
    if Fleet::empty(rules).missing().count() > MOST_SHIPS {
        return Err(value_error(text!(
            "python-too-many-ships",
            most = MOST_SHIPS
        )));
    }
    Ok(())
}

pub(crate) fn level_called(name: &str) -> PyResult<Level> {
    name.trim()
        .parse()
        .map_err(|unknown: UnknownLevel| value_error(unknown.to_text()))
}

/// A `Bot` or a function in its place is told the names too.
pub(crate) fn opponent_called(name: Option<&Bound<PyAny>>) -> PyResult<Option<Level>> {
    name.map(|name| level_called(&name.to_string())).transpose()
}

pub(crate) fn whole_number(action: &Bound<PyAny>) -> PyResult<i64> {
    action.extract().map_err(|_| {
        PyTypeError::new_err(in_words(&text!(
            "python-action-is-no-number",
            action = format!("{action:?}")
        )))
    })
}

/// One of so many `choices`.
pub(crate) fn action_among(choices: usize, action: i64) -> PyResult<usize> {
    usize::try_from(action)
        .ok()
        .filter(|&action| action < choices)
        .ok_or_else(|| bad_action(choices, action))
}

pub(crate) fn cell_of(grid: Grid, action: i64) -> PyResult<Coord> {
    usize::try_from(action)
        .ok()
        .and_then(|index| grid.cell(index))
        .ok_or_else(|| bad_action(grid.area(), action))
}

#[cold]
fn bad_action(choices: usize, action: i64) -> PyErr {
    value_error(text!(
        "python-bad-action",
        action = action.to_string(),
        last = choices - 1
    ))
}

#[pyfunction]
pub(crate) fn check_render_mode(mode: Option<&str>, known: Vec<String>) -> PyResult<()> {
    match mode.filter(|mode| !known.iter().any(|one| one == mode)) {
        Some(mode) => Err(value_error(text!(
            "python-bad-render-mode",
            mode = format!("{mode:?}"),
            known = known.join(", ")
        ))),
        None => Ok(()),
    }
}
