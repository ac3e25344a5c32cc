//! Boards and tables as lines of text.

use std::io::IsTerminal;

use battleship_engine::printable;
use battleship_lang::Lang;
use crossterm::style::Stylize;
use ratatui::prelude::IntoCrossterm;
use unicode_width::UnicodeWidthStr;

use crate::chart::{Chart, Tile};

/// How to write for this reader.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub lang: Lang,
    pub colour: bool,
}

impl Style {
    /// For standard output. Colour needs a terminal, and no `NO_COLOR`.
    pub fn for_stdout(lang: Lang) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            lang,
            colour: std::io::stdout().is_terminal() && !refused,
        }
    }

    fn paint(self, tile: Tile) -> String {
        let symbol = tile.symbol();
        if self.colour {
            symbol.with(tile.colour().into_crossterm()).to_string()
        } else {
            symbol.into()
        }
    }

    /// Boards side by side, each under its title.
    pub(crate) fn boards(self, boards: &[(&str, &Chart)]) -> String {
        let mut lines: Vec<String> = Vec::new();
        for (title, chart) in boards {
            let title = printable(title);
            let letters: String = ('A'..)
                .take(chart.grid.columns().into())
                .flat_map(|letter| [' ', letter])
                .collect();
            let board_width = letters.len() + 2;
            let width = (letters.len() + 2).max(title.width()) + 6;
            let rows = chart.rows().zip(1..).map(|(tiles, number)| {
                (
                    tiles.iter().fold(format!("{number:>2}"), |line, &tile| {
                        line + " " + &self.paint(tile)
                    }),
                    board_width,
                )
            });
            let block = [
                (title.clone(), title.width()),
                (format!("  {letters}"), board_width),
            ]
            .into_iter()
            .chain(rows);
            lines.resize(usize::from(chart.grid.rows()) + 2, String::new());
            for (line, (text, used)) in lines.iter_mut().zip(block) {
                *line += &(text + &" ".repeat(width - used));
            }
        }
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }
}

/// The titles in a message like `Shots | Hits`.
pub fn columns(titles: &str) -> Vec<String> {
    titles.split('|').map(|title| title.trim().into()).collect()
}

/// Rows in aligned columns. Columns of figures are aligned to the right, and every cell is made printable.
pub fn table(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| printable(cell)).collect())
        .collect();
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let cells = || {
            rows.iter()
                .map(|row| row.get(column).map_or("", String::as_str))
        };
        let width = cells().map(UnicodeWidthStr::width).max().unwrap_or(0);
        let is_figures = cells()
            .skip(1)
            .all(|cell| !cell.contains(char::is_alphabetic));
        for (line, cell) in lines.iter_mut().zip(cells()) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_figures {
                [&padding, cell, "  "]
            } else {
                [cell, &padding, "  "]
            });
        }
    }
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}
