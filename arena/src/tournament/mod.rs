//! Running a tournament: find who takes part, build and check the hand-ins, and play what is missing.

mod inspection;
mod roster;
mod runner;
mod second_chance;
mod series;
mod setup;

pub use self::inspection::TeamCheck;
pub use self::runner::Runner;
pub use self::setup::{RunOptions, Setup};
