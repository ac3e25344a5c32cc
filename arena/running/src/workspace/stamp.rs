//! Telling from its metadata whether a file has been changed.

use std::fs::Metadata;
use std::time::SystemTime;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// Unix has the inode and the time of the last change of any kind, which no program can set.
    unforgeable: [i64; 3],
}

impl Stamp {
    pub(super) fn of(found: &Metadata) -> Self {
        #[cfg(unix)]
        let unforgeable = {
            use std::os::unix::fs::MetadataExt;
            [found.ino().cast_signed(), found.ctime(), found.ctime_nsec()]
        };
        #[cfg(not(unix))]
        let unforgeable = [found.permissions().readonly().into(), 0, 0];
        Self {
            size: found.len(),
            modified: found.modified().ok(),
            unforgeable,
        }
    }
}
