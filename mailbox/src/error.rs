//! Faults of the filesystem, each with its remedy.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::folder::is_held_open;

/// Why a mailbox cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder failed.
    #[error("cannot use {}: {cause}; {}", path.display(), remedy(cause))]
    Io {
        /// Which.
        path: PathBuf,
        /// How.
        cause: io::Error,
    },
    /// Another live process holds it.
    #[error("{} is in use by another program", .0.display())]
    InUse(PathBuf),
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        _ if is_held_open(cause) => {
            "close it in the program that has it open, or make it writable for this user"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "make it writable for this user, or choose another folder"
        }
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "a real folder must be there, so move the file or link away"
        }
        ErrorKind::CrossesDevices => "keep the whole mailbox on one filesystem",
        _ => "check that path, or choose another folder",
    }
}

pub(crate) trait At<T> {
    /// Names the path that failed.
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { path: path.into(), cause })
    }
}
