//! Rules as data: unchecked ([`Draft`]) and checked ([`Rules`]).

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::packing::{self, NoLayout};
use crate::{Grid, Orientation, PlaceError, Placement, RulesError, Ship, ShipKind, any_spelling};

/// Who fires next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Turns {
    /// A hit fires again; a miss passes the turn.
    HitAgain,
    /// One shot each.
    #[default]
    Alternate,
    /// Anyone fires at any time.
    Free,
}

/// What a player learns on sinking a ship.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reveal {
    /// Only that some ship sank.
    Nothing,
    #[default]
    Name,
    /// Its kind and where it lay.
    Cells,
}

/// Rules as a file spells them, before they are checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// What logs and lists call these rules.
    #[serde(default)]
    pub name: String,
    /// Cells across.
    pub columns: u8,
    /// Cells down.
    pub rows: u8,
    /// Whether ships may touch.
    #[serde(default = "yes")]
    pub touch: bool,
    /// Who fires next.
    #[serde(default, deserialize_with = "any_spelling")]
    pub turns: Turns,
    /// What a sinking tells.
    #[serde(default, deserialize_with = "any_spelling")]
    pub reveal: Reveal,
    /// Whether the second player may answer a winning shot.
    #[serde(default)]
    pub last_shot: bool,
    /// Shots for each player, or 0 for no limit.
    #[serde(default)]
    pub shot_limit: u32,
    /// Whether a game may begin with ships missing.
    #[serde(default)]
    pub smaller_fleet: bool,
    #[serde(rename = "ship")]
    pub ships: Vec<ShipKind>,
}

fn yes() -> bool {
    true
}

impl Draft {
    /// Checks the size, the letters, and that the fleet fits.
    pub fn check(mut self) -> Result<Rules, RulesError> {
        let grid =
            Grid::new(self.columns, self.rows).ok_or(RulesError::Size(self.columns, self.rows))?;
        if self.ships.is_empty() {
            return Err(RulesError::NoShips);
        }
        let mut letters = Vec::new();
        for kind in &mut self.ships {
            kind.letter.make_ascii_uppercase();
            if !kind.letter.is_ascii_uppercase() {
                return Err(RulesError::BadLetter(kind.letter));
            } else if letters.contains(&kind.letter) {
                return Err(RulesError::DoubledLetter(kind.letter));
            } else if kind.length == 0 || kind.count == 0 {
                return Err(RulesError::EmptyKind(kind.letter));
            } else if kind.name.is_empty() {
                kind.name = kind.letter.into();
            }
            letters.push(kind.letter);
        }
        if self.name.is_empty() {
            self.name = "custom".into();
        }
        let layout =
            packing::pack(grid, self.touch, &self.ships, &[]).map_err(|why| match why {
                NoLayout::Exists => RulesError::CannotFit(grid),
                NoLayout::Found => RulesError::TooCrowded(grid),
            })?;
        Ok(Rules(Arc::new(Checked {
            draft: self,
            grid,
            layout,
            positions: OnceLock::new(),
        })))
    }
}

/// A rule set that can be played. Cloning it is cheap. The default is `course`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Draft")]
pub struct Rules(Arc<Checked>);

/// All else follows from its `draft`.
struct Checked {
    draft: Draft,
    grid: Grid,
    /// The proof that the fleet fits.
    layout: Vec<Ship>,
    /// For each kind. Listing them takes far longer than drawing a fleet from them.
    positions: OnceLock<Vec<Vec<Ship>>>,
}

impl PartialEq for Checked {
    fn eq(&self, other: &Self) -> bool {
        self.draft == other.draft
    }
}

impl Eq for Checked {}

impl fmt::Debug for Checked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.draft.fmt(f)
    }
}

impl Rules {
    /// The preset's name, or the one in the file.
    pub fn name(&self) -> &str {
        &self.0.draft.name
    }

    /// The board's size.
    pub fn grid(&self) -> Grid {
        self.0.grid
    }

    /// The kinds of ship in a fleet.
    pub fn ships(&self) -> &[ShipKind] {
        &self.0.draft.ships
    }

    /// The kind with this letter.
    pub fn kind(&self, letter: char) -> Option<&ShipKind> {
        self.ships().iter().find(|kind| kind.letter == letter)
    }

    /// Whether ships may lie side by side or corner to corner.
    pub fn ships_may_touch(&self) -> bool {
        self.0.draft.touch
    }

    /// Who fires next.
    pub fn turns(&self) -> Turns {
        self.0.draft.turns
    }

    /// What a sinking tells.
    pub fn reveal(&self) -> Reveal {
        self.0.draft.reveal
    }

    /// Every way in which a ship of this kind can lie on an empty board.
    pub fn positions<'a>(&self, kind: &'a ShipKind) -> impl Iterator<Item = Ship> + use<'a> {
        let grid = self.grid();
        // A kind from elsewhere may have any length.
        let ways = if (1..=26).contains(&kind.length) {
            Orientation::distinct(kind.length)
        } else {
            &[]
        };
        ways.iter().flat_map(move |&way| {
            grid.cells()
                .filter_map(move |origin| Ship::on(grid, kind, origin, way))
        })
    }

    /// The ship that `placement` means on an empty board.
    pub fn ship(&self, placement: Placement) -> Result<Ship, PlaceError> {
        let kind = self
            .kind(placement.letter())
            .ok_or(PlaceError::UnknownShip)?;
        let orientation = match placement.orientation() {
            Some(orientation) => orientation,
            None if kind.length == 1 => Orientation::Horizontal,
            None => return Err(PlaceError::NoOrientation),
        };
        let origin = self.grid().locate(placement.origin());
        origin
            .and_then(|origin| Ship::on(self.grid(), kind, origin, orientation))
            .ok_or(PlaceError::Outside)
    }

    /// The same rules with other turns.
    pub fn with_turns(&self, turns: Turns) -> Self {
        let draft = Draft {
            turns,
            ..self.0.draft.clone()
        };
        Self(Arc::new(Checked {
            draft,
            grid: self.grid(),
            layout: self.0.layout.clone(),
            positions: OnceLock::new(),
        }))
    }

    /// The [`positions`](Self::positions) of the kind with this letter.
    pub(crate) fn listed_positions(&self, letter: char) -> &[Ship] {
        let list = || {
            self.ships()
                .iter()
                .map(|kind| self.positions(kind).collect())
                .collect()
        };
        let place = self.ships().iter().position(|kind| kind.letter == letter);
        place.map_or(&[], |place| &self.0.positions.get_or_init(list)[place])
    }

    pub(crate) fn known_layout(&self) -> &[Ship] {
        &self.0.layout
    }

    /// How many cells of water must lie between two ships.
    pub(crate) fn margin(&self) -> u8 {
        u8::from(!self.ships_may_touch())
    }
}

impl Draft {
    /// What these `rules` were made from.
    pub fn of(rules: &Rules) -> &Self {
        &rules.0.draft
    }
}

impl TryFrom<Draft> for Rules {
    type Error = RulesError;

    fn try_from(draft: Draft) -> Result<Self, RulesError> {
        draft.check()
    }
}

impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Draft::of(self).serialize(serializer)
    }
}
