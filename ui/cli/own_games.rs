//! The games that `play` keeps, for `replay` and `review`.

use std::path::{Path, PathBuf};

use battleship_engine::{BySide, Game};
use battleship_games::unix_time;
use battleship_lang::{Explain, Lang, Text, text};
use battleship_practice::keep_in;
use battleship_store::StoredGame;

use crate::exit::Result;
use crate::files::data_folder;

pub(crate) fn usual_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("games"))
}

/// Gives the line that says how to see the game again, or why it is not kept.
pub(crate) fn keep(lang: Lang, folder: Option<&Path>, game: &Game) -> String {
    let now = unix_time();
    let mut stored = StoredGame {
        id: 0,
        started: now,
        ended: now,
        game: game.clone(),
        remarks: BySide::default(),
    };
    keep_stored(folder, &mut stored).get(lang).into()
}

/// It gets its number too.
pub(crate) fn keep_stored(folder: Option<&Path>, stored: &mut StoredGame) -> Text {
    let state = folder.map_or_else(usual_folder, |folder| Ok(folder.into()));
    match state.and_then(|state| keep_in(&state, stored, u64::MAX).map_err(|error| error.to_text()))
    {
        Ok(()) => {
            let flag = folder.map_or("--mine".into(), |folder| {
                format!("--state \"{}\"", folder.display())
            });
            text!("play-see-again", id = stored.id, flag)
        }
        Err(why) => text!("play-game-not-kept", why),
    }
}
