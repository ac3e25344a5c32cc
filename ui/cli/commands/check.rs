//! `battleship check`

use std::cell::{Cell, RefCell};
use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_engine::{Side, printable};
use battleship_findings::Finding;
use battleship_games::{CHECK_OPPONENT, Divergence};
use battleship_lang::{Decimal, Explain, Lang, text, tr, trln};
use battleship_practice::{BuildPurpose, CheckEvent, CheckResult, Checked, Practice};
use battleship_ranking::Reach;
use battleship_store::StoredGame;
use battleship_terminal::{Style, ending};
use serde_json::json;

use crate::arguments::number;
use crate::arguments::{RulesArgs, SeedArgs};
use crate::exit::{Result, ensure};
use crate::failed_games::{self, Commands, ReplayArgs};
use crate::findings_output::{build_text, findings_json, findings_text, forfeit_output_text};
use crate::goal_check::{Demands, GoalVerdict};
use crate::program_arguments::{ProgramArgs, WhichProgram};
use crate::progress::{self, Spinner};
use crate::sudo;

#[derive(clap::Args)]
#[command(after_help = "battleship check bot.py
battleship check --rules classic project.zip
battleship check -- ruby bot.rb")]
pub(crate) struct Args {
    #[command(flatten)]
    program: WhichProgram,

    #[command(flatten)]
    rules: RulesArgs,

    #[arg(long, value_name = "N", default_value_t = 4, value_parser = number(1..=1 << 40), conflicts_with = "replay")]
    games: u64,

    #[arg(
        long,
        value_name = "NAME",
        requires = "class",
        conflicts_with = "replay"
    )]
    milestone: Option<String>,

    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[arg(long)]
    json: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    replay: ReplayArgs,

    #[command(flatten)]
    running: ProgramArgs,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let named = self
            .program
            .named("check")?
            .ok_or(text!("check-name-a-program"))?;
        let repetition = self.replay.repetition()?;
        let mut conditions = self.running.conditions(&self.rules)?;
        if let Some(repetition) = &repetition {
            conditions.rules = repetition.rules().clone();
        }
        let class_file = self
            .rules
            .class
            .file
            .as_ref()
            .filter(|_| repetition.is_none());
        let demands = class_file
            .map(|file| Demands::of(file, self.milestone.as_deref()))
            .transpose()?;
        let commands = Commands {
            flags: self.running.flags(&self.rules),
            program: named.words(),
        };
        let rules = printable(conditions.rules.name());
        self.say(&trln!(
            lang,
            "check-conditions",
            rules,
            grid = conditions.rules.grid(),
            limits = conditions.limits_in_words(lang)
        ))?;
        let build = self
            .running
            .build(&named, &conditions, BuildPurpose::Playing)?;
        self.say(&build_text(lang, &build))?;
        let is_forbidden = demands
            .as_ref()
            .is_some_and(|demands| demands.forbidden_language(&build.report).is_some());
        let Some(program) = build.program.filter(|_| !is_forbidden) else {
            let result = CheckResult {
                has_forfeited: true,
                kept: None,
                findings: build.report.findings(),
            };
            let goal = demands
                .map(|demands| demands.verdict(lang, &build.report, Reach::Nothing, None))
                .transpose()?;
            return self.conclude(lang, &result, &commands, None, goal.flatten());
        };
        sudo::note_results_folder(self.out.as_deref());
        let mut practice = Practice::open(
            conditions.clone(),
            self.out.as_deref(),
            failed_games::usual_folder(),
        )?;
        let program = practice.install(&tr!(lang, "check-your-program"), program)?;
        progress::warn(lang, &practice.warnings());
        self.say(&match &repetition {
            Some(repetition) => {
                trln!(lang, "check-playing-again", id = repetition.stored.id)
                    + &failed_games::caveats(lang, repetition)
            }
            None => trln!(lang, "check-playing", check_opponent = CHECK_OPPONENT),
        })?;

        let spinner = RefCell::new(None);
        let reach = Cell::new(Reach::Game);
        let is_excused = || {
            reach.get() < Reach::Game
                && demands
                    .as_ref()
                    .is_some_and(|demands| demands.excuses(reach.get()))
        };
        let checked = Checked {
            program: &program,
            report: &build.report,
            // The verdict stands whatever becomes of this.
            build_for_debugging: &|| {
                self.running
                    .build(&named, &conditions, BuildPurpose::Debugging)
                    .ok()?
                    .program
            },
        };
        let games = if repetition.is_some() { 1 } else { self.games };
        let tell = |event: CheckEvent| match event {
            CheckEvent::Progress { game, shots } => {
                let line = tr!(lang, "check-progress", number = game, games, shots);
                spinner
                    .borrow_mut()
                    .get_or_insert_with(Spinner::new)
                    .show(line);
            }
            CheckEvent::Debugging => {
                spinner.take();
                let _ = self.say(&trln!(lang, "check-debugging"));
            }
            CheckEvent::Finished {
                game,
                stored,
                side,
                findings,
            } => {
                spinner.take();
                if stored.remarks[side].forfeit.is_some() {
                    reach.set(Reach::in_a_forfeit(stored));
                }
                // If the output has been closed, the conclusion finds that too.
                let _ = self.say(&if is_excused() {
                    trln!(lang, "check-stops-after-its-goal")
                } else {
                    game_text(lang, game, stored, side, findings)
                });
            }
        };
        let (mut result, divergence) = match &repetition {
            Some(repetition) => {
                let (result, again) = practice.check_again(&checked, repetition, &tell)?;
                (result, Some(repetition.divergence(&again)))
            }
            None => (
                practice.check(&checked, games, self.seed.dice(), &tell)?,
                None,
            ),
        };
        if is_excused() {
            (result.findings, result.kept) = (build.report.findings(), None);
        }
        let measured = Some((&program, &conditions, self.seed.dice().seed()));
        let goal = demands
            .as_ref()
            .map(|demands| demands.verdict(lang, &build.report, reach.get(), measured))
            .transpose()?;
        self.say(&failed_games::not_kept(
            lang,
            practice.why_not_kept().filter(|_| result.has_forfeited),
        ))?;
        self.conclude(lang, &result, &commands, divergence, goal.flatten())
    }

    fn conclude(
        &self,
        lang: Lang,
        CheckResult {
            has_forfeited,
            kept,
            findings,
        }: &CheckResult,
        commands: &Commands,
        divergence: Option<Divergence>,
        goal: Option<GoalVerdict>,
    ) -> Result {
        if self.json {
            let mut json = json!({
                "forfeits": u8::from(*has_forfeited), "findings": findings_json(lang, findings), "failed_games": commands.json(kept.as_slice()),
            });
            if let Some(divergence) = divergence {
                let is_the_same = matches!(divergence, Divergence::Nowhere { .. });
                json["replay"] = json!({ "same": is_the_same, "text": divergence.explain(lang) });
            }
            if let Some(goal) = &goal {
                json["goal"] = json!({ "milestone": goal.milestone, "met": goal.is_met, "text": goal.words.get(lang) });
            }
            writeln!(stdout(), "{json:#}")?;
        }
        if let Some(divergence) = divergence {
            self.say(&(divergence.explain(lang) + "\n"))?;
        }
        self.say(&commands.text(lang, kept.as_slice()))?;
        if let Some(out) = self
            .out
            .as_ref()
            .filter(|out| out.exists())
            .map(|out| out.display())
        {
            self.say(&trln!(lang, "check-games-kept", out))?;
        }
        if let Some(goal) = goal {
            self.say(&(printable(goal.words.get(lang)) + "\n"))?;
            ensure!(goal.is_met, text!("check-misses-the-goal"));
            if *has_forfeited {
                return Ok(());
            }
        }
        ensure!(!has_forfeited, text!("check-would-forfeit"));
        self.say(&match findings[..] {
            [] if divergence.is_some() => trln!(lang, "check-passed-again"),
            [] => trln!(lang, "check-passed"),
            _ => trln!(lang, "check-passed-with-findings"),
        })?;
        if divergence.is_some() {
            return Ok(());
        }
        // A program that fails this often passes so many games half of the time.
        let unseen_share = 1.0 - 0.5_f64.powf(1.0 / self.games as f64);
        self.say(&trln!(
            lang,
            "check-shows-little",
            games = self.games,
            percent = Decimal(100.0 * unseen_share, usize::from(unseen_share < 0.1))
        ))
    }

    fn say(&self, text: &str) -> Result {
        Ok(if self.json {
            Ok(())
        } else {
            stdout().write_all(text.as_bytes())
        }?)
    }
}

fn game_text(
    lang: Lang,
    id: u64,
    StoredGame { game, remarks, .. }: &StoredGame,
    side: Side,
    findings: &[Finding],
) -> String {
    let result = game
        .ending()
        .map(|end| ending(lang, game.names(), end))
        .unwrap_or_default();
    let shots = game.shots_used(side);
    let output = remarks[side]
        .forfeit
        .as_ref()
        .map(|forfeit| forfeit_output_text(lang, &forfeit.output));
    trln!(lang, "check-game", id, result, shots)
        + &findings_text(lang, findings)
        + &output.unwrap_or_default()
}
