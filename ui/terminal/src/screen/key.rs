//! The keys and clicks that the games understand.

use battleship_engine::{Coord, Grid};
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    /// So many steps to the right, and down.
    Arrow(i8, i8),
    Char(char),
    /// Text for a prompt. It never gives an order.
    Pasted(char),
    Enter,
    Backspace,
    Escape,
    Tab,
    Home,
    End,
    /// On a cell of the board that has the cursor.
    Click(Coord),
    Interrupt,
    Suspend,
}

impl Key {
    pub(super) fn of(event: &Event, cell_at: impl Fn(u16, u16) -> Option<Coord>) -> Option<Self> {
        let key = match event {
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                return cell_at(mouse.column, mouse.row).map(Self::Click);
            }
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            _ => return None,
        };
        Some(match key.code {
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
                'c' | 'd' => Self::Interrupt,
                'z' => Self::Suspend,
                'h' => Self::Backspace,
                'j' => Self::Enter,
                _ => return None,
            },
            KeyCode::Char(letter) => Self::Char(letter),
            KeyCode::Left => Self::Arrow(-1, 0),
            KeyCode::Right => Self::Arrow(1, 0),
            KeyCode::Up => Self::Arrow(0, -1),
            KeyCode::Down => Self::Arrow(0, 1),
            KeyCode::Enter => Self::Enter,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Esc => Self::Escape,
            KeyCode::Tab => Self::Tab,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            _ => return None,
        })
    }

    /// The first line that has anything in it, without the spaces around it.
    pub(super) fn all_pasted(text: &str) -> impl Iterator<Item = Self> {
        let line = text.trim().split(['\r', '\n']).next().unwrap_or_default();
        line.trim()
            .chars()
            .filter(|letter| !letter.is_control())
            .map(Self::Pasted)
    }

    /// Where this key takes a cursor.
    pub(crate) fn moves(self, cursor: Coord, grid: Grid) -> Coord {
        match self {
            Self::Arrow(right, down) => cursor
                .offset(right, down)
                .filter(|&cell| grid.contains(cell))
                .unwrap_or(cursor),
            Self::Click(cell) => cell,
            _ => cursor,
        }
    }

    /// A click or a stray letter must not close a game's last screen.
    pub(crate) fn closes(self) -> bool {
        matches!(self, Self::Enter | Self::Escape | Self::Char('q' | 'Q'))
    }
}
