//! What is wrong with a program: from what it did, to findings, to words.

mod conduct;
mod diagnosis;
mod failure_wording;
mod finding;
mod stray_files;
mod wording;

pub(crate) use self::conduct::Conduct;
pub(crate) use self::diagnosis::{Evidence, diagnose};
pub use self::finding::new_findings;
pub(crate) use self::finding::{Finding, ProgramFailure};
pub(crate) use self::stray_files::stray_files;
pub(crate) use self::wording::stored_finding;
