//! A student's own program, outside any competition: building it, checking it and measuring it.
//!
//! Internal to `battleship`.

mod check;
mod eval;
mod own_build;
mod practice;
mod tally;

pub use check::{CheckEvent, CheckResult};
pub use eval::{EvalPlan, Evaluator, Subject};
pub use own_build::OwnBuild;
pub use practice::Practice;
pub use tally::{EvalFigures, Figures};
