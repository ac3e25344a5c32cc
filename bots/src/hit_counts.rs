//! For each cell, how often it was fired at and how often that hit, over a series.

use battleship_engine::{Grid, Shot};

#[derive(Clone, Copy, Default)]
pub(crate) struct CellCounts {
    pub(crate) shots: f32,
    pub(crate) hits: f32,
}

#[derive(Clone)]
pub(crate) struct HitCounts {
    grid: Grid,
    pub(crate) cells: Vec<CellCounts>,
    /// What is left of a game's weight after each later one.
    retention: f32,
}

impl HitCounts {
    pub(crate) fn new(grid: Grid, retention: f32) -> Self {
        Self {
            grid,
            cells: vec![CellCounts::default(); grid.area()],
            retention,
        }
    }

    /// Adds one game's shots.
    pub(crate) fn add(&mut self, shots: &[Shot]) {
        for cell in &mut self.cells {
            cell.shots *= self.retention;
            cell.hits *= self.retention;
        }
        for shot in shots.iter().filter(|shot| self.grid.contains(shot.cell)) {
            let cell = &mut self.cells[self.grid.index(shot.cell)];
            cell.shots += 1.0;
            cell.hits += f32::from(shot.outcome.is_hit());
        }
    }
}
