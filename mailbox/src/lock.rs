//! One live process at a time.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::Error;
use crate::error::At;
use crate::folder::Folder;

/// A lock that the system releases when the process ends, however it ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks a folder, through a file called `lock` inside it.
    pub fn folder(path: &Path) -> Result<Self, Error> {
        Self::take(&Folder::open(path).at(path)?, "lock")
    }

    pub(crate) fn take(folder: &Folder, name: &str) -> Result<Self, Error> {
        loop {
            let file = folder.open_for_lock(name).at(folder.path())?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Err(Error::InUse(folder.path().into())),
                // Its last holder removed the file after we opened it.
                Ok(()) if !folder.holds(name, &file) => {}
                // Some shares have no locks, and playing without one beats not playing.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _file: file }),
            }
        }
    }
}
