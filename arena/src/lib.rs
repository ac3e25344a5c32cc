//! Tournaments and `check`: programs in sandboxes, refereed by the server's own code through real mailboxes.
//!
//! Internal to `battleship`.

mod bout;
mod check;
mod entrant;
mod error;
mod export;
mod folder;
mod keeper;
mod ratings;
mod runner;
mod schedule;
mod standings;
mod tournament_file;

pub use bout::Conditions;
pub use check::{Checkup, check};
pub use entrant::{Entrant, Player, Program};
pub use error::Error;
pub use folder::{Folder, Merged, MissingGame, merge, read_standings};
pub use keeper::{KEEPER_COMMAND, keep};
pub use runner::Runner;
pub use schedule::Shard;
pub use standings::{Row, Standings, Tally};
pub use tournament_file::Tournament;
