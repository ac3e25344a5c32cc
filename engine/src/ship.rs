//! Ships: as they are asked for ([`Placement`]) and as they lie on a board ([`Ship`]).

use std::fmt;
use std::str::FromStr;

use crate::text::{self, SyntaxError, serde_as_text};
use crate::{Aim, Coord, Grid, ShipKind};

/// Which way a ship runs from its top left cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Orientation {
    /// To the right: `H`.
    Horizontal,
    /// Down: `V`.
    Vertical,
}

impl Orientation {
    /// The other way.
    pub fn turned(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }

    /// The ways in which a ship of this length can lie. One cell looks the same both ways.
    pub(crate) fn distinct(length: u8) -> &'static [Self] {
        if length == 1 {
            &[Self::Horizontal]
        } else {
            &[Self::Horizontal, Self::Vertical]
        }
    }

    /// How many columns and rows lie between a ship's two ends.
    pub(crate) fn reach(self, length: u8) -> (u8, u8) {
        match self {
            Self::Horizontal => (length - 1, 0),
            Self::Vertical => (0, length - 1),
        }
    }
}

/// Reads `H`, `V`, `Horizontal` and `Vertical`, in any letter case.
impl FromStr for Orientation {
    type Err = SyntaxError;

    fn from_str(word: &str) -> Result<Self, SyntaxError> {
        match word.to_ascii_lowercase().as_str() {
            "h" | "horizontal" => Ok(Self::Horizontal),
            "v" | "vertical" => Ok(Self::Vertical),
            _ => Err(SyntaxError::Placement),
        }
    }
}

/// Where a player wants a ship, like `A-B1-H`. Not yet checked against any rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    letter: char,
    origin: Aim,
    orientation: Option<Orientation>,
}

impl Placement {
    /// The ship of kind `letter`, with its top left cell at `origin`.
    pub fn new(letter: char, origin: Coord, orientation: Orientation) -> Self {
        Self {
            letter: letter.to_ascii_uppercase(),
            origin: origin.into(),
            orientation: Some(orientation),
        }
    }

    /// The letter of its kind.
    pub fn letter(self) -> char {
        self.letter
    }

    /// Its top left cell.
    pub fn origin(self) -> Aim {
        self.origin
    }

    /// `None` if it was left out, as it may be for a ship of one cell.
    pub fn orientation(self) -> Option<Orientation> {
        self.orientation
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let way = match self.orientation {
            Some(Orientation::Horizontal) => "-H",
            Some(Orientation::Vertical) => "-V",
            None => "",
        };
        write!(f, "{}-{}{way}", self.letter, self.origin)
    }
}

impl FromStr for Placement {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let words = text::words(text).unwrap_or_default();
        let (kind, column, row, orientation) = match words[..] {
            [kind, column, row] => (kind, column, row, None),
            [kind, column, row, way] => (kind, column, row, Some(way.parse()?)),
            _ => return Err(SyntaxError::Placement),
        };
        let (letter, origin) = text::letter(kind)
            .zip(Aim::from_words(column, row))
            .ok_or(SyntaxError::Placement)?;
        Ok(Self {
            letter: letter.into(),
            origin,
            orientation,
        })
    }
}

serde_as_text!(Placement);

/// A ship that lies wholly on its board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ship {
    letter: char,
    origin: Coord,
    orientation: Orientation,
    length: u8,
}

impl Ship {
    /// `None` if it would stick out of `grid`.
    pub(crate) fn on(
        grid: Grid,
        kind: &ShipKind,
        origin: Coord,
        orientation: Orientation,
    ) -> Option<Self> {
        let ship = Self {
            letter: kind.letter,
            origin,
            orientation,
            length: kind.length,
        };
        grid.contains(ship.end()).then_some(ship)
    }

    /// The letter of its kind.
    pub fn letter(self) -> char {
        self.letter
    }

    /// Its top left cell.
    pub fn origin(self) -> Coord {
        self.origin
    }

    /// Which way it runs.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// How many cells it covers.
    pub fn length(self) -> u8 {
        self.length
    }

    /// Its cells, from the top left.
    pub fn cells(self) -> impl Iterator<Item = Coord> {
        (1..=self.length).map(move |length| Self { length, ..self }.end())
    }

    /// Whether `cell` is one of its cells.
    pub fn covers(self, cell: Coord) -> bool {
        let end = self.end();
        (self.origin.column..=end.column).contains(&cell.column)
            && (self.origin.row..=end.row).contains(&cell.row)
    }

    pub(crate) fn end(self) -> Coord {
        let (right, down) = self.orientation.reach(self.length);
        Coord {
            column: self.origin.column + right,
            row: self.origin.row + down,
        }
    }
}

impl From<Ship> for Placement {
    fn from(ship: Ship) -> Self {
        Self::new(ship.letter, ship.origin, ship.orientation)
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Placement::from(*self).fmt(f)
    }
}
