//! A table as CSV and as a workbook. In both, a name stays text.

use std::io;

use battleship_engine::printable;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// A width in pixels.
const WIDEST_COLUMN: u32 = 400;

/// One cell of a sheet.
pub enum Cell {
    /// This text may come from a user, so it must never become a formula.
    Text(String),
    Number(f64),
    Empty,
}

impl Cell {
    /// A long one is cut short.
    pub fn text(text: &str) -> Self {
        if text.is_empty() {
            Self::Empty
        } else {
            Self::Text(printable(&format!("{text:.1000}")))
        }
    }

    pub(crate) fn optional(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }

    pub(crate) fn count(count: impl TryInto<u32>) -> Self {
        Self::Number(count.try_into().unwrap_or(u32::MAX).into())
    }
}

pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn to_csv(&self) -> io::Result<Vec<u8>> {
        // Excel needs the mark to read accents, and other readers are better off without it.
        let has_accents = self
            .rows
            .iter()
            .flatten()
            .any(|cell| matches!(cell, Cell::Text(text) if !text.is_ascii()));
        let mut csv =
            csv::Writer::from_writer(Vec::from(if has_accents { "\u{feff}" } else { "" }));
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

    pub fn to_xlsx(&self) -> io::Result<Vec<u8>> {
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
            sheet
                .set_freeze_panes(1, 1)?
                .set_autofit_max_width(WIDEST_COLUMN)
                .autofit();
            workbook.save_to_buffer()
        };
        write().map_err(io::Error::other)
    }
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value. Where
/// semicolons separate cells, a formula can also begin after one.
fn as_text(name: &str) -> String {
    let is_truth = ["true", "false", "verdadero", "falso"].contains(&name.to_lowercase().as_str());
    let mut pieces = name.split(';');
    let first = pieces.next().unwrap_or_default().to_owned();
    let name = pieces.fold(first, |name, piece| {
        let is_a_formula = piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        name + if is_a_formula { ";'" } else { ";" } + piece
    });
    if name.starts_with(char::is_alphabetic) && !is_truth {
        name
    } else {
        format!("'{name}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula_a_number_or_a_truth_value() {
        let rows = ["=1+1", "007", "FALSO", "a;=1", "a; -1", "Ñu; b"]
            .map(|name| vec![Cell::Text(name.into()), Cell::count(3)]);
        let csv = Sheet {
            header: vec!["name".into(), "games".into()],
            rows: rows.into(),
        }
        .to_csv()
        .unwrap();
        assert_eq!(
            String::from_utf8(csv).unwrap(),
            "\u{feff}name,games\n'=1+1,3\n'007,3\n'FALSO,3\na;'=1,3\na;' -1,3\nÑu; b,3\n"
        );
    }
}
