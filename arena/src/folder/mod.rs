//! A tournament's `--out` folder: which tournament it is, its games, and its standings.

mod finished;
mod manifest;
mod merge;
mod results;
mod writer;

pub use self::merge::{Merged, MissingGame, merge};
pub use self::results::read_standings;
pub use self::writer::Folder;
