//! How well a program shoots: its mean shots to sink a fleet, and the level that those reach.

mod estimate;
mod luck;
mod measurement;
mod scale;
#[cfg(test)]
mod tests;

pub use self::estimate::Shots;
pub use self::luck::luck;
pub use self::measurement::{HOPELESS_AFTER, MeasureLimits, Measurement};
pub use self::scale::{LevelBounds, Scale};
