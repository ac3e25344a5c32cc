//! From a hand-in to a command that can be started: recognise it, build it in the sandbox, and keep the result.

mod builder;
mod cache;
mod native;
mod recipe;
mod recognise;
mod sources;
mod toolchain;
mod virtual_machines;

pub use self::builder::{BUILD_LIMITS, BuildLimits, Builder};
pub use self::cache::Built;
pub use self::recipe::Instructions;
pub use self::toolchain::toolchain_fingerprint;
