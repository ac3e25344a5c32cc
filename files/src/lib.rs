//! Plain work with files that several crates share. It knows nothing of the game.
//!
//! Internal to `battleship`.

mod durable;
mod removal;
mod scratch;

pub use durable::{Readers, create_folder, flush_folder, flush_tree, write_whole};
pub use removal::{make_writable, remove_tree};
pub use scratch::{ScratchFolder, is_scratch_name};
