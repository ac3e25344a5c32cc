//! Cells: as they are written ([`Aim`]) and as they exist ([`Coord`]).

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::text::{self, SyntaxError, serde_as_text};

/// There is one letter for each column.
pub(crate) const MAX_SIDE: u8 = 26;

/// A cell from `A1` to `Z26`. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Coord {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Coord {
    /// `A1`, which every board has.
    pub const ORIGIN: Self = Self { column: 0, row: 0 };

    /// The cell at a column and a row that count from 0, or `None` past `Z26`.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < MAX_SIDE && row < MAX_SIDE).then_some(Self { column, row })
    }

    /// The column, from 0 for `A`.
    pub fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 for `1`.
    pub fn row(self) -> u8 {
        self.row
    }

    /// The cell so many steps away, or `None` if no board has it.
    pub fn offset(self, right: i8, down: i8) -> Option<Self> {
        Self::new(
            self.column.checked_add_signed(right)?,
            self.row.checked_add_signed(down)?,
        )
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Aim::from(*self).fmt(f)
    }
}

impl fmt::Debug for Coord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Coord {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        text.parse::<Aim>()?.coord().ok_or(SyntaxError::Cell)
    }
}

/// A cell as a player wrote it, which may be off the board, like `A0` or `K99`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Aim {
    letter: u8,
    number: u32,
}

impl Aim {
    pub(crate) fn from_words(letter: &str, number: &str) -> Option<Self> {
        // Too many digits is still a row, only far off the board.
        let number = number
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| number.parse().unwrap_or(u32::MAX))?;
        Some(Self {
            letter: text::letter(letter)?,
            number,
        })
    }

    /// Whether it is in the row that only an index counted from 0 gives.
    pub fn is_in_row_zero(self) -> bool {
        self.number == 0
    }

    pub(crate) fn coord(self) -> Option<Coord> {
        Coord::new(
            self.letter - b'A',
            u8::try_from(self.number).ok()?.checked_sub(1)?,
        )
    }
}

impl From<Coord> for Aim {
    fn from(cell: Coord) -> Self {
        Self {
            letter: b'A' + cell.column,
            number: u32::from(cell.row) + 1,
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.letter.into())?;
        write!(f, "{}", self.number)
    }
}

/// Reads `B3`, and also `b3`, `B-3`, `B 3` and `B03`.
impl FromStr for Aim {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        match text::words(text).as_deref() {
            Some([letter, number]) => Self::from_words(letter, number),
            _ => None,
        }
        .ok_or(SyntaxError::Cell)
    }
}

serde_as_text!(Aim);
