//! What every kind of watcher offers.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Where one thread waits for events in folders, and for other threads to wake it.
pub trait Watcher: Send {
    /// Reports the changes in `folder` for as long as the result is kept.
    fn watch(&mut self, folder: &Path) -> io::Result<Watch>;

    /// Waits until there is an event, a [`Waker`] is called, or `longest` has passed. Returns all events so far.
    fn wait(&mut self, longest: Duration) -> Vec<Event>;

    /// A way for other threads to end a wait.
    fn waker(&self) -> Waker;
}

/// Ends a watcher's current wait, or else its next.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// One watched folder. Dropping it ends the watch.
pub struct Watch {
    pub(crate) id: i32,
    pub(super) _registration: Box<dyn Send>,
}

/// A reason to look at a watched folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// Something happened to a file.
    File {
        /// Which watch saw it.
        watch: i32,
        /// Its name in that folder.
        name: String,
        change: Change,
    },
    /// Events were lost.
    Overflow,
}

/// What happened to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It was closed by its writer, or renamed in.
    Closed,
    /// It is there, and may not be whole.
    Appeared,
}
