//! `battleship completions`

use std::io::{Write, stdout};

use battleship_lang::Lang;
use clap_complete::Shell;

use crate::exit::Result;

#[derive(clap::Args)]
#[command(after_help = "source <(battleship completions bash)")]
pub(crate) struct Args {
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, lang: Lang, command_line: clap::Command) -> Result {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::help::worded(lang, command_line)
                .mut_subcommands(|subcommand| subcommand.hide(false)),
            "battleship",
            &mut script,
        );
        Ok(stdout().write_all(&script)?)
    }
}
