//! `battleship eval`

use std::io::{Write, stderr, stdout};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use battleship_bots::{Evaluation, Level, SeriesBot};
use battleship_engine::{Dice, Rules, printable};
use battleship_findings::{Finding, new_findings};
use battleship_games::Conditions;
use battleship_lang::{Lang, text, tr};
use battleship_practice::{EvalPlan, Evaluator, Purpose, Subject};
use battleship_terminal::Style;
use serde_json::json;

use crate::arguments::{RulesArgs, level};
use crate::eval_output::Output;
use crate::exit::{Failure, Result, ensure};
use crate::findings_output::{build_text, findings_json};
use crate::program_arguments::{Named, ProgramArgs, WhichProgram};
use crate::{progress, signals, sudo};

/// Measure a program or a built-in bot, on all cores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship eval v2.py
  battleship eval v2.py --baseline v1.py
  battleship eval v2.py --against admiral --series 100
  battleship eval --bot density --rules classic --games 20000")]
pub(crate) struct Args {
    #[command(flatten)]
    program: WhichProgram,

    /// Measure this built-in bot instead [default: expert]
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["hand_in", "command"], ignore_case = true, value_parser = level())]
    bot: Option<Level>,

    /// Compare it with this program or built-in bot, on the same fleets
    #[arg(long, value_name = "PROGRAM|LEVEL", conflicts_with_all = ["against", "series"])]
    baseline: Option<String>,

    /// Play whole games against this bot, instead of sinking random fleets
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
    against: Option<Level>,

    #[command(flatten)]
    rules: RulesArgs,

    /// How many games [default: 200, or 1000 for a built-in bot; ten series; with --baseline, until it is sure]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,

    /// Play the games in series of N, within which both sides remember
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    series: Option<u64>,

    /// The same seed gives the same fleets [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,

    /// Keep a program's games in this folder, for `review` and `replay`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many of a program's games at a time [default: as many as the machine can carry]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    running: ProgramArgs,
}

/// A comparison that is still unclear by then gives up.
const MOST_SEQUENTIAL_GAMES: u64 = 2000;

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let conditions = self.running.conditions(&self.rules)?;
        let named = self.program.named("eval")?;
        let seed = self
            .seed
            .unwrap_or_else(|| Dice::unseeded().below(1_000_000) as u64);
        match named {
            None if self.baseline.is_none() => self.measure_builtin(lang, &conditions.rules, seed),
            _ => self.measure_program(lang, conditions, seed, named),
        }
    }

    fn games_or(&self, usual: u64) -> u64 {
        self.games
            .or(self.series.map(|length| 10 * length))
            .unwrap_or(usual)
    }

    fn measure_builtin(&self, lang: Lang, rules: &Rules, seed: u64) -> Result {
        ensure!(self.out.is_none(), text!("eval-out-without-program"));
        let evaluation = Evaluation::new(rules)
            .games(self.games_or(1000))
            .series(self.series.unwrap_or(1))
            .seed(seed);
        let bot = self.bot.unwrap_or_default();
        let games = evaluation.total_games();
        let played = || evaluation.played();
        let new_bot = || SeriesBot::new(bot);
        let output = match self.against {
            None => Output::of_shooting(
                lang,
                &progress::during(games, played, || evaluation.shooting(new_bot))?,
            ),
            Some(other) => Output::of_duels(
                lang,
                other,
                &progress::during(games, played, || evaluation.against(other, new_bot))?,
            ),
        };
        self.print(lang, output, bot.name(), rules, games, seed)
    }

    fn measure_program(
        &self,
        lang: Lang,
        conditions: Conditions,
        seed: u64,
        named: Option<Named>,
    ) -> Result {
        let rules = conditions.rules.clone();
        let bot = self.bot.unwrap_or_default();
        let name = named.as_ref().map_or(bot.name().into(), Named::name);
        let (subject, build_findings) = match &named {
            Some(named) => self.build(lang, named, &conditions)?,
            None => (Subject::BuiltIn(bot), Vec::new()),
        };
        let baseline = match &self.baseline {
            Some(path) if Path::new(path).exists() => Some(
                self.build(lang, &Named::HandIn(path.into()), &conditions)?
                    .0,
            ),
            Some(baseline) => Some(Subject::BuiltIn(
                baseline
                    .parse()
                    .map_err(|_| text!("eval-no-such-baseline", baseline))?,
            )),
            None => None,
        };
        let is_sequential = baseline.is_some() && self.games.is_none();
        let plan = EvalPlan {
            against: self.against,
            games: self.games_or(if is_sequential {
                MOST_SEQUENTIAL_GAMES
            } else {
                200
            }),
            is_sequential,
            series_length: self.series.unwrap_or(1),
            seed,
            jobs: self.jobs.map(NonZero::get),
        };

        sudo::note_results_folder(self.out.as_deref());
        let evaluator = Evaluator::new(plan, subject, baseline, conditions, self.out.as_deref())?;
        let stop = signals::stop_flag()?;
        progress::warn(lang, &evaluator.warnings());
        let mut figures = progress::during(
            evaluator.most_games(),
            || evaluator.games_played(),
            || evaluator.run(&stop),
        )?;
        ensure!(figures.games > 0, Failure::Interrupted);

        figures
            .own
            .findings
            .splice(..0, new_findings(&figures.own.findings, &build_findings));
        let mut output = Output::of_a_program(lang, self.against, &figures.own);
        if let (Some(name), Some((baseline, comparison))) = (&self.baseline, &figures.baseline) {
            output.add_baseline(lang, &printable(name), baseline, comparison);
        }
        self.print(lang, output, &name, &rules, figures.games, seed)?;
        ensure!(!stop.load(Ordering::SeqCst), Failure::Interrupted);
        let forfeits = figures
            .baseline
            .iter()
            .map(|(baseline, _)| baseline.forfeits)
            .fold(figures.own.forfeits, u64::max);
        ensure!(forfeits < figures.games, text!("eval-all-forfeited"));
        Ok(())
    }

    /// Also returns the findings of the build.
    fn build(
        &self,
        lang: Lang,
        named: &Named,
        conditions: &Conditions,
    ) -> Result<(Subject, Vec<Finding>)> {
        let build = self.running.build(named, conditions, Purpose::Playing)?;
        let name = named.name();
        let findings = build.report.findings();
        if !self.json {
            stderr().write_all(build_text(lang, &build).as_bytes())?;
        } else if build.program.is_none() {
            writeln!(
                stdout(),
                "{:#}",
                json!({ "bot": name, "games": 0, "forfeits": 0, "findings": findings_json(lang, &findings) })
            )?;
        }
        let program = build.program.ok_or(text!("eval-does-not-build", name))?;
        Ok((Subject::Program { name, program }, findings))
    }

    fn print(
        &self,
        lang: Lang,
        mut output: Output,
        bot: &str,
        rules: &Rules,
        games: u64,
        seed: u64,
    ) -> Result {
        if self.json {
            let series = self.series.unwrap_or(1);
            for (key, value) in [
                ("bot", json!(bot)),
                ("rules", json!(rules.name())),
                ("games", json!(games)),
                ("series", json!(series)),
                ("seed", json!(seed)),
            ] {
                output.json[key] = value;
            }
            return Ok(writeln!(stdout(), "{:#}", output.json)?);
        }
        let name = rules.name();
        let title = tr!(lang, "eval-title", bot, name, games, seed);
        Ok(write!(
            stdout(),
            "{}\n\n{}",
            printable(&title),
            output.text
        )?)
    }
}
