//! The one flush of a commit.
//!
//! SQLite's own flush is an `fsync`, which also writes out the file's times and so the filesystem's whole journal. This
//! flushes only the log's data. That is quick as long as the log is overwritten in place, and does not grow.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use crate::format::{PAGES_IN_THE_LOG, wal_path};

/// A page with its header.
const FRAME_BYTES: u64 = 4096 + 24;
/// Far more than a commit writes.
const PAGES_AT_ONCE: usize = 32;
/// On a disk with less room than this, the log takes no more than it needs.
const AMPLE_ROOM: u64 = 256 << 20;

pub(crate) struct WriteAheadLog {
    file: File,
    is_growing: bool,
}

impl WriteAheadLog {
    /// SQLite must have opened the log of this `database`, and keeps it for as long as it is connected.
    pub(crate) fn open(database: &Path) -> io::Result<Self> {
        let file = File::options().write(true).open(wal_path(database))?;
        database
            .parent()
            .into_iter()
            .for_each(battleship_files::flush_folder);
        Ok(Self {
            file,
            is_growing: false,
        })
    }

    /// From now on each flush lengthens the log, until it has its full length. All at once, that would slow the start.
    pub(crate) fn grow_ahead(&mut self, database: &Path) {
        self.is_growing = fs4::available_space(database).is_ok_and(|room| room > AMPLE_ROOM);
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        // After a fault flushes are only slower, until the log has grown by itself.
        self.is_growing = self.is_growing && self.lengthen().unwrap_or(false);
        self.file.sync_data()
    }

    /// Returns whether the log was still short. SQLite ignores the zeros, as their checksums do not fit.
    fn lengthen(&mut self) -> io::Result<bool> {
        if self.file.seek(SeekFrom::End(0))? >= PAGES_IN_THE_LOG * FRAME_BYTES {
            return Ok(false);
        }
        // One page at a time, so that the system also caches them so, and later writes out no more than has changed.
        for _ in 0..PAGES_AT_ONCE {
            self.file.write_all(&[0; 4096])?;
        }
        Ok(true)
    }
}
