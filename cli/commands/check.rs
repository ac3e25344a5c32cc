//! `battleship check`

use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_arena::{CHECK_OPPONENT, Check, Checkup, Entrant, Player, new_findings};
use battleship_lang::{Lang, text, tr, trln};
use battleship_server::StoredFinding;
use battleship_terminal::{Style, ending};
use serde_json::json;

use crate::arguments::{RulesArgs, SeedArgs};
use crate::exit::{Result, ensure};
use crate::program_arguments::{ProgramArgs, WhichProgram, open_practice_folder};
use crate::progress::{self, Spinner};
use crate::troubles::{build_text, findings_json, findings_text, output_text};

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
        let named = self.program.named("check")?.ok_or(text!("check-name-a-program"))?;
        let mut conditions = self.running.conditions(self.rules.load()?)?;
        let build = self.running.build(&named, &conditions)?;
        self.say(&build_text(lang, &build))?;
        let Some(player) = build.program.map(Player::Program) else {
            return self.conclude(lang, 1, &build.findings);
        };
        let mut folder = open_practice_folder(self.out.as_deref(), &mut conditions)?;
        let check =
            Check::new(&Entrant { name: tr!(lang, "check-your-program").into(), player }, conditions)?;
        progress::warn(lang, &check.warnings());

        let (games, mut dice, mut findings, mut forfeits) = (self.games, self.seed.dice(), build.findings, 0);
        self.say(&trln!(lang, "check-playing", check_opponent = CHECK_OPPONENT))?;
        for number in 1..=games {
            let spinner = Spinner::new();
            let show = |shots: u32| {
                spinner.show(tr!(lang, "check-progress", number, games, shots));
            };
            show(0);
            let mut checkup = check.play(number, dice.seed(), number == games, &show)?;
            drop(spinner);
            if let Some(folder) = &mut folder {
                folder.keep(&mut checkup.stored)?;
            }
            let fresh = new_findings(&findings, &checkup.remarks().findings);
            self.say(&game_text(lang, &checkup, &fresh))?;
            findings.extend(fresh);
            if checkup.remarks().forfeit.is_some() {
                forfeits += 1;
                break;
            }
        }
        self.conclude(lang, forfeits, &findings)
    }

    fn conclude(&self, lang: Lang, forfeits: u64, findings: &[StoredFinding]) -> Result {
        if self.json {
            writeln!(
                stdout(),
                "{:#}",
                json!({ "forfeits": forfeits, "findings": findings_json(lang, findings) })
            )?;
        }
        if let Some(out) = self.out.as_ref().filter(|out| out.exists()).map(|out| out.display()) {
            self.say(&trln!(lang, "check-games-kept", out))?;
        }
        ensure!(forfeits == 0, text!("check-would-forfeit"));
        self.say(&match findings {
            [] => trln!(lang, "check-passed"),
            _ => trln!(lang, "check-passed-with-findings"),
        })
    }

    fn say(&self, text: &str) -> Result {
        Ok(if self.json { Ok(()) } else { stdout().write_all(text.as_bytes()) }?)
    }
}

fn game_text(lang: Lang, checkup: &Checkup, findings: &[StoredFinding]) -> String {
    let (id, game) = (checkup.stored.id, &checkup.stored.game);
    let result = game.ending().map(|end| ending(lang, game.names(), end)).unwrap_or_default();
    let shots = game.shots_used(checkup.side);
    let output = checkup.remarks().forfeit.as_ref().map(|forfeit| output_text(lang, &forfeit.output, 15));
    trln!(lang, "check-game", id, result, shots)
        + &findings_text(lang, findings)
        + &output.unwrap_or_default()
}
