//! One game as a file of its own, which a team downloads from its class's site.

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

    pub fn into_game(self) -> StoredGame {
        let Self::Format1 { game } = self;
        game
    }
}
