//! Noticing that a store's files were deleted or replaced while it is open. SQLite would write on into files that
//! nobody can find again.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use battleship_mailbox::create_private_file;
use rusqlite::Connection;

use crate::format::{FILE, wal_path};

pub(crate) struct FileGuard {
    database: PathBuf,
    database_id: Option<FileId>,
    wal_id: Option<FileId>,
    last_change: Option<SystemTime>,
}

impl FileGuard {
    /// The connection must be open, and must have read something.
    pub(crate) fn new(database: &Path) -> Self {
        let found = database.metadata().ok();
        Self {
            database: database.into(),
            database_id: found.as_ref().map(file_id),
            wal_id: id_of(&wal_path(database)),
            last_change: found.and_then(|found| found.modified().ok()),
        }
    }

    /// Cheap enough to come before every commit.
    pub(crate) fn is_database_in_place(&mut self, connection: &Connection) -> bool {
        let Some(found) = self
            .database
            .metadata()
            .ok()
            .filter(|found| Some(file_id(found)) == self.database_id)
        else {
            return false;
        };
        // Only a checkpoint writes to the database itself. Any other change is a copy over it.
        let last_change = found.modified().ok();
        if last_change != self.last_change && !has_checkpointed(connection) {
            return false;
        }
        self.last_change = last_change;
        true
    }

    pub(crate) fn is_wal_in_place(&self) -> bool {
        id_of(&wal_path(&self.database)) == self.wal_id
    }

    /// Copies all that the connection still sees into a new folder beside the store's, and returns that folder.
    pub(crate) fn rescue(&self, connection: &Connection) -> Option<PathBuf> {
        let state = self.database.parent()?;
        let name = state.file_name()?.to_string_lossy();
        let mut folders =
            (1..1000).map(|number| state.with_file_name(format!("{name}-rescued-{number}")));
        let folder = folders.find(|folder| !folder.exists())?;
        create_private_file(&folder, FILE).ok()?;
        let copy = folder.join(FILE);
        let copied = connection.execute("VACUUM INTO ?", [copy.to_str()?]);
        // As at any stop: with its receipts, the copy would send replies again that have been read.
        if copied
            .and_then(|_| Connection::open(&copy)?.execute("DELETE FROM receipts", []))
            .is_err()
        {
            // Half a copy would only mislead.
            let _ = std::fs::remove_dir_all(&folder);
            return None;
        }
        Some(folder)
    }
}

/// Whether the log has been copied into the database, or emptied, since the last commit that began it anew.
fn has_checkpointed(connection: &Connection) -> bool {
    let counts = connection.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| {
        Ok((row.get(1)?, row.get(2)?))
    });
    counts.is_ok_and(|(logged, copied): (i64, i64)| logged == 0 || copied > 0)
}

pub(crate) type FileId = (u64, u64);

/// `None` if there is no such file.
pub(crate) fn id_of(path: &Path) -> Option<FileId> {
    path.metadata().ok().as_ref().map(file_id)
}

#[cfg(unix)]
fn file_id(file: &Metadata) -> FileId {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows does not let an open database be deleted or replaced.
#[cfg(not(unix))]
fn file_id(_: &Metadata) -> FileId {
    (0, 0)
}
