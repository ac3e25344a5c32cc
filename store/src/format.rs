//! Telling our databases from others, and making one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_lang::text;
use rusqlite::{Connection, OpenFlags};

use crate::fault::DatabaseFault;

pub const FILE: &str = "games.db";

/// What `schema.sql` makes.
const FIRST_VERSION: i32 = 1;
const VERSION: i32 = 3;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"BSHP");
/// Checking every page of a larger file would slow the start. Damage there is found when it is read.
const CHECK_ALL_UP_TO_BYTES: u64 = 64 << 20;
const SMALLEST_DATABASE_BYTES: u64 = 512;
/// SQLite copies the write-ahead log into the database when it has this many pages, and then begins it anew.
pub(crate) const PAGES_IN_THE_LOG: u64 = 1000;
/// The log grows for as long as a reader, such as a backup, holds up that copying. It is then cut back to this.
const MOST_LOG_BYTES: u32 = 8 << 20;

fn version(connection: &Connection) -> Result<i32, DatabaseFault> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

/// Whether it has the tables of `schema_2.sql`. A reader takes a store of format 1 as it is.
pub fn is_upgraded(connection: &Connection) -> Result<bool, DatabaseFault> {
    Ok(version(connection)? >= 2)
}

/// Whether it has the table of `schema_3.sql`.
pub fn has_laptops(connection: &Connection) -> Result<bool, DatabaseFault> {
    Ok(version(connection)? >= 3)
}

/// The write-ahead log, which holds the latest commits.
pub(crate) fn wal_path(database: &Path) -> PathBuf {
    database.with_extension("db-wal")
}

pub(crate) fn size_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

/// SQLite would take an emptied database for a new one, and delete the log beside it.
pub(crate) fn check_not_emptied(path: &Path) -> Result<(), DatabaseFault> {
    let size = size_of(path);
    if size < SMALLEST_DATABASE_BYTES && (size > 0 || size_of(&wal_path(path)) > 0) {
        return Err(DatabaseFault::Damaged(text!("store-emptied")));
    }
    Ok(())
}

/// Opens a database so that nothing can change it. `None` if it has no tables yet.
pub(crate) fn open_to_read(path: &Path) -> Result<Option<Connection>, DatabaseFault> {
    check_not_emptied(path)?;
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i32>(0));
    match (
        number("PRAGMA application_id")?,
        number("PRAGMA user_version")?,
    ) {
        (APPLICATION_ID, FIRST_VERSION..=VERSION) => Ok(Some(connection)),
        (APPLICATION_ID, newer) if newer > VERSION => Err(DatabaseFault::Newer(newer)),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(None),
        _ => Err(DatabaseFault::Damaged(text!("store-foreign"))),
    }
}

pub(crate) fn check(connection: &Connection, path: &Path) -> Result<(), DatabaseFault> {
    if size_of(path) > CHECK_ALL_UP_TO_BYTES {
        return Ok(());
    }
    let finding: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match finding.replace('\n', " ").as_str() {
        "ok" => Ok(()),
        finding => Err(DatabaseFault::Damaged(text!("store-check-failed", finding))),
    }
}

pub(crate) fn open_to_write(path: &Path, is_new: bool) -> Result<Connection, DatabaseFault> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    // A copy of a store may have come in another mode.
    if connection.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? != "wal"
    {
        // A rollback journal that a kill leaves behind would stop the read-only check of the next start.
        connection.execute_batch("PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL")?;
    }
    // SQLite then flushes only around a checkpoint, and `write_ahead_log.rs` flushes a commit.
    connection.execute_batch(&format!("PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON; PRAGMA wal_autocheckpoint = {PAGES_IN_THE_LOG}"))?;
    connection.pragma_update(None, "journal_size_limit", MOST_LOG_BYTES)?;
    if is_new {
        let schema = include_str!("schema.sql");
        connection.execute_batch(&format!("BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FIRST_VERSION}; COMMIT"))?;
    }
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_a_reader_has_let_grow_is_cut_back() {
        let dir = battleship_files::ScratchFolder::new().unwrap();
        let path = dir.path().join(FILE);
        let writer = open_to_write(&path, true).unwrap();
        let write = |bytes: u32| {
            let sql = "INSERT INTO records (state) VALUES (hex(zeroblob(? / 2)))";
            writer.execute(sql, [bytes]).unwrap();
            size_of(&wal_path(&path))
        };
        let reader = open_to_read(&path).unwrap().unwrap();
        reader
            .execute_batch("BEGIN; SELECT * FROM records")
            .unwrap();
        assert!(write(2 * MOST_LOG_BYTES) > MOST_LOG_BYTES.into());
        drop(reader);
        write(2);
        assert!(write(2) <= MOST_LOG_BYTES.into());
    }
}
