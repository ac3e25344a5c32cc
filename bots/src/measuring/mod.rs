//! How well a player shoots: its mean shots to sink a fleet, with the luck taken out.

mod estimate;
mod luck;
mod measurement;
mod target;

pub use self::estimate::{Estimate, Shots};
pub use self::measurement::{Attempt, HOPELESS_AFTER, MeasureLimits, Measured, Measurement};
pub use self::target::Target;
