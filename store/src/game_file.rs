//! A game as a team downloads it from its class's site. A file has one, or one on each line.

use battleship_engine::Side;
use serde::{Deserialize, Serialize};

use crate::{Remarks, StoredGame};

#[derive(Serialize, Deserialize)]
#[serde(tag = "battleship_game")]
pub enum GameFile {
    #[serde(rename = "1")]
    Format1 { game: StoredGame },
}

impl GameFile {
    /// Nothing is left of what was noted about the other side's program.
    pub fn for_one_side(mut game: StoredGame, side: Side) -> Self {
        game.remarks[side.other()] = Remarks::default();
        Self::Format1 { game }
    }

    pub fn name(id: u64) -> String {
        format!("game-{id}.json")
    }

    /// `None` unless the `text` is that of such a file.
    pub fn games_in(text: &str) -> Option<Vec<StoredGame>> {
        let files = serde_json::Deserializer::from_str(text).into_iter::<Self>();
        let games = files.map(|file| file.ok().map(|Self::Format1 { game }| game));
        games
            .collect::<Option<Vec<_>>>()
            .filter(|games| !games.is_empty())
    }
}
