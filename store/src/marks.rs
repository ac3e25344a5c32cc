//! A tournament's marks on its games.

use rusqlite::{Connection, params};

use crate::fault::DatabaseFault;
use crate::rows::execute;

/// Why a game is no part of the standings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameMark {
    /// One of its teams has changed or withdrawn since.
    Superseded,
    /// It belongs to the final.
    Playoff,
}

impl GameMark {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Superseded => "superseded",
            Self::Playoff => "playoff",
        }
    }
}

pub(crate) fn write_marks(
    connection: &Connection,
    ids: &[u64],
    mark: GameMark,
) -> Result<(), DatabaseFault> {
    for id in ids {
        execute(
            connection,
            "REPLACE INTO marks VALUES (?, ?)",
            params![id, mark.word()],
        )?;
    }
    Ok(())
}

/// SQL for the mark of a row of `games`. A store of format 1 may lack the table.
pub(crate) fn mark_column(connection: &Connection) -> Result<&'static str, DatabaseFault> {
    let has_marks = connection
        .prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'marks'")?
        .exists([])?;
    Ok(if has_marks {
        "(SELECT mark FROM marks WHERE marks.id = games.id)"
    } else {
        "NULL"
    })
}
