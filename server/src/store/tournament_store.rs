//! The store of a tournament, or of `play`, whose games are refereed elsewhere.

use std::path::Path;

use battleship_engine::Game;
use rusqlite::params;
use serde_json::json;

use super::database::{Database, Owner};
use super::marks::{GameMark, write_marks};
use super::rows::{run, write_listing, write_record};
use crate::{Error, StoreError, StoredGame};

/// The one writer of a tournament's games.
pub struct TournamentStore {
    database: Database,
}

impl TournamentStore {
    /// Opens the store in `folder`, making it if need be. Games that were left running are forgotten.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let (mut database, ()) = Database::open(folder, Owner::Tournament, |_| Ok(()))?;
        database.transact(|connection| {
            Ok(connection.execute_batch("DELETE FROM running; DELETE FROM games WHERE ending IS NULL")?)
        })?;
        Ok(Self { database })
    }

    /// Stores a finished game, which is on the disk when this returns.
    pub fn keep(&mut self, stored: &StoredGame) -> Result<(), StoreError> {
        self.add(stored)?;
        self.flush()
    }

    /// Puts the games that were [added](Self::add) on the disk.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        self.database.flush()
    }

    /// Stores one of many finished games, which then share a [flush](Self::flush).
    pub fn add(&mut self, stored: &StoredGame) -> Result<(), StoreError> {
        self.database.check_in_place()?;
        self.database.transact(|connection| write_record(connection, stored))
    }

    /// The number after that of every stored game.
    pub fn next_id(&self) -> Result<u64, StoreError> {
        self.database.read(|connection| {
            Ok(connection.query_row("SELECT coalesce(max(id), 0) + 1 FROM games", [], |row| row.get(0))?)
        })
    }

    /// Marks games, which need not have been played yet.
    pub fn mark(&mut self, ids: &[u64], mark: GameMark) -> Result<(), StoreError> {
        if ids.is_empty() {
            Ok(())
        } else {
            self.database.transact(|connection| write_marks(connection, ids, mark))?;
            self.flush()
        }
    }

    /// Stores a game in progress, for spectators.
    pub fn show(&mut self, id: u64, started: u64, game: &Game) -> Result<(), StoreError> {
        self.database.transact(|connection| {
            let row = params![id, game.history().len(), json!({ "game": game }).to_string()];
            run(connection, "REPLACE INTO running VALUES (?, ?, 0, ?)", row)?;
            write_listing(connection, id, started, game)
        })
    }
}
