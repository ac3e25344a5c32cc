//! A program's game against somebody whose moves come from elsewhere: a person at a terminal, or a player on a server.

use std::sync::atomic::AtomicBool;

use battleship_bots::{BuiltInBot, Strategy};
use battleship_engine::{BySide, Dice, Fleet, Game, Move, PlayerView, Rules};

use crate::{Conditions, Contestant, GameOutcome, GameSetup, MachineFault};

/// A player whom the runner does not start. They play the first side.
pub(crate) struct OutsidePlayer {
    pub(crate) fleet: Fleet,
    /// It may wait for as long as it likes.
    pub(crate) next_move: Box<dyn FnMut() -> Move + Send>,
}

impl Strategy for OutsidePlayer {
    fn fleet(&mut self, _: &Rules, _: &mut Dice) -> Fleet {
        self.fleet.clone()
    }

    fn choose(&mut self, _: &PlayerView, _: &mut Dice) -> Move {
        (self.next_move)()
    }
}

impl OutsidePlayer {
    /// The `conditions` must have turns. Setting `has_left` gives the game up. `show` is called at least after each move.
    pub(crate) fn play(
        self,
        name: &str,
        (conditions, program, seed): (&Conditions, &Contestant, u64),
        has_left: &AtomicBool,
        show: &dyn Fn(&Game),
    ) -> Result<GameOutcome, MachineFault> {
        let strategy = BuiltInBot::with(self);
        let player = Contestant::bot(name, move || strategy.clone());
        let mut setup = GameSetup::new(conditions, 0, BySide::new(&player, program), seed);
        setup.has_person_left = Some(has_left);
        setup.play(&|_, game| show(game))
    }
}
