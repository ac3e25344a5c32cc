//! `battleship demo`

use std::ffi::OsStr;
use std::io::{Write, stdout};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use battleship_bots::Level;
use battleship_files::ScratchFolder;
use battleship_lang::{text, tr, trln};
use battleship_store::{Found, STATE_FOLDER, StoreReader};
use battleship_terminal::{Style, game_report, shot_list};

use crate::arguments::{ClassArgs, SeedArgs, level};
use crate::exit::{Failure, Result, ensure};
use crate::{demo_class, signals, spectators};

const TEAMS: [&str; 2] = ["Armada", "Corsarios"];

#[derive(clap::Args)]
#[command(after_help = "battleship demo --rules classic")]
pub(crate) struct Args {
    #[arg(long, value_name = "NAME|FILE", default_value = "course")]
    rules: String,

    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
    bot: Option<Level>,

    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    #[arg(long, value_name = "FILE", num_args = 0..=1, conflicts_with = "rules")]
    class: Option<Option<PathBuf>>,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        if self.class == Some(None) {
            // clap cannot make a conflict depend on whether a flag has a value.
            let for_a_game = self
                .bot
                .map(|_| "--bot")
                .or(self.seed.seed.map(|_| "--seed"));
            if let Some(others) = for_a_game {
                return Err(Failure::Usage(text!(
                    "usage-conflict",
                    argument = "--class",
                    others
                )));
            }
            return demo_class::run(
                style.lang,
                self.web.unwrap_or((Ipv4Addr::LOCALHOST, 0).into()),
            );
        }
        let class = ClassArgs {
            file: self.class.flatten(),
        };
        class.rules_or(&self.rules)?;
        let rules = match &class.file {
            Some(file) => [OsStr::new("--class"), file.as_os_str()],
            None => ["--rules", &self.rules].map(OsStr::new),
        };
        let stop = signals::stop_flag()?;
        let lang = style.lang;
        let folder = ScratchFolder::new()
            .map_err(|error| text!("demo-no-temporary-folder", cause = error))?;
        let dir = folder.path();
        let [first, second] = TEAMS;
        self.web.map_or(Ok(()), |web| {
            spectators::open(lang, web, dir, dir.join(STATE_FOLDER), "/games/1")
        })?;
        let intro = trln!(lang, "demo-intro", first, second);
        writeln!(stdout(), "{intro}")?;

        let mut dice = self.seed.dice();
        let mut join = |team| {
            let mut join = command("join", dir)?;
            join.args([
                "--team",
                team,
                "--bot",
                self.bot.unwrap_or_default().name(),
                "--seed",
                &dice.seed().to_string(),
                "--lang",
                lang.code(),
                "--quiet",
            ]);
            join.args(self.web.iter().flat_map(|_| ["--pace", "700ms"]));
            Result::<_>::Ok(join)
        };
        let transcript = dir.join("transcript");
        let mut server = Running(
            command("serve", dir)?
                .arg("--sync=off")
                .args(rules)
                .spawn()?,
        );
        let mut ana = Running(
            join(first)?
                .arg("--show-files")
                .stdout(std::fs::File::create(&transcript)?)
                .spawn()?,
        );
        // Whoever shakes hands first fires first, and a seed must repeat that too.
        server.wait_for(&stop, || {
            Ok(transcript.metadata()?.len() > 0 || ana.has_finished()?)
        })?;
        let mut beto = Running(join(second)?.spawn()?);
        server.wait_for(&stop, || Ok(ana.has_finished()? & beto.has_finished()?))?;

        let Some(Found::Finished(stored)) = StoreReader::open(&dir.join(STATE_FOLDER))?.find(1)?
        else {
            return Err(text!("demo-no-game").into());
        };
        let transcript = std::fs::read_to_string(transcript)?;
        let files = transcript
            .rsplit_once("\n\n")
            .map_or("", |(files, _result)| files);
        let shots = tr!(lang, "demo-whole-game");
        write!(
            stdout(),
            "{files}\n\n{shots}\n{}\n{}",
            shot_list(&stored.game),
            game_report(style, &stored.game)
        )?;
        self.web.map_or(Ok(()), |_| spectators::stay(lang, &stop))
    }
}

fn command(subcommand: &str, dir: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args([subcommand, "--dir"])
        .arg(dir)
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    Ok(command)
}

/// A child that does not outlive its handle.
struct Running(Child);

impl Running {
    fn has_finished(&mut self) -> Result<bool> {
        let status = self.0.try_wait()?;
        ensure!(
            status.is_none_or(|status| status.success()),
            text!("demo-process-failed")
        );
        Ok(status.is_some())
    }

    /// Waits, for as long as this process runs, until `done` holds.
    fn wait_for(&mut self, stop: &AtomicBool, mut done: impl FnMut() -> Result<bool>) -> Result {
        while !stop.load(Ordering::SeqCst) {
            if done()? {
                return Ok(());
            }
            ensure!(!self.has_finished()?, text!("demo-server-stopped"));
            std::thread::sleep(Duration::from_millis(5));
        }
        Err(Failure::Interrupted)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
