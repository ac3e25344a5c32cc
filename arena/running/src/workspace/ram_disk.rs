//! Room in memory for small workspaces that have no sandbox. A game makes and deletes hundreds of files, which costs far less there.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use battleship_files::ScratchFolder;

/// For all the workspaces of a run, beyond what running programs add.
const BUDGET_BYTES: u64 = 256 << 20;
/// A workspace that a run has added more to is not kept for the next.
pub(crate) const SPARE_BYTES: u64 = 1 << 20;

/// A run's folder on a filesystem that is held in memory.
pub(crate) struct RamDisk {
    folder: ScratchFolder,
    bytes_left: Arc<AtomicU64>,
}

/// A share of the budget, which returns when this is dropped.
pub(crate) struct Reservation {
    bytes: u64,
    bytes_left: Arc<AtomicU64>,
}

impl RamDisk {
    /// `None` if the user has chosen a `TMPDIR`, or if the filesystem is small, runs no programs, or does not show
    /// that a reply has been read.
    #[cfg(target_os = "linux")]
    pub(crate) fn create() -> Option<Self> {
        use rustix::fs::{StatVfsMountFlags, statvfs};

        use crate::sandbox::SHARED_MEMORY;
        /// Enough that a program which floods its folder is stopped before it hurts another.
        const LEAST_FREE_BYTES: u64 = 2 << 30;

        let disk = statvfs(SHARED_MEMORY).ok()?;
        let suits = disk.f_bavail.saturating_mul(disk.f_frsize) >= LEAST_FREE_BYTES
            && !disk
                .f_flag
                .intersects(StatVfsMountFlags::NOEXEC | StatVfsMountFlags::NOATIME);
        if !suits || std::env::var_os("TMPDIR").is_some() {
            return None;
        }
        let folder = ScratchFolder::new_in(SHARED_MEMORY.as_ref()).ok()?;
        Some(Self {
            folder,
            bytes_left: Arc::new(BUDGET_BYTES.into()),
        })
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn create() -> Option<Self> {
        None
    }

    pub(crate) fn folder(&self) -> &ScratchFolder {
        &self.folder
    }

    /// Room for a workspace that starts with so many bytes. One large program must not take the room of many small ones.
    pub(crate) fn reserve(&self, copied_bytes: u64) -> Option<Reservation> {
        let bytes = Some(copied_bytes + SPARE_BYTES).filter(|&bytes| bytes <= BUDGET_BYTES / 16)?;
        self.bytes_left
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes))
            .ok()?;
        Some(Reservation {
            bytes,
            bytes_left: self.bytes_left.clone(),
        })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.bytes_left.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_runs_out_and_comes_back() {
        let disk = RamDisk {
            folder: ScratchFolder::new().unwrap(),
            bytes_left: Arc::new(BUDGET_BYTES.into()),
        };
        assert!(disk.reserve(16 << 20).is_none());
        let mut taken: Vec<_> = std::iter::from_fn(|| disk.reserve(1 << 20)).collect();
        assert_eq!(taken.len(), 128);
        taken.pop();
        assert!(disk.reserve(1 << 20).is_some());
    }
}
