//! The standings as files.

use std::io;

use crate::{Row, Standings, Tally};

impl Standings {
    pub(crate) fn to_json(&self) -> io::Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(&self.rows)? + "\n").into())
    }

    pub(crate) fn to_csv(&self) -> io::Result<Vec<u8>> {
        // Excel needs the mark to read accents, and other readers are better off without it.
        let mark = if self.rows.iter().all(|row| row.name.is_ascii()) { "" } else { "\u{feff}" };
        let mut csv = csv::Writer::from_writer(Vec::from(mark));
        csv.write_record([
            "name",
            "games",
            "wins",
            "draws",
            "losses",
            "forfeits",
            "rating",
            "rating_low",
            "rating_high",
        ])?;
        for Row {
            name,
            tally: Tally { games, wins, draws, losses, forfeits },
            rating,
            rating_low,
            rating_high,
        } in &self.rows
        {
            csv.serialize((
                as_text(name),
                games,
                wins,
                draws,
                losses,
                forfeits,
                rating,
                rating_low,
                rating_high,
            ))?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value. Where
/// semicolons separate cells, a formula can also begin after one.
fn as_text(name: &str) -> String {
    let is_truth = ["true", "false", "verdadero", "falso"].contains(&name.to_lowercase().as_str());
    let name = name.replace(';', ";'");
    if name.starts_with(char::is_alphabetic) && !is_truth { name } else { format!("'{name}") }
}
