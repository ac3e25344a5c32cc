//! `battleship replay`

use std::io::{Write, stdout};

use battleship_terminal::{Screen, Style, replay, replay_text};

use crate::arguments::StoredGamesArgs;
use crate::exit::Result;
use crate::{exit, signals};

/// Step or run through a stored game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship replay 7 --dir class")]
pub(crate) struct Args {
    /// The game, as `battleship games` lists it
    id: u64,

    /// Begin with the chances of a hit shown on the board, as the key C does
    #[arg(long)]
    chances: bool,

    #[command(flatten)]
    store: StoredGamesArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let game = self.store.finished_game(self.id)?.game;
        if !Screen::is_available() {
            return Ok(stdout().write_all(replay_text(style, &game).as_bytes())?);
        }
        exit::unless_interrupted(replay(&signals::screen(style)?, &game, self.chances)?)
    }
}
