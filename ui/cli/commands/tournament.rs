//! `battleship tournament`

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use battleship_competition::{Error, Results, is_a_class_folder};
use battleship_lang::{Lang, tr};
use battleship_ranking::{Shard, Standings};
use battleship_running::WantedGuard;
use battleship_settings::CLASS_FILE;
use battleship_site::terminal_marking::{await_choices, entries_in};
use battleship_store::STATE_FOLDER;
use battleship_terminal::Style;
use battleship_tournament::{Run, RunEvent, RunOptions, Tournament};

use crate::exit::{Failure, Result, complain, ensure};
use crate::files::read_tournament;
use crate::progress::RunProgress;
use crate::{results, signals, spectators, sudo};

#[derive(clap::Args)]
#[command(after_help = "battleship tournament entregas/ --dry-run
battleship tournament entregas/ --out week1
battleship tournament examples/tournament.toml --out results --update
battleship tournament curso --milestone \"Hito 1\" --out hito1")]
pub(crate) struct Args {
    #[arg(value_name = "FILE|FOLDER")]
    file: PathBuf,

    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,

    #[arg(long, value_name = "NAME")]
    milestone: Option<String>,

    #[arg(long)]
    dry_run: bool,

    #[arg(long)]
    update: bool,

    #[arg(long, value_name = "TEAM", requires = "update")]
    again: Vec<String>,

    #[arg(long, value_name = "DIR")]
    since: Option<PathBuf>,

    #[arg(long)]
    no_spoilers: bool,

    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    #[arg(long, value_name = "K/N", value_parser = crate::arguments::shard)]
    shard: Option<Shard>,

    #[arg(long, value_name = "ADDR", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    #[arg(long)]
    no_sandbox: bool,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let out = self.out.as_deref();
        let options = RunOptions {
            shard: self.shard,
            jobs: self.jobs,
            update: self.update,
            again: self.again.clone(),
            dry_run: self.dry_run,
            since: self.since.as_deref().map(standings_in).transpose()?,
        };
        sudo::note_results_folder(out);
        let mut tournament = self.tournament()?;
        let place = tournament
            .class_keys
            .milestone_called(self.milestone.as_deref())?;
        let mut class = None;
        if let Some(dir) = &tournament.class {
            await_choices(dir, &tournament, place, |line| complain(line.get(lang)))?;
            class = Some(entries_in(dir, &tournament, place)?);
            tournament = tournament.for_milestone(place);
        }
        let mut run = Run::open(&tournament, class, out, options)?;
        sudo::hand_results_over();
        let is_working = Arc::new(AtomicBool::new(true));
        let stop = stop_flag(lang, is_working.clone())?;
        let web = self.web.zip(out).filter(|_| !self.dry_run);
        if let Some((address, out)) = web {
            spectators::open(lang, address, out, out.join(STATE_FOLDER), "/standings")?;
        }

        let mut progress = RunProgress::new(lang);
        run.finish(&stop, &mut |event| match event {
            RunEvent::Warning(line) => progress.warn(&line),
            RunEvent::Progress(latest) => progress.show(&latest),
        })?;
        drop(progress);
        is_working.store(false, SeqCst);

        let is_cut_short = stop.load(SeqCst);
        let competition = run.folder().results().competition();
        if competition.last_game_id().is_none() {
            ensure!(!is_cut_short, Failure::Interrupted);
            let printed = results::publish_checks(lang, run.folder().results(), out);
            sudo::hand_results_over();
            return printed;
        }
        if run.games_played() == 0 && !is_cut_short && competition.settings.games_per_pair > 0 {
            complain(&tr!(lang, "tournament-nothing-to-play"));
        }
        results::publish(
            lang,
            run.folder().results(),
            results::WantedResults {
                spoilers: !self.no_spoilers,
                feedback: self.shard.is_none(),
            },
        )?;
        drop(run);
        sudo::hand_results_over();
        ensure!(!is_cut_short, Failure::Interrupted);
        web.map_or(Ok(()), |_| spectators::stay(lang, &stop))
    }

    fn tournament(&self) -> Result<Tournament> {
        let file = if is_a_class_folder(&self.file) {
            self.file.join(CLASS_FILE)
        } else {
            self.file.clone()
        };
        let mut tournament = if file.is_dir() || battleship_building::is_zip(&file) {
            Tournament::of_hand_ins(&file)
        } else {
            let begun = self
                .out
                .as_deref()
                .map(Results::read)
                .transpose()?
                .flatten();
            let known_teams: Vec<String> = begun
                .iter()
                .flat_map(|results| results.competition().teams())
                .map(|team| team.name.clone())
                .collect();
            read_tournament(&file, &known_teams)?
        };
        tournament.conditions.guard = if self.no_sandbox {
            WantedGuard::Nothing
        } else {
            WantedGuard::Sandbox
        };
        Ok(tournament)
    }
}

fn standings_in(dir: &Path) -> Result<Standings, Error> {
    Results::read(dir)?
        .ok_or_else(|| Error::no_tournament(dir))?
        .standings()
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
