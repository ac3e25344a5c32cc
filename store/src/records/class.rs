//! The tables that only a class's site has.

use std::collections::{HashMap, HashSet};

use battleship_engine::{BySide, Ending, Side};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::de::DeserializeOwned;
use serde_json::{Value, to_string as json};

use super::{BuildId, ContestantId, GameResult, Pairing, TeamId};
use crate::fault::DatabaseFault;
use crate::rows::execute;

pub(crate) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS class (kind TEXT, id INTEGER, state TEXT NOT NULL, PRIMARY KEY (kind, id)) STRICT;
    -- Each game twice, so that one version's games are read without touching the others.
    CREATE TABLE IF NOT EXISTS ladder (
        team INTEGER, build INTEGER, game INTEGER, is_first INTEGER NOT NULL,
        opponent INTEGER NOT NULL, opponents_build INTEGER NOT NULL, ending TEXT NOT NULL,
        PRIMARY KEY (team, build, game)
    ) STRICT, WITHOUT ROWID;";
/// Stands for the build of a built-in bot.
const NO_BUILD: i64 = -1;

/// A record of the site's own, which the store does not look into.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassRow {
    pub kind: &'static str,
    pub id: usize,
    pub state: Value,
}

/// A game of the ladder, as one of its two players had it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LadderGame {
    pub result: GameResult,
    pub side: Side,
    /// `None` for a built-in bot.
    pub build: Option<BuildId>,
    pub opponents_build: Option<BuildId>,
}

pub(super) fn write_row(connection: &Connection, row: &ClassRow) -> Result<(), DatabaseFault> {
    execute(
        connection,
        "REPLACE INTO class VALUES (?, ?, ?)",
        params![row.kind, row.id, json(&row.state)?],
    )
    .map(drop)
}

/// In the order of their ids.
pub(crate) fn rows<T: DeserializeOwned>(
    connection: &Connection,
    kind: &str,
) -> Result<Vec<T>, DatabaseFault> {
    let mut statement = connection.prepare("SELECT state FROM class WHERE kind = ? ORDER BY id")?;
    statement
        .query_and_then([kind], |row| {
            Ok(serde_json::from_str(&row.get::<_, String>(0)?)?)
        })?
        .collect()
}

fn number_of(build: Option<BuildId>) -> i64 {
    build.map_or(NO_BUILD, |build| build.0 as i64)
}

pub(super) fn write_ladder_game(
    connection: &Connection,
    pairing: &Pairing,
    ending: Ending,
) -> Result<(), DatabaseFault> {
    let build = |side: Side| number_of(pairing.contestants[side].and_then(ContestantId::build));
    for side in Side::BOTH {
        let row = params![
            pairing.teams[side].0,
            build(side),
            pairing.game,
            side == Side::First,
            pairing.teams[side.other()].0,
            build(side.other()),
            json(&ending)?
        ];
        execute(
            connection,
            "REPLACE INTO ladder VALUES (?, ?, ?, ?, ?, ?, ?)",
            row,
        )?;
    }
    Ok(())
}

/// The newest game of all always stays, so no number is given twice.
pub(super) fn forget_ladder_games(
    connection: &Connection,
    players: &[(TeamId, Option<BuildId>)],
    kept: usize,
) -> Result<(), DatabaseFault> {
    let players: HashSet<(usize, i64)> = players
        .iter()
        .map(|&(team, build)| (team.0, number_of(build)))
        .collect();
    let mut statement = connection.prepare(
        "SELECT game, team, build, opponent, opponents_build FROM ladder WHERE is_first ORDER BY game DESC",
    )?;
    let mut rows = statement.query([])?;
    let mut old_games_seen: HashMap<usize, usize> = HashMap::new();
    let mut forgotten: Vec<u64> = Vec::new();
    while let Some(row) = rows.next()? {
        let both = [(row.get(1)?, row.get(2)?), (row.get(3)?, row.get(4)?)];
        if both.iter().all(|player| players.contains(player)) {
            continue;
        }
        let newer = both.map(|(team, _)| {
            let seen = old_games_seen.entry(team).or_default();
            std::mem::replace(seen, *seen + 1)
        });
        if newer.iter().all(|&count| count >= kept) {
            forgotten.push(row.get(0)?);
        }
    }
    let forgotten = json(&forgotten)?;
    for (table, id) in [
        ("ladder", "game"),
        ("pairings", "id"),
        ("records", "id"),
        ("games", "id"),
    ] {
        let sql = format!("DELETE FROM {table} WHERE {id} IN (SELECT value FROM json_each(?))");
        execute(connection, &sql, [&forgotten])?;
    }
    Ok(())
}

const LADDER_GAMES: &str = "SELECT game, is_first, opponent, opponents_build, ending, build, team FROM ladder WHERE team = ?";

/// The newest first.
pub(crate) fn ladder_games(
    connection: &Connection,
    team: TeamId,
    build: Option<BuildId>,
    most: usize,
) -> Result<Vec<LadderGame>, DatabaseFault> {
    let mut statement = connection.prepare_cached(&format!(
        "{LADDER_GAMES} AND build = ? ORDER BY game DESC LIMIT ?"
    ))?;
    statement
        .query_and_then(
            params![team.0, number_of(build), most.min(u32::MAX as usize)],
            ladder_game,
        )?
        .collect()
}

pub(crate) fn all_ladder_games(
    connection: &Connection,
    team: TeamId,
) -> Result<Vec<LadderGame>, DatabaseFault> {
    connection
        .prepare_cached(LADDER_GAMES)?
        .query_and_then([team.0], ladder_game)?
        .collect()
}

fn ladder_game(row: &Row) -> Result<LadderGame, DatabaseFault> {
    let side = if row.get(1)? {
        Side::First
    } else {
        Side::Second
    };
    let build = |column| {
        row.get::<_, i64>(column)
            .map(|number| usize::try_from(number).ok().map(BuildId))
    };
    Ok(LadderGame {
        result: GameResult {
            id: row.get(0)?,
            teams: BySide::facing(side, row.get(6)?, row.get(2)?).map(TeamId),
            ending: serde_json::from_str(&row.get::<_, String>(4)?)?,
        },
        side,
        build: build(5)?,
        opponents_build: build(3)?,
    })
}

pub(crate) fn teams_of(
    connection: &Connection,
    game: u64,
) -> Result<Option<BySide<TeamId>>, DatabaseFault> {
    let mut statement =
        connection.prepare_cached("SELECT first, second FROM pairings WHERE id = ?")?;
    Ok(statement
        .query_row([game], |row| {
            Ok(BySide::new(row.get(0)?, row.get(1)?).map(TeamId))
        })
        .optional()?)
}
