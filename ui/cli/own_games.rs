//! The games that `play` keeps, for `replay` and `review`.

use std::path::{Path, PathBuf};

use battleship_engine::{BySide, Game};
use battleship_games::unix_time;
use battleship_lang::{Lang, Text, tr};
use battleship_store::{StoredGame, TournamentStore};

use crate::exit::Result;
use crate::files::data_folder;

pub(crate) fn usual_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("games"))
}

/// Gives the line that says how to see the game again, or why it is not kept.
pub(crate) fn keep(lang: Lang, folder: Option<&Path>, game: &Game) -> String {
    match store(folder, game) {
        Ok(id) => {
            let flag = folder.map_or("--mine".into(), |folder| {
                format!("--state \"{}\"", folder.display())
            });
            tr!(lang, "play-see-again", id, flag)
        }
        Err(error) => {
            tr!(lang, "play-game-not-kept", why = error)
        }
    }
}

/// The store is open only for this moment, so that several games can be played at once.
fn store(folder: Option<&Path>, game: &Game) -> Result<u64> {
    let mut store =
        TournamentStore::open(&folder.map_or_else(usual_folder, |folder| Ok(folder.into()))?)?;
    let now = unix_time();
    let mut stored = StoredGame {
        id: 0,
        started: now,
        ended: now,
        game: game.clone(),
        remarks: BySide::default(),
    };
    store.append(&mut stored)?;
    Ok(stored.id)
}
