//! Games in SQLite. A shot rewrites one row, which also carries the number of the commit.

mod error;
mod format;
mod library;
mod write;

use std::path::{Path, PathBuf};

use battleship_engine::Rules;
use battleship_mailbox::{Lock, create_private_file};
use battleship_protocol::{Dialect, Token};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use self::error::Fault;
pub use self::error::StoreError;
use self::format::{FILE, json_row, json_rows};
pub use self::library::{Found, Library, Listing, Summary};
use crate::clock::Millis;
use crate::referee::{Departed, Past, Saved};
use crate::{Commit, Error, Ledger};

/// Where a mailbox keeps its store, unless told otherwise.
pub const STATE_FOLDER: &str = ".battleship";

/// What unfinished players began under.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) dialect: Dialect,
}

/// Where the last run left off.
#[derive(Default)]
pub(crate) struct Resumed {
    pub(crate) number: u64,
    pub(crate) served: Millis,
    pub(crate) setup: Option<Setup>,
    pub(crate) saved: Saved,
}

/// The one writer of a database.
pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// To be written with the next commit.
    new_setup: Option<Setup>,
    _lock: Lock,
}

impl Store {
    /// Opens a server's store in `folder`, making it if need be.
    pub(crate) fn resume(folder: &Path, sync: bool) -> Result<(Self, Resumed), Error> {
        Self::open(folder, sync, |connection, path| {
            let is_a_tournaments =
                !is_a_servers(connection)? && connection.prepare("SELECT 1 FROM games")?.exists([])?;
            (!is_a_tournaments).then(|| load(connection, path)).transpose()
        })
    }

    /// Opens a store whose games are refereed elsewhere. Those that were left running are forgotten.
    pub fn for_tournament(folder: &Path) -> Result<Self, Error> {
        let (store, ()) = Self::open(folder, false, |connection, path| {
            (!is_a_servers(connection)?).then(|| format::check(connection, path)).transpose()
        })?;
        store.transact(|connection| {
            Ok(connection.execute_batch("DELETE FROM running; DELETE FROM games WHERE ending IS NULL")?)
        })?;
        Ok(store)
    }

    /// Nothing is written until `read` has accepted what is there.
    fn open<T: Default>(
        folder: &Path,
        sync: bool,
        read: impl FnOnce(&Connection, &Path) -> Result<Option<T>, Fault>,
    ) -> Result<(Self, T), Error> {
        let path = folder.join(FILE);
        create_private_file(folder, FILE)
            .map_err(|cause| battleship_mailbox::Error::Io { path: folder.into(), cause })?;
        let lock = Lock::folder(folder)?;
        let found = format::open_to_read(&path)
            .and_then(|found| found.map(|connection| read(&connection, &path)).transpose());
        let found = found
            .map_err(|fault| fault.at(&path))?
            .map(|read| read.ok_or_else(|| Error::OtherOwner(folder.into())))
            .transpose()?;
        let connection =
            format::open_to_write(&path, found.is_none(), sync).map_err(|fault| fault.at(&path))?;
        Ok((Self { connection, path, new_setup: None, _lock: lock }, found.unwrap_or_default()))
    }

    pub(crate) fn set_up(&mut self, setup: Setup) {
        self.new_setup = Some(setup);
    }
}

fn is_a_servers(connection: &Connection) -> Result<bool, Fault> {
    Ok(connection.query_row("SELECT setup IS NOT NULL FROM server", [], |row| row.get(0))?)
}

fn load(connection: &Connection, path: &Path) -> Result<Resumed, Fault> {
    format::check(connection, path)?;
    let (number, served) = connection.query_row(
        "SELECT max(number), max(served) FROM (SELECT number, served FROM server
         UNION ALL SELECT number, served FROM lobby UNION ALL SELECT number, served FROM running)",
        [],
        |row| Ok((row.get(0)?, row.get(1)?)),
    )?;
    let saved = Saved {
        entrants: json_rows(connection, "SELECT state FROM lobby")?,
        tables: json_rows(connection, "SELECT state FROM running")?,
        counters: json_row(connection, "SELECT counters FROM server", [])?.unwrap_or_default(),
    };
    Ok(Resumed { number, served, setup: json_row(connection, "SELECT setup FROM server", [])?, saved })
}

impl Ledger for Store {
    fn commit(&mut self, commit: Commit) -> Result<(), StoreError> {
        self.transact(|connection| write::commit(connection, commit, self.new_setup.as_ref()))?;
        self.new_setup = None;
        Ok(())
    }

    fn past(&self, token: &Token) -> Result<Option<Past>, StoreError> {
        let find = || {
            let departed = json_row::<Departed>(
                &self.connection,
                "SELECT state FROM departed WHERE token = ?",
                [token.expose()],
            )?;
            let Some(departed) = departed else { return Ok(None) };
            let stored =
                departed.game_id().map(|id| library::record(&self.connection, id)).transpose()?.flatten();
            Ok(Some(departed.past(stored.as_ref().map(|stored| &stored.game))))
        };
        find().map_err(|fault: Fault| fault.at(&self.path))
    }
}
