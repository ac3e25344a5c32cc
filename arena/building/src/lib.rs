//! Unpacking, repairing and building what a student hands in. This crate knows nothing of the game.
//!
//! A [`Builder`] makes a program out of a [`HandIn`]. Its compilers run in the sandbox of `battleship-running`.
//!
//! Internal to `battleship`.

mod build;
mod hand_in;
mod pattern;

pub use build::{
    BUILD_LIMITS, BuildLimits, BuildPurpose, Builder, Built, Instructions, SourceSummary,
    failure_site, is_on_own_disk, is_source_name, native_libraries, python_libraries,
    tool_versions, toolchain_fingerprint, windows_only,
};
pub use hand_in::{
    ArchiveLimits, HandIn, RefusedEntry, Unusable, fingerprint_of, is_clutter_name, is_paperwork,
    is_zip, unpack_class,
};
