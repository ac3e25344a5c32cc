//! The pages for watching and playing, a tournament's report, and each team's page, which the modules in `assets/` draw.
//! `class/` has a class's site.
//!
//! Internal to `battleship`.

mod api;
mod assets;
mod class;
mod connections;
mod guards;
mod lab;
mod listener;
mod own_address;
mod own_paths;
mod parcels;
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
mod viewer;
mod watched_store;

pub use class::{ClassSite, Hosting};
pub use play::Playing;
pub use report::HtmlPages;
pub use spectating::{LabLinks, Served, serve};
pub use watched_store::Folders;
