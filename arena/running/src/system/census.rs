//! What can be learned about a program's processes.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct Census {
    pub(crate) processes: usize,
    /// Pages that processes share count once, if that decides whether it is over its limit.
    pub(crate) memory_bytes: u64,
    pub(crate) threads: Vec<ThreadTimes>,
}

/// One thread's times since it began.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ThreadTimes {
    pub(crate) id: i32,
    pub(crate) running: Duration,
    /// Ready to run, with no core free. The system adds each wait only once it is over.
    pub(crate) waiting: Duration,
    /// It is running or ready to run just now.
    pub(crate) is_runnable: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum TreeEvent {
    /// The process that we started has ended. Others may be left.
    FirstEnded(ExitStatus),
    AllEnded,
}
