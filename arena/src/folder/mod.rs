//! A tournament's `--out` folder: which tournament it is, its games, and its standings.

mod finished;
mod manifest;
mod merge;
mod practice;
mod records;
mod results;
mod store;
mod writer;

pub(crate) use self::finished::FinishedGames;
pub(crate) use self::manifest::{Listed, Manifest, TeamState};
pub use self::merge::{Merged, MissingGame, merge};
pub use self::practice::PracticeFolder;
pub(crate) use self::records::{BuiltProgram, HandInRecord, Records};
pub use self::results::{Outline, read_outline, read_standings};
pub use self::writer::Folder;
pub(crate) use self::writer::{LockedFolder, memories_in};
