//! `battleship join`

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{anyhow, bail};
use battleship_bots::Level;
use battleship_client::internal::Event;
use battleship_client::{Error, Team};
use battleship_engine::Side;
use battleship_protocol::Dialect;
use battleship_terminal::{Left, Narration, Narrator, Style, join_as_human, join_error};

use crate::arguments::{SeedArgs, dialect, duration, level, limit, one_of};
use crate::exit::{self, Interrupted};
use crate::files::read_text;
use crate::signals;

/// Play one game as a team, through a mailbox
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship join --team \"Royal Navy\" --bot hunter")]
pub(crate) struct Args {
    /// The team's name, which also names its files
    #[arg(long, value_name = "NAME", default_value = "Player")]
    team: String,

    /// The mailbox: the server's --dir
    #[arg(long, default_value = ".")]
    dir: PathBuf,

    /// Meet only a team that gives the same name
    #[arg(long = "match", value_name = "NAME")]
    room: Option<String>,

    /// Who places and fires
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, value_parser = level())]
    bot: Level,

    /// Play yourself, on the screen
    #[arg(long, conflicts_with_all = ["bot", "quiet", "show_files"])]
    human: bool,

    /// Place these ships: one like A-B1-H on each line
    #[arg(long, value_name = "FILE")]
    fleet: Option<PathBuf>,

    /// The server's dialect
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    /// Which seat to take in the seats dialect
    #[arg(long, required_if_eq("dialect", "seats"), ignore_case = true, value_parser = one_of(Side::BOTH.map(|side| (side.name(), side))))]
    seat: Option<Side>,

    /// Surrender if one reply takes longer; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = duration)]
    timeout: Duration,

    #[command(flatten)]
    seed: SeedArgs,

    /// Pause this long after each shot, for spectators
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = duration)]
    pace: Duration,

    /// Poll out/ instead of watching it
    #[arg(long)]
    poll: bool,

    /// Print only trouble and the result
    #[arg(long)]
    quiet: bool,

    /// Print the first request of each kind and its reply, as the files they are
    #[arg(long)]
    show_files: bool,
}

impl Args {
    pub(crate) fn run(mut self, style: Style) -> anyhow::Result<()> {
        if self.human {
            return match join_as_human(&signals::screen(style)?, self.team()?, &self.team, self.seed.dice())?
            {
                (Left::Normally, Some(error)) => Err(anyhow!(join_error(style.lang, &error))),
                (left, _) => exit::unless_interrupted(left),
            };
        }
        let stop = signals::stop_flag()?;
        let team = self.team()?.stop_on(stop.clone());
        let narration =
            Narration { quiet: self.quiet, show_files: self.show_files, in_place: stdout().is_terminal() };
        let mut narrator = Narrator::new(stdout(), style, narration, &self.team);
        let mut printed = Ok(());
        let played = team.play_showing(&mut self.bot, &mut |event| {
            if let Err(error) = narrator.tell(&event) {
                // Nobody is reading any more, so leave the game properly.
                stop.store(true, Ordering::SeqCst);
                printed = Err(error);
            } else if matches!(event, Event::Fired { .. }) {
                std::thread::sleep(self.pace);
            }
        });
        printed?;
        match played {
            Ok(summary) => narrator.conclude(&summary)?,
            Err(Error::Interrupted) => {}
            Err(error) => bail!(join_error(style.lang, &error)),
        }
        if stop.load(Ordering::SeqCst) { Err(Interrupted.into()) } else { Ok(()) }
    }

    fn team(&self) -> anyhow::Result<Team> {
        let mut team = Team::new(&self.team).dir(&self.dir);
        if let Some(seat) = self.seat {
            if self.dialect != Dialect::Seats {
                bail!("--seat belongs to the seats dialect; add --dialect seats");
            }
            team = team.seat(seat);
        }
        if let Some(room) = &self.room {
            team = team.match_name(room);
        }
        if let Some(file) = &self.fleet {
            team = team.fleet_text(read_text(file)?);
        }
        if let Some(timeout) = limit(self.timeout) {
            team = team.timeout(timeout);
        }
        if let Some(seed) = self.seed.seed {
            team = team.seed(seed);
        }
        Ok(if self.poll { team.poll() } else { team })
    }
}
