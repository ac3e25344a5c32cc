//! `battleship merge`

use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_competition::{Merged, merge};
use battleship_lang::{text, tr};
use battleship_terminal::Style;

use crate::exit::Result;
use crate::results;

/// Join the shards of a tournament
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship merge shards/* --out results")]
pub(crate) struct Args {
    /// The shards' --out folders
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,

    /// Where the whole goes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Print no result, so that the projector can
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
            results::Wanted {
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
