//! Games between programs, and what is made of them. The server's own loop referees each game, through real
//! mailboxes. Start reading at `game/refereed.rs`.
//!
//! Internal to `battleship`.

mod check;
mod conditions;
mod entrant;
mod error;
mod eval;
mod export;
mod findings;
mod folder;
mod game;
mod hand_in;
mod pool;
mod ratings;
mod runner;
mod schedule;
mod standings;
mod toml_values;
mod tournament_file;
mod venue;

pub use check::{CHECK_OPPONENT, Check, Checkup};
pub use conditions::Conditions;
pub use entrant::{Entrant, Player, Program};
pub use error::Error;
pub use eval::{Comparison, Difference, EvalFigures, EvalPlan, Evaluator, Figures, Verdict};
pub use findings::new_findings;
pub use folder::{Folder, Merged, MissingGame, PracticeFolder, merge, read_standings};
pub use hand_in::{Build, Submission, Workshop};
pub use runner::Runner;
pub use schedule::Shard;
pub use standings::{Row, Standings, Tally};
pub use toml_values::parse_time;
pub use tournament_file::Tournament;
pub use venue::has_sandbox;
