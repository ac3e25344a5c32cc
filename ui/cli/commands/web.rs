//! `battleship web`

use std::net::SocketAddr;
use std::path::PathBuf;

use battleship_lang::text;
use battleship_store::{STATE_FOLDER, StoreError, StoreReader};
use battleship_terminal::Style;

use crate::exit::{Result, ensure};
use crate::{signals, spectators};

#[derive(clap::Args)]
#[command(after_help = "battleship web results
battleship web class --web 0.0.0.0:8080")]
pub(crate) struct Args {
    #[arg(default_value = ".")]
    dir: PathBuf,

    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,

    #[arg(long, value_name = "ADDR", default_value = "8080", value_parser = spectators::address)]
    web: SocketAddr,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let dir = self.dir.display();
        ensure!(self.dir.is_dir(), text!("web-no-such-folder", dir));
        let stop = signals::stop_flag()?;
        let state = self.state.unwrap_or_else(|| self.dir.join(STATE_FOLDER));
        match StoreReader::open(&state) {
            // The pages wait for the first game.
            Ok(_) | Err(StoreError::Missing(_)) => {
                spectators::open(style.lang, self.web, &self.dir, state, "/")?
            }
            Err(error) => return Err(error.into()),
        }
        spectators::stay(style.lang, &stop)
    }
}
