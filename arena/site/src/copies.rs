//! The copies of hand-ins in `.battleship/files/`. Versions with the same files share one, which stays while any of them needs it.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use battleship_competition::{CLASS_FORMAT_FILE, copy_of};
use battleship_files::remove_tree;
use battleship_games::MachineFault;
use battleship_store::{Records, STATE_FOLDER};

use crate::register::Register;

/// While any process holds one, no copy is removed. It is for an upload that has no record yet, and for a backup.
pub(crate) struct CopiesInUse {
    _lock: Option<File>,
}

impl CopiesInUse {
    pub(crate) fn of(dir: &Path) -> Self {
        // Some shares have no locks.
        let file = File::open(lock_file(dir)).ok();
        Self {
            _lock: file.filter(|file| file.lock_shared().is_ok()),
        }
    }
}

/// It is there already, so that the lock takes no room on a full disk.
fn lock_file(dir: &Path) -> PathBuf {
    dir.join(STATE_FOLDER).join(CLASS_FORMAT_FILE)
}

/// Those of versions and of held hand-ins, as paths from the class's folder.
pub(crate) fn needed_copies(register: &Register, records: &Records) -> HashSet<PathBuf> {
    let versions = register.versions.iter();
    let of_versions = versions
        .filter(|version| version.has_files())
        .map(|version| &records[version.submission].fingerprint);
    let held = register.site.held_hand_ins.iter();
    let of_held = held
        .filter(|held| held.incoming.bytes > 0)
        .map(|held| &held.incoming.files.fingerprint);
    let fingerprints = of_versions.chain(of_held).flatten();
    fingerprints
        .map(|fingerprint| copy_of(Path::new(""), fingerprint))
        .collect()
}

/// Drafts go too. Returns `false`, and removes nothing, while the copies are [in use](CopiesInUse).
pub(crate) fn remove_needless_copies(
    dir: &Path,
    register: &Register,
    records: &Records,
) -> Result<bool, MachineFault> {
    let lock_file = lock_file(dir);
    // NFS gives this kind of lock only to a writer.
    let lock = File::options().write(true).open(&lock_file);
    let lock = lock.map_err(MachineFault::at(&lock_file))?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Ok(false);
    }
    let needed = needed_copies(register, records);
    let copies = fs::read_dir(copy_of(dir, "")).into_iter().flatten();
    for copy in copies.flatten().map(|entry| entry.path()) {
        if !needed.contains(copy.strip_prefix(dir).unwrap_or(&copy)) {
            remove_tree(&copy).map_err(MachineFault::at(&copy))?;
        }
    }
    Ok(true)
}
