//! The bot that learns its opponent over a series. `docs/bots.md` explains it.

mod features;
mod habits;
mod hiding;
mod known_fleets;
mod linear_algebra;
mod regression;
mod shelter;
mod tallies;

use std::sync::Arc;

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules, Ship};

use self::habits::Habits;
use self::hiding::Hiding;
use self::known_fleets::KnownFleets;
use crate::best::best;
use crate::{PastGame, expert};

/// A shot that is within this share of the best may be taken, so that the order cannot be learned exactly.
const CHANCE: f64 = 0.01;
/// Games are studied at the next shot, where a server does not wait for it. No more than this many pile up.
const MAX_UNSTUDIED: usize = 4;

#[derive(Clone)]
pub(crate) struct Admiral {
    hiding: Hiding,
    habits: Habits,
    known_fleets: KnownFleets,
    unstudied: Vec<PlayerView>,
}

impl Admiral {
    pub(crate) fn new(rules: &Rules) -> Self {
        let places: Arc<[Ship]> = rules
            .ships()
            .iter()
            .flat_map(|kind| rules.positions(kind))
            .collect();
        Self {
            hiding: Hiding::new(rules, places.clone()),
            habits: Habits::new(rules, places),
            known_fleets: KnownFleets::default(),
            unstudied: Vec::new(),
        }
    }

    pub(crate) fn place(&self, dice: &mut Dice) -> Fleet {
        self.hiding.place(dice)
    }

    /// `None` if no fleet was found that fits the replies.
    pub(crate) fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
        self.study();
        if let Some(cell) = self.known_fleets.likely_hit(view, dice) {
            return Some(cell);
        }
        let mut scores = expert::scores(view, self.habits.prior(), dice)?;
        for (_, score) in &mut scores {
            *score *= 1.0 + CHANCE * dice.fraction();
        }
        best(scores.into_iter(), dice)
    }

    pub(crate) fn remember(&mut self, game: &PastGame) {
        self.hiding.remember(game);
        if !game.view.shots().is_empty() {
            self.unstudied.push(game.view.clone());
        }
        if self.unstudied.len() > MAX_UNSTUDIED {
            self.study();
        }
    }

    fn study(&mut self) {
        for view in std::mem::take(&mut self.unstudied) {
            self.habits.study(&view);
            self.known_fleets.remember(&view);
        }
    }
}
