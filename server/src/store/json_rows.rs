//! Reading the rows that hold JSON.

use rusqlite::{Connection, OptionalExtension, Params};
use serde::de::DeserializeOwned;

use super::fault::Fault;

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
