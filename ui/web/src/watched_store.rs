//! What every request shares: the folders on show, and one reader of their store.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use battleship_store::{StoreError, StoreReader};
use tokio::sync::{Semaphore, watch};
use uuid::Uuid;

use crate::reviews::Reviews;

#[derive(Debug, Clone)]
pub struct Folders {
    /// A server's `--dir`, or a tournament's `--out`.
    pub dir: PathBuf,
    /// Its store's folder, which need not exist yet.
    pub state: PathBuf,
}

pub(crate) struct WatchedStore {
    pub(crate) folders: Folders,
    pub(crate) sequence: watch::Sender<u64>,
    pub(crate) connection_lifetime: Duration,
    /// Spectators read one at a time, so that they leave the other cores to the games.
    pub(crate) turn_to_read: Semaphore,
    pub(crate) reviews: Reviews,
    /// Only this machine can reach it, so its readers could read the store too.
    pub(crate) is_local: bool,
    opened: Mutex<Option<OpenedStore>>,
}

struct OpenedStore {
    reader: StoreReader,
    /// New at each opening, so that a page can tell that it may be looking at other games.
    id: Uuid,
}

impl WatchedStore {
    pub(crate) fn new(folders: Folders, is_local: bool, connection_lifetime: Duration) -> Self {
        Self {
            folders,
            sequence: watch::Sender::new(0),
            connection_lifetime,
            turn_to_read: Semaphore::new(1),
            reviews: Reviews::new(),
            is_local,
            opened: Mutex::new(None),
        }
    }

    /// `None` while there is no store.
    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&StoreReader) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        self.open()?
            .as_ref()
            .map(|store| query(&store.reader))
            .transpose()
    }

    /// Which store this is, a number that changes whenever it does, and whether it is in use.
    pub(crate) fn pulse(&self) -> Result<Option<(String, u64, bool)>, StoreError> {
        self.open()?
            .as_ref()
            .map(|store| {
                Ok((
                    store.id.to_string(),
                    store.reader.sequence()?,
                    store.reader.has_a_writer(),
                ))
            })
            .transpose()
    }

    fn open(&self) -> Result<MutexGuard<'_, Option<OpenedStore>>, StoreError> {
        let mut opened = self.opened.lock().expect("a panic ends the process");
        opened.take_if(|store| !store.reader.is_in_place());
        if opened.is_none() {
            *opened = match StoreReader::open(&self.folders.state) {
                Err(StoreError::Missing(_)) => None,
                reader => Some(OpenedStore {
                    reader: reader?,
                    id: Uuid::new_v4(),
                }),
            };
        }
        Ok(opened)
    }
}
