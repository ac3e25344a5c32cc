//! From a tournament's file, with a download or a class's teams, to each student's mark. Start reading at `run.rs`.
//!
//! Internal to `battleship`.

mod adjustments;
mod assessment;
mod class_entries;
mod entrants;
mod intake;
mod mark_sheet;
mod marking;
mod milestone;
mod naming;
mod no_sandbox;
mod opening;
mod run;
mod team_report;
#[cfg(test)]
mod tests;
mod tournament_file;

pub use adjustments::{Adjustments, Floor, Override, Review};
pub use assessment::{AssessedStudent, AssessedTeam, Assessment, Withheld};
pub use class_entries::{ClassEntries, ClassEntry, TeamStanding};
pub use entrants::OpenedBots;
pub use intake::Player;
pub use mark_sheet::{MarkRow, Settled};
pub use marking::{Marking, read_roster};
pub use milestone::{LateRule, Lateness, Milestone, shortfall_in_words};
pub use no_sandbox::sandbox_remedy;
pub use opening::RunOptions;
pub use run::{Run, RunEvent};
pub use team_report::TeamReport;
pub use tournament_file::{ClassKeys, ListedBot, MAX_ENTRANTS, Tournament, WholeKey};
