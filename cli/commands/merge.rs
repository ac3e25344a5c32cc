//! `battleship merge`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::bail;
use battleship_arena::{Merged, merge};
use battleship_terminal::{Style, tr};

use crate::results;

const MISSING_NAMED: usize = 10;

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
}

impl Args {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        let (lang, Merged { folder, duplicates, missing }) = (style.lang, merge(&self.shards, &self.out)?);
        results::publish(lang, &folder)?;
        if duplicates > 0 {
            writeln!(
                stdout(),
                "{}",
                tr!(
                    lang,
                    "{duplicates} duplicate games were ignored.",
                    "Se ignoraron {duplicates} partidas repetidas."
                )
            )?;
        }
        if missing.is_empty() {
            return Ok(());
        }
        let named = missing
            .iter()
            .take(MISSING_NAMED)
            .map(|(id, first, second)| format!("{id} ({first} - {second})"));
        let (count, named) = (
            missing.len(),
            named.chain((missing.len() > MISSING_NAMED).then(|| "...".into())).collect::<Vec<_>>().join(", "),
        );
        bail!(tr!(
            lang,
            "{count} games are missing: {named}; merge their shards too, or run the tournament with this --out",
            "faltan {count} partidas: {named}; une también sus partes, o ejecuta el torneo con este --out",
        ))
    }
}
