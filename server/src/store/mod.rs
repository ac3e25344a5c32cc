//! Games in SQLite. A shot rewrites one row, which also carries the number of the commit.

mod database;
mod fault;
mod file_guard;
mod format;
mod json_rows;
mod marks;
mod reader;
mod rows;
mod server_store;
mod tournament_store;
mod upgrade;
mod write_ahead_log;

pub use self::marks::GameMark;
pub use self::reader::{Found, ListedGame, Listing, StoreReader};
pub(crate) use self::server_store::{Resumed, ServerStore, Setup};
pub use self::tournament_store::TournamentStore;

/// Where a mailbox keeps its store, unless told otherwise.
pub const STATE_FOLDER: &str = ".battleship";
