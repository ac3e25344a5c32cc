//! `battleship kata`

use std::path::PathBuf;

use battleship_lang::text;
use battleship_settings::read_text;
use battleship_terminal::{Kata, Line, Screen, Style};

use crate::arguments::{ClassArgs, SeedArgs};
use crate::exit;
use crate::exit::{Result, ensure};
use crate::files::stdin_lines;

#[derive(clap::Args)]
#[command(after_help = "battleship kata
battleship kata game.txt")]
pub(crate) struct Args {
    file: Option<PathBuf>,

    #[arg(
        long,
        value_name = "NAME|FILE",
        default_value = "kata",
        conflicts_with = "class"
    )]
    rules: String,

    #[command(flatten)]
    class: ClassArgs,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let mut kata = Kata::new(
            style.lang,
            &self.class.rules_or(&self.rules)?,
            self.seed.dice(),
        );
        let wrong = match &self.file {
            Some(file) => kata.script(
                read_text(file)?
                    .lines()
                    .map(|line| Ok(Line::Text(line.into()))),
            )?,
            None if Screen::is_available() => return exit::unless_interrupted(kata.prompt()?),
            None => kata.script(stdin_lines())?,
        };
        ensure!(wrong == 0, text!("kata-wrong-commands", wrong));
        Ok(())
    }
}
