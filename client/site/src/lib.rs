//! A team's end of a class's site or of a distant server, and what both ends must agree on.
//!
//! Internal to `battleship`.

mod certificates;
mod client;
mod link;
mod messages;
mod tls;
mod zips;

pub use certificates::{crypto_provider, fingerprint};
pub use client::{Fault, Packed, SiteClient};
pub use messages::{
    Diagnosis, GoalStatus, MOST_FILES, MOST_UPLOAD_BYTES, Progress, RunOutcome, RunStatus,
    VersionStatus,
};
pub use zips::{open_files, write_zip};
