//! `battleship eval`

use std::io::{Write, stderr, stdout};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use battleship_bots::{Evaluation, Level, SeriesBot};
use battleship_engine::{Dice, Rules, printable};
use battleship_findings::{Finding, new_findings};
use battleship_games::{Conditions, unix_time};
use battleship_lang::{Lang, text, tr};
use battleship_practice::{BuildPurpose, EvalPlan, Evaluator, Players, Subject};
use battleship_ranking::Scale;
use battleship_terminal::Style;
use serde_json::json;

use crate::arguments::number;
use crate::arguments::{RulesArgs, level};
use crate::eval_output::{Contest, Output};
use crate::exit::{Failure, Result, ensure};
use crate::failed_games::{self, Commands};
use crate::files::read_demands;
use crate::findings_output::{build_text, findings_json};
use crate::program_arguments::{Named, ProgramArgs, ProgramOrLevel, WhichProgram};
use crate::{progress, signals, sudo};

#[derive(clap::Args)]
#[command(after_help = "battleship eval v2.py
battleship eval v2.py --baseline v1.py
battleship eval v2.py --against admiral --series 100
battleship eval --bot density --rules classic --games 20000")]
pub(crate) struct Args {
    #[command(flatten)]
    program: WhichProgram,

    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["hand_in", "command"], ignore_case = true, value_parser = level())]
    bot: Option<Level>,

    #[arg(long, value_name = "PROGRAM|LEVEL")]
    baseline: Option<String>,

    #[arg(long, value_name = "PROGRAM|LEVEL")]
    against: Option<String>,

    #[command(flatten)]
    rules: RulesArgs,

    #[arg(long, value_name = "N", value_parser = number(1..=1 << 40))]
    games: Option<u64>,

    #[arg(long, value_name = "N", value_parser = number(1..=1_000_000))]
    series: Option<u64>,

    #[arg(long)]
    seed: Option<u64>,

    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    #[arg(long)]
    json: bool,

    #[command(flatten)]
    running: ProgramArgs,
}

/// A comparison that is still unclear by then gives up.
const MOST_SEQUENTIAL_GAMES: u64 = 2000;
const USUAL_WHOLE_GAMES: u64 = 200;

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let conditions = self.running.conditions(&self.rules)?;
        let named = self.program.named("eval")?;
        let seed = self
            .seed
            .unwrap_or_else(|| Dice::unseeded().below(1_000_000) as u64);
        let subject = named.map_or(
            ProgramOrLevel::Level(self.bot.unwrap_or_default()),
            ProgramOrLevel::Program,
        );
        let opponent = self
            .against
            .as_deref()
            .map(ProgramOrLevel::of)
            .transpose()?;
        let baseline = self
            .baseline
            .as_deref()
            .map(ProgramOrLevel::of)
            .transpose()?;
        let rules = &conditions.rules;
        match (&subject, &baseline, &opponent) {
            (&ProgramOrLevel::Level(bot), None, None) => {
                self.measure_builtin(lang, rules, seed, bot, None)
            }
            (&ProgramOrLevel::Level(bot), None, &Some(ProgramOrLevel::Level(other))) => {
                self.measure_builtin(lang, rules, seed, bot, Some(other))
            }
            _ => self.measure_program(
                lang,
                conditions,
                seed,
                &subject,
                baseline.as_ref(),
                opponent.as_ref(),
            ),
        }
    }

    fn games_or(&self, usual: u64) -> u64 {
        self.games
            .or(self.series.map(|length| 10 * length))
            .unwrap_or(usual)
    }

    fn measure_builtin(
        &self,
        lang: Lang,
        rules: &Rules,
        seed: u64,
        bot: Level,
        against: Option<Level>,
    ) -> Result {
        ensure!(self.out.is_none(), text!("eval-out-without-program"));
        let evaluation = Evaluation::new(rules)
            .games(self.games_or(1000))
            .series(self.series.unwrap_or(1))
            .seed(seed);
        let games = evaluation.total_games();
        let played = || (evaluation.played(), games);
        let new_bot = || SeriesBot::new(bot);
        let mut output = match against {
            None => Output::of_shooting(
                lang,
                &progress::during(played, || evaluation.shooting(new_bot))?,
            ),
            Some(other) => Output::of_duels(
                lang,
                other.name(),
                &progress::during(played, || evaluation.against(other, new_bot))?,
            ),
        };
        output.add_notes(
            lang,
            Scale::of_a_preset(rules).as_ref(),
            self.forgetful([Some(bot), against]),
        );
        self.print(lang, output, bot.name(), rules, games, seed)
    }

    /// A bot that learns, where no series lets it.
    fn forgetful(&self, levels: impl IntoIterator<Item = Option<Level>>) -> Option<Level> {
        levels
            .into_iter()
            .flatten()
            .find(|level| level.learns() && self.against.is_some() && self.series.unwrap_or(1) == 1)
    }

    fn measure_program(
        &self,
        lang: Lang,
        conditions: Conditions,
        seed: u64,
        subject: &ProgramOrLevel,
        baseline: Option<&ProgramOrLevel>,
        opponent: Option<&ProgramOrLevel>,
    ) -> Result {
        let rules = conditions.rules.clone();
        let prepare = |player: &ProgramOrLevel| match player {
            ProgramOrLevel::Program(named) => self.build(lang, named, &conditions),
            ProgramOrLevel::Level(level) => Ok((Subject::BuiltIn(*level), Vec::new())),
        };
        let (built, build_findings) = prepare(subject)?;
        let players = Players {
            subject: built,
            baseline: baseline.map(prepare).transpose()?.map(|(built, _)| built),
            opponent: opponent.map(prepare).transpose()?.map(|(built, _)| built),
        };
        let is_sequential = baseline.is_some() && self.games.is_none() && self.series.is_none();
        let series_length = self.series.unwrap_or(1);
        let (keys, class_limits) = self
            .rules
            .class
            .file
            .as_deref()
            .map(read_demands)
            .transpose()?
            .unzip();
        let is_a_plain_measure =
            baseline.is_none() && opponent.is_none() && self.games.or(self.series).is_none();
        let measure_limits = is_a_plain_measure.then(|| {
            class_limits
                .filter(|limits| limits.fleets > 0)
                .unwrap_or_default()
        });
        let plan = EvalPlan {
            games: self.games_or(match measure_limits {
                Some(limits) => limits.fleets,
                None if is_sequential => MOST_SEQUENTIAL_GAMES,
                None => USUAL_WHOLE_GAMES,
            }),
            measure_limits,
            is_sequential,
            series_length,
            seed,
            jobs: self.jobs.map(NonZero::get),
        };

        sudo::note_results_folder(self.out.as_deref());
        let evaluator = Evaluator::new(
            plan,
            players,
            conditions,
            self.out.as_deref(),
            failed_games::usual_folder(),
        )?;
        let stop = signals::stop_flag()?;
        progress::warn(lang, &evaluator.warnings());
        let mut figures = progress::during(
            || (evaluator.games_played(), evaluator.games_expected()),
            || evaluator.run(&stop),
        )?;
        ensure!(figures.games > 0, Failure::Interrupted);

        figures
            .own
            .findings
            .splice(..0, new_findings(&figures.own.findings, &build_findings));
        let commands = |player: &ProgramOrLevel| Commands {
            flags: self.running.flags(&self.rules),
            program: player.words(),
        };
        let contest = Contest {
            opponent: opponent.map(|opponent| (printable(&opponent.name()), commands(opponent))),
            series_length,
        };
        let scale = match (opponent, &keys) {
            (Some(_), _) => Scale::of_a_preset(&rules),
            // Points need the very scale that the class has.
            (None, Some(_)) if !stop.load(Ordering::SeqCst) => Some(Scale::of(&rules)),
            (None, _) => Scale::roughly_of(&rules),
        };
        let mut output = Output::of_a_program(lang, &contest, &figures.own, &commands(subject));
        if let (Some(player), Some((baseline, comparison))) = (baseline, &figures.baseline) {
            output.add_baseline(
                lang,
                &printable(&player.name()),
                &contest,
                baseline,
                comparison,
                &commands(player),
            );
        }
        let levels = [opponent, Some(subject), baseline]
            .map(|player| player.and_then(ProgramOrLevel::level));
        output.add_notes(lang, scale.as_ref(), self.forgetful(levels));
        if let (None, Some(keys), Some(scale)) = (opponent, keys, &scale)
            && let Some(worth) = keys.worth_in_words(figures.own.measured, scale, unix_time())
        {
            output.add_worth(lang, &worth);
        }
        let all = [
            Some(&figures.own),
            figures.baseline.as_ref().map(|(baseline, _)| baseline),
        ]
        .into_iter()
        .flatten();
        let forfeits = all
            .map(|figures| figures.forfeits.count.max(figures.opponents_forfeits.count))
            .max()
            .unwrap_or_default();
        output.text +=
            &failed_games::not_kept(lang, evaluator.why_not_kept().filter(|_| forfeits > 0));
        self.print(lang, output, &subject.name(), &rules, figures.games, seed)?;
        ensure!(!stop.load(Ordering::SeqCst), Failure::Interrupted);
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
        let build = self
            .running
            .build(named, conditions, BuildPurpose::Playing)?;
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
