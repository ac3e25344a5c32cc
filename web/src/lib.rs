//! The spectator pages, and a tournament's report. Both are read-only, and the same script draws them.
//!
//! Internal to `battleship`.

mod assets;
mod data;
mod guards;
mod listener;
mod report;
mod routes;
mod site;
mod team_page;

pub use listener::serve;
pub use report::{REPORT_FILE, report};
pub use site::Folders;
pub use team_page::{TeamFile, team_files, team_page};
