//! A competition's results as files: the standings, the grades, and where each page goes.
//!
//! Internal to `battleship`.

mod publish;
mod sheet;
mod tables;

pub use publish::{Pages, Published, REPORT_FILE, publish};
