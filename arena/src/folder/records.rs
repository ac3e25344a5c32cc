//! What has been found out about each hand-in, kept so that no later run builds or checks it again.

use std::path::{Path, PathBuf};

use battleship_lang::Text;
use battleship_protocol::Dialect;
use battleship_server::{STATE_FOLDER, StoredFinding, Tokens};
use serde::{Deserialize, Serialize};

use super::writer::write_file;
use crate::Error;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct HandInRecord {
    /// What was recognised, and which commands were run.
    pub(crate) story: Vec<Text>,
    pub(crate) log: String,
    /// Of its build, and then of its check.
    pub(crate) findings: Vec<StoredFinding>,
    /// `None` if it did not build.
    pub(crate) program: Option<BuiltProgram>,
    pub(crate) forfeited_its_check: bool,
    /// The end of what it printed then.
    pub(crate) output: String,
    /// The shots that it needed for each of the fleets that are the same for all. Empty until it has been measured.
    pub(crate) shots: Vec<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BuiltProgram {
    /// From the folder of builds, as the whole may be moved.
    pub(crate) folder: PathBuf,
    pub(crate) command: Vec<String>,
    pub(crate) dialect: Dialect,
    pub(crate) tokens: Tokens,
}

/// One file for each version of each hand-in, named after its fingerprint.
pub(crate) struct Records {
    state: PathBuf,
}

impl Records {
    pub(crate) fn of(dir: &Path) -> Self {
        Self { state: dir.join(STATE_FOLDER) }
    }

    pub(crate) fn builds(&self) -> PathBuf {
        self.state.join("builds")
    }

    /// One that is damaged is as good as none, and is made again.
    pub(crate) fn find(&self, fingerprint: &str) -> Option<HandInRecord> {
        serde_json::from_slice(&std::fs::read(self.path(fingerprint)).ok()?).ok()
    }

    pub(crate) fn keep(&self, fingerprint: &str, record: &HandInRecord) -> Result<(), Error> {
        write_file(&self.path(fingerprint), serde_json::to_vec(record).map_err(Into::into))
    }

    fn path(&self, fingerprint: &str) -> PathBuf {
        self.state.join("hand-ins").join(format!("{fingerprint}.json"))
    }
}
