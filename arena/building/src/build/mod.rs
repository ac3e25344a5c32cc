//! From a hand-in to a command that can be started: make a portable copy, recognise it, build it in the sandbox, and
//! keep the result.

mod attempts;
mod builder;
mod cache;
mod csharp;
mod csproj;
mod entry_point;
mod errors;
mod failure_site;
mod file_names;
mod ide_project;
mod java;
mod libraries;
mod limits;
mod native;
mod own_command;
mod portable;
mod products;
mod project;
mod python_bots;
mod recipe;
mod recognise;
mod remedies;
mod scripts;
mod source_summary;
mod sources;
mod step;
#[cfg(test)]
mod tests;
mod tool_trial;
mod toolchain;
mod windows_only;

pub use self::builder::Builder;
pub use self::cache::Built;
pub use self::failure_site::failure_site;
pub use self::libraries::{native_libraries, python_libraries};
pub use self::limits::{BUILD_LIMITS, BuildLimits};
pub use self::portable::is_on_own_disk;
pub use self::recipe::{BuildPurpose, Instructions};
pub use self::source_summary::{SourceSummary, is_source_name};
pub use self::toolchain::{tool_versions, toolchain_fingerprint};
pub use self::windows_only::windows_only;
