//! A competition: who takes part, what is still to be built and played, and the loop that does it. Start reading at `run.rs`.
//!
//! Internal to `battleship`.

mod competition;
mod download;
mod error;
mod facts;
mod folder;
mod intake;
mod merge;
mod migration;
mod no_sandbox;
mod plan;
mod roster;
mod run;
mod scheduling;
mod series;
mod settings;
#[cfg(test)]
mod tests;
mod tournament_file;
mod worker;

pub use competition::Competition;
pub use error::Error;
pub use facts::{FirstForfeit, Readiness, TeamCheck, TeamFacts};
pub use folder::{Results, TournamentFolder};
pub use merge::{Merged, MissingGame, merge};
pub use migration::is_a_tournaments_folder;
pub use plan::{Progress, Stage};
pub use run::{Event, Run, RunOptions};
pub use tournament_file::{Tournament, parse_time};
