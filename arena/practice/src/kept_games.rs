//! A store of the user's own games, which several runs may add to at once.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use battleship_engine::Side;
use battleship_store::{StoreError, StoredGame, TournamentStore};

const PATIENCE: Duration = Duration::from_secs(3);

/// Where a program's game is to be found.
#[derive(Debug, Clone)]
pub struct KeptGame {
    pub folder: PathBuf,
    pub id: u64,
    /// The program's.
    pub side: Side,
}

/// Gives the game its number in the store in `state`, which then holds no more than the newest `most`.
pub fn keep_in(state: &Path, game: &mut StoredGame, most: u64) -> Result<(), StoreError> {
    let began = Instant::now();
    let mut store = loop {
        match TournamentStore::open(state) {
            Err(StoreError::InUse(_)) if began.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(20))
            }
            opened => break opened?,
        }
    };
    store.append(game)?;
    store.delete_all_but_the_newest(most)
}
