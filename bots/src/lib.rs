//! Where to place and where to fire.
//!
//! Internal to `battleship`: teams use `battleship-client`, which re-exports the part that is stable.

mod bot;
mod hunter;
mod level;

pub use bot::Bot;
pub use level::{Level, UnknownLevel};
