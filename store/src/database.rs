//! The one writer of a database: opening it, and transactions.

use std::path::{Path, PathBuf};

use battleship_mailbox::{Lock, create_private_file};
use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::StoreError;
use crate::fault::DatabaseFault;
use crate::file_guard::FileGuard;
use crate::format::{self, FILE};
use crate::rows::execute;
use crate::write_ahead_log::WriteAheadLog;
use crate::writing_machine::note_this_machine;

/// Who writes to a store. Each refuses the other's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    Server,
    Tournament,
}

pub struct Database {
    /// Closed before the connection, which then deletes the file.
    log: WriteAheadLog,
    has_failed_to_flush: bool,
    connection: Connection,
    path: PathBuf,
    writer: Writer,
    guard: FileGuard,
    _lock: Lock,
}

impl Database {
    /// Opens the store in `folder`, making it if need be. Nothing is written until what is there has been checked,
    /// and `load` has read it. A new store loads as the default. Call [`upgrade`](Self::upgrade) next.
    pub fn open<T: Default>(
        folder: &Path,
        writer: Writer,
        load: impl FnOnce(&Connection) -> Result<T, DatabaseFault>,
    ) -> Result<(Self, T), StoreError> {
        let path = folder.join(FILE);
        let at_path = |fault: DatabaseFault| fault.at(&path);
        format::check_not_emptied(&path).map_err(at_path)?;
        create_private_file(folder, FILE).map_err(|cause| battleship_mailbox::Error::Io {
            path: folder.into(),
            cause,
        })?;
        let lock = Lock::folder(folder)?;

        let mut loaded = None;
        if let Some(existing) = format::open_to_read(&path).map_err(at_path)? {
            if writer_of(&existing)
                .map_err(at_path)?
                .is_some_and(|found| found != writer)
            {
                return Err(StoreError::OtherWriter(folder.into()));
            }
            format::check(&existing, &path).map_err(at_path)?;
            loaded = Some(load(&existing).map_err(at_path)?);
        }
        let connection = format::open_to_write(&path, loaded.is_none()).map_err(at_path)?;
        // The first read opens the log, which the guard must find.
        writer_of(&connection).map_err(at_path)?;
        note_this_machine(folder);
        let guard = FileGuard::new(&path);
        let log = WriteAheadLog::open(&path).map_err(|error| at_path(error.into()))?;
        Ok((
            Self {
                log,
                has_failed_to_flush: false,
                connection,
                path,
                writer,
                guard,
                _lock: lock,
            },
            loaded.unwrap_or_default(),
        ))
    }

    /// Brings the store to its writer's latest format, in one transaction. `from_format_1` is the writer's part in leaving that
    /// one. Returns whether it was of format 1.
    pub fn upgrade(
        &mut self,
        from_format_1: impl FnOnce(&Connection) -> Result<(), DatabaseFault>,
    ) -> Result<bool, StoreError> {
        let is_of_format_1 = !self.read(format::is_upgraded)?;
        let lacks_laptops = self.writer == Writer::Server && !self.read(format::has_laptops)?;
        if is_of_format_1 || lacks_laptops {
            self.transact(|connection| {
                if is_of_format_1 {
                    connection.execute_batch(include_str!("schema_2.sql"))?;
                    from_format_1(connection)?;
                }
                if lacks_laptops {
                    connection.execute_batch(include_str!("schema_3.sql"))?;
                }
                Ok(())
            })?;
        }
        Ok(is_of_format_1)
    }

    pub fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, DatabaseFault>,
    ) -> Result<T, StoreError> {
        query(&self.connection).map_err(|fault| fault.at(&self.path))
    }

    /// Writes all of it or none of it. `Connection::transaction` would compile BEGIN and COMMIT anew each time.
    pub fn transact(
        &mut self,
        write: impl FnOnce(&Connection) -> Result<(), DatabaseFault>,
    ) -> Result<(), StoreError> {
        if !self.guard.is_database_in_place(&self.connection) {
            return Err(self.give_up());
        }
        let connection = &self.connection;
        let attempt = || {
            execute(connection, "BEGIN IMMEDIATE", [])?;
            write(connection)?;
            execute(connection, "COMMIT", [])?;
            Ok(())
        };
        attempt().map_err(|fault: DatabaseFault| {
            // Some faults have rolled back by themselves.
            let _ = connection.execute_batch("ROLLBACK");
            fault.at(&self.path)
        })
    }

    /// Puts all transactions so far on the disk.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        let mut flush = || {
            if self.has_failed_to_flush {
                // The system may have dropped what it failed to write, so that is written again, into the database.
                self.connection
                    .query_row("PRAGMA wal_checkpoint(RESTART)", [], |_| Ok(()))?;
            }
            Ok(self.log.flush()?)
        };
        let flushed: Result<(), DatabaseFault> = flush();
        self.has_failed_to_flush = flushed.is_err();
        flushed.map_err(|fault| fault.at(&self.path))
    }

    /// For a writer whose every commit is awaited.
    pub fn prepare_for_quick_flushes(&mut self) {
        self.log.grow_ahead(&self.path);
    }

    pub fn check_in_place(&mut self) -> Result<(), StoreError> {
        if self.guard.is_database_in_place(&self.connection) && self.guard.is_wal_in_place() {
            return Ok(());
        }
        Err(self.give_up())
    }

    /// A tournament can play its games again, so only a server's are rescued.
    fn give_up(&self) -> StoreError {
        // Closing would otherwise write our log into whatever has taken the database's place. Setting a flag cannot fail.
        let _ = self
            .connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        let rescued = if self.writer == Writer::Server {
            self.guard.rescue(&self.connection)
        } else {
            None
        };
        StoreError::TakenAway {
            path: self.path.clone(),
            rescued,
        }
    }
}

/// `None` if nobody has written to it yet.
fn writer_of(connection: &Connection) -> Result<Option<Writer>, DatabaseFault> {
    if connection.query_row("SELECT setup IS NOT NULL FROM server", [], |row| row.get(0))? {
        return Ok(Some(Writer::Server));
    }
    let has_rows = |table| {
        connection
            .prepare(&format!("SELECT 1 FROM {table}"))?
            .exists([])
    };
    let is_used =
        has_rows("games")? || (format::is_upgraded(connection)? && has_rows("competition")?);
    Ok(is_used.then_some(Writer::Tournament))
}
