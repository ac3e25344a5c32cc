//! What the runner and its helper processes say to each other, as one line of JSON each.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use battleship_findings::BlockedAccess;
use serde::{Deserialize, Serialize};

use super::Output;
use crate::End;
use crate::launch_spec::LaunchSpec;
use crate::sandbox::SandboxTask;
use crate::system::{keep_from_the_terminal, own_executable};

/// The subcommand under which this executable must call [`run_helper`](crate::run_helper).
pub const HELPER_COMMAND: &str = "supervisor";

/// The first line that a helper reads.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Assignment {
    Supervise(Box<LaunchSpec>),
    /// Remove these folders once the runner has gone.
    CleanUp(Vec<PathBuf>),
    Sandbox(SandboxTask),
}

/// Each line that a supervisor reads after its assignment.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Instruction {
    Pause,
    Resume,
    Measure,
    Interrupt,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Update {
    /// The program has been started, or resumed.
    Running,
    /// How long it has waited for a core so far, through no fault of its own.
    Waited(Duration),
    /// The answer to `Measure`, which comes after the latest `Waited`.
    Measured,
    Ended(ExitReport),
}

/// How a program ended. Nothing of it is left by then.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExitReport {
    pub end: End,
    /// The first thing that its sandbox refused it, which it may well have done without.
    pub refusal: Option<BlockedAccess>,
    /// Whether it has tried to read the keyboard, where the system shows that.
    pub has_read_input: bool,
    /// The runner reads this itself.
    #[serde(skip)]
    pub output: Output,
}

impl ExitReport {
    /// The report of a program that printed nothing.
    pub fn silent(end: End) -> Self {
        Self {
            end,
            refusal: None,
            has_read_input: false,
            output: Output::default(),
        }
    }
}

pub(crate) fn start_helper(assignment: &Assignment) -> io::Result<Child> {
    start_helper_printing_to(Stdio::null(), assignment)
}

pub(super) fn start_helper_printing_to(
    output: Stdio,
    assignment: &Assignment,
) -> io::Result<Child> {
    let mut command = Command::new(own_executable()?);
    command
        .arg(HELPER_COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(output);
    keep_from_the_terminal(&mut command);
    let mut helper = command.spawn()?;
    send(
        helper.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?,
        assignment,
    )?;
    Ok(helper)
}

pub(crate) fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}
