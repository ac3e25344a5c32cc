//! `battleship play`

use std::net::SocketAddr;
use std::path::PathBuf;

use battleship_bots::Level;
use battleship_engine::Game;
use battleship_terminal::{Opponent, Style, play};

use crate::arguments::{RulesArgs, SeedArgs, level};
use crate::exit::Result;
use crate::{browser_game, exit, own_games, signals, spectators};

/// Play a whole game against a bot, or against a second person
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  battleship play --rules classic --bot hunter\n  battleship play --hot-seat\n  battleship play --web"
)]
pub(crate) struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// The opponent
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, value_parser = level())]
    bot: Level,

    /// Two people share the keyboard
    #[arg(long, conflicts_with = "bot")]
    hot_seat: bool,

    /// Where finished games are kept [default: your data folder]
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,

    /// Play in a browser [default: port 8765, or a free one]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, conflicts_with_all = ["hot_seat", "seed"], value_parser = spectators::address)]
    web: Option<Option<SocketAddr>>,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        if let Some(address) = self.web {
            return browser_game::run(
                style.lang,
                address,
                self.state,
                self.rules.load()?,
                self.bot,
            );
        }
        let rules = self.rules.load()?;
        let opponent = if self.hot_seat {
            Opponent::Person
        } else {
            Opponent::Bot(self.bot)
        };
        let mut keep = |game: &Game| own_games::keep(style.lang, self.state.as_deref(), game);
        exit::unless_interrupted(play(
            &signals::screen(style)?,
            &rules,
            opponent,
            self.seed.dice(),
            &mut keep,
        )?)
    }
}
