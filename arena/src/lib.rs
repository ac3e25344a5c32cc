//! Games between programs, and what is made of them. The server's own loop referees each game, through real
//! mailboxes. Start reading at `game/refereed.rs`.
//!
//! Internal to `battleship`.

mod check;
mod common_fleets;
mod conditions;
mod entrant;
mod error;
mod eval;
mod export;
mod findings;
mod folder;
mod game;
mod grades;
mod hand_in;
mod no_sandbox;
mod playoff;
mod pool;
mod ratings;
mod schedule;
mod shard;
mod standings;
mod toml_values;
mod tournament;
mod tournament_file;
mod venue;

pub use check::{CHECK_OPPONENT, Check, Checkup};
pub use conditions::Conditions;
pub use entrant::{Entrant, Player, Program};
pub use error::Error;
pub use eval::{Comparison, Difference, EvalFigures, EvalPlan, Evaluator, Figures, Verdict};
pub use findings::new_findings;
pub use folder::{Folder, Merged, MissingGame, Outline, PracticeFolder, merge, read_outline, read_standings};
pub use grades::TeamFacts;
pub use hand_in::{Build, Submission, Workshop};
pub use playoff::{Bracket, Match, MatchGame, Seed};
pub use shard::Shard;
pub use standings::{Change, Row, Standings, Tally};
pub use toml_values::parse_time;
pub use tournament::{RunOptions, Runner, Setup, TeamCheck};
pub use tournament_file::Tournament;
