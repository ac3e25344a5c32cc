//! The games with two boards.

mod battle;
mod link;
mod naming;
mod online;
mod play;
mod replay;
mod series;
mod shot_log;

pub use online::join_as_human;
pub use play::{PlayOptions, play};
pub use replay::{replay, replay_text};
pub use series::Opponent;
