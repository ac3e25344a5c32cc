//! A milestone's page for the staff: marking it, its rows, publishing them, and the gradebook's file.

use axum::Form;
use axum::extract::Query;
use axum::response::Response;
use battleship_lang::{Explain, Text, tr};
use battleship_reports::NoteSection;
use battleship_site::marking::{self, MarkingRequest, MarkingStatus};
use battleship_site::marks::{self, MarkingLine, Marks};
use battleship_site::people::StudentFilter;
use battleship_site::publishing::{self, PublicationView};
use battleship_site::{
    Class, MilestoneId, Refusal, Visitor, out_of_date, people, reviews, settings_edits,
};
use battleship_store::TeamId;
use battleship_tournament::Milestone;
use maud::{Markup, html};
use serde::Deserialize;

use super::marking_files::files_of;
use super::marks_table::{VersionsToRead, marks_table, versions_to_read};
use super::milestone_parts::{
    WhichMilestone, for_milestone, goal_in_a_sentence, parts_in_a_sentence,
};
use super::visit::Visit;
use super::{people_page, settings_page, source_page};

pub(super) const PATH: &str = "/teacher/final";
const MOST_ROWS_WITHOUT_A_FILTER: usize = 15;

/// What the staff should do next, whose button stands out.
#[derive(PartialEq)]
enum Step {
    Mark,
    Read,
    Publish,
}

/// All of it is of one moment.
struct State {
    id: MilestoneId,
    milestone: Milestone,
    milestones: Vec<(MilestoneId, Milestone)>,
    status: MarkingStatus,
    markings: Vec<MarkingLine>,
    marks: Marks,
    sections: Vec<String>,
    versions: VersionsToRead,
    out_of_date: Vec<Text>,
    not_final: Vec<Text>,
    doubts: usize,
    /// How many teams have their review, and how many need one.
    reviews: (usize, usize),
    next_to_review: Option<(TeamId, usize)>,
    publication: PublicationView,
    has_a_league: bool,
}

impl State {
    fn of(class: &mut Class, by: Visitor, which: WhichMilestone) -> Result<Self, Refusal> {
        let (id, milestone) = marks::milestone_or_the_latest(class, which.milestone)?;
        let is_the_teacher = by == Visitor::Teacher;
        let doubts = if is_the_teacher {
            people::doubt_count(class)?
        } else {
            0
        };
        let marks = marks::marks(class, by, id);
        let mut out_of_date = out_of_date::why_out_of_date(class, by, id)?;
        out_of_date.extend(settings_edits::fault(class).filter(|_| is_the_teacher));
        Ok(Self {
            id,
            milestone,
            milestones: marks::milestones(class),
            status: marking::status(class, id),
            markings: marks::markings(class, id),
            versions: versions_to_read(class, id, &marks),
            marks,
            sections: people::sections(class, by),
            out_of_date,
            not_final: out_of_date::why_not_final(class, by, id)?,
            doubts,
            reviews: reviews::reviews_done(class, by, id),
            next_to_review: reviews::next_to_review(class, by, id, None),
            publication: publishing::view(class, id),
            has_a_league: publishing::has_a_league(class, id),
        })
    }

    fn has_points_by_hand(&self) -> bool {
        self.milestone
            .marks
            .is_some_and(|marks| marks.by_hand > 0.0)
    }

    fn next_step(&self) -> Step {
        if self.markings.is_empty() || !self.out_of_date.is_empty() {
            Step::Mark
        } else if self.has_points_by_hand() && self.next_to_review.is_some() {
            Step::Read
        } else {
            Step::Publish
        }
    }

    fn is_busy(&self) -> bool {
        matches!(
            self.status,
            MarkingStatus::Waiting(_) | MarkingStatus::Running(_)
        )
    }
}

pub(super) async fn page(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    Query(filter): Query<StudentFilter>,
) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let state = visit.ask(move |class, by| State::of(class, by, which))?;
            let (id, milestone) = (state.id, &state.milestone);
            let content = html! {
                @if state.milestones.len() > 1 {
                    p.tabs {
                        @for (other, milestone) in &state.milestones {
                            a id={ "milestone-" (other.0) } href=(for_milestone(PATH, *other)) aria-current=[(*other == id).then_some("true")] { (milestone.name) }
                        }
                    }
                }
                p {
                    (goal_in_a_sentence(milestone).get(lang)) " "
                    @match &milestone.marks {
                        Some(scheme) => (parts_in_a_sentence(lang, scheme)),
                        None => { (tr!(lang, "marks-no-scheme")) @if visit.is_the_teacher() { " " a href=(settings_page::PATH) { (tr!(lang, "site-settings")) } } }
                    }
                }
                div #before-the-steps data-live {
                    @if state.doubts > 0 { p.warning { a href=(people_page::PATH) { (tr!(lang, "site-doubts-wait", count = state.doubts)) } } }
                    @if !state.is_busy() { (visit.warnings("out-of-date", &tr!(lang, "marks-out-of-date"), &state.out_of_date)) }
                }
                div.stages {
                    div #steps data-live data-soon[state.is_busy()] { (marking_step(visit, &state)) (reading_step(visit, &state)) (publishing_step(visit, &state)) }
                    // It is no live part, as that would forget the file that has been chosen.
                    @if visit.is_the_teacher() && milestone.marks.is_some() { (gradebook_form(visit, id)) }
                }
                div #notes data-live {
                    (visit.notes("not-final", &tr!(lang, "marks-not-final"), &state.not_final))
                    div.tools {
                        @for NoteSection { title, lines } in &state.marks.notes {
                            details { summary { (title.get(lang)) " " span.badge { (lines.len()) } } ul.remarks { @for line in lines { li { (visit.shown(line)) } } } }
                        }
                    }
                }
                div #files data-live { @if visit.sees_every_section() { (files_of(visit, id, &state.markings)) } }
                @if state.marks.rows.len() > MOST_ROWS_WITHOUT_A_FILTER {
                    form #narrowing.act method="get" action={ (PATH) "#narrowing" } {
                        input type="hidden" name="milestone" value=(id.0);
                        (visit.student_filter(&state.sections, &filter))
                    }
                }
                div #rows data-live { (marks_table(visit, id, &state.marks, &state.versions, &filter)) }
            };
            Ok(visit.page(&Visit::title_in(&tr!(lang, "site-marks"), milestone), content))
        })
        .await
}

fn marking_step(visit: &Visit, state: &State) -> Markup {
    let lang = visit.lang;
    let is_marked = !state.markings.is_empty();
    html! {
        section.card {
            h2 { (tr!(lang, "marks-step-mark")) }
            @match &state.status {
                MarkingStatus::Running(Some(progress)) => {
                    progress value=(progress.done) max=(progress.total) aria-label=(tr!(lang, "site-progress")) {}
                    p { (progress.explain(lang)) }
                }
                MarkingStatus::Running(None) => progress aria-label=(tr!(lang, "site-progress")) {},
                MarkingStatus::Waiting(why) => { progress aria-label=(tr!(lang, "site-progress")) {} p { (why.get(lang)) } }
                MarkingStatus::Failed(why) => p #failed.warning { (tr!(lang, "marking-failed")) " " (visit.shown(why)) },
                MarkingStatus::Idle => @match state.markings.last().and_then(|latest| latest.began) {
                    Some(time) => p #marked { (tr!(lang, "marks-marked-at", time = visit.time(time))) },
                    None if state.has_a_league => p { (tr!(lang, "marking-plays-fresh-games")) },
                    None => p { (tr!(lang, "marks-needs-no-games")) },
                },
            }
            @if visit.is_the_teacher() && !state.is_busy() {
                form.controls method="post" action=(visit.action(&for_milestone(PATH, state.id))) {
                    input type="hidden" name="seen" value=(state.markings.len());
                    button #begin.main[state.next_step() == Step::Mark] {
                        @if is_marked { (tr!(lang, "marking-update")) } @else { (tr!(lang, "marking-begin")) }
                    }
                    @if is_marked && state.has_a_league { button #afresh name="afresh" value="true" { (tr!(lang, "marking-afresh")) } }
                }
            }
            @if is_marked && state.has_a_league && visit.sees_every_section() && !state.is_busy() {
                p { a #to-the-final href="/standings" { (tr!(lang, "marking-final-is-in-the-standings")) } }
            }
        }
    }
}

fn reading_step(visit: &Visit, state: &State) -> Markup {
    let lang = visit.lang;
    let (done, teams) = state.reviews;
    html! {
        section.card {
            h2 { (tr!(lang, "marks-step-read")) }
            p #reviews { (tr!(lang, "source-progress", done, teams)) }
            @if !state.has_points_by_hand() { p.quiet { (tr!(lang, "source-is-optional")) } }
            @if let Some((team, number)) = state.next_to_review {
                p { a #read-next.button.main[state.next_step() == Step::Read] href=(source_page::path_of(team, number, state.id)) { (tr!(lang, "source-next")) } }
            }
        }
    }
}

fn publishing_step(visit: &Visit, state: &State) -> Markup {
    let lang = visit.lang;
    let PublicationView { stamp, changes } = &state.publication;
    let blanks = state.marks.scheme.map_or(0, |scheme| {
        state
            .marks
            .rows
            .iter()
            .filter(|row| {
                row.settled(&scheme, &state.marks.adjustments)
                    .total()
                    .is_none()
            })
            .count()
    });
    let question = if state.out_of_date.is_empty() {
        tr!(lang, "marks-publish-means")
    } else {
        tr!(lang, "marks-publish-out-of-date")
    };
    html! {
        section.card {
            h2 { (tr!(lang, "marks-step-publish")) }
            p #published {
                @match changes {
                    None => (tr!(lang, "marks-unpublished")),
                    Some(0) => (tr!(lang, "marks-published")),
                    Some(count) => strong { (tr!(lang, "marks-published-with-changes", count)) },
                }
            }
            @if blanks > 0 { p.quiet { (tr!(lang, "marks-blanks", count = blanks)) } }
            @if visit.is_the_teacher() {
                div.controls {
                    @if let Some(stamp) = stamp.as_ref().filter(|_| *changes != Some(0) && !state.is_busy()) {
                        form method="post" action=(visit.action(&for_milestone("/teacher/final/publish", state.id))) data-confirm=(question) {
                            button #publish.main[state.next_step() == Step::Publish] name="stamp" value=(stamp) { (tr!(lang, "marks-publish")) }
                        }
                    }
                    @if changes.is_some() {
                        form method="post" action=(visit.action(&for_milestone("/teacher/final/withdraw", state.id))) data-confirm=(tr!(lang, "marks-withdraw-means")) {
                            button #withdraw { (tr!(lang, "marks-withdraw")) }
                        }
                    }
                }
            }
        }
    }
}

fn gradebook_form(visit: &Visit, id: MilestoneId) -> Markup {
    html! {
        form.card method="post" action=(visit.action(&for_milestone("/teacher/final/gradebook", id))) enctype="multipart/form-data" {
            h2 { (tr!(visit.lang, "marks-step-gradebook")) }
            p { label for="export" { (tr!(visit.lang, "export-upload-means")) } }
            p.controls { input #export type="file" name="files" required; button #upload-export { (tr!(visit.lang, "export-upload")) } }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Begin {
    afresh: bool,
    seen: Option<usize>,
}

/// Carries out the `command` for a milestone, and leads back to its page.
pub(super) async fn change(
    visit: Visit,
    which: WhichMilestone,
    command: impl FnOnce(&mut Class, Visitor, MilestoneId) -> Result<(), Refusal> + Send + 'static,
) -> Response {
    visit
        .change_and_go(move |class, by| {
            let (id, _) = marks::milestone_or_the_latest(class, which.milestone)?;
            command(class, by, id).map(|()| for_milestone(PATH, id))
        })
        .await
}

pub(super) async fn begin(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    Form(Begin { afresh, seen }): Form<Begin>,
) -> Response {
    let request = MarkingRequest {
        lang: visit.lang,
        is_afresh: afresh,
        again: None,
        markings_seen: seen,
    };
    change(visit, which, move |class, by, id| {
        marking::begin(class, by, id, &request)
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Publish {
    stamp: String,
}

pub(super) async fn publish(
    visit: Visit,
    Query(which): Query<WhichMilestone>,
    Form(Publish { stamp }): Form<Publish>,
) -> Response {
    change(visit, which, move |class, _, id| {
        publishing::publish(class, id, &stamp)
    })
    .await
}

pub(super) async fn withdraw(visit: Visit, Query(which): Query<WhichMilestone>) -> Response {
    change(visit, which, |class, _, id| publishing::withdraw(class, id)).await
}
