//! What a person sees in a terminal, in English and Spanish.
//!
//! Internal to `battleship`.

mod chart;
mod lang;
mod narrator;
mod plain;
mod report;
mod wording;

pub use lang::Lang;
pub use narrator::{Narration, Narrator};
pub use plain::{Style, table};
pub use report::{game_report, shot_list};
pub use wording::{ending, join_error};
