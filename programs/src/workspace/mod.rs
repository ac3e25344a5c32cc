//! The folder that a program runs in: a copy of its own, which is put back as it was before each run.
//!
//! The copy is made once. After that only what a run has changed is copied again, so a large folder costs little.

mod copy;
mod location;
mod memory;
mod plan;
mod ram_disk;
mod removal;
mod stamp;
#[cfg(all(test, unix))]
mod tests;

pub use self::copy::{NewFile, Usage, Workspace};
pub(crate) use self::location::Location;
pub use self::memory::replace_folder;
pub(crate) use self::plan::CopyPlan;
pub use self::plan::LeaveOut;
pub(crate) use self::ram_disk::{RamDisk, SPARE_BYTES};
pub use self::removal::remove_tree;
