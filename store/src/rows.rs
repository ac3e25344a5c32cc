//! Reading and writing rows, for a server and a tournament alike.

use battleship_engine::Game;
use rusqlite::{Connection, OptionalExtension, Params, params};
use serde::de::DeserializeOwned;
use serde_json::to_string as json;

use crate::StoredGame;
use crate::fault::DatabaseFault;

pub fn write_finished_game(
    connection: &Connection,
    stored: &StoredGame,
) -> Result<(), DatabaseFault> {
    execute(connection, "DELETE FROM running WHERE id = ?", [stored.id])?;
    execute(
        connection,
        "REPLACE INTO records VALUES (?, ?)",
        params![stored.id, json(stored)?],
    )?;
    write_listing(connection, stored.id, stored.started, &stored.game)
}

pub fn write_listing(
    connection: &Connection,
    id: u64,
    started: u64,
    game: &Game,
) -> Result<(), DatabaseFault> {
    let names = game.names();
    let ending = game.ending().as_ref().map(json).transpose()?;
    // SQLite folds the case of ASCII only.
    let search = format!("{}\n{}", names.first, names.second).to_lowercase();
    let row = params![
        id,
        names.first,
        names.second,
        search,
        game.rules().name(),
        started,
        ending
    ];
    execute(
        connection,
        "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)",
        row,
    )?;
    Ok(())
}

/// Runs a statement, and returns how many rows it has changed.
pub fn execute(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<usize, DatabaseFault> {
    Ok(connection.prepare_cached(sql)?.execute(params)?)
}

/// The JSON in the first column of the one row that `sql` finds.
pub fn json_row<T: DeserializeOwned>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Option<T>, DatabaseFault> {
    let text: Option<Option<String>> = connection
        .prepare_cached(sql)?
        .query_row(params, |row| row.get(0))
        .optional()?;
    Ok(text
        .flatten()
        .map(|text| serde_json::from_str(&text))
        .transpose()?)
}

/// The JSON in the first column of every row.
pub fn json_rows<T: DeserializeOwned>(
    connection: &Connection,
    sql: &str,
) -> Result<Vec<T>, DatabaseFault> {
    let mut statement = connection.prepare(sql)?;
    statement
        .query_and_then([], |row| {
            Ok(serde_json::from_str(&row.get::<_, String>(0)?)?)
        })?
        .collect()
}

pub fn finished_game(
    connection: &Connection,
    id: u64,
) -> Result<Option<StoredGame>, DatabaseFault> {
    json_row(connection, "SELECT state FROM records WHERE id = ?", [id])
}
