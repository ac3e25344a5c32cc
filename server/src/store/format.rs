//! Telling our databases from others, and making one.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Params};
use serde::de::DeserializeOwned;

use super::error::Fault;

pub(super) const FILE: &str = "games.db";

const VERSION: i32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"BSHP");
/// Checking every page of a larger file would slow the start. Damage there is found when it is read.
const CHECK_ALL_UP_TO_BYTES: u64 = 64 << 20;

/// Opens a database so that nothing can change it. `None` if it has no tables yet.
pub(super) fn open_to_read(path: &Path) -> Result<Option<Connection>, Fault> {
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i32>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(Some(connection)),
        (APPLICATION_ID, newer) if newer > VERSION => Err(Fault::Newer(newer)),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(None),
        _ => Err(Fault::Damaged("it is not a battleship database".into())),
    }
}

pub(super) fn check(connection: &Connection, path: &Path) -> Result<(), Fault> {
    if path.metadata().is_ok_and(|file| file.len() > CHECK_ALL_UP_TO_BYTES) {
        return Ok(());
    }
    let finding: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(Fault::Damaged(finding.replace('\n', " "))) }
}

pub(super) fn open_to_write(path: &Path, is_new: bool, sync: bool) -> Result<Connection, Fault> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    if is_new {
        // A rollback journal that a kill leaves behind would stop the read-only check of the next start.
        connection.execute_batch("PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL")?;
    }
    connection.pragma_update(None, "synchronous", if sync { "FULL" } else { "NORMAL" })?;
    if is_new {
        let schema = include_str!("schema.sql");
        connection.execute_batch(&format!("BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT"))?;
    }
    Ok(connection)
}

/// The JSON in the first column of the one row that `sql` finds.
pub(super) fn json_row<T: DeserializeOwned>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Option<T>, Fault> {
    let text: Option<Option<String>> =
        connection.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?;
    Ok(text.flatten().map(|text| serde_json::from_str(&text)).transpose()?)
}

/// The JSON in the first column of every row.
pub(super) fn json_rows<T: DeserializeOwned>(connection: &Connection, sql: &str) -> Result<Vec<T>, Fault> {
    let mut statement = connection.prepare(sql)?;
    statement.query_and_then([], |row| Ok(serde_json::from_str(&row.get::<_, String>(0)?)?))?.collect()
}
