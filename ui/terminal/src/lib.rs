//! What a person sees in a terminal, in English and Spanish.
//!
//! Internal to `battleship`.

mod chart;
mod games;
mod kata;
mod line;
mod measurements;
mod narrator;
mod plain;
mod report;
mod review;
mod screen;
mod solo;
mod wording;

pub use games::{Opponent, PlayOptions, join_as_human, play, replay, replay_text};
pub use kata::Kata;
pub use line::Line;
pub use measurements::{duels_report, interval_of, mean_with_interval, shooting_report};
pub use narrator::{Narration, Narrator};
pub use plain::{Style, columns, table};
pub use report::{game_report, shot_list};
pub use review::{game_review, team_review};
pub use screen::{Left, Screen};
pub use solo::{Choices, SOLO_SIDES, SoloScore, solo_on_lines, solo_on_screen, solo_ship};
pub use wording::{ending, rules_in_words, ship_name};
