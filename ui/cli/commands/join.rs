//! `battleship join`

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use battleship_bots::{Level, SeriesBot};
use battleship_engine::{Dice, Fate, Side};
use battleship_lang::{Lang, text, tr};
use battleship_observer::Event;
use battleship_observer::{Error, Team, play_showing, with_fleet_text, with_lang};
use battleship_protocol::Dialect;
use battleship_settings::read_text;
use battleship_terminal::{Left, Narration, Narrator, Style, join_as_human};

use crate::arguments::number;
use crate::arguments::{SeedArgs, dialect, duration, level, limit, one_of};
use crate::exit::{self, Failure, Result};
use crate::signals;

#[derive(clap::Args)]
#[command(after_help = "battleship join --team \"Royal Navy\" --bot hunter")]
pub(crate) struct Args {
    #[arg(long, value_name = "NAME")]
    team: Option<String>,

    #[arg(long, default_value = ".")]
    dir: PathBuf,

    #[arg(long = "match", value_name = "NAME")]
    match_name: Option<String>,

    #[arg(long, value_name = "LEVEL", conflicts_with = "match_name", ignore_case = true, value_parser = level())]
    opponent: Option<Level>,

    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, value_parser = level())]
    bot: Level,

    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(1..=1 << 40))]
    games: u64,

    #[arg(long, conflicts_with_all = ["bot", "games", "quiet", "show_files"])]
    human: bool,

    #[arg(long, value_name = "FILE")]
    fleet: Option<PathBuf>,

    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    #[arg(long, required_if_eq("dialect", "seats"), ignore_case = true, value_parser = one_of(Side::BOTH.map(|side| (side.name(), side))))]
    seat: Option<Side>,

    #[arg(long, value_name = "TIME", default_value = "0", value_parser = duration)]
    timeout: Duration,

    #[command(flatten)]
    seed: SeedArgs,

    #[arg(long, value_name = "TIME", default_value = "0", value_parser = duration)]
    pace: Duration,

    #[arg(long)]
    poll: bool,

    #[arg(long)]
    quiet: bool,

    #[arg(long)]
    show_files: bool,
}

impl Args {
    fn name(&self, lang: Lang) -> String {
        self.team
            .clone()
            .unwrap_or_else(|| tr!(lang, "play-player"))
    }

    pub(crate) fn run(self, style: Style) -> Result {
        if self.human {
            return match join_as_human(
                &signals::screen(style)?,
                self.team(style.lang)?,
                &self.name(style.lang),
                self.seed.dice(),
            )? {
                (Left::Normally, Some(error)) => Err(error.into()),
                (left, _) => exit::unless_interrupted(left),
            };
        }
        let stop = signals::stop_flag()?;
        let mut bot = SeriesBot::new(self.bot);
        let mut fates = Vec::new();
        for number in 0..self.games {
            // The same seed in each game would give the same fleet.
            let team = match self.seed.seed {
                Some(seed) if number > 0 => self
                    .team(style.lang)?
                    .seed(Dice::numbered(seed, number).seed()),
                _ => self.team(style.lang)?,
            };
            fates.extend(self.play(style, &team.stop_on(stop.clone()), &mut bot, &stop)?);
            if stop.load(Ordering::SeqCst) {
                break;
            }
        }
        if self.games > 1 {
            let [won, drawn, lost] = [Fate::Win, Fate::Draw, Fate::Loss]
                .map(|wanted| fates.iter().filter(|&&fate| fate == wanted).count());
            let score = tr!(style.lang, "join-score", won, drawn, lost);
            writeln!(stdout(), "{score}")?;
        }
        if stop.load(Ordering::SeqCst) {
            Err(Failure::Interrupted)
        } else {
            Ok(())
        }
    }

    /// `None` if it was stopped before the game had a result.
    fn play(
        &self,
        style: Style,
        team: &Team,
        bot: &mut SeriesBot,
        stop: &AtomicBool,
    ) -> Result<Option<Fate>> {
        let narration = Narration {
            quiet: self.quiet,
            show_files: self.show_files,
            in_place: stdout().is_terminal(),
        };
        let name = self.name(style.lang);
        let mut narrator = Narrator::new(stdout(), style, narration, &name);
        let mut printed = Ok(());
        let played = play_showing(team, bot, &mut |event| {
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
            Ok(summary) => Ok(narrator.conclude(&summary).map(|()| Some(summary.fate))?),
            Err(Error::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn team(&self, lang: Lang) -> Result<Team> {
        let mut team = with_lang(Team::new(&self.name(lang)).dir(&self.dir), lang);
        if let Some(seat) = self.seat {
            if self.dialect != Dialect::Seats {
                return Err(text!("join-seat-without-dialect").into());
            }
            team = team.seat(seat);
        }
        if let Some(level) = self.opponent {
            team = team.opponent(level);
        }
        if let Some(match_name) = &self.match_name {
            team = team.match_name(match_name);
        }
        if let Some(file) = &self.fleet {
            team = with_fleet_text(team, read_text(file)?);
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
