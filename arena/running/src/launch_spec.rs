//! All that a supervisor must know to start a program.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use battleship_findings::StartFault;
use battleship_lang::{Explain, Text};
use serde::{Deserialize, Serialize};

use crate::sandbox::Confinement;
use crate::system::{Launched, ProcessTree, is_wrong_format};
use crate::{End, keyboard};

/// Sent on the supervisor's standard input, as any program can read a command line.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct LaunchSpec {
    pub(crate) executable: PathBuf,
    /// Tried if `executable` may not be run.
    pub(crate) original_executable: PathBuf,
    /// The executable as the command spells it, for messages.
    pub(crate) name: String,
    pub(crate) arguments: Vec<String>,
    pub(crate) environment: Vec<(String, OsString)>,
    pub(crate) working: PathBuf,
    pub(crate) memory_mb: u64,
    /// `None` lets it reach all that the user can.
    pub(crate) confinement: Option<Confinement>,
}

impl LaunchSpec {
    /// Starts the program by means of `spawn`. All that it prints goes to this process's standard error.
    pub(crate) fn start<T>(&self, spawn: impl Fn(&mut Command) -> io::Result<T>) -> Result<T, End> {
        let start = |executable: &Path| {
            let mut command = Command::new(executable);
            command.args(&self.arguments).current_dir(&self.working);
            command.env_clear().envs(self.environment.iter().cloned());
            spawn(
                command
                    .stdin(keyboard::as_input()?)
                    .stdout(io::stderr())
                    .stderr(io::stderr()),
            )
        };
        let started = start(&self.executable).or_else(|error| match error.kind() {
            // The temporary folder is mounted `noexec`, or a child of the runner has yet to close the fresh copy.
            ErrorKind::PermissionDenied | ErrorKind::ExecutableFileBusy => {
                start(&self.original_executable)
            }
            _ => Err(error),
        });
        started.map_err(|error| End::NotStarted(self.start_fault(&error)))
    }

    fn start_fault(&self, error: &io::Error) -> StartFault {
        if is_wrong_format(error) {
            return StartFault::WrongFormat(self.name.clone());
        }
        StartFault::Refused(Text::from_fn(|lang| {
            format!("{}: {}", self.name, error.explain(lang))
        }))
    }
}

/// Starts a program with no more confinement than the calling thread has.
pub(crate) fn launch_plainly(spec: &LaunchSpec) -> Result<Launched, End> {
    let tree = spec.start(|command| ProcessTree::spawn(command, spec.memory_mb << 20))?;
    Ok(Box::new(tree))
}
