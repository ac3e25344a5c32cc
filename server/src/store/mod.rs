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
    /// Opens the store in `folder`, making it if need be. Nothing is written until all of it has been read.
    pub(crate) fn resume(folder: &Path, sync: bool) -> Result<(Self, Resumed), Error> {
        let path = folder.join(FILE);
        create_private_file(folder, FILE)
            .map_err(|cause| battleship_mailbox::Error::Io { path: folder.into(), cause })?;
        let lock = Lock::folder(folder)?;
        let open = || {
            let resumed =
                format::open_to_read(&path)?.map(|connection| load(&connection, &path)).transpose()?;
            Ok((format::open_to_write(&path, resumed.is_none(), sync)?, resumed.unwrap_or_default()))
        };
        let (connection, resumed) = open().map_err(|fault: Fault| fault.at(&path))?;
        Ok((Self { connection, path, new_setup: None, _lock: lock }, resumed))
    }

    pub(crate) fn set_up(&mut self, setup: Setup) {
        self.new_setup = Some(setup);
    }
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
