//! The unrated games that a class's teams ask for: runs of files that are no version, and challenges.

use battleship_bots::Level;
use battleship_engine::{Ending, Side};
use battleship_findings::{BuildReport, FailingLine};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use serde_json::to_string as json;

use super::{SubmissionId, TeamId};
use crate::fault::DatabaseFault;
use crate::rows::{execute, json_row};

pub(crate) const SCHEMA: &str = "
CREATE TABLE IF NOT EXISTS trials (
    id INTEGER PRIMARY KEY, team INTEGER NOT NULL, kind TEXT NOT NULL, ticket INTEGER NOT NULL, game INTEGER UNIQUE, state TEXT NOT NULL
) STRICT;
CREATE INDEX IF NOT EXISTS trials_of_a_team ON trials (team, kind, id);";

/// Of each team's runs, and as many of its challenges' games.
pub const TRIALS_KEPT: usize = 50;

/// One game that a team has asked for. It counts for nothing, and only that team sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Stands for it from the moment that it is asked for. JavaScript can hold it as a number.
    pub ticket: u64,
    pub team: TeamId,
    /// Tells the team's members apart.
    pub asker: String,
    /// `None` in a run.
    pub version: Option<SubmissionId>,
    pub rival: Rival,
    /// The side that the team played.
    pub side: Side,
    pub seed: u64,
}

impl Trial {
    /// Those of its team that play in it, on either side.
    pub fn own_versions(&self) -> impl Iterator<Item = SubmissionId> {
        let rival = if let Rival::OwnVersion(version) = self.rival {
            Some(version)
        } else {
            None
        };
        self.version.into_iter().chain(rival)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rival {
    BuiltIn(Level),
    /// Whatever it has on the ladder when the game begins.
    Team(TeamId),
    OwnVersion(SubmissionId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedTrial {
    pub trial: Trial,
    /// Empty in a challenge, whose version has its own.
    pub report: BuildReport,
    /// Its number and its result. `None` if the files did not build.
    pub game: Option<(u64, Ending)>,
    pub failing_line: Option<FailingLine>,
}

/// Runs without a game are counted apart. So the newest game always stays, and no number is given twice.
pub(super) fn write(connection: &Connection, played: &PlayedTrial) -> Result<(), DatabaseFault> {
    let (trial, game) = (&played.trial, played.game.map(|(id, _)| id));
    let kind = match (trial.version, game) {
        (Some(_), _) => "challenge",
        (None, Some(_)) => "run",
        (None, None) => "not built",
    };
    let row = params![trial.team.0, kind, trial.ticket, game, json(played)?];
    execute(
        connection,
        "INSERT INTO trials VALUES (NULL, ?, ?, ?, ?, ?)",
        row,
    )?;
    for (table, column) in [("records", "game"), ("games", "game"), ("trials", "id")] {
        let old = format!(
            "SELECT {column} FROM trials WHERE team = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET {TRIALS_KEPT}"
        );
        execute(
            connection,
            &format!("DELETE FROM {table} WHERE id IN ({old})"),
            params![trial.team.0, kind],
        )?;
    }
    Ok(())
}

/// Which of a team's trials to read.
#[derive(Debug, Clone, Copy)]
pub enum WhichTrial<'a> {
    WithTicket(u64),
    WithGame(u64),
    LatestRunOf { asker: &'a str },
    LatestWithAGame,
}

pub(crate) fn find(
    connection: &Connection,
    team: TeamId,
    which: WhichTrial,
) -> Result<Option<PlayedTrial>, DatabaseFault> {
    let newest = |condition: &str, value: &dyn rusqlite::ToSql| {
        let sql = format!(
            "SELECT state FROM trials WHERE id = (SELECT max(id) FROM trials WHERE team = ? AND {condition})"
        );
        json_row(connection, &sql, params![team.0, value])
    };
    match which {
        WhichTrial::WithTicket(ticket) => newest("ticket = ?", &ticket.cast_signed()),
        WhichTrial::WithGame(game) => newest("game = ?", &game.cast_signed()),
        WhichTrial::LatestRunOf { asker } => newest(
            "kind != 'challenge' AND state ->> '$.trial.asker' = ?",
            &asker,
        ),
        WhichTrial::LatestWithAGame => newest("game > ?", &0),
    }
}

pub(crate) fn with_a_game(
    connection: &Connection,
    team: TeamId,
) -> Result<Vec<PlayedTrial>, DatabaseFault> {
    let mut statement = connection
        .prepare_cached("SELECT state FROM trials WHERE team = ? AND game IS NOT NULL")?;
    statement
        .query_and_then([team.0], |row| {
            Ok(serde_json::from_str(&row.get::<_, String>(0)?)?)
        })?
        .collect()
}
