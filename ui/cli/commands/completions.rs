//! `battleship completions`

use std::io::{Write, stdout};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::Result;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(battleship completions bash)")]
pub(crate) struct Args {
    /// Which shell
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Cli::command(),
            "battleship",
            &mut script,
        );
        Ok(stdout().write_all(&script)?)
    }
}
