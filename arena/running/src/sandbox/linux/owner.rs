//! Whom a process runs as, or a file belongs to.

use std::fs;
use std::os::unix::fs::MetadataExt;

use rustix::process::{getegid, geteuid};
use serde::{Deserialize, Serialize};

/// A user and a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Owner {
    pub(super) user: u32,
    pub(super) group: u32,
}

impl Owner {
    /// Every program sees itself as this user. Under root, it really is.
    pub(super) const NOBODY: Self = Self {
        user: 65534,
        group: 65534,
    };

    pub(super) fn of_this_process() -> Self {
        Self {
            user: geteuid().as_raw(),
            group: getegid().as_raw(),
        }
    }

    pub(super) fn of(file: &fs::Metadata) -> Self {
        Self {
            user: file.uid(),
            group: file.gid(),
        }
    }
}
