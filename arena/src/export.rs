//! The standings and the grades as files. In a spreadsheet, a name stays text.

use std::io;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::{Row, Standings};

/// One cell of a sheet.
pub(crate) enum Cell {
    /// It may be a user's.
    Text(String),
    Number(f64),
    Empty,
}

impl Cell {
    pub(crate) fn count(count: impl TryInto<u32>) -> Self {
        Self::Number(count.try_into().unwrap_or(u32::MAX).into())
    }
}

pub(crate) struct Sheet {
    pub(crate) header: Vec<&'static str>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Standings {
    pub(crate) fn to_json(&self) -> io::Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(&self.rows)? + "\n").into())
    }

    pub(crate) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let header = "name games wins draws losses forfeits rating rating_low rating_high place best_place worst_place";
        let changes = ["place_change", "rating_change"].into_iter().filter(|_| self.is_compared);
        let cells = |row: &Row| {
            let mut cells = vec![Cell::Text(row.name.clone())];
            cells.extend(
                [row.tally.games, row.tally.wins, row.tally.draws, row.tally.losses, row.tally.forfeits]
                    .map(Cell::count),
            );
            cells.extend([row.rating, row.rating_low, row.rating_high].map(Cell::Number));
            cells.extend([row.place, row.best_place, row.worst_place].map(Cell::count));
            let change = row.change.map(|it| [it.place_change as f64, it.rating_change].map(Cell::Number));
            cells.extend(
                change.unwrap_or([Cell::Empty, Cell::Empty]).into_iter().filter(|_| self.is_compared),
            );
            cells
        };
        Sheet {
            header: header.split(' ').chain(changes).collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
        .to_csv()
    }
}

impl Sheet {
    pub(crate) fn to_csv(&self) -> io::Result<Vec<u8>> {
        // Excel needs the mark to read accents, and other readers are better off without it.
        let has_accents =
            self.rows.iter().flatten().any(|cell| matches!(cell, Cell::Text(text) if !text.is_ascii()));
        let mut csv = csv::Writer::from_writer(Vec::from(if has_accents { "\u{feff}" } else { "" }));
        csv.write_record(&self.header)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => as_text(text),
                Cell::Number(number) => number.to_string(),
                Cell::Empty => String::new(),
            }))?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }

    pub(crate) fn to_xlsx(&self) -> io::Result<Vec<u8>> {
        let write = || -> Result<Vec<u8>, XlsxError> {
            let mut workbook = Workbook::new();
            let sheet = workbook.add_worksheet();
            sheet.write_row_with_format(0, 0, self.header.clone(), &Format::new().set_bold())?;
            for (row, cells) in (1..).zip(&self.rows) {
                for (column, cell) in (0..).zip(cells) {
                    match cell {
                        Cell::Text(text) => sheet.write_string(row, column, text)?,
                        Cell::Number(number) => sheet.write_number(row, column, *number)?,
                        Cell::Empty => continue,
                    };
                }
            }
            sheet.set_freeze_panes(1, 1)?.autofit();
            workbook.save_to_buffer()
        };
        write().map_err(io::Error::other)
    }
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value. Where
/// semicolons separate cells, a formula can also begin after one.
fn as_text(name: &str) -> String {
    let is_truth = ["true", "false", "verdadero", "falso"].contains(&name.to_lowercase().as_str());
    let name = name.replace(';', ";'");
    if name.starts_with(char::is_alphabetic) && !is_truth { name } else { format!("'{name}") }
}
