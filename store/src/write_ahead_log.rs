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
/// On a disk with less room than this, the log takes no more than it needs.
const AMPLE_ROOM: u64 = 256 << 20;

pub(crate) struct WriteAheadLog {
    file: File,
}

impl WriteAheadLog {
    /// SQLite must have opened the log of this `database`, and keeps it for as long as it is connected.
    pub(crate) fn open(database: &Path) -> io::Result<Self> {
        let file = File::options().write(true).open(wal_path(database))?;
        database
            .parent()
            .into_iter()
            .for_each(battleship_files::flush_folder);
        Ok(Self { file })
    }

    /// Gives the log its full length now. SQLite ignores the zeros, as their checksums do not fit.
    pub(crate) fn lengthen(&mut self, database: &Path) -> io::Result<()> {
        let missing =
            (PAGES_IN_THE_LOG * FRAME_BYTES).saturating_sub(self.file.seek(SeekFrom::End(0))?);
        if missing > 0 && fs4::available_space(database)? > AMPLE_ROOM {
            // One page at a time, so that the system also caches them so, and later writes out no more than has changed.
            for _ in 0..missing.div_ceil(4096) {
                self.file.write_all(&[0; 4096])?;
            }
            self.file.sync_all()?;
        }
        Ok(())
    }

    pub(crate) fn flush(&self) -> io::Result<()> {
        self.file.sync_data()
    }
}
