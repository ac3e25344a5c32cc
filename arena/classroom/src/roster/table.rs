//! The cells of a CSV or of a workbook, as text.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use battleship_lang::{Text, decode_text, text};
use calamine::{Data, DataRef, Reader, Style, Xlsx, XlsxError};

const MOST_BYTES: u64 = 16 << 20;
const MOST_UNPACKED_BYTES: u128 = 256 << 20;
const MOST_ROWS: u32 = 20_000;
const MOST_COLUMNS: u32 = 1000;

/// A CSV is read once with each separator, as only its headings can tell which is right.
pub(super) fn read(path: &Path) -> Result<Vec<Vec<Vec<String>>>, Text> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| text!("roster-unreadable", cause))?;
    let too_large = || text!("roster-too-large", most = MOST_BYTES >> 20);
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large());
    }
    if !(bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")) {
        let text = decode_text(&bytes);
        return Ok(b",;\t|"
            .iter()
            .map(|&separator| rows_of_csv(&text, separator))
            .collect());
    }
    let unpacked = zip::ZipArchive::new(Cursor::new(&bytes))
        .ok()
        .and_then(|zip| zip.decompressed_size());
    if unpacked > Some(MOST_UNPACKED_BYTES) {
        return Err(too_large());
    }
    sheets(&bytes).map_err(|_| text!("roster-not-a-workbook"))
}

fn rows_of_csv(text: &str, separator: u8) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader
        .into_records()
        .flatten()
        .filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    let cells = |row: csv::StringRecord| {
        row.iter()
            .take(MOST_COLUMNS as usize)
            .map(String::from)
            .collect()
    };
    rows.take(MOST_ROWS as usize).map(cells).collect()
}

fn sheets(bytes: &[u8]) -> Result<Vec<Vec<Vec<String>>>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut rows: Vec<Vec<String>> = Vec::new();
        // Cell by cell, as one stray cell far away would make a whole range enormous.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else {
            continue;
        };
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            put(
                &mut rows,
                cell.get_position(),
                shown(cell.get_value(), cells.styles().get(style)),
            );
        }
        drop(cells);
        // A team's name is often merged down over its members.
        for merged in workbook.merge_cells_by_sheet_name(&name)? {
            let (top, column) = merged.start;
            let text = rows
                .get(top as usize)
                .and_then(|row| row.get(column as usize))
                .cloned()
                .unwrap_or_default();
            for row in top..merged.end.0.saturating_add(1).min(rows.len() as u32) {
                put(&mut rows, (row, column), text.clone());
            }
        }
        sheets.push(rows);
    }
    Ok(sheets)
}

/// The number 7 with the format `000` is `007`.
fn shown(value: &DataRef, style: Option<&Style>) -> String {
    const MOST_DIGITS: usize = 30;
    let format = style.and_then(|style| style.number_format.as_ref());
    let digits = format
        .map(|format| format.format_code.as_str())
        .filter(|code| code.bytes().all(|byte| byte == b'0'))
        .map_or(0, |code| code.len().min(MOST_DIGITS));
    match value {
        DataRef::Int(number) => format!("{number:0digits$}"),
        DataRef::Float(number) => format!("{number:0digits$}"),
        _ => Data::from(value.clone()).to_string(),
    }
}

fn put(rows: &mut Vec<Vec<String>>, (row, column): (u32, u32), text: String) {
    if row < MOST_ROWS && column < MOST_COLUMNS && !text.is_empty() {
        rows.resize(rows.len().max(row as usize + 1), Vec::new());
        let cells = &mut rows[row as usize];
        cells.resize(cells.len().max(column as usize + 1), String::new());
        cells[column as usize] = text;
    }
}
