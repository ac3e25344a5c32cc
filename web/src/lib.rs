//! The pages for watching and playing, a tournament's report, and each team's page. One script draws them all.
//!
//! Internal to `battleship`.

mod assets;
mod data;
mod guards;
mod listener;
mod play;
mod report;
mod routes;
mod site;
mod team_page;

pub use listener::serve;
pub use play::Playing;
pub use report::{REPORT_FILE, report};
pub use site::Folders;
pub use team_page::{TeamFile, team_files, team_page};
