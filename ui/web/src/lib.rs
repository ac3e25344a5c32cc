//! The pages for watching and playing, a tournament's report, and each team's page. The modules in `assets/` draw them all.
//!
//! Internal to `battleship`.

mod api;
mod assets;
mod guards;
mod listener;
mod own_paths;
mod play;
mod report;
mod routes;
mod site;
mod team_mark;
mod team_page;

pub use listener::serve;
pub use play::Playing;
pub use report::HtmlPages;
pub use site::Folders;
