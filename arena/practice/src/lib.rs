//! A student's own program, outside any competition: building it, checking it and measuring it.
//!
//! Internal to `battleship`.

mod check;
mod eval;
mod kept_games;
mod own_build;
mod practice;
mod tally;

pub use battleship_building::BuildPurpose;
pub use check::{CheckEvent, CheckResult, Checked};
pub use eval::{EvalPlan, Evaluator, Players, Subject};
pub use kept_games::{KeptGame, keep_in};
pub use own_build::OwnBuild;
pub use practice::Practice;
pub use tally::{EvalFigures, Figures, Forfeits};
