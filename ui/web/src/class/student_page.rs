//! One student, for the teacher: their link, and moving or dropping them.

use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_classroom::Form;
use battleship_lang::{Lang, tr};
use battleship_site::people::{self, StudentView, TeamChoice};
use battleship_site::{Refusal, Visitor, links};
use battleship_store::{StudentId, TeamId};
use maud::{Markup, html};
use serde::Deserialize;

use super::stale_forms::{check_not_stale, seen_field};
use super::visit::Visit;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StudentForm {
    name: String,
    address: String,
    section: String,
    /// The team's number, or empty for no team.
    team: String,
    seen: Option<String>,
}

fn as_seen(team: Option<TeamId>) -> String {
    team.map_or("dropped".into(), |team| team.0.to_string())
}

impl StudentForm {
    fn team(&self) -> Option<TeamId> {
        self.team.parse().ok().map(TeamId)
    }
}

pub(super) fn team_options(lang: Lang, teams: &[TeamChoice], selected: Option<TeamId>) -> Markup {
    html! {
        @for TeamChoice { id, name, is_dormant } in teams {
            option value=(id.0) selected[selected == Some(*id)] { @if *is_dormant { (tr!(lang, "site-dormant-team", name)) } @else { (name) } }
        }
    }
}

/// In the query of the page that follows the replacing of links.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct AfterReplacing {
    pub(super) replaced: bool,
}

/// For the page that follows an `act` of the teacher's.
pub(super) fn query_after(act: &str) -> &'static str {
    if act == "replace-link" {
        "?replaced=true"
    } else {
        ""
    }
}

/// Each of the `students` comes with their name.
pub(super) fn new_links(
    visit: &Visit,
    students: Vec<(StudentId, String)>,
) -> Result<Markup, Refusal> {
    let links = visit.ask(move |class, _| {
        let with_a_link =
            |(student, name)| Some((name, links::link_of(class, Visitor::Student(student))?));
        Ok(Vec::from_iter(students.into_iter().filter_map(with_a_link)))
    })?;
    Ok(html! {
        div #new-links.notice role="status" {
            p { strong { (tr!(visit.lang, "site-links-replaced", count = links.len())) } }
            @for (name, link) in links { p { (name) ": " code { (link) } } }
        }
    })
}

fn path_of(student: StudentId) -> String {
    format!("/teacher/students/{}", student.0)
}

pub(super) async fn page(
    visit: Visit,
    Path(id): Path<usize>,
    Query(after): Query<AfterReplacing>,
) -> Response {
    let id = StudentId(id);
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let (StudentView { student, team, is_alone, is_unlisted }, mut teams, link) = visit
                .ask(move |class, _| Ok((people::student(class, id)?, people::team_choices(class), links::link_of(class, Visitor::Student(id)))))?;
            let own_team = team.as_ref().map(|(team, _)| *team);
            teams.retain(|other| !(is_alone && Some(other.id) == own_team));
            let section = student.section.as_ref().map(|section| tr!(lang, "site-in-section", section));
            let details: Vec<&str> = [&student.address, &student.number, &section].into_iter().flatten().map(String::as_str).collect();
            let action = |act: &str| visit.action(&format!("{}/{act}", path_of(id)));
            let content = html! {
                @if after.replaced { (new_links(visit, vec![(id, student.name.clone())])?) }
                p.quiet { (details.join(" · ")) @if is_unlisted { " " span.badge { (tr!(lang, "site-unlisted")) } } }
                @match &team {
                    Some((team, name)) => p #own-team { (tr!(lang, "page-team")) ": " a href={ "/teams/" (team.0) } { @if is_alone { (tr!(lang, "site-alone")) } @else { (name) } } },
                    None => p #own-team.warning { (tr!(lang, "site-dropped-means")) },
                }
                form.act autocomplete="off" method="post" action=(action("move")) {
                    (seen_field(&as_seen(own_team)))
                    label { (tr!(lang, "site-move-means")) select #team name="team" {
                        option value="" { (tr!(lang, "site-alone")) }
                        (team_options(lang, &teams, own_team))
                    } }
                    button #move.main { @if team.is_some() { (tr!(lang, "site-move")) } @else { (tr!(lang, "site-bring-back")) } }
                }
                @if team.is_some() {
                    h2 { (tr!(lang, "site-their-link")) }
                    pre #link { (link.unwrap_or_default()) }
                    div.controls {
                        form method="post" action=(action("replace-link")) data-confirm=(tr!(lang, "site-replace-link-means")) {
                            button #replace-link { (tr!(lang, "site-replace-their-link")) }
                        }
                        form method="post" action=(action("drop")) data-confirm=(tr!(lang, "site-drop-means", student = student.name)) {
                            button #drop { (tr!(lang, "site-drop")) }
                        }
                    }
                }
            };
            Ok(visit.page(&student.name, content))
        })
        .await
}

pub(super) async fn add(visit: Visit, axum::Form(typed): axum::Form<StudentForm>) -> Response {
    let team = typed.team();
    let form = Form::AddStudent {
        name: typed.name,
        address: typed.address,
        section: typed.section,
        team,
    };
    visit
        .change_and_go(move |class, _| {
            Ok(path_of(
                *people::fill_in(class, &form)?
                    .students
                    .first()
                    .ok_or(Refusal::NoSuchThing)?,
            ))
        })
        .await
}

pub(super) async fn act(
    visit: Visit,
    Path((id, act)): Path<(usize, String)>,
    axum::Form(typed): axum::Form<StudentForm>,
) -> Response {
    let student = StudentId(id);
    let query = query_after(&act);
    visit
        .change(path_of(student) + query, move |class, _| {
            match act.as_str() {
                "move" => {
                    let current = people::student(class, student)?.team.map(|(team, _)| team);
                    check_not_stale(typed.seen.as_deref(), &as_seen(current), &typed.team)?;
                    people::fill_in(
                        class,
                        &Form::Move {
                            student,
                            team: typed.team(),
                        },
                    )
                    .map(drop)
                }
                "drop" => people::fill_in(class, &Form::Drop(vec![student])).map(drop),
                "replace-link" => links::replace(class, Visitor::Student(student)),
                _ => Err(Refusal::NoSuchThing),
            }
        })
        .await
}
