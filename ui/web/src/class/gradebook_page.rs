//! An export of Canvas or Moodle that has been uploaded: which column the marks go into, who gets none, and the file to import.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_lang::{Decimal, tr};
use battleship_site::{MilestoneId, gradebooks, marks, out_of_date};
use maud::html;
use serde::Deserialize;

use super::downloads::attachment;
use super::marking_page;
use super::milestone_parts::{WhichMilestone, for_milestone};
use super::visit::Visit;

pub(super) fn path_of(key: &str, milestone: MilestoneId) -> String {
    for_milestone(&format!("/teacher/final/gradebook/{key}"), milestone)
}

pub(super) async fn page(
    visit: Visit,
    Path(key): Path<String>,
    Query(which): Query<WhichMilestone>,
) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let ((id, milestone), own_key) = (visit.milestone(which)?, key.clone());
            let (export, out_of_date, not_final) = visit.ask(move |class, by| {
                Ok((gradebooks::examine(class, id, &own_key)?, out_of_date::why_out_of_date(class, by, id)?, out_of_date::why_not_final(class, by, id)?))
            })?;
            let content = html! {
                @if !export.columns.is_empty() {
                    form.act method="post" action=(visit.action(&path_of(&key, id))) {
                        label {
                            (tr!(lang, "export-which-column", name = milestone.title()))
                            select #column name="column" required {
                                @if export.heading.is_none() { option value="" {} }
                                @for heading in &export.columns { option value=(heading) selected[export.heading.as_ref() == Some(heading)] { (heading) } }
                            }
                        }
                        button #choose-column.main[export.column.is_none()] { (tr!(lang, "site-save")) }
                    }
                }
                @match (export.column, export.marks_entered()) {
                    (None, _) => {}
                    (Some(_), None) => p #column-known { (tr!(lang, "export-column-known")) },
                    (Some(column), Some(count)) => {
                        (visit.warnings("out-of-date", &tr!(lang, "marks-out-of-date"), &out_of_date))
                        (visit.notes("not-final", &tr!(lang, "marks-not-final"), &not_final))
                        p {
                            (tr!(lang, "export-enters", count, most = Decimal::brief(column.most)))
                            @if let Some(scheme) = milestone.marks.filter(|scheme| scheme.out_of != column.most) { " " (tr!(lang, "export-rescales", out_of = Decimal::brief(scheme.out_of))) }
                        }
                        p { a #filled.button.main href=(for_milestone(&format!("/teacher/final/gradebook/{key}/filled"), id)) { (tr!(lang, "export-download")) } }
                        (visit.warnings("left-out", &tr!(lang, "export-left-out"), &export.left_out))
                    }
                }
                p { a #to-the-marks.button href=(for_milestone(marking_page::PATH, id)) { (tr!(lang, "site-back")) } }
            };
            Ok(visit.page(&Visit::title_in(&tr!(lang, "export-heading"), &milestone), content))
        })
        .await
}

#[derive(Deserialize)]
pub(super) struct Column {
    column: String,
}

pub(super) async fn choose_column(
    visit: Visit,
    Path(key): Path<String>,
    Query(which): Query<WhichMilestone>,
    Form(Column { column }): Form<Column>,
) -> Response {
    visit
        .change_and_go(move |class, _| {
            let (id, _) = marks::milestone_or_the_latest(class, which.milestone)?;
            gradebooks::choose_column(class, id, &key, &column).map(|()| path_of(&key, id))
        })
        .await
}

pub(super) async fn filled(
    visit: Visit,
    Path(key): Path<String>,
    Query(which): Query<WhichMilestone>,
) -> Response {
    visit
        .answer(move |visit| {
            let (id, _) = visit.milestone(which)?;
            let (name, content) = visit.ask(move |class, _| gradebooks::filled(class, id, &key))?;
            Ok(attachment(&name, content))
        })
        .await
}
