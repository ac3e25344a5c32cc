//! The thread on which the built-in bot thinks, so that no reply waits for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use battleship_mailbox::Waker;

use crate::referee::{BotMove, BotTurn};

/// The thread ends when this is dropped.
pub(crate) struct BotThread {
    turns: Sender<BotTurn>,
    shots: Receiver<BotMove>,
}

impl BotThread {
    /// `wake` is called after each shot.
    pub(crate) fn new(wake: Waker) -> Self {
        let (turns, pending) = channel::<BotTurn>();
        let (finished, shots) = channel();
        thread::spawn(move || {
            for turn in pending {
                if finished.send(turn.think()).is_err() {
                    break;
                }
                wake();
            }
        });
        Self { turns, shots }
    }

    pub(crate) fn think_about(&self, turn: BotTurn) {
        self.turns
            .send(turn)
            .expect("the thread runs for as long as its sender lives");
    }

    pub(crate) fn finished_moves(&self) -> impl Iterator<Item = BotMove> {
        self.shots.try_iter()
    }
}
