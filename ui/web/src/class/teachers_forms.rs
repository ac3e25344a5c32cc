//! What the staff can do to teams, each form beside what it does.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use battleship_classroom::Form as PeopleForm;
use battleship_lang::tr;
use battleship_site::views::{self, TeamView, TeamsMilestone};
use battleship_site::{Class, Refusal, Visitor, links, marks, people, storage, team_acts};
use battleship_store::TeamId;
use maud::{Markup, html};
use serde::Deserialize;

use super::milestone_parts::{WhichMilestone, for_milestone, pick_unless_stale};
use super::stale_forms::{check_not_stale, seen_field};
use super::student_page::query_after;
use super::visit::Visit;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NewTeam {
    pub(super) name: String,
    pub(super) members: String,
}

/// What was typed into a form's one field, if it has one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OneField {
    value: String,
    seen: Option<String>,
}

pub(super) fn new_team_form(visit: &Visit, path: &str, members: &str) -> Markup {
    let lang = visit.lang;
    html! {
        form.form autocomplete="off" method="post" action=(visit.action(path)) {
            label { (tr!(lang, "site-team-name")) input #name type="text" name="name" maxlength="64" required; }
            label { (members) textarea #members name="members" rows="3" required {} }
            button #add.main { (tr!(lang, "site-add-team")) }
        }
    }
}

pub(super) fn forms_for_the_class(visit: &Visit, is_empty: bool) -> Result<Markup, Refusal> {
    let lang = visit.lang;
    let (registration, milestones) = visit.ask(|class, _| {
        Ok((
            links::link_of(class, Visitor::Newcomer),
            marks::milestones(class),
        ))
    })?;
    Ok(html! {
        div.tools {
            details #adding open[registration.is_some()] {
                summary { (tr!(lang, "site-add-team")) }
                (new_team_form(visit, "/teacher/teams", &tr!(lang, "site-members")))
                form method="post" action=(visit.action("/teacher/registration")) {
                    @if let Some(link) = registration {
                        p { (tr!(lang, "site-registration-link")) }
                        pre #registration-link { (link) }
                        button #registration name="value" value="closed" { (tr!(lang, "site-close-registration")) }
                    } @else {
                        p { button #registration name="value" value="open" { (tr!(lang, "site-open-registration")) } }
                    }
                }
            }
            details #importing {
                summary { (tr!(lang, "site-import")) }
                form.form method="post" action=(visit.action("/teacher/import")) enctype="multipart/form-data" {
                    label { (tr!(lang, "site-import-means")) input #download type="file" name="files" required; }
                    @if let [_] = &milestones[..] {
                        button #import.main { (tr!(lang, "site-import")) }
                    } @else {
                        p.controls {
                            @for (id, milestone) in &milestones {
                                button id={ "import-for-" (id.0) } formaction=(visit.action(&for_milestone("/teacher/import", *id))) { (tr!(lang, "site-import-for", name = milestone.name)) }
                            }
                        }
                    }
                }
            }
            @if !is_empty { a.button href="/teacher/links.csv" { (tr!(lang, "site-all-links")) } }
        }
    })
}

pub(super) fn team_action(visit: &Visit, team: TeamId, act: &str) -> String {
    visit.action(&format!("/teacher/teams/{}/{act}", team.0))
}

pub(super) fn forms_for_a_team(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let form = |act: &str,
                field: Option<(String, &str)>,
                button: String,
                question: Option<String>| {
        html! {
            form.act autocomplete="off" method="post" action=(team_action(visit, team.id, act)) data-confirm=[question] {
                @if let Some((label, value)) = field { (seen_field(value)) label { (label) input id={ (act) "-value" } type="text" name="value" value=(value); } }
                button id=(act) { (button) }
            }
        }
    };
    let again = form(
        "again",
        None,
        tr!(lang, "site-play-again"),
        Some(tr!(lang, "site-play-again-means")),
    );
    if team.is_a_bot {
        return again;
    }
    html! {
        section #for-the-teacher.card {
            h2 { (tr!(lang, "site-for-the-teacher")) }
            (deadline_forms(visit, team))
            h3 { (tr!(lang, "page-team")) }
            @if visit.is_the_teacher() { (form("rename", Some((tr!(lang, "site-team-name"), &team.name)), tr!(lang, "site-rename"), None)) }
            @if let Some(reason) = &team.exclusion {
                p { (tr!(lang, "deed-excluded", reason)) }
                form.act method="post" action=(team_action(visit, team.id, "readmit")) {
                    (seen_field(reason))
                    button #readmit { (tr!(lang, "site-readmit")) }
                }
            } @else {
                (form("exclude", Some((tr!(lang, "site-reason"), "")), tr!(lang, "site-exclude"), None))
            }
            @if visit.is_the_teacher() && team.has_a_shared_link {
                p { (tr!(lang, "site-shared-link-means")) }
                (form("end-shared-link", None, tr!(lang, "site-end-shared-link"), Some(tr!(lang, "site-replace-link-means"))))
            }
            div.controls {
                (again)
                @if visit.is_the_teacher() { (form("replace-link", None, tr!(lang, "site-replace-link"), Some(tr!(lang, "site-replace-link-means")))) }
            }
        }
    }
}

/// Empty if the team has none.
fn extension_as_typed(visit: &Visit, own: &TeamsMilestone) -> String {
    let extension = own.deadline.filter(|_| own.is_extended);
    extension.map(|time| visit.time(time)).unwrap_or_default()
}

fn deadline_forms(visit: &Visit, team: &TeamView) -> Markup {
    let lang = visit.lang;
    let deadlines = Vec::from_iter(
        team.milestones
            .iter()
            .filter_map(|own| Some((own, own.deadline?))),
    );
    html! {
        @if let Some((_, first)) = deadlines.first() {
            h3 { (tr!(lang, "site-extensions")) }
            p.quiet { (tr!(lang, "site-own-deadline", example = visit.time(first + 86_400))) }
        }
        @for (own, _) in deadlines {
            @let name = &own.milestone.name;
            @let id = if name.is_empty() { "extend".into() } else { format!("extend-{}", own.id.0) };
            @let extension = extension_as_typed(visit, own);
            form.act autocomplete="off" method="post" action=(team_action(visit, team.id, &for_milestone("extend", own.id))) {
                (seen_field(&extension))
                label {
                    @if name.is_empty() { (tr!(lang, "settings-deadline")) } @else { (name) }
                    input id={ (id) "-value" } type="text" name="value" value=(extension);
                }
                button id=(id) { (tr!(lang, "site-extend")) }
            }
        }
    }
}

pub(super) async fn add_team(
    visit: Visit,
    Form(NewTeam { name, members }): Form<NewTeam>,
) -> Response {
    let form = PeopleForm::AddTeam { name, members };
    visit
        .change_and_go(move |class, _| {
            Ok(format!(
                "/teams/{}",
                people::fill_in(class, &form)?
                    .team
                    .ok_or(Refusal::NoSuchThing)?
                    .0
            ))
        })
        .await
}

pub(super) async fn act_on_a_team(
    visit: Visit,
    Path((team, act)): Path<(usize, String)>,
    Query(which): Query<WhichMilestone>,
    Form(OneField { value, seen }): Form<OneField>,
) -> Response {
    let query = query_after(&act);
    let path = format!("/teams/{team}{query}");
    let (team, same_visit) = (TeamId(team), visit.clone());
    visit
        .change(path, move |class, by| {
            let seen = seen.as_deref();
            let version = value.parse().map_err(|_| Refusal::NoSuchThing);
            let (milestone, _) = marks::milestone_or_the_latest(class, which.milestone)?;
            match (act.as_str(), by) {
                ("pick", _) => pick_unless_stale(class, by, team, milestone, &value, seen),
                ("withdraw", _) => team_acts::set_withdrawn(class, by, team, version?, true),
                ("restore", _) => team_acts::set_withdrawn(class, by, team, version?, false),
                ("own-fault", _) => team_acts::set_own_fault(class, by, team, version?, true),
                ("machines-fault", _) => team_acts::set_own_fault(class, by, team, version?, false),
                ("delete-files", _) => storage::delete_files(class, by, team, version?),
                ("extend", _) => {
                    let own = views::teams_milestone(class, by, team, milestone)?;
                    check_not_stale(seen, &extension_as_typed(&same_visit, &own), &value)?;
                    team_acts::extend(class, by, team, milestone, &value)
                }
                ("exclude", _) => {
                    check_not_stale(seen, &exclusion_as_seen(class, by, team)?, &value)?;
                    team_acts::exclude(class, by, team, &value)
                }
                ("readmit", _) => {
                    check_not_stale(seen, &exclusion_as_seen(class, by, team)?, "")?;
                    team_acts::readmit(class, by, team)
                }
                ("again", _) => team_acts::play_again(class, by, team),
                ("rename", Visitor::Teacher) => {
                    check_not_stale(seen, &views::name_of(class, team)?, &value)?;
                    people::fill_in(class, &PeopleForm::Rename { team, name: value }).map(drop)
                }
                ("replace-link", Visitor::Teacher) => links::replace_all_of(class, team),
                ("end-shared-link", Visitor::Teacher) => links::replace(class, Visitor::Team(team)),
                _ => Err(Refusal::NoSuchThing),
            }
        })
        .await
}

fn exclusion_as_seen(class: &Class, by: Visitor, team: TeamId) -> Result<String, Refusal> {
    Ok(team_acts::exclusion_of(class, by, team)?.unwrap_or_default())
}

pub(super) async fn registration(
    visit: Visit,
    Form(OneField { value, .. }): Form<OneField>,
) -> Response {
    visit
        .change("/".into(), move |class, _| {
            links::allow_registration(class, value == "open")
        })
        .await
}
