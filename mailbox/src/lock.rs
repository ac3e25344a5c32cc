//! One live process at a time.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use crate::Error;
use crate::error::At;
use crate::folder::Folder;

/// Somebody who only looks whether a lock is held holds it for a moment.
const TRIES: u32 = 5;
const BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// A lock that the system releases when the process ends, however it ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks a folder, through a file called `lock` inside it.
    pub fn folder(path: &Path) -> Result<Self, Error> {
        let folder = Folder::open(path).at(path)?;
        for _ in 1..TRIES {
            match Self::take(&folder, "lock") {
                Err(Error::InUse(_)) => std::thread::sleep(BETWEEN_TRIES),
                taken => return taken,
            }
        }
        Self::take(&folder, "lock")
    }

    /// Whether somebody has locked this [`folder`](Self::folder).
    pub fn is_held(folder: &Path) -> bool {
        File::open(folder.join("lock"))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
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
