//! One fleet under fire.

use battleship_lang::{Explain, Lang, tr};

use crate::cell_set::CellSet;
use crate::{Coord, Fleet, Reveal, Ship};

/// What a shot did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship that is still afloat.
    Hit,
    /// A ship's last cell.
    Sunk(Revealed),
}

impl Outcome {
    /// Whether a ship was there, sunk or not.
    pub fn is_hit(self) -> bool {
        self != Self::Miss
    }
}

/// What the rules tell about a ship that sank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revealed {
    Nothing,
    /// The letter of its kind.
    Kind(char),
    /// The whole ship.
    Ship(Ship),
}

impl Revealed {
    /// The letter of its kind, if that was told.
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Nothing => None,
            Self::Kind(letter) => Some(letter),
            Self::Ship(ship) => Some(ship.letter()),
        }
    }
}

/// A shot and what it did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shot {
    pub cell: Coord,
    pub outcome: Outcome,
}

/// What is known about a cell that was fired at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Water.
    Miss,
    /// Part of a ship that is not known to be sunk.
    Hit,
    /// Part of a sunk ship.
    Sunk,
}

/// Why a cell cannot be fired at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum ShotError {
    Outside,
    Repeated,
}

impl Explain for ShotError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Outside => tr!(lang, "cell-outside"),
            Self::Repeated => tr!(lang, "cell-repeated"),
        }
    }
}

/// A fleet and the shots that it has taken, with nothing hidden.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    fleet: Fleet,
    fired_at: CellSet,
    shots: Vec<Shot>,
    sunk: Vec<Ship>,
    intact_cells: usize,
}

impl Board {
    /// A board that nobody has fired at.
    pub fn new(fleet: Fleet) -> Self {
        let intact_cells = fleet
            .ships()
            .iter()
            .map(|ship| usize::from(ship.length()))
            .sum();
        Self {
            fleet,
            fired_at: CellSet::default(),
            shots: Vec::new(),
            sunk: Vec::new(),
            intact_cells,
        }
    }

    /// Whether [`fire`](Self::fire) would accept this cell.
    pub fn check(&self, cell: Coord) -> Result<(), ShotError> {
        if !self.fleet.rules().grid().contains(cell) {
            Err(ShotError::Outside)
        } else if self.fired_at.contains(cell) {
            Err(ShotError::Repeated)
        } else {
            Ok(())
        }
    }

    /// Fires at a cell, and tells as much as the rules reveal. On an error the board is unchanged.
    pub fn fire(&mut self, cell: Coord) -> Result<Outcome, ShotError> {
        self.check(cell)?;
        self.fired_at.insert(cell);
        let outcome = self
            .fleet
            .ship_at(cell)
            .map_or(Outcome::Miss, |ship| self.damage(ship));
        self.shots.push(Shot { cell, outcome });
        Ok(outcome)
    }

    fn damage(&mut self, ship: Ship) -> Outcome {
        self.intact_cells -= 1;
        if !ship.cells().all(|cell| self.fired_at.contains(cell)) {
            return Outcome::Hit;
        }
        self.sunk.push(ship);
        Outcome::Sunk(match self.fleet.rules().reveal() {
            Reveal::Nothing => Revealed::Nothing,
            Reveal::Name => Revealed::Kind(ship.letter()),
            Reveal::Cells => Revealed::Ship(ship),
        })
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// The shots taken, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The sunk ships, in the order of sinking.
    pub fn sunk(&self) -> &[Ship] {
        &self.sunk
    }

    /// How many hits it would still take to sink everything.
    pub fn intact_cells(&self) -> usize {
        self.intact_cells
    }

    /// Whether every ship is sunk.
    pub fn is_sunk(&self) -> bool {
        self.intact_cells == 0
    }

    /// The truth about a cell, or `None` if it was not fired at.
    pub fn mark(&self, cell: Coord) -> Option<Mark> {
        self.fired_at
            .contains(cell)
            .then(|| match self.fleet.ship_at(cell) {
                None => Mark::Miss,
                Some(ship) if self.sunk.contains(&ship) => Mark::Sunk,
                Some(_) => Mark::Hit,
            })
    }
}
