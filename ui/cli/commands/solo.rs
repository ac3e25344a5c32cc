//! `battleship solo`

use std::collections::HashSet;
use std::io::{Write, stdout};
use std::path::PathBuf;

use battleship_lang::Text;
use battleship_lang::text;
use battleship_terminal::{
    Choices, Left, SOLO_SIDES, Screen, Style, solo_on_lines, solo_on_screen, solo_ship,
};

use crate::arguments::SeedArgs;
use crate::exit::{Result, ensure};
use crate::files::stdin_lines;
use crate::{best_scores, exit, signals};

#[derive(clap::Args)]
#[command(after_help = "battleship solo
battleship solo --rows 8 --cols 9 --ships acorazado,lancha")]
pub(crate) struct Args {
    #[arg(long, value_parser = side)]
    rows: Option<u8>,

    #[arg(long, value_parser = side)]
    cols: Option<u8>,

    #[arg(long, value_delimiter = ',', value_parser = solo_ship)]
    ships: Option<Vec<char>>,

    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedArgs,
}

fn side(text: &str) -> Result<u8, Text> {
    text.parse()
        .ok()
        .filter(|side| SOLO_SIDES.contains(side))
        .ok_or_else(|| text!("usage-choose", choices = "8, 9, 10"))
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let usual = Choices::default();
        let has_chosen = self.rows.is_some() || self.cols.is_some() || self.ships.is_some();
        let choices = Choices {
            rows: self.rows.unwrap_or(usual.rows),
            columns: self.cols.unwrap_or(usual.columns),
            ships: self.ships.unwrap_or(usual.ships),
        };
        ensure!(
            choices.ships.iter().collect::<HashSet<_>>().len() == choices.ships.len(),
            text!("solo-ship-twice")
        );
        let (left, score) = if Screen::is_available() {
            solo_on_screen(
                &signals::screen(style)?,
                has_chosen.then_some(choices),
                self.seed.dice(),
            )?
        } else {
            (
                Left::Normally,
                Some(solo_on_lines(
                    style,
                    &choices,
                    self.seed.dice(),
                    stdin_lines(),
                )?),
            )
        };
        // With a seed, the fleet may be known.
        if let Some(score) = score.filter(|score| score.points > 0 && self.seed.seed.is_none()) {
            writeln!(
                stdout(),
                "{}",
                best_scores::record(style.lang, self.state, score)
            )?;
        }
        exit::unless_interrupted(left)
    }
}
