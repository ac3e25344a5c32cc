//! All that is known about a program's game.

use std::time::Duration;

use battleship_findings::{BlockedAccess, Crash, FailureSite, Finding, ProgramFailure};
use battleship_protocol::Tokens;
use battleship_server::ReplyState;

use super::Conduct;
use crate::Conditions;

pub(crate) struct Evidence<'a> {
    pub(crate) conduct: &'a Conduct,
    pub(crate) conditions: &'a Conditions,
    /// What the sandbox has refused the program.
    pub(crate) refusal: Option<BlockedAccess>,
    pub(crate) tokens: Tokens,
    /// `None` unless it forfeited.
    pub(crate) failure: Option<ProgramFailure>,
    /// What lay in its folder when it failed.
    pub(crate) stray_files: Vec<Finding>,
    /// What had become of its last reply by then.
    pub(crate) last_reply: ReplyState,
    /// Its time ran out while it went on sending requests, none of which was the move that was due.
    pub(crate) was_still_asking: bool,
    pub(crate) output: &'a str,
    pub(crate) has_read_input: bool,
    /// Where it was when it failed, if its runtime or its sanitizer has said so.
    pub(crate) site: Option<FailureSite>,
    /// The file of its own that Windows would open for a path.
    pub(crate) find_file: &'a dyn Fn(&str) -> Option<String>,
    pub(crate) slowest_move: Duration,
    pub(crate) kept_running: bool,
    /// How its process ended, if badly, whether that decided the game or not.
    pub(crate) crash: Option<Crash>,
}

impl<'a> Evidence<'a> {
    /// Of a program of which only its requests have been seen.
    pub(crate) fn of_requests(
        conduct: &'a Conduct,
        conditions: &'a Conditions,
        tokens: Tokens,
    ) -> Self {
        Self {
            conduct,
            conditions,
            refusal: None,
            tokens,
            failure: None,
            stray_files: Vec::new(),
            last_reply: ReplyState::Gone,
            was_still_asking: false,
            output: "",
            has_read_input: false,
            site: None,
            find_file: &|_| None,
            slowest_move: Duration::ZERO,
            kept_running: false,
            crash: None,
        }
    }
}
