//! Where a workspace is, and where its program finds it.

use std::io;
use std::path::{Path, PathBuf};

use super::ram_disk::Reservation;
use crate::sandbox::{Volume, WORKSPACE_AS_SEEN};

pub(crate) struct Location {
    pub(crate) root: PathBuf,
    pub(crate) medium: Medium,
}

pub(crate) enum Medium {
    Disk,
    RamDisk(#[allow(dead_code, reason = "dropping it gives the room back")] Reservation),
    /// A sandbox's own volume.
    Volume(Volume),
}

impl Location {
    pub(crate) fn on_disk(root: PathBuf) -> Self {
        Self {
            root,
            medium: Medium::Disk,
        }
    }

    pub(crate) fn volume(&self) -> Option<&Volume> {
        if let Medium::Volume(volume) = &self.medium {
            Some(volume)
        } else {
            None
        }
    }

    /// One of the workspace's paths, as its program must spell it.
    pub(crate) fn as_seen(&self, path: &Path) -> PathBuf {
        match (self.volume(), path.strip_prefix(&self.root)) {
            (Some(_), Ok(inside)) => Path::new(WORKSPACE_AS_SEEN).join(inside),
            _ => path.into(),
        }
    }

    /// Lets the program change something that we have made, even if it runs as another user.
    pub(super) fn give_to_program(&self, path: &Path) -> io::Result<()> {
        self.volume()
            .map_or(Ok(()), |volume| volume.give_to_program(path))
    }
}
