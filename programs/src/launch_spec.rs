//! All that a supervisor must know to start a program.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::sandbox::Confinement;

/// Sent on the supervisor's standard input, as any program can read a command line.
#[derive(Debug, Serialize, Deserialize)]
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
