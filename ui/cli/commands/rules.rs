//! `battleship rules`

use std::io::{Write, stdout};

use battleship_engine::{Rules, rules_file};
use battleship_terminal::{Style, ship_name};

use crate::arguments::ClassArgs;
use crate::exit::Result;

#[derive(clap::Args)]
#[command(after_help = "battleship rules classic > mine.toml")]
pub(crate) struct Args {
    #[arg(default_value = "course", conflicts_with = "class")]
    name: String,

    #[command(flatten)]
    class: ClassArgs,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let rules = self.class.rules_or(&self.name)?;
        let mut file = rules_file(lang, &rules);
        if Rules::preset(rules.name()).as_ref() == Some(&rules) {
            for kind in rules.ships() {
                let line = |name: &str| format!("name = \"{name}\"\nlength");
                file = file.replace(
                    &line(&kind.name),
                    &line(&ship_name(lang, &rules, kind.letter)),
                );
            }
        }
        Ok(stdout().write_all(file.as_bytes())?)
    }
}
