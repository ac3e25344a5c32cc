//! From what students hand in to entrants' programs, with the story of each build.

mod class;
mod submission;
mod wording;

pub(crate) use self::class::Class;
pub use self::submission::{Build, Submission, Workshop};
