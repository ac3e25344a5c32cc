//! `battleship demo`

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{bail, ensure};
use battleship_bots::Level;
use battleship_files::ScratchFolder;
use battleship_lang::{Text, text, tr};
use battleship_server::{Found, STATE_FOLDER, StoreReader};
use battleship_terminal::{Style, game_report, shot_list};

use crate::arguments::{SeedArgs, level};
use crate::exit::Interrupted;
use crate::files::load_rules;
use crate::{signals, spectators};

const TEAMS: [&str; 2] = ["Armada", "Corsarios"];

/// Watch a real server and two real clients play a game in a temporary folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship demo --rules classic")]
pub(crate) struct Args {
    /// A preset (course, no-touch, kata, solo, classic) or a TOML file
    #[arg(long, value_name = "NAME|FILE", default_value = "course")]
    rules: String,

    /// Who plays both sides
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, value_parser = level())]
    bot: Level,

    /// Play slowly, and show it in a browser [default: a free port]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0", value_parser = spectators::address)]
    web: Option<SocketAddr>,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        load_rules(&self.rules, Path::new(""))?;
        let (stop, lang) = (signals::stop_flag()?, style.lang);
        let folder = ScratchFolder::new()
            .map_err(|error| Text::around(&error, |lang, cause| tr!(lang, "cannot make a temporary folder: {cause}; set TMPDIR to a writable one", "no se puede crear una carpeta temporal: {cause}; indica en TMPDIR una en la que puedas escribir")))?;
        let (dir, [first, second]) = (folder.path(), TEAMS);
        self.web
            .map_or(Ok(()), |web| spectators::open(lang, web, dir, dir.join(STATE_FOLDER), "/games/1"))?;
        let intro = tr!(
            lang,
            "A server and two teams, {first} and {second}, are starting. They talk only through files.\nThese are {first}'s handshake, first ship and first shot:\n",
            "Arrancan un servidor y dos equipos, {first} y {second}. Solo se hablan mediante archivos.\nEstos son el saludo, el primer barco y el primer disparo de {first}:\n",
        );
        writeln!(stdout(), "{intro}")?;

        let mut dice = self.seed.dice();
        let mut join = |team| {
            let mut join = command("join", dir)?;
            join.args([
                "--team",
                team,
                "--bot",
                self.bot.name(),
                "--seed",
                &dice.seed().to_string(),
                "--lang",
                lang.code(),
                "--quiet",
            ]);
            join.args(self.web.iter().flat_map(|_| ["--pace", "700ms"]));
            anyhow::Ok(join)
        };
        let transcript = dir.join("transcript");
        let mut server =
            Running(command("serve", dir)?.args(["--sync=off", "--rules", &self.rules]).spawn()?);
        let mut ana =
            Running(join(first)?.arg("--show-files").stdout(std::fs::File::create(&transcript)?).spawn()?);
        // Whoever shakes hands first fires first, and a seed must repeat that too.
        server.wait_for(&stop, || Ok(transcript.metadata()?.len() > 0 || ana.has_finished()?))?;
        let mut beto = Running(join(second)?.spawn()?);
        server.wait_for(&stop, || Ok(ana.has_finished()? & beto.has_finished()?))?;

        let Some(Found::Finished(stored)) = StoreReader::open(&dir.join(STATE_FOLDER))?.find(1)? else {
            bail!(text!("the server stored no game", "el servidor no ha guardado ninguna partida"))
        };
        let transcript = std::fs::read_to_string(transcript)?;
        let files = transcript.rsplit_once("\n\n").map_or("", |(files, _result)| files);
        let shots = tr!(lang, "The whole game (x hit, # sunk):", "La partida entera (x tocado, # hundido):");
        write!(
            stdout(),
            "{files}\n\n{shots}\n{}\n{}",
            shot_list(&stored.game),
            game_report(style, &stored.game)
        )?;
        self.web.map_or(Ok(()), |_| spectators::stay(lang, &stop))
    }
}

fn command(subcommand: &str, dir: &Path) -> anyhow::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([subcommand, "--dir"]).arg(dir).stdin(Stdio::null()).stdout(Stdio::null());
    Ok(command)
}

/// A child that does not outlive its handle.
struct Running(Child);

impl Running {
    fn has_finished(&mut self) -> anyhow::Result<bool> {
        let status = self.0.try_wait()?;
        ensure!(
            status.is_none_or(|status| status.success()),
            text!("a process of the demo failed", "ha fallado un proceso de la demostración")
        );
        Ok(status.is_some())
    }

    /// Waits, for as long as this process runs, until `done` holds.
    fn wait_for(
        &mut self,
        stop: &AtomicBool,
        mut done: impl FnMut() -> anyhow::Result<bool>,
    ) -> anyhow::Result<()> {
        while !stop.load(Ordering::SeqCst) {
            if done()? {
                return Ok(());
            }
            ensure!(
                !self.has_finished()?,
                text!(
                    "the server stopped before the game did",
                    "el servidor se ha detenido antes de acabar la partida"
                )
            );
            std::thread::sleep(Duration::from_millis(5));
        }
        Err(Interrupted.into())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
