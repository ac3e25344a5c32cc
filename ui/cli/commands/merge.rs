//! `battleship merge`

use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_competition::{Merged, merge};
use battleship_lang::{text, tr};
use battleship_terminal::Style;

use crate::exit::Result;
use crate::results;

#[derive(clap::Args)]
#[command(after_help = "battleship merge shards/* --out results")]
pub(crate) struct Args {
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,

    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[arg(long)]
    no_spoilers: bool,
}

impl Args {
    pub(crate) fn run(self, Style { lang, .. }: Style) -> Result {
        crate::sudo::note_results_folder(Some(&self.out));
        let Merged {
            folder,
            duplicates,
            missing,
            first_missing,
        } = merge(&self.shards, &self.out)?;
        results::publish(
            lang,
            folder.results(),
            results::WantedResults {
                spoilers: !self.no_spoilers,
                feedback: true,
            },
        )?;
        if duplicates > 0 {
            writeln!(stdout(), "{}", tr!(lang, "merge-duplicates", duplicates))?;
        }
        if missing == 0 {
            return Ok(());
        }
        let named = first_missing
            .iter()
            .map(|game| format!("{} ({} - {})", game.id, game.names.first, game.names.second));
        let more = (missing > first_missing.len() as u64).then(|| "...".into());
        let named = named.chain(more).collect::<Vec<_>>().join(", ");
        Err(text!("merge-missing", missing, named).into())
    }
}
