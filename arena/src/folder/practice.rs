//! A folder that keeps games which belong to no tournament.

use std::path::Path;

use battleship_server::{StoredGame, TournamentStore};

use super::manifest::Manifest;
use super::store::open_store;
use crate::Error;

/// Each run adds its games after those of earlier runs.
pub struct PracticeFolder {
    store: TournamentStore,
}

impl PracticeFolder {
    /// Makes `dir` if need be. Fails if it is a server's or a tournament's.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        if Manifest::read(dir)?.is_some() {
            return Err(Error::HoldsOtherGames(dir.into()));
        }
        Ok(Self { store: open_store(dir)? })
    }

    /// Stores a game under the next number, which it is given.
    pub fn keep(&mut self, game: &mut StoredGame) -> Result<(), Error> {
        game.id = self.store.next_id()?;
        Ok(self.store.keep(game)?)
    }
}
