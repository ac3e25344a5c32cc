//! From a tournament's file, with a download or a class's teams, to each student's mark. Start reading at `run.rs`.
//!
//! Internal to `battleship`.

mod assessment;
mod class_entries;
mod entrants;
mod intake;
mod marking;
mod naming;
mod no_sandbox;
mod opening;
mod run;
mod team_report;
#[cfg(test)]
mod tests;
mod tournament_file;

pub use assessment::{AssessedStudent, AssessedTeam, Assessment, Withheld};
pub use class_entries::{ClassEntries, ClassEntry};
pub use marking::{Marking, read_roster};
pub use no_sandbox::sandbox_remedy;
pub use opening::RunOptions;
pub use run::{Run, RunEvent};
pub use team_report::TeamReport;
pub use tournament_file::{CLASS_FILE, ClassKeys, MAX_ENTRANTS, Tournament, parse_time};
