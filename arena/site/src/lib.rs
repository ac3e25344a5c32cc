//! A class's site, without its pages: who may come in, the versions that teams hand in, and what the staff do.
//!
//! Its folder has `class.toml`, and a `.battleship/` like a tournament's. One thread owns the [`Class`], turns the competition's
//! driver, and takes commands in between (`open_class.rs`). A command works out its edits, and `Class::commit` stores them before
//! it applies them. Start reading at `class.rs`.
//!
//! Internal to `battleship`.

mod backup;
mod bots;
mod choice;
mod class;
mod copies;
mod creation;
pub mod drafts;
pub mod game_list;
pub mod games;
pub mod gradebooks;
pub mod importing;
pub mod links;
mod live_games;
mod loading;
mod marked_work;
pub mod marking;
pub mod marks;
mod marks_records;
mod milestones;
mod open_class;
pub mod out_of_date;
pub mod people;
mod people_edits;
pub mod publishing;
mod records;
mod refusal;
mod register;
pub mod reviews;
pub mod rosters;
mod settings;
pub mod settings_edits;
pub mod settings_forms;
pub mod storage;
pub mod team_acts;
pub mod terminal_marking;
#[cfg(test)]
mod tests;
pub mod trials;
pub mod uploads;
pub mod views;

pub use backup::back_up;
pub use class::{Ask, Class};
pub use creation::create_class;
pub use live_games::LiveGames;
pub use open_class::{News, OpenClass};
pub use records::{Act, Address, Deed, MilestoneId, Visitor};
pub use refusal::Refusal;
pub use settings::ParseSettings;
