//! The spectator pages, and a tournament's report. Both are read-only, and the same script draws them.
//!
//! Internal to `battleship`.

mod assets;
mod data;
mod guards;
mod report;
mod routes;
mod site;

pub use report::{REPORT_FILE, report};
pub use site::{Folders, serve};
