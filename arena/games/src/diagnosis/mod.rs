//! From all that is known about a program's game to its findings, the likeliest cause first.

mod conduct;
mod evidence;
mod onlooker;
mod output;
mod second_run;
mod stack_dump;
mod stray_files;
#[cfg(test)]
mod tests;

use battleship_findings::{
    Crash, Finding, LastRequest, ProgramFailure, ReplyFate, add_failure_site,
};
use battleship_protocol::{Action, Code, Tokens, redact};
use battleship_server::ReplyState;

pub(crate) use self::conduct::Conduct;
pub(crate) use self::evidence::Evidence;
pub use self::onlooker::Onlooker;
pub use self::second_run::look_into_a_forfeit;
pub(crate) use self::stack_dump::hang_site;
pub(crate) use self::stray_files::stray_files;
pub use self::stray_files::stray_requests;

pub(crate) fn diagnose(evidence: &Evidence) -> Vec<Finding> {
    let fired_on = evidence
        .conduct
        .has_fired_after_the_end
        .then_some(Finding::FiredAfterTheEnd);
    let harmless = fired_on.into_iter().chain(evidence.about_time());
    let Some(failure) = &evidence.failure else {
        let left_out = evidence
            .conduct
            .lines_left_out()
            .filter(|_| evidence.conduct.is_in_a_rut());
        return evidence
            .about_giving_up()
            .into_iter()
            .chain(evidence.about_replies())
            .chain(left_out)
            .chain(evidence.about_requests())
            .chain(harmless)
            .collect();
    };
    let mut causes = Vec::new();
    if failure.may_be_a_misunderstanding() {
        causes.extend(output::cause_in(evidence));
        // A program that was still asking may have been stopped in the middle of a request.
        let is_a_mistake = |file: &&Finding| {
            !(evidence.was_still_asking && matches!(file, Finding::NeverClosed { .. }))
        };
        causes.extend(evidence.stray_files.iter().filter(is_a_mistake).cloned());
        causes.extend(evidence.refusal.clone().map(Finding::BlockedBySandbox));
    }
    causes.extend(evidence.about_replies());
    let (fatal, side_issues): (Vec<_>, Vec<_>) = evidence
        .about_requests()
        .into_iter()
        .partition(|finding| evidence.may_have_caused(finding, failure));
    let (root_causes, mut consequences): (Vec<_>, Vec<_>) = fatal
        .into_iter()
        .partition(|finding| matches!(finding, Finding::RowsFromZero(_) | Finding::NumericToken));
    if evidence.conduct.was_last_shot_repeated {
        consequences.sort_by_key(|finding| !matches!(finding, Finding::RepeatedShots(_)));
    }
    causes.extend(
        root_causes
            .into_iter()
            .chain(evidence.conduct.lines_left_out())
            .chain(consequences),
    );
    if evidence.seems_to_wait_for_a_key(failure) && !causes.contains(&Finding::ReadsStdin) {
        // What it made of the empty input is then no mistake of its own.
        let after_other_causes = causes
            .iter()
            .take_while(|cause| !is_about_a_request(cause))
            .count();
        causes.insert(after_other_causes, Finding::ReadsStdin);
    }
    if causes.is_empty()
        && *failure == ProgramFailure::LeftEarly
        && evidence.conduct.last_request.is_none()
    {
        causes.push(Finding::NoRequest);
    }
    let last_request = evidence
        .conduct
        .last_request
        .as_ref()
        .map(|last| LastRequest {
            request: last.quoted(),
            reply_fate: evidence.reply_fate(),
        });
    let forfeit = Finding::Forfeit {
        failure: failure.clone(),
        last_request,
    };
    causes.push(forfeit);
    if let Some(site) = evidence.site.clone() {
        add_failure_site(&mut causes, site);
    }
    causes
        .into_iter()
        .chain(side_issues)
        .chain(harmless)
        .collect()
}

fn is_about_a_request(finding: &Finding) -> bool {
    matches!(
        finding,
        Finding::RowsFromZero(_)
            | Finding::OffBoard { .. }
            | Finding::RepeatedShots(_)
            | Finding::Rejected { .. }
    )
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
            _ if self.was_still_asking => ReplyFate::JustWritten,
            ReplyState::Unread => ReplyFate::Unread,
            ReplyState::Left => ReplyFate::Left,
        }
    }

    /// A mistake in its requests is the cause only if the game ended on it.
    fn may_have_caused(&self, finding: &Finding, failure: &ProgramFailure) -> bool {
        let conduct = self.conduct;
        match finding {
            Finding::RowsFromZero(_) | Finding::OffBoard { .. } | Finding::RepeatedShots(_) => {
                let has_failed_on_the_answer =
                    conduct.was_last_rejected && (!failure.is_lateness() || self.was_still_asking);
                has_failed_on_the_answer
                    || conduct.is_in_a_rut()
                    || *failure == ProgramFailure::WastedShots
                    || conduct.lines_left_out().is_some()
            }
            Finding::ClosedLate { .. } => failure.is_lateness(),
            Finding::Rejected { action, .. } => {
                conduct.was_last_rejected
                    && (*action == Some(Action::Attack)
                        || !conduct.has_last_fired()
                        || conduct.cells_fired_at() <= 1)
            }
            other => *other == Finding::NumericToken,
        }
    }

    /// A read of the empty input is harmless in a program that goes on to play.
    fn seems_to_wait_for_a_key(&self, failure: &ProgramFailure) -> bool {
        let has_a_bug = matches!(failure, ProgramFailure::Crashed(Crash::Signal(_)));
        self.has_read_input && !has_a_bug && self.conduct.cells_fired_at() <= 1
    }

    fn about_giving_up(&self) -> Option<Finding> {
        let crash = self
            .crash
            .filter(|&crash| self.conduct.has_given_up && crash != Crash::FromOutside)?;
        let last_line = redact(self.output.trim_end().lines().last().unwrap_or_default());
        Some(Finding::GaveUpOnAnError {
            crash,
            last_line: format!("{last_line:.200}"),
        })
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
        let has_moved_on = !failure.is_lateness();
        match self.reply_fate() {
            // Its requests overwrote each other, or it ended on what the old reply said.
            // Which of its requests met an old reply depends on the load, so any counts.
            _ if conduct.leaves_replies
                && (conduct.was_rejected_as(&Code::FleetIncomplete)
                    || *failure == ProgramFailure::LeftEarly) =>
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
