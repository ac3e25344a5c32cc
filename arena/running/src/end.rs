//! How a program has ended.

use battleship_findings::{Crash, StartFault};
use battleship_lang::Text;
use serde::{Deserialize, Serialize};

/// The ways for a program to end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    NotStarted(StartFault),
    /// Its sandbox could not be made, which is the machine's fault.
    NoSandbox(Text),
    /// It ended by itself, with success.
    Exited,
    /// It failed by itself, or was ended by a signal.
    Failed(Crash),
    OutputFlood,
    FileFlood,
    MemoryFlood,
    /// It had too many processes or threads.
    ProcessFlood,
    /// The runner stopped it.
    Stopped,
}
