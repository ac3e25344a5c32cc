//! What every request shares: the folders on show, and one reader of their store.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use battleship_server::{StoreError, StoreReader};
use tokio::sync::watch;

/// What to show.
#[derive(Debug, Clone)]
pub struct Folders {
    /// A server's `--dir`, or a tournament's `--out`.
    pub dir: PathBuf,
    /// Its store's folder, which need not exist yet.
    pub state: PathBuf,
}

pub(crate) struct Site {
    pub(crate) folders: Folders,
    pub(crate) sequence: watch::Sender<u64>,
    pub(crate) connection_lifetime: Duration,
    reader: Mutex<Option<StoreReader>>,
}

impl Site {
    pub(crate) fn new(folders: Folders, connection_lifetime: Duration) -> Self {
        Self { folders, sequence: watch::Sender::new(0), connection_lifetime, reader: Mutex::new(None) }
    }

    /// `None` while there is no store.
    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&StoreReader) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        let mut reader = self.reader.lock().expect("a panic ends the process");
        if reader.is_none() {
            *reader = match StoreReader::open(&self.folders.state) {
                Err(StoreError::Missing(_)) => None,
                opened => Some(opened?),
            };
        }
        reader.as_ref().map(query).transpose()
    }
}
