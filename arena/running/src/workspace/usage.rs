//! An amount of files, as it is counted and limited.

use serde::{Deserialize, Serialize};

/// What a run has added to its folders.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Files, folders and links.
    pub entries: usize,
    /// Their sizes, and what its own files have grown by.
    pub bytes: u64,
}
