//! The thread on which the built-in bot thinks, so that no reply waits for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use battleship_mailbox::Waker;

use crate::referee::{HouseShot, HouseTurn};

/// The thread ends when this is dropped.
pub(crate) struct HouseThread {
    turns: Sender<HouseTurn>,
    shots: Receiver<HouseShot>,
}

impl HouseThread {
    /// `wake` is called after each shot.
    pub(crate) fn new(wake: Waker) -> Self {
        let ((turns, pending), (finished, shots)) = (channel::<HouseTurn>(), channel());
        thread::spawn(move || {
            for turn in pending {
                thread::sleep(turn.delay);
                if finished.send(turn.think()).is_err() {
                    break;
                }
                wake();
            }
        });
        Self { turns, shots }
    }

    pub(crate) fn think_about(&self, turn: HouseTurn) {
        self.turns.send(turn).expect("the thread runs for as long as its sender lives");
    }

    pub(crate) fn finished_shots(&self) -> impl Iterator<Item = HouseShot> {
        self.shots.try_iter()
    }
}
