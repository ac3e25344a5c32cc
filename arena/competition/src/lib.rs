//! A competition: who takes part, what is still to be built and played, and the loop that does it. Start reading at `run.rs`.
//!
//! Internal to `battleship`.

pub mod class;
mod competition;
mod download;
mod entrants;
mod error;
mod facts;
mod flags;
mod folder;
mod intake;
mod marking;
mod merge;
mod migration;
mod naming;
mod no_sandbox;
mod plan;
mod roster;
mod run;
mod scheduling;
mod series;
mod settings;
mod starters;
mod team_report;
#[cfg(test)]
mod tests;
mod tournament_file;
mod worker;

pub use competition::Competition;
pub use error::Error;
pub use facts::{FirstForfeit, Occasion, Readiness, Shooting, TeamCheck, TeamFacts};
pub use flags::Flag;
pub use folder::{Results, TournamentFolder, write_result};
pub use marking::{AssessedStudent, AssessedTeam, Assessment, Marking, Withheld, Work};
pub use merge::{Merged, MissingGame, merge};
pub use plan::{Progress, Stage};
pub use roster::{
    ColumnFault, Doubt, Gradebook, GradebookKind, MarkColumn, Roster, RosterRow, Standing,
    UsedColumns, squashed,
};
pub use run::{Event, Run, RunOptions};
pub use starters::{STARTERS, Starter};
pub use team_report::TeamReport;
pub use tournament_file::{Tournament, parse_time};
