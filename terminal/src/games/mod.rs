//! The games with two boards.

mod battle;
mod link;
mod online;
mod play;
mod replay;

pub use online::join_as_human;
pub use play::{Rival, play};
pub use replay::{replay, replay_text};
