//! What the site and its client send each other.

use battleship_findings::FailingLine;
use serde::{Deserialize, Serialize};

pub const MOST_UPLOAD_BYTES: u64 = 50 << 20;
pub const MOST_FILES: usize = 2000;

/// All its words are in the visitor's language.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct VersionStatus {
    pub team: String,
    pub version: usize,
    /// `None` until it has its verdict.
    pub plays: Option<bool>,
    /// What it is waiting for, or its verdict.
    pub words: String,
    /// Of the steps to its verdict, and after that of its fleets. `None` once nothing is left.
    pub progress: Option<Progress>,
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    pub shooting: String,
    /// Its mean, once its measure is over.
    pub shots: Option<f64>,
    /// Its team's version that counts.
    pub chosen: Option<usize>,
    /// Why it has not taken over from that one, though it plays.
    pub passed_over: Option<String>,
    /// `None` where all that is asked of it is to play.
    pub goal: Option<GoalStatus>,
}

/// What is wrong with a program.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagnosis {
    /// Each one's code and text.
    pub findings: Vec<(String, String)>,
    /// What the compiler or the program printed, if it failed.
    pub evidence: String,
    /// The error in that, in plain words.
    pub meaning: Option<String>,
}

/// All its words are in the visitor's language.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RunStatus {
    /// The run's ticket.
    pub run: u64,
    /// What it is waiting for, or how it has ended.
    pub words: String,
    /// `None` until it is over.
    pub outcome: Option<RunOutcome>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RunOutcome {
    /// The opponent, as `against` names it in a request.
    pub against: String,
    pub plays: bool,
    /// Whether it does all that the next milestone asks, as far as one game can show that.
    pub is_enough: bool,
    /// `None` where all that is asked of it is to play.
    pub goal: Option<String>,
    pub diagnosis: Diagnosis,
    /// `None` if it did not build.
    pub game: Option<u64>,
    pub failing_line: Option<FailingLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GoalStatus {
    pub milestone: String,
    /// `None` until that is known.
    pub is_met: Option<bool>,
    /// Whether the goal is met, and what is lacking if not.
    pub words: String,
    /// How late it is, and what that costs.
    pub lateness: Option<String>,
    pub advice: Option<String>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}
