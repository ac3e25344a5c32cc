//! A built-in bot and its memory, for whoever has it play: the server, a tournament or a game in the terminal.

use std::sync::{Arc, Mutex, MutexGuard};

use battleship_engine::{Dice, Fleet, Game, Move, PlayerView, Rules, Side};

use crate::{Bot, Level, PastGame, SeriesBot, past_game};

/// A [`Bot`] that may also pass.
pub trait Strategy {
    fn fleet(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet;

    fn choose(&mut self, view: &PlayerView, dice: &mut Dice) -> Move;

    fn learn(&mut self, _: &PastGame) {}
}

impl<B: Bot + ?Sized> Strategy for B {
    fn fleet(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        self.place(rules, dice)
    }

    fn choose(&mut self, view: &PlayerView, dice: &mut Dice) -> Move {
        Move::Shot(self.fire(view, dice))
    }

    fn learn(&mut self, game: &PastGame) {
        self.remember(game);
    }
}

/// Its clones share one memory, so one thread can place its fleets while another thinks about its shots.
#[derive(Clone)]
pub struct BuiltInBot(Arc<Mutex<Box<dyn Strategy + Send>>>);

impl BuiltInBot {
    /// One that has played no game yet.
    pub fn new(level: Level) -> Self {
        Self::with(SeriesBot::new(level))
    }

    pub fn with(strategy: impl Strategy + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Box::new(strategy))))
    }

    /// Learns from a finished game, in which it played `side`.
    pub fn remember(&self, game: &Game, side: Side) {
        self.strategy().learn(&past_game(game, side));
    }

    /// Swaps its memory for that of `other`.
    pub fn take_over(&self, other: Self) {
        std::mem::swap(&mut *self.strategy(), &mut *other.strategy());
    }

    /// Waits until no other thread is using it.
    pub fn strategy(&self) -> MutexGuard<'_, Box<dyn Strategy + Send>> {
        self.0.lock().expect("a panic ends the process")
    }
}

impl std::fmt::Debug for BuiltInBot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("BuiltInBot")
    }
}
