//! A program's processes, as each system lets us hold on to them.

mod census;
#[cfg(target_os = "linux")]
pub(crate) mod procfs;
mod running_program;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

pub(crate) use self::census::{Census, ThreadTimes, TreeEvent};
pub(crate) use self::running_program::{Launched, RunningProgram, Tell};
pub(crate) use self::tree::{
    ProcessTree, is_wrong_format, keep_from_the_terminal, leave_the_terminal, link,
    open_plain_file, own_executable, wake_up,
};
#[cfg(target_os = "linux")]
pub(crate) use self::tree::{lower_limit, reap_all};

/// Whether the time that a program waits for a core can be told from the time that it uses.
pub const CAN_MEASURE_CORE_WAITS: bool = cfg!(target_os = "linux");
