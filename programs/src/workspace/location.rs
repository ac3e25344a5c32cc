//! Where a workspace is, and where its program finds it.

use std::path::{Path, PathBuf};

use super::ram_disk::Reservation;

pub(crate) struct Location {
    pub(crate) root: PathBuf,
    /// Where the program sees `root`, if its private `/dev/shm` hides the real place.
    pub(crate) mount_point: Option<PathBuf>,
    /// `None` on the disk.
    pub(crate) reservation: Option<Reservation>,
}

impl Location {
    pub(crate) fn on_disk(root: PathBuf) -> Self {
        Self { root, mount_point: None, reservation: None }
    }

    /// One of the workspace's paths, as its program must spell it.
    pub(crate) fn as_seen(&self, path: &Path) -> PathBuf {
        match (&self.mount_point, path.strip_prefix(&self.root)) {
            (Some(mount_point), Ok(inside)) => mount_point.join(inside),
            _ => path.into(),
        }
    }
}
