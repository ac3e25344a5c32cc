//! What one player may know.

use crate::{Coord, Fleet, Game, Mark, Outcome, Revealed, Rules, ShipKind, Shot, Side};

/// A player's own fleet and the answers to its shots. It has no field for the enemy's ships, so a bot cannot
/// cheat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayerView {
    fleet: Fleet,
    enemy_ships: Vec<ShipKind>,
    shots: Vec<Shot>,
    marks: Vec<Option<Mark>>,
}

impl PlayerView {
    /// The view before the first shot.
    pub fn new(fleet: Fleet) -> Self {
        let rules = fleet.rules();
        Self {
            enemy_ships: rules.ships().to_vec(),
            shots: Vec::new(),
            marks: vec![None; rules.grid().area()],
            fleet,
        }
    }

    /// Notes the answer to a shot. One off the board, or at an old cell, teaches nothing and is dropped.
    pub fn record(&mut self, cell: Coord, outcome: Outcome) {
        if !self.is_fresh(cell) {
            return;
        }
        let grid = self.rules().grid();
        self.shots.push(Shot { cell, outcome });
        self.marks[grid.index(cell)] = Some(match outcome {
            Outcome::Miss => Mark::Miss,
            Outcome::Hit => Mark::Hit,
            Outcome::Sunk(_) => Mark::Sunk,
        });
        if let Outcome::Sunk(Revealed::Ship(ship)) = outcome {
            for cell in ship.cells() {
                if self.mark(cell) == Some(Mark::Hit) {
                    self.marks[grid.index(cell)] = Some(Mark::Sunk);
                }
            }
        }
    }

    /// The same game as it stood at its start.
    pub fn before_any_shot(&self) -> Self {
        Self {
            enemy_ships: self.enemy_ships.clone(),
            ..Self::new(self.fleet.clone())
        }
    }

    pub fn rules(&self) -> &Rules {
        self.fleet.rules()
    }

    /// The player's own ships.
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Which ships the enemy began with: those of the rules, unless they allow a smaller fleet.
    pub fn enemy_ships(&self) -> &[ShipKind] {
        &self.enemy_ships
    }

    /// The player's shots, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// What is known about an enemy cell, or `None` if it was not fired at. Unless the rules reveal a sunk
    /// ship's cells, only the one that sank it is [`Mark::Sunk`].
    pub fn mark(&self, cell: Coord) -> Option<Mark> {
        let grid = self.rules().grid();
        grid.contains(cell)
            .then(|| self.marks[grid.index(cell)])
            .flatten()
    }

    /// Whether the cell is on the board and was not fired at.
    pub fn is_fresh(&self, cell: Coord) -> bool {
        self.rules().grid().contains(cell) && self.mark(cell).is_none()
    }

    /// Every cell that can still be fired at, in reading order.
    pub fn fresh_cells(&self) -> Vec<Coord> {
        self.rules()
            .grid()
            .cells()
            .filter(|&cell| self.is_fresh(cell))
            .collect()
    }
}

impl Game {
    /// What `side` may know.
    pub fn view(&self, side: Side) -> PlayerView {
        let mut view = PlayerView::new(self.board(side).fleet().clone());
        let enemy = self.board(side.other());
        view.enemy_ships.retain_mut(|kind| {
            kind.count = enemy.fleet().count(kind);
            kind.count > 0
        });
        for shot in enemy.shots().iter() {
            view.record(shot.cell, shot.outcome);
        }
        view
    }
}
