//! `battleship rules`

use std::io::{Write, stdout};
use std::path::Path;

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
    pub(crate) fn run(self) -> anyhow::Result<()> {
        Ok(stdout().write_all(load_rules(&self.name, Path::new(""))?.to_toml().as_bytes())?)
    }
}
