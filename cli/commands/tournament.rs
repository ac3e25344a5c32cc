//! `battleship tournament`

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use battleship_arena::{Error, RunOptions, Setup, Shard, Tournament, read_standings};
use battleship_files::ScratchFolder;
use battleship_lang::{Explain, Lang, tr};
use battleship_programs::WantedGuard;
use battleship_server::STATE_FOLDER;
use battleship_terminal::Style;

use crate::exit::{Failure, Result, complain, ensure};
use crate::files::{load_rules, read_text};
use crate::standings_text::class_check;
use crate::{progress, results, signals, spectators, sudo};

/// Run a class's competition, or go on with one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship tournament entregas/ --dry-run
  battleship tournament entregas/ --out week1
  battleship tournament examples/tournament.toml --out results --update")]
pub(crate) struct Args {
    /// The tournament's TOML file, or a folder or zip of hand-ins
    #[arg(value_name = "FILE|FOLDER")]
    file: PathBuf,

    /// Where its games and results go
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,

    /// Only build and check each program, and print a line for each
    #[arg(long)]
    dry_run: bool,

    /// Take in changed, new and withdrawn teams and a higher `games`, and play only what that needs
    #[arg(long)]
    update: bool,

    /// Build and play this team anew, though its files are the same; repeat it for more teams
    #[arg(long, value_name = "TEAM", requires = "update")]
    again: Vec<String>,

    /// Show each team's change from the tournament in this folder
    #[arg(long, value_name = "DIR")]
    since: Option<PathBuf>,

    /// Print no result, so that the projector can
    #[arg(long)]
    no_spoilers: bool,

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
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let tournament = self.tournament()?;
        let earlier = self
            .since
            .as_ref()
            .map(|dir| read_standings(dir)?.ok_or(Error::NoTournament(dir.clone())))
            .transpose()?;
        let scratch = self.out.is_none().then(ScratchFolder::new).transpose()?;
        let out = self.out.as_deref().or(scratch.as_ref().map(|it| it.path())).unwrap_or(Path::new("."));
        let options = RunOptions {
            shard: self.shard,
            jobs: self.jobs,
            update: self.update,
            again: self.again.clone(),
            dry_run: self.dry_run,
        };
        sudo::note_results_folder(out);
        let mut setup = Setup::new(&tournament, out, options)?;
        sudo::hand_results_over();
        progress::warn(lang, &setup.warnings());

        let is_working = Arc::new(AtomicBool::new(true));
        let stop = stop_flag(lang, is_working.clone())?;
        let (to_build, done) = (setup.to_build(), || setup.progress());
        progress::of_step(lang, &tr!(lang, "progress-built"), to_build, done, || setup.build(&stop))?;
        progress::of_step(lang, &tr!(lang, "progress-checked"), to_build, done, || setup.check(&stop))?;
        ensure!(!stop.load(SeqCst), Failure::Interrupted);
        if self.dry_run {
            return Ok(stdout().write_all(class_check(lang, &setup.team_checks(&stop)?).as_bytes())?);
        }
        progress::warn(lang, &setup.commit()?);
        self.web
            .map_or(Ok(()), |web| spectators::open(lang, web, out, out.join(STATE_FOLDER), "/standings"))?;
        progress::of_step(
            lang,
            &tr!(lang, "progress-measured"),
            setup.to_measure(),
            || setup.progress(),
            || setup.measure(&stop),
        )?;

        let runner = setup.into_runner()?;
        progress::warn(lang, &runner.warnings());
        let (to_play, played) = (runner.progress().0, || runner.progress().1);
        progress::of_step(lang, &tr!(lang, "progress-played"), to_play, played, || runner.run(&stop))?;
        runner.run_playoff(&stop)?;
        is_working.store(false, SeqCst);
        let is_cut_short = stop.load(SeqCst);
        if played() == 0 && !is_cut_short {
            complain(&tr!(lang, "tournament-nothing-to-play"));
        }

        let folder = runner.finish();
        folder.compare_with(earlier.as_ref())?;
        results::publish(
            lang,
            &folder,
            results::Wanted { spoilers: !self.no_spoilers, feedback: self.shard.is_none() },
        )?;
        sudo::hand_results_over();
        ensure!(!is_cut_short, Failure::Interrupted);
        self.web.map_or(Ok(()), |_| spectators::stay(lang, &stop))
    }

    fn tournament(&self) -> Result<Tournament> {
        let rules = |name: &str, folder: &_| load_rules(name, folder).map_err(|error| error.to_text());
        let mut tournament = match self.file.is_dir() || battleship_programs::is_zip(&self.file) {
            true => Tournament::of_hand_ins(&self.file),
            false => Tournament::parse(&self.file, &read_text(&self.file)?, &rules)?,
        };
        tournament.conditions.guard =
            if self.no_sandbox { WantedGuard::Nothing } else { WantedGuard::Sandbox };
        Ok(tournament)
    }
}

fn stop_flag(lang: Lang, is_working: Arc<AtomicBool>) -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let setter = stop.clone();
    signals::on_stop(move || {
        setter.store(true, SeqCst);
        if is_working.load(SeqCst) {
            complain(&tr!(lang, "tournament-stopping"));
        }
    })?;
    Ok(stop)
}
