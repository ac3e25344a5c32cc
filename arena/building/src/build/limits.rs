//! How much time, memory and disk a build gets.

use std::time::Duration;

use battleship_running::Usage;

/// What each step of a build may use.
pub struct BuildLimits {
    /// The time of a step, less its waits for a core.
    pub time: Duration,
    /// The memory of all its processes together.
    pub memory_mb: u64,
    /// The room for what it writes.
    pub disk: Usage,
}

/// Far more than a student's project needs.
pub const BUILD_LIMITS: BuildLimits = BuildLimits {
    time: Duration::from_secs(180),
    memory_mb: 2048,
    disk: Usage {
        entries: 50_000,
        bytes: 1 << 30,
    },
};
