//! Two players that both place and then both fire, for `DuelEnv`.

use battleship_engine::{BySide, Dice, Fleet, Game, Move, Rules, Side};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Setup, action_among, needs_a_reset, whole_number};
use crate::episodes::{fire_or_waste, new_game, reward_in};
use crate::observations::{Observations, array};
use crate::placing::Placing;

#[pyclass(module = "battleship._engine")]
#[derive(Clone)]
pub(crate) struct Duel {
    rules: Rules,
    dice: Dice,
    fleets: BySide<Placing>,
    /// `None` until both fleets are whole.
    game: Option<Game>,
    /// The first player's, and then the second's.
    observations: Observations,
}

#[pymethods]
impl Duel {
    #[new]
    fn new(setup: &Setup) -> Self {
        Self::before_placing(&setup.0.rules, Dice::unseeded())
    }

    fn reset(&mut self, seed: Option<u64>) {
        *self = Self::before_placing(
            &self.rules,
            seed.map_or_else(|| self.dice.clone(), Dice::seeded),
        );
    }

    /// The move of whoever has the turn. Says whether the second player has it then, or `None` if nobody has.
    fn step(&mut self, action: &Bound<PyAny>) -> PyResult<Option<bool>> {
        let grid = self.rules.grid();
        let action = action_among(2 * grid.area(), whole_number(action)?)?;
        let side = self.turn().ok_or_else(needs_a_reset)?;
        match (&mut self.game, grid.cell(action)) {
            (None, _) => {
                self.fleets[side].place(action, &mut self.dice);
                if self.fleets.second.is_done() {
                    self.game = Some(new_game(self.fleets.clone().map(|placed| placed.fleet)));
                }
            }
            (Some(game), Some(cell)) => {
                if let Some(shot) = fire_or_waste(game, side, cell) {
                    self.observations.record(side as usize, shot);
                }
            }
            (Some(game), None) => drop(game.play(side, Move::Wasted(grid.last().into()))),
        }
        Ok(self.turn().map(|side| side == Side::Second))
    }

    /// Each player's, or `None` unless the game has come to its end.
    fn rewards(&self) -> Option<[f32; 2]> {
        let game = self.game.as_ref().filter(|game| game.ending().is_some())?;
        Some(Side::BOTH.map(|side| reward_in(game, side)))
    }

    fn observe<'py>(&self, py: Python<'py>, is_second: bool) -> PyResult<Bound<'py, PyDict>> {
        let side = Side::BOTH[usize::from(is_second)];
        let observation = self.observations.of_one_board(py, side as usize)?;
        self.fleets[side].add_to(
            &observation,
            self.game
                .as_ref()
                .map_or(&[], |game| game.board(side).shots()),
        )?;
        Ok(observation)
    }

    /// 1 for each action that is of use at this player's next turn.
    fn mask<'py>(&self, py: Python<'py>, is_second: bool) -> Bound<'py, PyAny> {
        let side = Side::BOTH[usize::from(is_second)];
        let mut mask = self.fleets[side].mask();
        if self.fleets[side].is_done() {
            let fresh = self.observations.fresh(side as usize);
            mask[..fresh.len()].copy_from_slice(fresh);
        }
        array(py, mask.len(), &mask)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Duel {
    fn before_placing(rules: &Rules, dice: Dice) -> Self {
        let placing = Placing::of(Fleet::empty(rules));
        Self {
            rules: rules.clone(),
            dice,
            fleets: BySide::new(placing.clone(), placing),
            game: None,
            observations: Observations::new(rules, 2),
        }
    }

    /// A game is cut short when it is the turn of a player that has fired as many shots as there are cells.
    fn turn(&self) -> Option<Side> {
        match &self.game {
            None => Side::BOTH
                .into_iter()
                .find(|&side| !self.fleets[side].is_done()),
            Some(game) => game
                .turn()
                .filter(|&side| (game.shots_used(side) as usize) < self.rules.grid().area()),
        }
    }
}
