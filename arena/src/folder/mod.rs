//! A tournament's `--out` folder: which tournament it is, its games, and its standings.

mod finished;
mod manifest;
mod merge;
mod practice;
mod results;
mod store;
mod writer;

pub(crate) use self::finished::FinishedGames;
pub use self::merge::{Merged, MissingGame, merge};
pub use self::practice::PracticeFolder;
pub use self::results::read_standings;
pub use self::writer::Folder;
