//! One player's ships, legal at every step of placing them.

use battleship_lang::{Lang, tr};

use crate::cell_set::CellSet;
use crate::{Coord, PlaceError, Placement, Rules, Ship, ShipKind, SyntaxError};

/// Why the text of a fleet file is not a whole fleet.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[non_exhaustive]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum FleetFileError {
    Syntax { line: usize, text: String, cause: SyntaxError },
    Illegal { line: usize, placement: Placement, cause: PlaceError },
    Incomplete(String),
}

impl FleetFileError {
    /// The cause and the remedy.
    #[doc(hidden)]
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Syntax { line, text, cause } => tr!(
                lang,
                "line {line}: {text:?} is not a ship; {cause}",
                "línea {line}: {text:?} no es un barco; escribe su letra, su casilla superior izquierda y H o V, como \
                 en A-B1-H"
            ),
            Self::Illegal { line, placement, cause } => {
                let cause = cause.explain(lang);
                tr!(lang, "line {line}: {placement}: {cause}", "línea {line}: {placement}: {cause}")
            }
            Self::Incomplete(letters) => tr!(
                lang,
                "ships are missing; add a line for each of {letters}",
                "faltan barcos; añade una línea para cada uno de estos: {letters}"
            ),
        }
    }
}

/// Ships that obey the rules, from none to all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fleet {
    rules: Rules,
    ships: Vec<Ship>,
    /// Where no further ship may lie.
    blocked: CellSet,
}

impl Fleet {
    /// A fleet with nothing placed yet.
    pub fn empty(rules: &Rules) -> Self {
        Self { rules: rules.clone(), ships: Vec::new(), blocked: CellSet::default() }
    }

    /// A fleet of these ships, which need not be all. Fails at the first illegal one.
    pub fn of(rules: &Rules, placements: impl IntoIterator<Item = Placement>) -> Result<Self, PlaceError> {
        let mut fleet = Self::empty(rules);
        placements.into_iter().try_for_each(|placement| fleet.place(placement).map(drop))?;
        Ok(fleet)
    }

    /// Reads a whole fleet: ships like `A-B1-H`, one a line or between commas. `#` starts a comment.
    #[doc(hidden)]
    pub fn from_text(rules: &Rules, text: &str) -> Result<Self, FleetFileError> {
        let mut fleet = Self::empty(rules);
        for (line, content) in (1..).zip(text.lines()) {
            let content = content.split('#').next().unwrap_or_default();
            let content = match content.split_once('=') {
                Some((key, ships)) if ["SHIPS", "PLACEFLEET"].contains(&&*key.trim().to_uppercase()) => ships,
                _ => content,
            };
            let ships = content.split([',', ';']).map(|text| text.trim().trim_matches(['"', '\'', '“', '”']));
            for text in ships.filter(|text| !text.is_empty()) {
                let placement = text.parse().map_err(|cause| FleetFileError::Syntax {
                    line,
                    text: text.into(),
                    cause,
                })?;
                fleet.place(placement).map_err(|cause| FleetFileError::Illegal { line, placement, cause })?;
            }
        }
        let missing: Vec<String> = fleet.missing().map(|kind| kind.letter.into()).collect();
        if missing.is_empty() { Ok(fleet) } else { Err(FleetFileError::Incomplete(missing.join(", "))) }
    }

    /// The rules that it obeys.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its ships, in the order of placing.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Its ships, as a request or a record spells them.
    #[doc(hidden)]
    pub fn placements(&self) -> Vec<Placement> {
        self.ships.iter().map(|&ship| ship.into()).collect()
    }

    /// The ship on this cell.
    pub fn ship_at(&self, cell: Coord) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(cell))
    }

    /// The kind of each ship that is still to place, in the rules' order.
    pub fn missing(&self) -> impl Iterator<Item = &ShipKind> {
        self.rules
            .ships()
            .iter()
            .flat_map(|kind| std::iter::repeat_n(kind, usize::from(kind.count - self.count(kind))))
    }

    /// Whether every ship is placed.
    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    /// The ship that [`place`](Self::place) would add, or why it would not.
    pub fn check(&self, placement: Placement) -> Result<Ship, PlaceError> {
        let ship = self.rules.ship(placement);
        if ship != Err(PlaceError::NoOrientation) {
            if self.is_complete() {
                return Err(PlaceError::Full);
            }
            if self.rules.kind(placement.letter()).is_some_and(|kind| self.count(kind) == kind.count) {
                return Err(PlaceError::KindComplete);
            }
        }
        let ship = ship?;
        if !self.blocked.meets(ship) {
            return Ok(ship);
        }
        let within = |margin| {
            let mut around = CellSet::default();
            around.cover(ship, margin);
            self.ships.iter().copied().find(|&other| around.meets(other))
        };
        (within(0).map(PlaceError::Overlaps).or_else(|| within(1).map(PlaceError::Touches)))
            .map_or(Ok(ship), Err)
    }

    /// Adds a ship. On an error the fleet is unchanged.
    pub fn place(&mut self, placement: Placement) -> Result<Ship, PlaceError> {
        let ship = self.check(placement)?;
        self.add(ship);
        Ok(ship)
    }

    /// Adds a ship that is known to be legal.
    pub(crate) fn add(&mut self, ship: Ship) {
        self.blocked.cover(ship, self.rules.margin());
        self.ships.push(ship);
    }

    pub(crate) fn blocked(&self) -> &CellSet {
        &self.blocked
    }

    /// How many of this kind are placed.
    pub(crate) fn count(&self, kind: &ShipKind) -> u8 {
        self.ships.iter().filter(|ship| ship.letter() == kind.letter).count() as u8
    }
}
