//! Somebody else's program: unpack it, build it, give it a folder, start it, limit it, pause it and stop it. This crate knows
//! nothing of the game.
//!
//! A [`Host`] lasts for one run. It turns each [`Program`] into an [`Installed`] one, which lends out a [`Workspace`]
//! and starts the program there under a [`Supervisor`].
//!
//! A [`Builder`] makes such a program out of a [`HandIn`].
//!
//! Internal to `battleship`.

mod build;
mod environment;
mod hand_in;
mod helper;
mod host;
mod keyboard;
mod launch_spec;
mod pattern;
mod program;
mod runtimes;
mod sandbox;
mod start_fault;
mod supervisor;
mod system;
mod workspace;

pub use build::{
    BUILD_LIMITS, BuildLimits, Builder, Built, Essence, Instructions, Purpose, failure_site,
    is_on_own_disk, is_source_name, tool_versions, toolchain_fingerprint, windows_only,
};
pub use environment::SEED_VARIABLE;
pub use hand_in::{
    ArchiveLimits, HandIn, RefusedEntry, Unusable, fingerprint_of, is_clutter_name, is_paperwork,
    is_zip, unpack_class,
};
pub use helper::run_helper;
pub use host::{Host, HostOptions, Installed};
pub use program::{Home, Program};
pub use sandbox::{Guard, Obstacle, WantedGuard, sandbox_obstacle};
pub use supervisor::{
    Bookmark, End, ExitReport, HELPER_COMMAND, MAX_OUTPUT_BYTES, OUTPUT_KEPT_BYTES, Output,
    OutputPipe, Print, Supervisor, max_processes,
};
pub use system::CAN_MEASURE_CORE_WAITS;
pub use workspace::{LeaveOut, NewFile, Usage, Workspace, replace_folder};
