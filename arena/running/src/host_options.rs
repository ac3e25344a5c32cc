//! The limits and the secrets of one run.

use std::path::PathBuf;

use crate::{LeaveOut, Usage, WantedGuard};

/// How the programs of a run are treated.
pub struct HostOptions {
    /// How closely to hold them.
    pub guard: WantedGuard,
    /// For all the processes of a program together.
    pub memory_mb: u64,
    /// What a program may add to its folders.
    pub quota: Usage,
    /// What no program may read, even inside its own folder.
    pub secrets: Vec<PathBuf>,
    /// What is not copied from a program's folder.
    pub leave_out: LeaveOut,
    /// Whether small programs that have no sandbox may work in memory, where the system has room for that.
    pub may_use_ram_disk: bool,
}
