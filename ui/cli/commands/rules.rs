//! `battleship rules`

use std::io::{Write, stdout};
use std::path::Path;

use battleship_engine::{Rules, rules_file};
use battleship_terminal::{Style, ship_name};

use crate::exit::Result;
use crate::files::load_rules;

#[derive(clap::Args)]
#[command(after_help = "battleship rules classic > mine.toml")]
pub(crate) struct Args {
    #[arg(default_value = "course")]
    name: String,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        let rules = load_rules(&self.name, Path::new(""))?;
        let mut file = rules_file(lang, &rules);
        if Rules::preset(&self.name).is_some() {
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
