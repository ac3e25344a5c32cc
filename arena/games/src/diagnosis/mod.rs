//! From all that is known about a program's game to its findings, the likeliest cause first.

mod conduct;
mod stray_files;
#[cfg(test)]
mod tests;

use std::time::Duration;

use battleship_findings::{Finding, LastRequest, ProgramFailure, Refusal, ReplyFate};
use battleship_protocol::{Action, Code, Tokens, redact};
use battleship_server::ReplyState;

pub(crate) use self::conduct::Conduct;
pub(crate) use self::stray_files::stray_files;
use crate::Conditions;

/// What the common runtimes print when they meet each of these.
const NOT_A_NUMBER: [&str; 6] = [
    "stoi",
    "stol",
    "NumberFormatException",
    "invalid literal for int()",
    "FormatException",
    "ParseIntError",
];
const NO_INPUT: [&str; 2] = [
    "EOFError: EOF when reading",
    "NoSuchElementException: No line found",
];
const NO_MODULE: [&str; 3] = [
    "ModuleNotFoundError",
    "Cannot find module",
    "Cannot find package",
];

pub(crate) struct Evidence<'a> {
    pub(crate) conduct: &'a Conduct,
    pub(crate) conditions: &'a Conditions,
    /// As its supervisor has reported it.
    pub(crate) refusal: Option<Refusal>,
    pub(crate) tokens: Tokens,
    /// `None` unless it forfeited.
    pub(crate) failure: Option<ProgramFailure>,
    /// What lay in its folder when it failed.
    pub(crate) stray_files: Vec<Finding>,
    /// What had become of its last reply by then.
    pub(crate) last_reply: ReplyState,
    pub(crate) output: &'a str,
    pub(crate) slowest_move: Duration,
    pub(crate) kept_running: bool,
}

pub(crate) fn diagnose(evidence: &Evidence) -> Vec<Finding> {
    let mut findings = Vec::new();
    if evidence
        .failure
        .as_ref()
        .is_some_and(ProgramFailure::may_be_a_misunderstanding)
    {
        findings.extend(evidence.in_its_output());
        findings.extend(evidence.stray_files.iter().cloned());
        findings.extend(evidence.refusal.clone().map(Finding::BlockedBySandbox));
    }
    findings.extend(evidence.about_replies());
    findings.extend(evidence.about_requests());
    findings.extend(evidence.about_time());
    if let Some(failure) = evidence.failure.clone() {
        let last_request = evidence
            .conduct
            .last_request
            .as_ref()
            .map(|last| LastRequest {
                request: last.quoted(),
                reply_fate: evidence.reply_fate(),
            });
        findings.push(Finding::Forfeit {
            failure,
            last_request,
        });
    }
    findings
}

impl Evidence<'_> {
    fn reply_fate(&self) -> ReplyFate {
        let is_answered = self
            .conduct
            .last_request
            .as_ref()
            .is_some_and(|last| last.reply_name.is_some());
        match self.last_reply {
            _ if !is_answered => ReplyFate::NotDueYet,
            ReplyState::Gone => ReplyFate::Deleted,
            ReplyState::Read => ReplyFate::Read,
            ReplyState::Unread => ReplyFate::Unread,
            ReplyState::Left => ReplyFate::Left,
        }
    }

    fn in_its_output(&self) -> Option<Finding> {
        let line_with = |signs: &[&str]| {
            self.output
                .lines()
                .rfind(|line| signs.iter().any(|sign| line.contains(sign)))
        };

        if self.tokens == Tokens::Uuid
            && self.conduct.has_only_shaken_hands()
            && line_with(&NOT_A_NUMBER).is_some()
        {
            return Some(Finding::NumericToken);
        } else if let Some(line) = line_with(&NO_MODULE) {
            return Some(Finding::MissingModule(redact(line.trim())));
        }
        line_with(&NO_INPUT).map(|_| Finding::ReadsStdin)
    }

    fn about_replies(&self) -> Option<Finding> {
        let conduct = self.conduct;
        if let Some(request) = &conduct.took_old_reply_for {
            return Some(Finding::StaleReply(request.quoted()));
        }
        let failure = self
            .failure
            .as_ref()
            .filter(|failure| failure.may_be_a_misunderstanding())?;
        let last = conduct.last_request.as_ref()?.quoted();
        let has_moved_on = !matches!(
            failure,
            ProgramFailure::TooSlow { .. } | ProgramFailure::NoHandshake { .. }
        );
        match self.reply_fate() {
            // Its requests overwrote each other, or it ended on what the old reply said.
            _ if conduct.could_mistake_old_reply
                && conduct.was_rejected_as(&Code::FleetIncomplete) =>
            {
                Some(Finding::StaleReply(last))
            }
            ReplyFate::Deleted | ReplyFate::Read => None,
            _ if conduct.could_mistake_old_reply && has_moved_on => Some(Finding::StaleReply(last)),
            ReplyFate::Unread => Some(Finding::UnreadReply(last)),
            ReplyFate::Left if !conduct.could_mistake_old_reply && !has_moved_on => {
                Some(Finding::UnreadReply(last))
            }
            _ => None,
        }
    }

    fn about_requests(&self) -> Vec<Finding> {
        let conduct = self.conduct;
        let mut findings = Vec::new();
        findings.extend(conduct.closed_late.clone().map(|file| Finding::ClosedLate {
            file: redact(&file),
        }));
        if !conduct.in_row_zero.is_empty() {
            findings.push(Finding::RowsFromZero(conduct.in_row_zero.clone()));
        }
        if !conduct.off_board.is_empty() {
            let last = self.conditions.rules.grid().last().into();
            findings.push(Finding::OffBoard {
                cells: conduct.off_board.clone(),
                last,
            });
        }
        if !conduct.repeated.is_empty() {
            findings.push(Finding::RepeatedShots(conduct.repeated.clone()));
        }
        if conduct.remarks.fleet_completed_by_server {
            findings.push(Finding::FleetIncomplete);
        }
        for (action, rejection) in conduct.rejections.iter().cloned() {
            let code = rejection.code();
            // Trying places until one is accepted is a fair way to place a fleet.
            let is_trial_and_error =
                action == Some(Action::Place) && matches!(code, Code::Busy | Code::Outside);
            if code == Code::BadToken
                && self.tokens == Tokens::Uuid
                && conduct.sent_a_number_as_token
            {
                findings.push(Finding::NumericToken);
            } else if !is_trial_and_error || self.failure.is_some() {
                findings.push(Finding::Rejected { action, rejection });
            }
        }
        findings
    }

    fn about_time(&self) -> impl Iterator<Item = Finding> {
        let slowest = self.slowest_move;
        let limit = self.conditions.move_timeout;
        let slow = (slowest > limit / 2 && self.failure.is_none())
            .then_some(Finding::Slow { slowest, limit });
        slow.into_iter()
            .chain(self.kept_running.then_some(Finding::KeptRunning))
    }
}
