//! A team's source, for the staff, with the form for its points by hand and its comment.

use std::fs::File;
use std::io::Read;

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use battleship_building::HandIn;
use battleship_lang::{Decimal, Explain, decode_text, tr};
use battleship_site::reviews::{self, ReviewView, TypedReview};
use battleship_site::{Deed, MilestoneId, games, views};
use battleship_store::TeamId;
use maud::{Markup, html};
use serde::Deserialize;

use super::marking_page;
use super::milestone_parts::{WhichMilestone, for_milestone};
use super::visit::Visit;

/// The limit for all the files on one page.
const MOST_SOURCE_BYTES: u64 = 1 << 20;
const MOST_SOURCE_LINES: usize = 30_000;

pub(super) fn path_of(team: TeamId, number: usize, milestone: MilestoneId) -> String {
    for_milestone(
        &format!("/teacher/teams/{}/source/{number}", team.0),
        milestone,
    )
}

/// Unless the request names a milestone, it is the one that the version was handed in for.
pub(super) async fn page(
    visit: Visit,
    Path((team, number)): Path<(usize, usize)>,
    Query(which): Query<WhichMilestone>,
) -> Response {
    visit
        .answer_slowly(move |visit| {
            let team = visit.team(team)?;
            let files = games::files(visit.class(), team, number)?;
            visit.log_reading(team, Deed::ReadSource { version: number })?;
            let (id, view, progress) = visit.ask(move |class, by| {
                let id = which.milestone.map_or(views::version(class, team, number)?.0.milestone_id, MilestoneId);
                Ok((id, reviews::review_of(class, by, id, team)?, reviews::reviews_done(class, by, id)))
            })?;
            let content = html! {
                p.controls {
                    a href={ "/teams/" (team.0) } { (tr!(visit.lang, "site-teams-page")) }
                    a href=(for_milestone(marking_page::PATH, id)) { (Visit::title_in(&tr!(visit.lang, "site-marks"), &view.milestone)) }
                }
                div.reading { (review_form(visit, team, number, id, &view, progress)) div { (source(visit, &files)) } }
            };
            Ok(visit.page(&format!("{} · v{number}", visit.name_of(team)?), content))
        })
        .await
}

/// As text inside our own page, whatever the files are.
fn source(visit: &Visit, files: &HandIn) -> Markup {
    let (mut bytes_left, mut lines_left) = (MOST_SOURCE_BYTES, MOST_SOURCE_LINES);
    let mut text_of = |path| {
        let file = File::open(path)
            .ok()
            .filter(|file| file.metadata().is_ok_and(|found| found.len() <= bytes_left))?;
        let mut bytes = Vec::new();
        file.take(bytes_left).read_to_end(&mut bytes).ok()?;
        let text = Some(decode_text(&bytes).into_owned()).filter(|text| !text.contains('\0'))?;
        lines_left = lines_left.checked_sub(text.lines().count())?;
        bytes_left -= bytes.len() as u64;
        Some(text)
    };
    html! {
        @for (name, path) in files.paths() {
            h2 { (name) }
            @match text_of(path) {
                Some(text) => pre.source.numbered tabindex="0" { @for line in text.lines() { span { (line) "\n" } } },
                None => p.quiet { (tr!(visit.lang, "site-not-shown")) },
            }
        }
    }
}

fn review_form(
    visit: &Visit,
    team: TeamId,
    number: usize,
    id: MilestoneId,
    view: &ReviewView,
    (done, teams): (usize, usize),
) -> Markup {
    let lang = visit.lang;
    let most = view.milestone.marks.map_or(0.0, |marks| marks.by_hand);
    let points = view
        .review
        .as_ref()
        .and_then(|review| review.points_out_of(most));
    html! {
        @match view.version {
            None => {}
            Some(counts) if counts != number => p.warning { a #counts href=(path_of(team, counts, id)) { (tr!(lang, "source-other-version", name = view.milestone.title(), counts)) } },
            Some(_) => form #review.card autocomplete="off" method="post" action=(visit.action(&path_of(team, number, id))) {
                input type="hidden" name="stamp" value=(view.stamp);
                @if let Some(review) = view.review.as_ref().filter(|review| review.version != number) {
                    p.warning { (tr!(lang, "source-of-another-version", read = review.version)) }
                }
                @if most > 0.0 {
                    label.wide {
                        (tr!(lang, "source-points", most = Decimal::brief(most)))
                        input #points type="text" inputmode="decimal" name="points" value=[points.map(|points| Decimal::brief(points).explain(lang))] autofocus;
                    }
                }
                label.wide { (tr!(lang, "source-comment")) textarea #comment name="comment" rows="6" maxlength="4000" { (view.review.as_ref().map_or("", |review| &review.comment)) } }
                p { button #save-and-next.main { (tr!(lang, "source-save-and-next")) } }
                p.quiet { (tr!(lang, "source-progress", done, teams)) }
            },
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ReviewForm {
    points: String,
    comment: String,
    stamp: String,
}

pub(super) async fn review(
    visit: Visit,
    Path((team, version)): Path<(usize, usize)>,
    Query(which): Query<WhichMilestone>,
    Form(typed): Form<ReviewForm>,
) -> Response {
    visit
        .answer(move |visit| {
            let (team, (id, _)) = (TeamId(team), visit.milestone(which)?);
            let next = visit.ask(move |class, by| {
                let ReviewForm {
                    points,
                    comment,
                    stamp,
                } = &typed;
                reviews::review(
                    class,
                    by,
                    id,
                    team,
                    &TypedReview {
                        version,
                        points,
                        comment,
                        stamp,
                    },
                )?;
                Ok(reviews::next_to_review(class, by, id, Some(team)))
            })?;
            Ok(Redirect::to(&next.map_or_else(
                || for_milestone(marking_page::PATH, id),
                |(team, number)| path_of(team, number, id),
            ))
            .into_response())
        })
        .await
}
