//! `battleship tournament`

use std::io::{Write, stderr};
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use battleship_arena::{Runner, Shard, Tournament};
use battleship_lang::tr;
use battleship_server::STATE_FOLDER;
use battleship_terminal::Style;

use crate::exit::{Interrupted, in_both_languages};
use crate::files::{load_rules, read_text};
use crate::{progress, results, signals, spectators};

/// Run a round robin between programs, or go on with one that was stopped
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship tournament examples/tournament.toml --out results")]
pub(crate) struct Args {
    /// The tournament's TOML file
    file: PathBuf,

    /// Where its games and standings go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How many games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Play only this share of the games, for `battleship merge` to join
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Serve the spectator pages: a port on this machine only, or HOST:PORT
    #[arg(long, value_name = "ADDR", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    /// Let the programs reach all that you can
    #[arg(long)]
    no_sandbox: bool,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        let rules =
            |name: &str, folder: &_| load_rules(name, folder).map_err(|error| in_both_languages(&error));
        let mut tournament = Tournament::parse(&self.file, &read_text(&self.file)?, &rules)?;
        tournament.conditions.sandbox = !self.no_sandbox;
        let runner = Runner::new(&tournament, &self.out, self.shard, self.jobs)?;

        let (stop, lang) = (Arc::new(AtomicBool::new(false)), style.lang);
        self.web.map_or(Ok(()), |web| {
            spectators::open(lang, web, &self.out, self.out.join(STATE_FOLDER), "/standings")
        })?;
        let (stopping, is_playing) = (stop.clone(), Arc::new(AtomicBool::new(true)));
        let was_playing = is_playing.clone();
        signals::on_stop(move || {
            stopping.store(true, Ordering::SeqCst);
            let notice = tr!(
                lang,
                "Letting the running games end; Ctrl-C again stops at once. The same command goes on later.",
                "Terminando las partidas en curso; otro Ctrl-C para de inmediato. La misma orden continúa más tarde.",
            );
            if was_playing.load(Ordering::SeqCst) {
                let _ = writeln!(stderr(), "\n{notice}");
            }
        })?;
        progress::warn(lang, &runner.warnings());
        progress::during_games(lang, runner.progress().0, || runner.progress().1, || runner.run(&stop))?;

        is_playing.store(false, Ordering::SeqCst);
        let (to_play, played) = runner.progress();
        results::publish(lang, &runner.finish())?;
        if played < to_play {
            return Err(Interrupted.into());
        }
        self.web.map_or(Ok(()), |_| spectators::stay(lang, &stop))
    }
}
