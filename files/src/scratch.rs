//! Temporary folders that only this user can enter, and that do not pile up when runs are killed.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::remove_tree;

const SCRATCH_PREFIX: &str = "battleship-scratch-";
/// Its owner holds a lock on this file, which the system releases however the owner ends.
const LOCK_FILE: &str = "lock";
const CONTENTS: &str = "files";
/// Another run can take a folder for abandoned in the moment before it is locked.
const MAX_ATTEMPTS: usize = 10;

/// Dropping it removes it. If its process is killed, the next one that needs a scratch folder does.
#[derive(Debug)]
pub struct ScratchFolder {
    contents: PathBuf,
    lock: Option<File>,
}

impl ScratchFolder {
    /// An empty folder among the system's temporary files.
    pub fn new() -> io::Result<Self> {
        Self::new_in(&std::env::temp_dir())
    }

    /// An empty folder somewhere inside `parent`.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let parent = dunce::canonicalize(parent)?;
        for _ in 0..MAX_ATTEMPTS {
            match Self::create(&parent) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::NotFound) => {}
                Err(error) => return Err(error),
                Ok(scratch) => {
                    if is_first_use_of(&parent) {
                        remove_abandoned_beside(scratch.outer_folder());
                    }
                    return Ok(scratch);
                }
            }
        }
        Self::create(&parent)
    }

    fn create(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let outer = builder
            .prefix(SCRATCH_PREFIX)
            .rand_bytes(12)
            .tempdir_in(parent)?;
        let lock = open_lock(outer.path())?;
        // Some shares have no locks. Nothing is taken for abandoned there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ErrorKind::WouldBlock.into());
        }
        fs::create_dir(outer.path().join(CONTENTS))?;
        Ok(Self {
            contents: outer.keep().join(CONTENTS),
            lock: Some(lock),
        })
    }

    /// Where to put files. The path is absolute, and has no links in it.
    pub fn path(&self) -> &Path {
        &self.contents
    }

    /// What must be removed to leave no trace of it.
    pub fn outer_folder(&self) -> &Path {
        self.contents.parent().unwrap_or(&self.contents)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        // Windows keeps a folder that holds an open file.
        self.lock = None;
        // What is left goes with the next run.
        let _ = remove_tree(self.outer_folder());
    }
}

/// Whether a scratch folder could have this name. No sandbox shows a folder with such a name.
pub fn is_scratch_name(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(SCRATCH_PREFIX)
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options()
        .append(true)
        .read(true)
        .create(true)
        .open(folder.join(LOCK_FILE))
}

fn is_first_use_of(parent: &Path) -> bool {
    static USED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut used = USED.lock().expect("a panic ends the process");
    let is_first = !used.iter().any(|earlier| earlier == parent);
    used.extend(is_first.then(|| parent.into()));
    is_first
}

fn remove_abandoned_beside(own: &Path) {
    let (Some(parent), Ok(own_details)) = (own.parent(), own.metadata()) else {
        return;
    };
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_one_of_ours = is_scratch_name(&entry.file_name())
            && entry
                .metadata()
                .is_ok_and(|found| found.is_dir() && has_same_owner(&found, &own_details));
        if is_one_of_ours
            && let Ok(lock) = open_lock(&entry.path())
            && lock.try_lock().is_ok()
        {
            // What is left is tried again by the next run.
            let _ = remove_tree(&entry.path());
        }
    }
}

/// Root must not work in a folder that another user may have prepared.
#[cfg(unix)]
fn has_same_owner(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.uid() == other.uid()
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn has_same_owner(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_empty_and_private_and_leaves_no_trace() {
        let parent = tempfile::tempdir().unwrap();
        let scratch = ScratchFolder::new_in(parent.path()).unwrap();
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&scratch.outer_folder().metadata().unwrap())
                & 0o777,
            0o700
        );
        drop(scratch);
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }

    #[test]
    fn only_folders_whose_owner_has_gone_are_removed() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = ScratchFolder::create(parent.path()).unwrap();
        let mut abandoned = ScratchFolder::create(parent.path()).unwrap();
        abandoned.lock = None;
        let unrelated = parent.path().join("battleship-notes");
        fs::create_dir(&unrelated).unwrap();

        let next = ScratchFolder::new_in(parent.path()).unwrap();
        assert!(in_use.path().exists() && next.path().exists() && unrelated.exists());
        assert!(!abandoned.outer_folder().exists());
    }
}
