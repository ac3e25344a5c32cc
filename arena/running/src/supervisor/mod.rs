//! A supervisor is a process of ours that starts one program and outlives all of it.
//!
//! It takes commands on its standard input, and kills the whole program when that closes, which also happens if the
//! runner is killed. The program prints to the supervisor's standard error, which the runner reads. `handle.rs` is the runner's end, and `watch.rs` runs in the supervisor.

mod core_waits;
mod handle;
mod limits;
mod messages;
mod output;
mod watch;

pub use self::handle::Supervisor;
pub use self::limits::max_processes;
pub(crate) use self::messages::{Assignment, start_helper};
pub use self::messages::{ExitReport, HELPER_COMMAND};
pub use self::output::{Bookmark, MAX_OUTPUT_BYTES, OUTPUT_KEPT_BYTES, Output, OutputPipe, Print};
pub(crate) use self::watch::supervise;
#[cfg(target_os = "linux")]
pub(crate) use self::{limits::MAX_THREADS, messages::send};
