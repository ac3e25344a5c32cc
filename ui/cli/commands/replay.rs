//! `battleship replay`

use std::io::{Write, stdout};

use battleship_lang::text;
use battleship_terminal::{Screen, Style, replay, replay_text};

use crate::arguments::StoredGamesArgs;
use crate::arguments::number;
use crate::exit::{Result, ensure};
use crate::{exit, signals};

#[derive(clap::Args)]
#[command(after_help = "battleship replay 7 --dir class")]
pub(crate) struct Args {
    id: u64,

    #[arg(long)]
    chances: bool,

    #[arg(long = "move", value_name = "N", value_parser = number(1..=1 << 40))]
    move_number: Option<u64>,

    #[command(flatten)]
    store: StoredGamesArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let game = self.store.finished_game(self.id)?.game;
        let all = game.history().len();
        let wanted = self
            .move_number
            .map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        ensure!(
            wanted.is_none_or(|number| number <= all),
            text!("replay-no-such-move", id = self.id, all)
        );
        if !Screen::is_available() {
            return Ok(stdout().write_all(replay_text(style, &game, wanted).as_bytes())?);
        }
        // The chances are those before a move.
        let shown = wanted.map_or(0, |number| number - usize::from(self.chances));
        exit::unless_interrupted(replay(
            &signals::screen(style)?,
            &game,
            shown,
            self.chances,
        )?)
    }
}
