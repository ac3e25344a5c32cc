//! `battleship.measure`.

use std::path::PathBuf;
use std::time::Instant;

use battleship_bots::{Attempt, MeasureLimits, Measurement, Shots, Target};
use battleship_engine::{Board, Dice, Fleet, PlayerView};
use battleship_lang::{Decimal, text};
use battleship_settings::fleet_count;
use pyo3::prelude::*;

use crate::arguments::{Setup, in_words, value_error};
use crate::play::ask_for_a_shot;

/// The mean number of shots that sink a fleet, with the luck taken out.
#[pyclass(module = "battleship._engine", frozen, get_all)]
pub(crate) struct Measure {
    mean: f64,
    /// How far its 95% interval reaches each way.
    reach: f64,
    /// How many were sunk.
    fleets: u64,
    /// The name of the rules that it was measured under.
    rules: String,
}

#[pymethods]
impl Measure {
    fn __str__(&self) -> String {
        in_words(&text!(
            "python-measure",
            mean = Decimal(self.mean, 1),
            reach = Decimal(self.reach, 1),
            fleets = self.fleets,
            rules = self.rules
        ))
    }

    fn __repr__(&self) -> String {
        format!(
            "Measure(mean={:.2}, reach={:.2}, fleets={})",
            self.mean, self.reach, self.fleets
        )
    }
}

/// Has `choose` sink fleets until its mean is known within one shot, as a class does for a mark.
#[pyfunction]
#[pyo3(signature = (choose, rules = "classic".into(), *, seed = None, fleets = None))]
pub(crate) fn measure(
    choose: &Bound<PyAny>,
    rules: PathBuf,
    seed: Option<u64>,
    fleets: Option<u64>,
) -> PyResult<Measure> {
    let Setup(settings) = Setup::new(rules)?;
    let seed = seed.unwrap_or_else(|| Dice::unseeded().seed());
    let fleets = fleet_count(&fleets.unwrap_or(settings.limits.fleets)).map_err(value_error)?;
    let mut measurement = Measurement::new(MeasureLimits {
        fleets,
        ..settings.limits
    });
    while !measurement.is_over() {
        measurement.add(attempt(
            choose,
            &Target::numbered(&settings.rules, seed, measurement.fleets()),
        )?);
    }
    let Shots { mean, reach } = measurement
        .shots()
        .ok_or_else(|| value_error(text!("python-no-fleets")))?;
    Ok(Measure {
        mean,
        reach,
        fleets: measurement.fleets(),
        rules: settings.rules.name().into(),
    })
}

fn attempt(choose: &Bound<PyAny>, target: &Target) -> PyResult<Attempt> {
    let began = Instant::now();
    let mut board = Board::new(target.fleet.clone());
    let mut view = PlayerView::new(Fleet::empty(target.fleet.rules()));
    while !board.is_sunk() {
        // A `choose` that is not written in Python would never notice Ctrl-C.
        choose.py().check_signals()?;
        let cell = ask_for_a_shot(choose, &view)?;
        view.record(cell, board.fire(cell).map_err(value_error)?);
    }
    Ok(Attempt {
        shots: view.shots().len() as u32,
        luck: target.luck(view.shots()),
        time: began.elapsed(),
        has_forfeited: false,
    })
}
