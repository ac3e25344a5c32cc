//! The store of a server: where the last run left off, and the referee's effects as rows.

use std::path::Path;

use battleship_engine::{Rules, printable};
use battleship_lang::{Text, text};
use battleship_mailbox::Receipt;
use battleship_protocol::{Dialect, Spelling, Token};
use battleship_store::StoreError;
use battleship_store::sql::{
    Database, DatabaseFault, Writer, execute, finished_game, has_laptops, is_upgraded, json_row,
    json_rows, write_finished_game, write_listing,
};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use serde_json::to_string as json;

use super::upgrade;
use crate::clock::Millis;
use crate::ledger::{Commit, Ledger};
use crate::referee::{Departed, Laptop, Past, RowId, Saved};
use crate::service::LaptopPost;
use crate::{Error, LaptopId, MailboxId};

/// Where only the latest games are kept, the older ones go each time that so many players and games have come.
const PRUNE_EVERY: u64 = 1000;

/// What unfinished players began under.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) dialect: Dialect,
}

impl Setup {
    pub(crate) fn describe(&self) -> Text {
        let name = printable(self.rules.name());
        let grid = self.rules.grid();
        let turns = self.rules.turns().word().to_lowercase();
        let dialect = self.dialect.spec().name;
        text!("server-setup", name, grid, turns, dialect)
    }
}

/// Where the last run left off.
#[derive(Default)]
pub(crate) struct Resumed {
    pub(crate) number: u64,
    pub(crate) game_time: Millis,
    pub(crate) setup: Option<Setup>,
    pub(crate) saved: Saved,
    /// Oldest first. A server that stops in good order leaves none.
    pub(crate) receipts: Vec<(MailboxId, Receipt)>,
    pub(crate) posts: Vec<(LaptopId, LaptopPost)>,
}

pub(crate) struct ServerStore {
    database: Database,
    is_synced: bool,
    /// To be written with the first commit.
    new_setup: Option<Setup>,
    /// How many players and games there had been at the last pruning.
    pruned_at: u64,
}

impl ServerStore {
    /// Opens the store in `folder`, making it or upgrading it if need be.
    pub(crate) fn open(folder: &Path, sync: bool, setup: Setup) -> Result<(Self, Resumed), Error> {
        let (mut database, mut resumed) = Database::open(folder, Writer::Server, load)?;
        if database.upgrade(|connection| upgrade::hand_over_bots_of_pages(connection, folder))? {
            resumed = database.read(load)?;
        }
        if sync {
            database.prepare_for_quick_flushes();
        }
        Ok((
            Self {
                database,
                is_synced: sync,
                new_setup: Some(setup),
                pruned_at: 0,
            },
            resumed,
        ))
    }
}

impl Ledger for ServerStore {
    fn commit(&mut self, commit: Commit) -> Result<(), StoreError> {
        let counters = commit.referee.counters();
        let is_time_to_prune = counters.players + counters.games >= self.pruned_at + PRUNE_EVERY;
        let kept = commit
            .referee
            .settings()
            .most_games_kept
            .filter(|_| is_time_to_prune);
        self.database.transact(|connection| {
            if let Some(kept) = kept {
                prune(connection, counters.games.saturating_sub(kept))?;
            }
            write_commit(connection, commit, self.new_setup.as_ref())
        })?;
        if is_time_to_prune {
            self.pruned_at = counters.players + counters.games;
        }
        // A built-in bot's shot that frees no reply need not be on the disk yet, as nobody has been told of it.
        let is_told = !(commit.receipts.is_empty() && commit.laptops.is_empty());
        if self.is_synced && (is_told || !commit.referee.effects().finished.is_empty()) {
            self.database.flush()?;
        }
        self.new_setup = None;
        Ok(())
    }

    fn forget_receipts(&mut self, up_to: u64) -> Result<(), StoreError> {
        self.database.transact(|connection| {
            execute(
                connection,
                "DELETE FROM receipts WHERE number <= ?",
                [up_to],
            )
            .map(drop)
        })
    }

    fn past(&self, token: &Token) -> Result<Option<Past>, StoreError> {
        self.database.read(|connection| {
            let sql = "SELECT state FROM departed WHERE token = ?";
            let Some(departed) = json_row::<Departed>(connection, sql, [token.expose()])? else {
                return Ok(None);
            };
            let stored = departed
                .game_id()
                .map(|id| finished_game(connection, id))
                .transpose()?
                .flatten();
            Ok(Some(
                departed.past(stored.as_ref().map(|stored| &stored.game)),
            ))
        })
    }

    fn check_in_place(&mut self) -> Result<(), StoreError> {
        self.database.check_in_place()
    }
}

fn load(connection: &Connection) -> Result<Resumed, DatabaseFault> {
    let (number, game_time) = connection.query_row(
        "SELECT max(number), max(served) FROM (SELECT number, served FROM server
         UNION ALL SELECT number, served FROM lobby UNION ALL SELECT number, served FROM running)",
        [],
        |row| Ok((row.get(0)?, row.get(1)?)),
    )?;
    let rows: Vec<(LaptopId, Laptop, LaptopPost)> = if has_laptops(connection)? {
        json_rows(connection, "SELECT state FROM laptops")?
    } else {
        Vec::new()
    };
    let (laptops, posts) = rows
        .into_iter()
        .map(|(id, laptop, post)| ((id, laptop), (id, post)))
        .unzip();
    let saved = Saved {
        laptops,
        lobby_players: json_rows(connection, "SELECT state FROM lobby")?,
        battles: json_rows(connection, "SELECT state FROM running")?,
        counters: json_row(connection, "SELECT counters FROM server", [])?.unwrap_or_default(),
    };
    let receipts: Vec<Vec<_>> = if is_upgraded(connection)? {
        json_rows(connection, "SELECT state FROM receipts ORDER BY number")?
    } else {
        Vec::new()
    };
    let setup = json_row(connection, "SELECT setup FROM server", [])?;
    Ok(Resumed {
        number,
        game_time,
        setup,
        saved,
        receipts: receipts.into_iter().flatten().collect(),
        posts,
    })
}

/// Deletes the finished games up to this number with their players, and the finished players that had no game.
fn prune(connection: &Connection, up_to: u64) -> Result<(), DatabaseFault> {
    for sql in [
        "DELETE FROM records WHERE id <= ?",
        "DELETE FROM games WHERE id <= ? AND ending IS NOT NULL",
        "DELETE FROM departed WHERE coalesce(json_extract(state, '$.trace.game[0]'), 0) <= ?",
    ] {
        execute(connection, sql, [up_to])?;
    }
    Ok(())
}

fn write_commit(
    connection: &Connection,
    Commit {
        number,
        game_time,
        referee,
        receipts,
        laptops,
    }: Commit,
    setup: Option<&Setup>,
) -> Result<(), DatabaseFault> {
    let effects = referee.effects();
    let mut number_is_written = false;
    for &row_id in &effects.touched {
        match row_id {
            RowId::LobbyPlayer(id) if let Some(lobby_player) = referee.lobby_player(id) => {
                execute(
                    connection,
                    "REPLACE INTO lobby VALUES (?, ?, ?, ?)",
                    params![id, number, game_time, json(lobby_player)?],
                )?;
                number_is_written = true;
            }
            RowId::Battle(id) if let Some(battle) = referee.battle(id) => {
                let row = params![id, number, game_time, json(battle)?];
                if execute(
                    connection,
                    "UPDATE running SET number = ?2, served = ?3, state = ?4 WHERE id = ?1",
                    row,
                )? == 0
                {
                    execute(connection, "INSERT INTO running VALUES (?, ?, ?, ?)", row)?;
                    write_listing(connection, id, battle.started, &battle.game)?;
                }
                number_is_written = true;
            }
            RowId::LobbyPlayer(id) => {
                execute(connection, "DELETE FROM lobby WHERE id = ?", [id])?;
            }
            RowId::Battle(_) => {}
        }
    }
    for stored in &effects.finished {
        write_finished_game(connection, stored)?;
    }
    for departed in &effects.departed {
        execute(
            connection,
            "REPLACE INTO departed VALUES (?, ?)",
            params![departed.token.expose(), json(departed)?],
        )?;
    }
    for &(id, post) in laptops {
        match referee.laptop(id).zip(post) {
            Some((laptop, post)) => {
                let row = params![id.0, json(&(id, laptop, post))?];
                execute(connection, "REPLACE INTO laptops VALUES (?, ?)", row)?
            }
            None => execute(connection, "DELETE FROM laptops WHERE id = ?", [id.0])?,
        };
    }
    if !number_is_written || effects.counters_changed {
        execute(
            connection,
            "UPDATE server SET number = ?, served = ?, counters = ?",
            params![number, game_time, json(referee.counters())?],
        )?;
    }
    if !receipts.is_empty() {
        execute(
            connection,
            "REPLACE INTO receipts VALUES (?, ?)",
            params![number, json(receipts)?],
        )?;
    }
    if let Some(setup) = setup {
        execute(connection, "UPDATE server SET setup = ?", [json(setup)?])?;
    }
    Ok(())
}
