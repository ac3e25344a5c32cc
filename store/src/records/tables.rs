//! The records as rows.

use battleship_engine::BySide;
use battleship_lang::text;
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde_json::to_string as json;

use super::{GameResult, Record, Records, TeamId, class, trials};
use crate::fault::DatabaseFault;
use crate::format::is_upgraded;
use crate::marks::write_marks;
use crate::rows::{execute, json_rows, write_finished_game};

pub(crate) fn write(connection: &Connection, record: &Record) -> Result<(), DatabaseFault> {
    let replace = |table: &str, id: usize, state: String| {
        execute(
            connection,
            &format!("REPLACE INTO {table} VALUES (?, ?)"),
            params![id, state],
        )
        .map(drop)
    };
    match record {
        Record::Competition(value) => replace("competition", 1, json(value)?),
        Record::Team(team) => replace("teams", team.id.0, json(team)?),
        Record::Submission(submission) => replace("submissions", submission.id.0, json(submission)?),
        Record::Build(build) => replace("builds", build.id.0, json(build)?),
        Record::Check(check) => replace("checks", check.build.0, json(check)?),
        Record::Measure(measure) => {
            let row = params![measure.build.0, measure.fleet, json(measure)?];
            execute(connection, "REPLACE INTO measures VALUES (?, ?, ?)", row).map(drop)
        }
        Record::Pairing(pairing) => {
            let row = params![pairing.game, pairing.teams.first.0, pairing.teams.second.0, json(pairing)?];
            execute(connection, "REPLACE INTO pairings VALUES (?, ?, ?, ?)", row).map(drop)
        }
        Record::Game(stored) => write_finished_game(connection, stored),
        Record::Marks(ids, mark) => write_marks(connection, ids, *mark),
        Record::Class(row) => class::write_row(connection, row),
        Record::LadderGame(pairing, ending) => class::write_ladder_game(connection, pairing, *ending),
        Record::Trial(played) => trials::write(connection, played),
        Record::ForgetLadderGames { players, kept } => class::forget_ladder_games(connection, players, *kept),
        Record::ForgetMeasures(build) => {
            let sql = "DELETE FROM measures WHERE build = ? AND state ->> 'remarks' IS NULL";
            execute(connection, sql, [build.0]).map(drop)
        }
        Record::StartOver => Ok(connection.execute_batch(
            "DELETE FROM competition; DELETE FROM teams; DELETE FROM submissions; DELETE FROM builds;
             DELETE FROM checks; DELETE FROM measures",
        )?),
    }
}

pub(crate) fn load(connection: &Connection) -> Result<Records, DatabaseFault> {
    let mut records = Records::default();
    if !is_upgraded(connection)? {
        return Ok(records);
    }
    // A run may be writing meanwhile.
    let _snapshot = connection
        .is_autocommit()
        .then(|| connection.unchecked_transaction())
        .transpose()?;
    load_table(connection, "competition", Record::Competition, &mut records)?;
    load_table(connection, "teams", Record::Team, &mut records)?;
    load_table(connection, "submissions", Record::Submission, &mut records)?;
    load_table(connection, "builds", Record::Build, &mut records)?;
    load_table(connection, "checks", Record::Check, &mut records)?;
    load_table(connection, "measures", Record::Measure, &mut records)?;
    if !records.are_consistent() {
        return Err(DatabaseFault::Damaged(text!("store-teams-disagree")));
    }
    Ok(records)
}

fn load_table<T: DeserializeOwned>(
    connection: &Connection,
    table: &str,
    as_record: fn(T) -> Record,
    records: &mut Records,
) -> Result<(), DatabaseFault> {
    for row in json_rows(
        connection,
        &format!("SELECT state FROM {table} ORDER BY rowid"),
    )? {
        records.apply(&as_record(row));
    }
    Ok(())
}

pub(crate) fn visit_results(
    connection: &Connection,
    mut visit: impl FnMut(GameResult) -> Result<(), DatabaseFault>,
) -> Result<(), DatabaseFault> {
    let mut statement = connection.prepare(
        "SELECT id, pairings.first, pairings.second, ending FROM pairings JOIN games USING (id)
         WHERE ending IS NOT NULL ORDER BY id",
    )?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let teams = BySide::new(row.get(1)?, row.get(2)?).map(TeamId);
        visit(GameResult {
            id: row.get(0)?,
            teams,
            ending: serde_json::from_str(&row.get::<_, String>(3)?)?,
        })?;
    }
    Ok(())
}
