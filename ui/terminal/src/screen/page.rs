//! The one layout of every screen: a title, boards, some lines, a prompt and the keys.

use battleship_engine::{Coord, Fleet, Rules, printable};
use battleship_lang::tr;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style as Pen;
use ratatui::widgets::{Paragraph, Wrap};

use crate::Style;
use crate::chart::{Chart, Tile};

/// The rows of the title, a blank, the boards' titles and their letters.
const ABOVE_CELLS: u16 = 4;
/// The rows of the boards' captions, at least two lines, the prompt and the keys.
const BELOW_CELLS: u16 = 5;
const ROW_NUMBERS: u16 = 3;
const GUTTER: u16 = 5;
/// Every line of text is written to fit this.
const TEXT_WIDTH: u16 = 78;
/// A page with one board or none needs less, as its lines can be wrapped.
const NARROWEST: u16 = 52;
const NARROWEST_NOTES: u16 = 20;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) chart: Chart,
    pub(crate) caption: String,
    /// The cells in brackets. Clicks go to the board that has some.
    pub(crate) cursor: Vec<Coord>,
}

impl Panel {
    pub(crate) fn new(title: impl Into<String>, chart: Chart) -> Self {
        Self {
            title: title.into(),
            chart,
            caption: String::new(),
            cursor: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) panels: Vec<Panel>,
    /// Beside a lone board, or instead of any.
    pub(crate) notes: Vec<String>,
    /// What has happened, the newest last. The oldest give way.
    pub(crate) log: Vec<String>,
    pub(crate) prompt: String,
    pub(crate) keys: String,
}

/// What a battle under these `rules` needs. It is asked for from the first page on, so that a window is enlarged only once.
pub(crate) fn size_of_a_battle(rules: &Rules) -> Size {
    let panel = Panel::new("", Chart::own(&Fleet::empty(rules), &[]));
    let page = Page {
        panels: vec![panel.clone(), panel],
        ..Page::default()
    };
    page.size(NARROW)
}

/// How many columns a cell takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pitch: u16,
}

const NARROW: Layout = Layout { pitch: 2 };

impl Page {
    /// `None` if the window is too small.
    pub(super) fn layout(&self, size: Size) -> Option<Layout> {
        [3, 2]
            .map(|pitch| Layout { pitch })
            .into_iter()
            .find(|&layout| {
                let needed = self.size(layout);
                needed.width <= size.width && needed.height <= size.height
            })
    }

    fn size(&self, layout: Layout) -> Size {
        let width = self
            .left_of(layout, self.panels.len())
            .saturating_sub(GUTTER - 1);
        let for_text = match self.panels.len() {
            0 | 1 => (self.left_of(layout, self.panels.len()) + NARROWEST_NOTES)
                .clamp(NARROWEST, TEXT_WIDTH),
            _ => TEXT_WIDTH,
        };
        Size::new(width.max(for_text), ABOVE_CELLS + self.rows() + BELOW_CELLS)
    }

    fn rows(&self) -> u16 {
        self.panels
            .iter()
            .map(|panel| panel.chart.grid.rows().into())
            .fold((self.notes.len() as u16).saturating_sub(2), u16::max)
    }

    fn left_of(&self, layout: Layout, panel: usize) -> u16 {
        // A narrow board still needs room for its title.
        let width = |panel: &Panel| {
            (ROW_NUMBERS + layout.pitch * u16::from(panel.chart.grid.columns())).max(26) + GUTTER
        };
        1 + self.panels[..panel].iter().map(width).sum::<u16>()
    }

    pub(super) fn cell_at(&self, layout: Layout, column: u16, row: u16) -> Option<Coord> {
        let index = self
            .panels
            .iter()
            .position(|panel| !panel.cursor.is_empty())?;
        let across = column.checked_sub(self.left_of(layout, index) + ROW_NUMBERS)? / layout.pitch;
        let cell = Coord::new(
            across.try_into().ok()?,
            row.checked_sub(ABOVE_CELLS)?.try_into().ok()?,
        )?;
        self.panels[index].chart.grid.contains(cell).then_some(cell)
    }

    pub(super) fn draw(
        &self,
        frame: &mut Frame,
        layout: Option<Layout>,
        later: Size,
        style: Style,
    ) {
        let area = frame.area();
        let Some(layout) = layout.filter(|_| self.layout(area.as_size()).is_some()) else {
            let own = self.size(NARROW);
            let (width, height) = (own.width.max(later.width), own.height.max(later.height));
            let text = tr!(style.lang, "window-too-small", width, height);
            return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        };
        let mut write = |column: u16, row: u16, width: u16, text: &str, pen: Pen| {
            frame
                .buffer_mut()
                .set_stringn(column, row, printable(text), width.into(), pen);
        };
        let plain = Pen::new();
        let bold = Pen::new().bold();
        write(1, 0, area.width, &self.title, bold);
        write(1, 1, area.width, &self.subtitle, plain);
        for (index, panel) in self.panels.iter().enumerate() {
            let left = self.left_of(layout, index);
            let width = self.left_of(layout, index + 1) - left - 1;
            write(left, 2, width, &panel.title, bold);
            write(
                left,
                ABOVE_CELLS + self.rows(),
                width,
                &panel.caption,
                plain,
            );
            panel.draw(left, layout, style, &mut |column, row, text, pen| {
                write(column, row, width, text, pen)
            });
        }
        let notes_left = self.left_of(layout, self.panels.len());
        let notes = wrapped(
            &self.notes,
            area.width.saturating_sub(notes_left).max(NARROWEST_NOTES),
        );
        for (row, note) in (2..=ABOVE_CELLS + self.rows()).zip(&notes) {
            write(notes_left, row, area.width, note, plain);
        }

        // On a tall window, the prompt stays near the boards.
        let log_top = ABOVE_CELLS + self.rows() + 1;
        let keys = wrapped(std::slice::from_ref(&self.keys), area.width - 1);
        let rows_of_keys = keys.len().clamp(1, 2) as u16;
        let bottom = area.height.min(log_top + 9) - rows_of_keys;
        let (log_top, log_end) = if bottom - log_top > 5 {
            (log_top + 1, bottom - 2)
        } else {
            (log_top, bottom - 1)
        };
        let newest = |count: usize| count.saturating_sub((log_end - log_top).into())..;
        let log = wrapped(&self.log[newest(self.log.len())], area.width - 1);
        for (row, line) in (log_top..).zip(&log[newest(log.len())]) {
            write(1, row, area.width, line, plain);
        }
        write(1, bottom - 1, area.width, &self.prompt, bold);
        frame.render_widget(
            Paragraph::new(format!(" {}", keys.join("\n "))).style(plain.reversed()),
            Rect::new(0, bottom, area.width, rows_of_keys),
        );
    }
}

fn wrapped(lines: &[String], width: u16) -> Vec<String> {
    lines
        .iter()
        .flat_map(|line| textwrap::wrap(line, usize::from(width)))
        .map(String::from)
        .collect()
}

impl Panel {
    fn draw(
        &self,
        left: u16,
        Layout { pitch }: Layout,
        style: Style,
        write: &mut dyn FnMut(u16, u16, &str, Pen),
    ) {
        let middle = |column: u16| left + ROW_NUMBERS + column * pitch + 1;
        for (column, letter) in (0..self.chart.grid.columns().into()).zip('A'..) {
            write(
                middle(column),
                ABOVE_CELLS - 1,
                &letter.to_string(),
                Pen::new(),
            );
        }
        for (row, tiles) in (0..).zip(self.chart.rows()) {
            write(
                left,
                ABOVE_CELLS + row,
                &format!("{:>2}", row + 1),
                Pen::new(),
            );
            for (column, &tile) in (0..).zip(tiles) {
                let pen = if style.colour {
                    Pen::new().fg(tile.colour())
                } else {
                    Pen::new()
                };
                write(
                    middle(column),
                    ABOVE_CELLS + row,
                    &tile.symbol().to_string(),
                    if tile == Tile::Water { pen } else { pen.bold() },
                );
            }
        }
        for cell in self
            .cursor
            .iter()
            .filter(|&&cell| self.chart.grid.contains(cell))
        {
            let column = middle(cell.column().into());
            let row = ABOVE_CELLS + u16::from(cell.row());
            write(column - 1, row, "[", Pen::new().bold());
            write(column + 1, row, "]", Pen::new().bold());
        }
    }
}
