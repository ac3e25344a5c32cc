//! What has become of one version: in a few words, as its own page, and for `battleship submit`.

use axum::Json;
use axum::extract::Path;
use axum::response::{Html, IntoResponse, Response};
use battleship_competition::Shooting;
use battleship_findings::{
    Finding, first_telling_line, meaning_of_a_build_error, meaning_of_a_crash,
};
use battleship_lang::{Decimal, Explain, Lang, Text, tr};
use battleship_protocol::redact_uuids;
use battleship_site::views::{self, LateAdvice, PassedOver, Verdict, VersionView};
use battleship_site::{Deed, games};
use battleship_site_client::{Diagnosis, GoalStatus, Progress, VersionStatus};
use battleship_store::TeamId;
use maud::{Markup, html};

use super::milestone_parts::lateness_in_words;
use super::visit::Visit;
use crate::api::{Download, GoalVerdict, Replay, Report};
use crate::assets::served_report;
use crate::team_mark::shooting_of;
use crate::team_page::{UNLISTED_GAME, feedback};

pub(super) fn words(lang: Lang, verdict: Verdict, findings: &[Finding]) -> String {
    match verdict {
        Verdict::Queued { ahead } => tr!(lang, "verdict-queued", ahead),
        Verdict::Building => tr!(lang, "verdict-building"),
        Verdict::Checking => tr!(lang, "verdict-checking"),
        Verdict::NotBuilt if findings.iter().any(Finding::is_no_program) => {
            tr!(lang, "verdict-no-program")
        }
        Verdict::NotBuilt => tr!(lang, "verdict-not-built"),
        Verdict::Forfeits => tr!(lang, "verdict-forfeits"),
        Verdict::WrongLanguage => tr!(lang, "verdict-wrong-language"),
        Verdict::MeetsTheGoal => tr!(lang, "verdict-meets-the-goal"),
        Verdict::Plays => tr!(lang, "verdict-plays"),
        Verdict::Outdated => tr!(lang, "verdict-outdated"),
    }
}

pub(super) fn progress(version: &VersionView) -> Option<Progress> {
    let step = |done| Some(Progress { done, total: 3 });
    match version.verdict {
        _ if version.is_withdrawn => None,
        Verdict::Queued { .. } => step(0),
        Verdict::Building => step(1),
        Verdict::Checking => step(2),
        _ => Some(Progress {
            done: version.shooting?.fleets,
            total: version.fleets_expected?,
        }),
    }
}

pub(super) fn badge(lang: Lang, version: &VersionView) -> Markup {
    if version.is_withdrawn {
        return html! { span.badge { (tr!(lang, "site-withdrawn")) } };
    }
    let is_bad = matches!(
        version.verdict,
        Verdict::NotBuilt | Verdict::WrongLanguage | Verdict::Forfeits
    );
    let has_failed = version
        .shooting
        .is_some_and(|shooting| shooting.forfeits > 0);
    html! { span.badge.good[matches!(version.verdict, Verdict::Plays | Verdict::MeetsTheGoal) && !has_failed].bad[is_bad || has_failed] { (words_with_failures(lang, version)) } }
}

/// `None` until it is known, and where its verdict says it all.
pub(super) fn goal_in_words(version: &VersionView) -> Option<Text> {
    match version.goal.clone()? {
        verdict if !version.milestone.name.is_empty() => {
            Some(version.milestone.verdict_in_words(verdict.err()))
        }
        verdict => verdict
            .err()
            .filter(|_| version.verdict == Verdict::WrongLanguage),
    }
}

fn words_with_failures(lang: Lang, version: &VersionView) -> String {
    let verdict = match (version.verdict, &version.milestone.name) {
        (Verdict::MeetsTheGoal, name) => tr!(lang, "verdict-meets-the-goal-of", name),
        (other, _) => words(lang, other, &version.findings),
    };
    let failed = failures(
        lang,
        version.shooting.filter(|shooting| shooting.forfeits > 0),
    );
    Vec::from_iter([verdict].into_iter().chain(failed)).join(" · ")
}

/// The share of its fleets so far that it has forfeited or given up. One failure never shows as 0%.
pub(super) fn failures(lang: Lang, shooting: Option<Shooting>) -> Option<String> {
    let Shooting {
        fleets, forfeits, ..
    } = shooting.filter(|shooting| shooting.fleets > 0)?;
    Some(tr!(
        lang,
        "verdict-failures",
        percent = (100 * forfeits).div_ceil(fleets)
    ))
}

pub(super) fn why_passed_over(lang: Lang, version: &VersionView) -> Option<String> {
    Some(match version.passed_over? {
        PassedOver::NotYetMeasured => tr!(lang, "verdict-not-yet-measured"),
        PassedOver::FailsMoreOften => tr!(lang, "verdict-fails-more-often"),
    })
}

/// `output` is a compiler's if the program `is_not_built`. Of that it gives where the errors begin, and otherwise how it ends.
pub(super) fn diagnosis(
    visit: &Visit,
    findings: &[Finding],
    output: &str,
    is_not_built: bool,
) -> Diagnosis {
    const LINES: usize = 15;
    let text = visit.paths.hide(&redact_uuids(output));
    let lines: Vec<&str> = text.lines().collect();
    let (first, meaning) = if is_not_built {
        (first_telling_line(&text), meaning_of_a_build_error(&text))
    } else {
        (lines.len().saturating_sub(LINES), meaning_of_a_crash(&text))
    };
    let finding = |finding: &Finding| (finding.code().into(), visit.shown(&finding.for_a_page()));
    Diagnosis {
        findings: findings.iter().map(finding).collect(),
        evidence: Vec::from_iter(
            lines
                .iter()
                .skip(first)
                .take(LINES)
                .map(|line| format!("{line:.300}")),
        )
        .join("\n"),
        meaning: meaning.map(|meaning| meaning.explain(visit.lang)),
    }
}

pub(super) fn diagnosis_of(visit: &Visit, version: &VersionView) -> Diagnosis {
    diagnosis(
        visit,
        &version.findings,
        &version.evidence,
        version.verdict == Verdict::NotBuilt,
    )
}

pub(super) fn verdict_path(team: TeamId, version: &VersionView) -> String {
    format!("/teams/{}/versions/{}", team.0, version.number)
}

/// The version's mean shots with their interval, or nothing.
pub(super) fn shots(lang: Lang, version: &VersionView) -> String {
    let shots = version.shooting.and_then(|shooting| shooting.shots);
    shots
        .map(|shots| {
            format!(
                "{} ± {}",
                Decimal(shots.mean, 1).explain(lang),
                Decimal(shots.reach, 1).explain(lang)
            )
        })
        .unwrap_or_default()
}

pub(super) fn shooting_in_words(lang: Lang, version: &VersionView) -> String {
    let sentences = version.shooting.map(shooting_of).unwrap_or_default();
    sentences
        .iter()
        .map(|sentence| sentence.get(lang))
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) async fn page(visit: Visit, Path((team, number)): Path<(usize, usize)>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let team = visit.team(team)?;
            let of_the_team = games::report(visit.class(), team, number)?;
            let mut page = feedback(&of_the_team);
            let (version, _) = visit.ask(move |class, _| views::version(class, team, number))?;
            page.goal = goal_in_words(&version).map(|words| GoalVerdict {
                is_met: version.goal == Some(Ok(())),
                words,
            });
            let forfeited_game = format!("/teams/{}/versions/{number}/forfeit", team.0);
            if let Some((forfeit, (stored, _))) =
                page.forfeit.as_mut().zip(of_the_team.forfeited_game())
            {
                forfeit.download = Some(Download {
                    id: stored.id,
                    address: forfeited_game.clone(),
                });
            }
            if visit.own_team().is_ok() {
                for Replay { game, .. } in &mut page.replays {
                    game.download = match game.id {
                        UNLISTED_GAME => Some(forfeited_game.clone()),
                        id => Some(format!("/games/{id}/download")),
                    };
                }
            }
            page.name = format!("{} · v{number}", page.name);
            visit.log_reading(team, Deed::ReadLogs { version: number })?;
            let report = Report {
                team: Some(page),
                is_on_a_site: true,
                ..Report::default()
            };
            Ok(Html(served_report(visit.lang, &report)).into_response())
        })
        .await
}

pub(super) async fn status(visit: Visit, Path(number): Path<usize>) -> Response {
    visit
        .answer(move |visit| {
            let team = visit.own_team()?;
            let ((version, chosen), name) = visit.ask(move |class, _| {
                Ok((
                    views::version(class, team, number)?,
                    views::name_of(class, team)?,
                ))
            })?;
            let will_be_judged = !version.is_withdrawn
                && !version.are_files_deleted
                && version.verdict != Verdict::Outdated;
            let has_a_goal =
                !version.milestone.name.is_empty() || version.verdict == Verdict::WrongLanguage;
            let goal = has_a_goal.then(|| GoalStatus {
                milestone: version.milestone.name.clone(),
                is_met: version
                    .goal
                    .as_ref()
                    .map(Result::is_ok)
                    .or((!will_be_judged).then_some(false)),
                words: goal_in_words(&version)
                    .map(|words| words.get(visit.lang).into())
                    .unwrap_or_default(),
                advice: version.advice.as_ref().map(|advice| match advice {
                    LateAdvice::HandInLateFor(_) => visit.with_how_to_be_late(advice),
                    LateAdvice::GoBackTo(_) => advice.explain(visit.lang),
                }),
                lateness: version
                    .lateness
                    .map(|lateness| lateness_in_words(visit.lang, lateness)),
            });
            let status = VersionStatus {
                goal,
                team: name,
                version: number,
                plays: (!version.verdict.is_pending()).then_some(version.verdict == Verdict::Plays),
                words: words_with_failures(visit.lang, &version),
                progress: progress(&version),
                diagnosis: diagnosis_of(visit, &version),
                shooting: shooting_in_words(visit.lang, &version),
                shots: version
                    .shooting
                    .filter(|shooting| shooting.is_over)
                    .and_then(|shooting| shooting.shots)
                    .map(|shots| shots.mean),
                chosen,
                passed_over: why_passed_over(visit.lang, &version),
            };
            Ok(Json(status).into_response())
        })
        .await
}
