//! The engine, through its public interface.

mod fleets;
mod invariants;
mod rules;
mod turns;

use battleship_engine::{Draft, Rules, ShipKind};

/// `course` on a small board, with `(length, count)` ships lettered from A.
fn draft(columns: u8, rows: u8, ships: &[(u8, u8)]) -> Draft {
    let ships = ('A'..)
        .zip(ships)
        .map(|(letter, &(length, count))| ShipKind::new(letter, "", length, count));
    Draft {
        columns,
        rows,
        ships: ships.collect(),
        ..Draft::of(&Rules::default()).clone()
    }
}
