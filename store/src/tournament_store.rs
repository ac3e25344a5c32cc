//! The store of a tournament, or of `play`, whose games are refereed elsewhere.

use std::path::Path;

use battleship_engine::Game;
use rusqlite::params;
use serde_json::json;

use crate::database::{Database, Writer};
use crate::records::{self, Record};
use crate::rows::{execute, write_listing};
use crate::{STATE_FOLDER, StoreError, StoredGame};

/// It lies beside a tournament's store, and has the format of the whole folder.
pub const TOURNAMENT_FORMAT_FILE: &str = "tournament.json";

/// Whether `dir` holds a tournament's results, among which no other games may be stored.
pub fn is_a_tournaments_folder(dir: &Path) -> bool {
    dir.join(STATE_FOLDER).join(TOURNAMENT_FORMAT_FILE).exists()
}

/// The one writer of a tournament's games and records.
pub struct TournamentStore {
    database: Database,
}

impl TournamentStore {
    /// Opens the store in `folder`, making it or upgrading it if need be. Games that were left running are forgotten.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let (mut database, ()) = Database::open(folder, Writer::Tournament, |_| Ok(()))?;
        database.upgrade(|_| Ok(()))?;
        database.transact(|connection| {
            Ok(connection
                .execute_batch("DELETE FROM running; DELETE FROM games WHERE ending IS NULL")?)
        })?;
        Ok(Self { database })
    }

    /// Gives it those of a class's tables that it lacks.
    pub fn add_class_tables(&mut self) -> Result<(), StoreError> {
        let schema = [records::class::SCHEMA, records::trials::SCHEMA].concat();
        self.database
            .transact(|connection| Ok(connection.execute_batch(&schema)?))
    }

    /// Writes all the `records` or none. They are on the disk when this returns.
    pub fn write(&mut self, records: &[Record]) -> Result<(), StoreError> {
        self.database.check_in_place()?;
        self.database.transact(|connection| {
            records
                .iter()
                .try_for_each(|record| records::write(connection, record))
        })?;
        self.database.flush()
    }

    /// Stores a game that belongs to no competition, and gives it the next number.
    pub fn append(&mut self, stored: &mut StoredGame) -> Result<(), StoreError> {
        stored.id = self.next_id()?;
        self.write(&[Record::Game(stored.clone().into())])
    }

    /// Use this only for games that belong to no competition.
    pub fn delete_all_but_the_newest(&mut self, count: u64) -> Result<(), StoreError> {
        let first_kept = self.next_id()?.saturating_sub(count);
        self.database.transact(|connection| {
            execute(connection, "DELETE FROM records WHERE id < ?", [first_kept])?;
            execute(connection, "DELETE FROM games WHERE id < ?", [first_kept]).map(drop)
        })
    }

    /// The number after that of every stored game.
    pub fn next_id(&self) -> Result<u64, StoreError> {
        self.database.read(|connection| {
            Ok(
                connection.query_row("SELECT coalesce(max(id), 0) + 1 FROM games", [], |row| {
                    row.get(0)
                })?,
            )
        })
    }

    /// Stores a game in progress, for spectators.
    pub fn show(&mut self, id: u64, started: u64, game: &Game) -> Result<(), StoreError> {
        self.database.transact(|connection| {
            let row = params![
                id,
                game.history().len(),
                json!({ "game": game }).to_string()
            ];
            execute(connection, "REPLACE INTO running VALUES (?, ?, 0, ?)", row)?;
            write_listing(connection, id, started, game)
        })
    }
}
