//! Plain work with files that several crates share. It knows nothing of the game.
//!
//! Internal to `battleship`.

mod removal;
mod scratch;

pub use removal::{make_writable, remove_tree};
pub use scratch::{SCRATCH_PREFIX, ScratchFolder};
