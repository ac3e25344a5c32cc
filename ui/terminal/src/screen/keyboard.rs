//! Waiting for keys, in a way that ends when the terminal does.
//!
//! Once its terminal is closed, `crossterm` reads it again and again and never returns. So it runs on a thread that can be
//! left behind.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};

const TICK: Duration = Duration::from_millis(40);

pub(super) struct Keyboard {
    /// It reads only when asked, so it takes no key that is meant for the shell.
    requests: Sender<()>,
    events: Receiver<io::Result<Option<Event>>>,
}

impl Keyboard {
    pub(super) fn new() -> Self {
        let (requests, asked) = channel();
        let (found, events) = channel();
        std::thread::spawn(move || {
            for () in asked {
                let _ = found.send(
                    event::poll(TICK).and_then(|is_ready| is_ready.then(event::read).transpose()),
                );
            }
        });
        Self { requests, events }
    }

    /// `None` if nothing has happened for a tick.
    pub(super) fn next_event(
        &self,
        is_still_there: impl Fn() -> bool,
    ) -> io::Result<Option<Event>> {
        let _ = self.requests.send(());
        loop {
            match self.events.recv_timeout(2 * TICK) {
                Ok(event) => return event,
                Err(RecvTimeoutError::Timeout) if is_still_there() => {}
                Err(_) => return Err(io::ErrorKind::BrokenPipe.into()),
            }
        }
    }
}
