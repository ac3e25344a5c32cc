//! `battleship eval`

use std::io::{Write, stdout};
use std::time::Duration;

use battleship_bots::{Duels, Evaluation, Level, Mean, MoveTimes, SeriesBot, Shooting};
use battleship_engine::Dice;
use battleship_terminal::{Style, duels_report, shooting_report};
use serde_json::{Value, json};

use crate::arguments::{RulesArgs, level};
use crate::progress;

const PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

/// Measure a built-in bot, on all cores
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  battleship eval --bot density --rules classic --games 20000\n  battleship eval --against hunter --json"
)]
pub(crate) struct Args {
    /// The bot to measure
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true, value_parser = level())]
    bot: Level,

    /// Play whole games against this bot, instead of sinking random fleets
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
    against: Option<Level>,

    #[command(flatten)]
    rules: RulesArgs,

    /// How many games [default: 1000, or ten series]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,

    /// Play the games in series of N, within which both sides remember
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    series: Option<u64>,

    /// The same seed gives the same figures [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        let (rules, bot, series) = (self.rules.load()?, self.bot, self.series);
        let games = self.games.or(series.map(|length| 10 * length)).unwrap_or(1000);
        let seed = self.seed.unwrap_or_else(|| Dice::unseeded().below(1_000_000) as u64);
        let evaluation = Evaluation::new(&rules).games(games).series(series.unwrap_or(1)).seed(seed);
        let games = evaluation.total_games();
        let (text, mut figures) = match self.against {
            None => {
                let shooting = progress::during(
                    games,
                    || evaluation.played(),
                    || evaluation.shooting(|| SeriesBot::new(bot)),
                )?;
                (shooting_report(style.lang, &shooting, &PERCENTILES), shooting_json(&shooting))
            }
            Some(opponent) => {
                let duels = progress::during(
                    games,
                    || evaluation.played(),
                    || evaluation.against(opponent, || SeriesBot::new(bot)),
                )?;
                (duels_report(style.lang, opponent, &duels), duels_json(opponent, &duels))
            }
        };
        if self.json {
            (figures["bot"], figures["rules"], figures["games"], figures["seed"]) =
                (json!(bot), json!(rules.name()), json!(games), json!(seed));
            figures["series"] = json!(series.unwrap_or(1));
            return Ok(writeln!(stdout(), "{figures:#}")?);
        }
        let name = battleship_engine::printable(rules.name());
        let title = battleship_lang::tr!(
            style.lang,
            "{bot} under {name}: {games} games from seed {seed}",
            "{bot} con {name}: {games} partidas con la semilla {seed}"
        );
        Ok(write!(stdout(), "{title}\n\n{text}")?)
    }
}

fn shooting_json(shooting: &Shooting) -> Value {
    let mean = |mean: Mean| json!({ "mean": mean.mean, "standard_error": mean.error });
    let percentiles =
        PERCENTILES.map(|percent| (percent.to_string(), json!(shooting.percentile(percent.into()))));
    json!({
        "shots": mean(shooting.shots),
        "misses": mean(shooting.misses),
        "percentiles": Value::from_iter(percentiles),
        "histogram": shooting.histogram,
        "move_ms": time_json(shooting.time),
    })
}

fn duels_json(opponent: Level, duels: &Duels) -> Value {
    json!({
        "against": opponent,
        "wins": duels.wins,
        "draws": duels.draws,
        "losses": duels.losses,
        "win_rate": duels.win_rate,
        "win_rate_low": duels.interval.0,
        "win_rate_high": duels.interval.1,
        "tenths": duels.tenths,
        "move_ms": time_json(duels.time),
    })
}

fn time_json(time: MoveTimes) -> Value {
    let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
    json!({ "mean": ms(time.mean), "p99": ms(time.p99), "max": ms(time.max) })
}
