//! The folder that a program runs in: a copy of its own, which is put back as it was before each run.
//!
//! In a sandbox each run gets a new copy, as even the times of an old one could carry a note. Elsewhere the copy is
//! made once, and only what a run has changed is copied again.

mod copy;
mod location;
mod memory;
mod plan;
mod ram_disk;
mod stamp;
#[cfg(all(test, unix))]
mod tests;
mod usage;

pub use self::copy::{NewFile, Workspace};
pub(crate) use self::location::{Location, Medium};
pub use self::memory::replace_folder;
pub(crate) use self::plan::CopyPlan;
pub use self::plan::LeaveOut;
pub(crate) use self::ram_disk::{RamDisk, SPARE_BYTES};
pub use self::usage::Usage;
