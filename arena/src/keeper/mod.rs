//! A keeper is a process of ours that starts one program and outlives all of it.
//!
//! It adopts the program's orphans, so none escapes by leaving its process group. It kills them all when its
//! standard input closes, which also happens if the runner is killed. Then it reports on its standard output.

mod process;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use battleship_server::Cause;
use serde::{Deserialize, Serialize};

pub use self::process::keep;
pub(crate) use self::system::sandbox_is_available;

/// The subcommand under which this executable must call [`keep`].
pub const KEEPER_COMMAND: &str = "keeper";
/// How the temporary folder of each program in each game begins.
pub(crate) const FOLDER_PREFIX: &str = "battleship-game-";

/// Sent on the keeper's standard input, as any program can read a command line.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LaunchSpec {
    pub(crate) executable: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) working: PathBuf,
    /// Holds `working`, and is removed at the end.
    pub(crate) scratch: PathBuf,
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) secrets: Vec<PathBuf>,
    pub(crate) sandbox: bool,
    pub(crate) memory_mb: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ExitReport {
    pub(crate) end: End,
    /// The end of what the program printed.
    pub(crate) output: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum End {
    NotStarted(String),
    Exited,
    /// With this status.
    Failed(String),
    OutputFlood,
    MemoryFlood(u64),
    ProcessFlood,
    /// By the runner.
    Stopped,
}

impl End {
    /// What it means if the game was not over.
    pub(crate) fn failure(&self) -> (Cause, String) {
        match self {
            Self::NotStarted(why) => (Cause::NotStarted, why.clone()),
            Self::Exited | Self::Stopped => (Cause::LeftEarly, String::new()),
            Self::Failed(status) => (Cause::Crashed, status.clone()),
            Self::OutputFlood => (Cause::OutputFlood, String::new()),
            Self::MemoryFlood(megabytes) => (Cause::MemoryFlood, format!("the limit is {megabytes} MB")),
            Self::ProcessFlood => (Cause::ProcessFlood, String::new()),
        }
    }
}

/// The runner's end. Dropping it stops the program, and waits until nothing of it is left.
pub(crate) struct Supervisor {
    child: Child,
    listener: Option<JoinHandle<()>>,
}

impl Supervisor {
    pub(crate) fn start(
        orders: &LaunchSpec,
        on_end: impl FnOnce(ExitReport) + Send + 'static,
    ) -> io::Result<Self> {
        let mut command = Command::new(system::own_executable()?);
        command.arg(KEEPER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C is for the runner, which lets running games end.
        system::own_process_group(&mut command);
        let mut keeper = Self { child: command.spawn()?, listener: None };
        let (Some(input), Some(output)) = (&mut keeper.child.stdin, keeper.child.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        input.write_all((serde_json::to_string(orders)? + "\n").as_bytes())?;
        keeper.listener = Some(std::thread::spawn(move || {
            let report =
                BufReader::new(output).lines().next().and_then(|line| serde_json::from_str(&line.ok()?).ok());
            on_end(report.unwrap_or(ExitReport {
                end: End::Failed("its keeper was killed".into()),
                output: String::new(),
            }));
        }));
        Ok(keeper)
    }

    pub(crate) fn stop(&mut self) {
        self.child.stdin = None;
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop();
        let _ = self.child.wait();
        let _ = self.listener.take().map(JoinHandle::join);
    }
}
