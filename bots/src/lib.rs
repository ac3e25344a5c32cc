//! Where to place and where to fire.
//!
//! Internal to `battleship`: teams use `battleship-client`, which re-exports the part that is stable.

mod best;
mod bot;
mod density;
mod duel;
mod evaluation;
mod expert;
mod guess;
mod hunter;
mod level;

pub use bot::Bot;
pub use duel::{Foul, play_game};
pub use evaluation::{Duels, Evaluation, Mean, MoveTimes, Shooting};
pub use level::{Level, UnknownLevel};
