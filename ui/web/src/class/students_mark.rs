//! One student's mark, for the staff: setting it by hand, and having their team judged again.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_lang::{Decimal, Explain, tr};
use battleship_site::marking::{self, MarkingRequest};
use battleship_site::people::StudentFilter;
use battleship_site::{MilestoneId, Refusal, marks};
use battleship_store::{StudentId, TeamId};
use battleship_tournament::Override;
use maud::html;
use serde::Deserialize;

use super::marking_page;
use super::marks_table::{marks_table, versions_to_read};
use super::milestone_parts::{WhichMilestone, for_milestone};
use super::stale_forms::{check_not_stale, seen_field};
use super::visit::Visit;

pub(super) fn path_of(student: StudentId, milestone: MilestoneId) -> String {
    for_milestone(&format!("/teacher/final/students/{}", student.0), milestone)
}

pub(super) async fn page(
    visit: Visit,
    Path(student): Path<usize>,
    Query(which): Query<WhichMilestone>,
) -> Response {
    visit
        .answer(move |visit| {
            let (lang, student) = (visit.lang, StudentId(student));
            let (id, milestone) = visit.milestone(which)?;
            let (marks, versions, markings) = visit.ask(move |class, by| {
                let mut marks = marks::marks(class, by, id);
                marks.rows.retain(|row| row.student == Some(student));
                let versions = versions_to_read(class, id, &marks);
                Ok((marks, versions, marks::markings(class, id).len()))
            })?;
            let row = marks.rows.first().ok_or(Refusal::NoSuchThing)?;
            let set = marks.adjustments.overrides.get(&student);
            let content = html! {
                p.controls {
                    a href=(for_milestone(marking_page::PATH, id)) { (Visit::title_in(&tr!(lang, "site-marks"), &milestone)) }
                    @if let Some(team) = row.team { a href={ "/teams/" (team.0) } { (tr!(lang, "site-teams-page")) } }
                }
                (marks_table(visit, id, &marks, &versions, &StudentFilter::default()))
                @if let Some(scheme) = milestone.marks {
                    h2 { (tr!(lang, "override-heading")) }
                    form.form autocomplete="off" method="post" action=(visit.action(&path_of(student, id))) {
                        (seen_field(&as_seen(set)))
                        label {
                            (tr!(lang, "override-total", most = Decimal::brief(scheme.out_of)))
                            input #total type="text" inputmode="decimal" name="total" value=[set.map(|set| Decimal::brief(set.total).explain(lang))];
                        }
                        label { (tr!(lang, "override-reason")) input #reason type="text" name="reason" maxlength="300" value=[set.map(|set| &set.reason)]; }
                        button #set-mark.main { (tr!(lang, "site-save")) }
                    }
                }
                @if let Some(team) = row.team.filter(|_| row.hand_in.is_some()) {
                    h2 { (tr!(lang, "again-heading")) }
                    form method="post" action=(visit.action(&for_milestone("/teacher/final/again", id))) {
                        p { (tr!(lang, "again-means")) }
                        input type="hidden" name="seen" value=(markings);
                        button #judge-again name="team" value=(team.0) { (tr!(lang, "again-heading")) }
                    }
                }
            };
            Ok(visit.page(&row.name, content))
        })
        .await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct MarkForm {
    total: String,
    reason: String,
    seen: Option<String>,
}

fn as_seen(set: Option<&Override>) -> String {
    set.map(|set| format!("{} {}", set.total, set.reason))
        .unwrap_or_default()
}

pub(super) async fn set(
    visit: Visit,
    Path(student): Path<usize>,
    Query(which): Query<WhichMilestone>,
    Form(MarkForm {
        total,
        reason,
        seen,
    }): Form<MarkForm>,
) -> Response {
    visit
        .change_and_go(move |class, by| {
            let (id, _) = marks::milestone_or_the_latest(class, which.milestone)?;
            let current = as_seen(
                marks::marks(class, by, id)
                    .adjustments
                    .overrides
                    .get(&StudentId(student)),
            );
            check_not_stale(
                seen.as_deref(),
                &current,
                &format!("{} {reason}", total.replace(',', ".")),
            )?;
            marks::set_mark(class, by, id, StudentId(student), &total, &reason)?;
            Ok(format!(
                "{}#student-{student}",
                for_milestone(marking_page::PATH, id)
            ))
        })
        .await
}

#[derive(Deserialize)]
pub(super) struct Again {
    team: usize,
    seen: Option<usize>,
}

pub(super) async fn judge_again(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    Form(Again { team, seen }): Form<Again>,
) -> Response {
    let request = MarkingRequest {
        lang: visit.lang,
        is_afresh: false,
        again: Some(TeamId(team)),
        markings_seen: seen,
    };
    marking_page::change(visit, which, move |class, by, id| {
        marking::begin(class, by, id, &request)
    })
    .await
}
