//! From an observation back to the view that a built-in bot takes. Python may have changed its arrays in any way.

use battleship_engine::{
    Coord, Draft, Fleet, Orientation, Outcome, Placement, PlayerView, Reveal, Revealed, Rules,
    ShipKind, Turns,
};
use battleship_lang::text;
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::value_error;
use crate::observations::{FRESH, HIT, MISS, PLANES, REVEALS};

/// Stands for any size in an array's shape.
pub(crate) const ANY: usize = 0;

fn not_as_given(key: &str) -> PyErr {
    value_error(text!("python-bad-observation", key))
}

/// The shape and the values of one of its arrays.
pub(crate) fn numbers_in<const N: usize>(
    observation: &Bound<PyAny>,
    key: &str,
    wanted: [usize; N],
) -> PyResult<([usize; N], Vec<f32>)> {
    let found = observation.get_item(key).map_err(|_| not_as_given(key))?;
    let found: PyArrayLikeDyn<f32, AllowTypeChange> =
        found.extract().map_err(|_| not_as_given(key))?;
    let fits = |shape: &[usize; N]| {
        shape
            .iter()
            .zip(wanted)
            .all(|(&size, wanted)| wanted == ANY || size == wanted)
    };
    let shape = found
        .shape()
        .try_into()
        .ok()
        .filter(fits)
        .ok_or_else(|| not_as_given(key))?;
    Ok((shape, found.as_array().iter().copied().collect()))
}

#[pyfunction]
pub(crate) fn check_observation(observation: &Bound<PyAny>) -> PyResult<()> {
    numbers_in(observation, "board", [PLANES, ANY, ANY]).map(drop)
}

/// Ships of one length are one kind here, as a bot cannot use the difference.
fn letter_of(length: u8) -> char {
    char::from(b'@' + length.min(27))
}

/// The `known` rules are used again if they fit, as checking them takes time.
pub(crate) fn view_of(
    observation: &Bound<PyAny>,
    known: &mut Option<Rules>,
) -> PyResult<PlayerView> {
    let ([_, rows, columns], board) = numbers_in(observation, "board", [PLANES, ANY, ANY])?;
    let (_, order) = numbers_in(observation, "order", [rows, columns])?;
    let (_, wrecks) = numbers_in(observation, "wrecks", [rows, columns])?;
    let lengths = Vec::from_iter(
        numbers_in(observation, "ships", [ANY, 2])?
            .1
            .iter()
            .step_by(2)
            .map(|&length| length as u8),
    );
    let draft = draft_of(observation, [rows, columns], &lengths)?;
    let rules = match known.take().filter(|known| *Draft::of(known) == draft) {
        Some(known) => known,
        None => draft.check().map_err(value_error)?,
    };
    *known = Some(rules.clone());

    let grid = rules.grid();
    let is_in = |plane: usize, cell: Coord| board[plane * grid.area() + grid.index(cell)] > 0.0;
    let wreck_at = |cell: Coord| wrecks[grid.index(cell)] as usize;
    let mut fired = Vec::from_iter(grid.cells().filter(|&cell| !is_in(FRESH, cell)));
    fired.sort_by(|&one, &other| order[grid.index(one)].total_cmp(&order[grid.index(other)]));

    let sinking = |cell: Coord| -> Option<Outcome> {
        let Some(place) = wreck_at(cell).checked_sub(1) else {
            return Some(Outcome::Sunk(Revealed::Nothing));
        };
        let letter = letter_of(*lengths.get(place)?);
        if rules.reveal() != Reveal::Cells {
            return Some(Outcome::Sunk(Revealed::Kind(letter)));
        }
        let is_of_it = |other: &Coord| wreck_at(*other) == wreck_at(cell);
        if fired.iter().copied().rfind(is_of_it) != Some(cell) {
            return Some(Outcome::Hit);
        }
        let cells = Vec::from_iter(grid.cells().filter(is_of_it));
        let lying = |way| {
            rules
                .ship(Placement::new(letter, cells[0], way))
                .ok()
                .filter(|ship| ship.cells().eq(cells.iter().copied()))
        };
        Some(Outcome::Sunk(Revealed::Ship(
            lying(Orientation::Horizontal).or(lying(Orientation::Vertical))?,
        )))
    };
    let mut view = PlayerView::new(Fleet::empty(&rules));
    for &cell in &fired {
        let outcome = if is_in(MISS, cell) {
            Outcome::Miss
        } else if is_in(HIT, cell) {
            Outcome::Hit
        } else {
            sinking(cell).ok_or_else(|| not_as_given("wrecks"))?
        };
        view.record(cell, outcome);
    }
    Ok(view)
}

fn draft_of(observation: &Bound<PyAny>, size: [usize; 2], lengths: &[u8]) -> PyResult<Draft> {
    let (_, touch_and_reveal) = numbers_in(observation, "rules", [2])?;
    let [rows, columns] = size.map(|side| side.try_into().unwrap_or(u8::MAX));
    let mut lengths = lengths.to_vec();
    lengths.sort_unstable_by(|one, other| other.cmp(one));
    let kind = |alike: &[u8]| {
        let letter = letter_of(alike[0]);
        ShipKind::new(
            letter,
            &letter.to_string(),
            alike[0],
            alike.len().try_into().unwrap_or(u8::MAX),
        )
    };
    Ok(Draft {
        name: "observed".into(),
        columns,
        rows,
        touch: touch_and_reveal[0] > 0.0,
        turns: Turns::default(),
        reveal: *REVEALS
            .get(touch_and_reveal[1] as usize)
            .ok_or_else(|| not_as_given("rules"))?,
        last_shot: false,
        shot_limit: 0,
        smaller_fleet: false,
        ships: lengths.chunk_by(u8::eq).map(kind).collect(),
    })
}
