//! A tournament's marks on its games. Their table is made when the first is needed, so most stores have none.

use rusqlite::{Connection, params};

use super::fault::Fault;
use super::rows::run;

/// Why a game is no part of the standings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameMark {
    /// One of its teams has changed or withdrawn since.
    Superseded,
    /// It belongs to the final.
    Playoff,
}

impl GameMark {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Superseded => "superseded",
            Self::Playoff => "playoff",
        }
    }
}

pub(super) fn write_marks(connection: &Connection, ids: &[u64], mark: GameMark) -> Result<(), Fault> {
    connection.execute_batch(
        "CREATE TABLE IF NOT EXISTS marks (id INTEGER PRIMARY KEY, mark TEXT NOT NULL) STRICT",
    )?;
    for id in ids {
        run(connection, "REPLACE INTO marks VALUES (?, ?)", params![id, mark.word()])?;
    }
    Ok(())
}

/// SQL for the mark of a row of `games`.
pub(super) fn mark_column(connection: &Connection) -> Result<&'static str, Fault> {
    let has_marks =
        connection.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'marks'")?.exists([])?;
    Ok(if has_marks { "(SELECT mark FROM marks WHERE marks.id = games.id)" } else { "NULL" })
}
