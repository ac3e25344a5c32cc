//! Turning the referee's effects into rows.

use battleship_engine::Game;
use rusqlite::{Connection, Params, params};
use serde_json::to_string as json;

use super::error::Fault;
use super::{Setup, Store, StoreError};
use crate::referee::Unit;
use crate::{Commit, StoredGame};

impl Store {
    /// Stores a finished game.
    pub fn keep(&self, stored: &StoredGame) -> Result<(), StoreError> {
        self.transact(|connection| keep(connection, stored))
    }

    /// Stores a game in progress, for spectators.
    pub fn show(&self, id: u64, started: u64, game: &Game) -> Result<(), StoreError> {
        self.transact(|connection| {
            run(
                connection,
                "REPLACE INTO running VALUES (?, ?, 0, ?)",
                params![id, game.history().len(), json(&serde_json::json!({ "game": game }))?],
            )?;
            list(connection, id, started, game)
        })
    }

    /// `Connection::transaction` would compile BEGIN and COMMIT anew for every request.
    pub(super) fn transact(
        &self,
        write: impl FnOnce(&Connection) -> Result<(), Fault>,
    ) -> Result<(), StoreError> {
        let connection = &self.connection;
        let done = run(connection, "BEGIN IMMEDIATE", [])
            .and_then(|_| write(connection))
            .and_then(|()| run(connection, "COMMIT", []));
        done.map(drop).map_err(|fault| {
            // Some faults have rolled back by themselves.
            let _ = connection.execute_batch("ROLLBACK");
            fault.at(&self.path)
        })
    }
}

pub(super) fn commit(
    connection: &Connection,
    Commit { number, served, referee }: Commit,
    setup: Option<&Setup>,
) -> Result<(), Fault> {
    let effects = referee.effects();
    let mut number_is_written = false;
    for &unit in &effects.touched {
        match unit {
            Unit::Entrant(id) if let Some(entrant) = referee.entrant(id) => {
                run(
                    connection,
                    "REPLACE INTO lobby VALUES (?, ?, ?, ?)",
                    params![id, number, served, json(entrant)?],
                )?;
                number_is_written = true;
            }
            Unit::Table(id) if let Some(table) = referee.table(id) => {
                let row = params![id, number, served, json(table)?];
                if run(
                    connection,
                    "UPDATE running SET number = ?2, served = ?3, state = ?4 WHERE id = ?1",
                    row,
                )? == 0
                {
                    run(connection, "INSERT INTO running VALUES (?, ?, ?, ?)", row)?;
                    list(connection, id, table.started, &table.game)?;
                }
                number_is_written = true;
            }
            Unit::Entrant(id) => drop(run(connection, "DELETE FROM lobby WHERE id = ?", [id])?),
            Unit::Table(_) => {}
        }
    }
    effects.finished.iter().try_for_each(|stored| keep(connection, stored))?;
    for departed in &effects.departed {
        run(
            connection,
            "REPLACE INTO departed VALUES (?, ?)",
            params![departed.token.expose(), json(departed)?],
        )?;
    }
    if !number_is_written || effects.counters_changed {
        run(
            connection,
            "UPDATE server SET number = ?, served = ?, counters = ?",
            params![number, served, json(referee.counters())?],
        )?;
    }
    if let Some(setup) = setup {
        run(connection, "UPDATE server SET setup = ?", [json(setup)?])?;
    }
    Ok(())
}

fn keep(connection: &Connection, stored: &StoredGame) -> Result<(), Fault> {
    run(connection, "DELETE FROM running WHERE id = ?", [stored.id])?;
    run(connection, "REPLACE INTO records VALUES (?, ?)", params![stored.id, json(stored)?])?;
    list(connection, stored.id, stored.started, &stored.game)
}

fn list(connection: &Connection, id: u64, started: u64, game: &Game) -> Result<(), Fault> {
    let (names, ending) = (game.names(), game.ending().as_ref().map(json).transpose()?);
    // SQLite folds the case of ASCII only.
    let search = format!("{}\n{}", names.first, names.second).to_lowercase();
    let row = params![id, names.first, names.second, search, game.rules().name(), started, ending];
    run(connection, "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row).map(drop)
}

fn run(connection: &Connection, sql: &str, params: impl Params) -> Result<usize, Fault> {
    Ok(connection.prepare_cached(sql)?.execute(params)?)
}
