//! A thread that carries one parcel at a time, so that the folder is served while the line is slow.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use battleship_mailbox::Waker;
use battleship_protocol::relay::{Parcel, ReturnParcel};
use battleship_site_client::{Fault, SiteClient};

/// After each trip in a row that was of no use. Most broken lines are only a connection that has got old.
const PAUSES: [Duration; 5] = [
    Duration::ZERO,
    Duration::from_millis(20),
    Duration::from_millis(100),
    Duration::from_millis(300),
    Duration::from_secs(1),
];

pub(crate) struct Courier {
    parcels: Sender<Parcel>,
    answers: Receiver<Result<ReturnParcel, Fault>>,
    /// `None` while it is on its way.
    free_at: Option<Instant>,
    useless_trips: usize,
}

impl Courier {
    pub(crate) fn new(client: Arc<SiteClient>, wake: Waker) -> Self {
        let (parcels, to_carry) = channel();
        let (brought, answers) = channel();
        thread::spawn(move || {
            for parcel in to_carry {
                let _ = brought.send(client.exchange(&parcel));
                wake();
            }
        });
        Self {
            parcels,
            answers,
            free_at: Some(Instant::now()),
            useless_trips: 0,
        }
    }

    pub(crate) fn free_at(&self) -> Option<Instant> {
        self.free_at
    }

    pub(crate) fn carry(&mut self, parcel: Parcel) {
        self.free_at = None;
        self.parcels
            .send(parcel)
            .expect("the thread runs for as long as its sender lives");
    }

    /// [`rest`](Self::rest) must follow.
    pub(crate) fn answer(&self) -> Option<Result<ReturnParcel, Fault>> {
        self.answers.try_recv().ok()
    }

    pub(crate) fn rest(&mut self, was_of_use: bool, now: Instant) {
        self.free_at = Some(if was_of_use {
            now
        } else {
            now + PAUSES[self.useless_trips.min(PAUSES.len() - 1)]
        });
        self.useless_trips = if was_of_use {
            0
        } else {
            self.useless_trips + 1
        };
    }

    /// Whether it has got to its longest pause.
    pub(crate) fn keeps_failing(&self) -> bool {
        self.useless_trips >= PAUSES.len()
    }
}
