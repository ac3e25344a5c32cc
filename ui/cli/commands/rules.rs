//! `battleship rules`

use std::io::{Write, stdout};
use std::path::Path;

use battleship_engine::rules_file;
use battleship_terminal::Style;

use crate::exit::Result;
use crate::files::load_rules;

/// Print a rule set as a commented TOML file to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship rules classic > mine.toml")]
pub(crate) struct Args {
    /// A preset (course, no-touch, kata, solo, classic), or a file to check
    #[arg(default_value = "course")]
    name: String,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        Ok(stdout()
            .write_all(rules_file(lang, &load_rules(&self.name, Path::new(""))?).as_bytes())?)
    }
}
