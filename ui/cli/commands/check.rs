//! `battleship check`

use std::cell::RefCell;
use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_engine::{Side, printable};
use battleship_findings::Finding;
use battleship_games::CHECK_OPPONENT;
use battleship_lang::{Lang, text, tr, trln};
use battleship_practice::{CheckEvent, CheckResult, Checked, Practice, Purpose};
use battleship_store::StoredGame;
use battleship_terminal::{Style, ending};
use serde_json::json;

use crate::arguments::{RulesArgs, SeedArgs};
use crate::exit::{Result, ensure};
use crate::findings_output::{build_text, findings_json, findings_text, output_text};
use crate::program_arguments::{ProgramArgs, WhichProgram};
use crate::progress::{self, Spinner};
use crate::sudo;

/// Try a program as a tournament would, and say what is wrong with it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  battleship check bot.py\n  battleship check --rules classic project.zip\n  battleship check -- ruby bot.rb"
)]
pub(crate) struct Args {
    #[command(flatten)]
    program: WhichProgram,

    #[command(flatten)]
    rules: RulesArgs,

    /// How many games. It stops at the first forfeit
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,

    /// Keep the games in this folder, for `games` and `replay`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the forfeits and the findings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    running: ProgramArgs,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let named = self
            .program
            .named("check")?
            .ok_or(text!("check-name-a-program"))?;
        let conditions = self.running.conditions(&self.rules)?;
        let rules = printable(conditions.rules.name());
        self.say(&trln!(
            lang,
            "check-conditions",
            rules,
            grid = conditions.rules.grid(),
            limits = conditions.limits_in_words(lang)
        ))?;
        let build = self.running.build(&named, &conditions, Purpose::Playing)?;
        self.say(&build_text(lang, &build))?;
        let Some(program) = build.program else {
            return self.conclude(
                lang,
                &CheckResult {
                    has_forfeited: true,
                    findings: build.report.findings(),
                },
            );
        };
        sudo::note_results_folder(self.out.as_deref());
        let mut practice = Practice::open(conditions.clone(), self.out.as_deref())?;
        let program = practice.install(&tr!(lang, "check-your-program"), program)?;
        progress::warn(lang, &practice.warnings());
        self.say(&trln!(
            lang,
            "check-playing",
            check_opponent = CHECK_OPPONENT
        ))?;

        let spinner = RefCell::new(None);
        let checked = Checked {
            program: &program,
            report: &build.report,
            // The verdict stands whatever becomes of this.
            build_for_debugging: &|| {
                self.running
                    .build(&named, &conditions, Purpose::Debugging)
                    .ok()?
                    .program
            },
        };
        let result = practice.check(
            &checked,
            self.games,
            self.seed.dice(),
            &|event| match event {
                CheckEvent::Progress { game, shots } => {
                    let line = tr!(
                        lang,
                        "check-progress",
                        number = game,
                        games = self.games,
                        shots
                    );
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
                    stored,
                    side,
                    findings,
                } => {
                    spinner.take();
                    // If the output has been closed, the conclusion finds that too.
                    let _ = self.say(&game_text(lang, stored, side, findings));
                }
            },
        )?;
        self.conclude(lang, &result)
    }

    fn conclude(
        &self,
        lang: Lang,
        CheckResult {
            has_forfeited,
            findings,
        }: &CheckResult,
    ) -> Result {
        if self.json {
            writeln!(
                stdout(),
                "{:#}",
                json!({ "forfeits": u8::from(*has_forfeited), "findings": findings_json(lang, findings) })
            )?;
        }
        if let Some(out) = self
            .out
            .as_ref()
            .filter(|out| out.exists())
            .map(|out| out.display())
        {
            self.say(&trln!(lang, "check-games-kept", out))?;
        }
        ensure!(!has_forfeited, text!("check-would-forfeit"));
        self.say(&match findings[..] {
            [] => trln!(lang, "check-passed"),
            _ => trln!(lang, "check-passed-with-findings"),
        })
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
    StoredGame {
        id, game, remarks, ..
    }: &StoredGame,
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
        .map(|forfeit| output_text(lang, &forfeit.output, 15));
    trln!(lang, "check-game", id, result, shots)
        + &findings_text(lang, findings)
        + &output.unwrap_or_default()
}
