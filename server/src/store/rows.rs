//! The rows that both a server and a tournament write.

use battleship_engine::Game;
use rusqlite::{Connection, Params, params};
use serde_json::to_string as json;

use super::fault::Fault;
use crate::StoredGame;

pub(super) fn write_record(connection: &Connection, stored: &StoredGame) -> Result<(), Fault> {
    run(connection, "DELETE FROM running WHERE id = ?", [stored.id])?;
    run(connection, "REPLACE INTO records VALUES (?, ?)", params![stored.id, json(stored)?])?;
    write_listing(connection, stored.id, stored.started, &stored.game)
}

pub(super) fn write_listing(
    connection: &Connection,
    id: u64,
    started: u64,
    game: &Game,
) -> Result<(), Fault> {
    let (names, ending) = (game.names(), game.ending().as_ref().map(json).transpose()?);
    // SQLite folds the case of ASCII only.
    let search = format!("{}\n{}", names.first, names.second).to_lowercase();
    let row = params![id, names.first, names.second, search, game.rules().name(), started, ending];
    run(connection, "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
    Ok(())
}

/// Returns the number of rows changed.
pub(super) fn run(connection: &Connection, sql: &str, params: impl Params) -> Result<usize, Fault> {
    Ok(connection.prepare_cached(sql)?.execute(params)?)
}
