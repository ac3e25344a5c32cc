//! A run, for the editor and for `submit --try`: asking for it, and what has come of it.

use axum::Json;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use battleship_competition::TrialStage;
use battleship_lang::{Explain, tr};
use battleship_site::Refusal;
use battleship_site::trials::{self, RunReport, RunState, RunWish};
use battleship_site::uploads::Upload;
use battleship_site_client::{RunOutcome, RunStatus};
use battleship_terminal::ending;
use serde::Deserialize;

use super::verdicts::diagnosis;
use super::visit::{Answer, Visit};

/// The query that says which game a run is to play.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WhichGame {
    against: String,
    /// The ticket of the run to repeat.
    again: Option<u64>,
}

pub(super) fn begin(
    visit: &Visit,
    upload: &Upload,
    WhichGame { against, again }: WhichGame,
) -> Answer {
    let wish = again.map_or(RunWish::Against(against), RunWish::Again);
    let ticket = trials::ask_for_a_run(
        visit.class(),
        visit.visitor().ok_or(Refusal::NoSuchThing)?,
        upload,
        wish,
    )?;
    status_of(visit, Some(ticket))
}

pub(super) async fn status(visit: Visit, Path(ticket): Path<u64>) -> Response {
    visit
        .answer(move |visit| status_of(visit, Some(ticket)))
        .await
}

pub(super) async fn latest(visit: Visit) -> Response {
    visit.answer(|visit| status_of(visit, None)).await
}

/// `null` if there is no such run.
fn status_of(visit: &Visit, ticket: Option<u64>) -> Answer {
    let lang = visit.lang;
    let status = visit
        .ask(move |class, by| trials::run(class, by, ticket))?
        .map(|(run, state)| {
            let (words, outcome) = match state {
                RunState::Unfinished(TrialStage::Waiting { ahead: 0 } | TrialStage::Playing) => {
                    (tr!(lang, "page-run-playing"), None)
                }
                RunState::Unfinished(TrialStage::Waiting { ahead }) => {
                    (tr!(lang, "run-waiting", ahead), None)
                }
                RunState::Unfinished(TrialStage::AfterAFault) => {
                    (tr!(lang, "run-after-a-fault"), None)
                }
                RunState::Over(report) => (
                    result_in_words(visit, &report),
                    Some(outcome_of(visit, *report)),
                ),
            };
            RunStatus {
                run,
                words,
                outcome,
            }
        });
    Ok(Json(status).into_response())
}

fn result_in_words(visit: &Visit, RunReport { played, game, .. }: &RunReport) -> String {
    let (lang, side) = (visit.lang, played.trial.side);
    let Some((stored, (_, end))) = game.as_ref().zip(played.game) else {
        return tr!(lang, "run-not-built");
    };
    let shots = stored.game.shots_used(side);
    match &stored.remarks[side].forfeit {
        Some(forfeit) => tr!(lang, "run-failed", cause = forfeit.cause, shots),
        None => tr!(
            lang,
            "run-played",
            result = ending(lang, stored.game.names(), end),
            shots
        ),
    }
}

fn outcome_of(
    visit: &Visit,
    RunReport {
        played,
        against,
        game,
        milestone,
        goal,
    }: RunReport,
) -> RunOutcome {
    let (lang, report) = (visit.lang, &played.report);
    let remarks = game
        .as_ref()
        .map(|stored| &stored.remarks[played.trial.side]);
    let findings = [
        remarks.map_or(&[][..], |remarks| &remarks.findings),
        &report.findings(),
    ]
    .concat();
    let output = remarks.map_or(Some(report.telling_log()), |remarks| {
        Some(&remarks.forfeit.as_ref()?.output)
    });
    let is_enough = !matches!(goal, Some(Err(_)));
    let goal = match goal {
        None => Some(tr!(
            lang,
            "run-goal-needs-a-measure",
            name = milestone.name,
            goal = milestone.goal_in_words()
        )),
        Some(verdict) if !milestone.name.is_empty() => {
            Some(milestone.verdict_in_words(verdict.err()).explain(lang))
        }
        Some(verdict) => verdict
            .err()
            .filter(|_| output.is_none())
            .map(|why| why.explain(lang)),
    };
    RunOutcome {
        against,
        plays: output.is_none(),
        is_enough,
        goal,
        diagnosis: diagnosis(visit, &findings, output.unwrap_or_default(), game.is_none()),
        game: game.as_ref().map(|stored| stored.id),
        failing_line: played.failing_line,
    }
}
