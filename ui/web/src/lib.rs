//! The pages for watching and playing, a tournament's report, and each team's page, which the modules in `assets/` draw.
//! `class/` has a class's site.
//!
//! Internal to `battleship`.

mod api;
mod assets;
mod class;
mod connections;
mod guards;
mod listener;
mod own_paths;
mod play;
mod rate_limit;
mod report;
mod reviews;
mod routes;
mod spectating;
mod team_mark;
mod team_page;
#[cfg(test)]
mod typescript;
mod watched_store;

pub use class::{ClassSite, Hosting};
pub use play::{Against, Playing};
pub use report::HtmlPages;
pub use spectating::serve;
pub use watched_store::Folders;
