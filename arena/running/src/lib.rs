//! Somebody else's program: give it a folder, confine it, start it, limit it, pause it and stop it. This crate knows
//! nothing of the game, or of how the program was built.
//!
//! A [`Host`] lasts for one run. It turns each [`Program`] into an [`Installed`] one, which lends out a [`Workspace`]
//! and starts the program there under a [`Supervisor`].
//!
//! Internal to `battleship`.

mod end;
mod environment;
mod helper;
mod host;
mod host_options;
mod interruption;
mod keyboard;
mod launch_spec;
mod program;
mod runtimes;
mod sandbox;
mod start_fault;
mod supervisor;
mod system;
mod workspace;

pub use end::End;
pub use environment::{Environment, SEED_VARIABLE};
pub use helper::run_helper;
pub use host::{Host, Installed, Tooling};
pub use host_options::HostOptions;
pub use interruption::{Interruption, is_interrupted};
pub use program::{Home, Program};
pub use sandbox::{Guard, Obstacle, WantedGuard, sandbox_obstacle};
pub use start_fault::may_run;
pub use supervisor::{
    Bookmark, ExitReport, HELPER_COMMAND, MAX_OUTPUT_BYTES, OUTPUT_KEPT_BYTES, Output, OutputPipe,
    Print, Supervisor, max_processes,
};
pub use system::CAN_MEASURE_CORE_WAITS;
pub use workspace::{LeaveOut, NewFile, Usage, Workspace, replace_folder};
