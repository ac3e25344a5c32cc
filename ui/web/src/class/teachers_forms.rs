//! What the teacher can do, each form beside what it does.

use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use battleship_competition::class::{Refusal, TeamView, Visitor};
use battleship_lang::{Lang, tr};
use maud::{Markup, html};
use serde::Deserialize;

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
pub(super) struct Typed {
    value: String,
}

pub(super) fn new_team_form(lang: Lang, action: &str) -> Markup {
    html! {
        form.form method="post" action=(action) {
            label { (tr!(lang, "site-team-name")) input #name type="text" name="name" maxlength="64" required; }
            label { (tr!(lang, "site-members")) textarea #members name="members" rows="3" {} }
            button #add.main { (tr!(lang, "site-add-team")) }
        }
    }
}

pub(super) fn forms_for_the_class(visit: &Visit, has_a_roster: bool) -> Markup {
    let lang = visit.lang;
    let registration = visit.class().link_of(Visitor::Newcomer);
    html! {
        p { a href="/teacher/links.csv" { (tr!(lang, "site-all-links")) } }
        details #adding open[!has_a_roster || registration.is_some()] {
            summary { (tr!(lang, "site-add-team")) }
            (new_team_form(lang, "/teacher/teams"))
            form method="post" action="/teacher/registration" {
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
            form.form method="post" action="/teacher/import" enctype="multipart/form-data" {
                label { (tr!(lang, "site-import-means")) input #download type="file" name="files" required; }
                button #import.main { (tr!(lang, "site-import")) }
            }
        }
    }
}

pub(super) fn forms_for_a_team(visit: &Visit, team: &TeamView, link: &str) -> Markup {
    let lang = visit.lang;
    let form = |act: &str,
                field: Option<(String, &str)>,
                button: String,
                question: Option<String>| {
        html! {
            form.act method="post" action={ "/teacher/teams/" (team.id.0) "/" (act) } data-confirm=[question] {
                @if let Some((label, value)) = field { label { (label) input id={ (act) "-value" } type="text" name="value" value=(value); } }
                button id=(act) { (button) }
            }
        }
    };
    let extension = team
        .deadline
        .filter(|_| team.is_extended)
        .map(|time| visit.time(time))
        .unwrap_or_default();
    html! {
        h2 { (tr!(lang, "site-for-the-teacher")) }
        (form("rename", Some((tr!(lang, "site-team-name"), &team.name)), tr!(lang, "site-rename"), None))
        @if !team.is_from_the_roster {
            (form("members", Some((tr!(lang, "site-members-in-a-line"), &team.members.join("; "))), tr!(lang, "site-save"), None))
        }
        @if let Some(deadline) = team.deadline {
            (form("extend", Some((tr!(lang, "site-own-deadline", example = visit.time(deadline + 86_400)), &extension)), tr!(lang, "site-extend"), None))
        }
        @if let Some(reason) = &team.exclusion {
            p { (tr!(lang, "deed-excluded", reason)) }
            (form("readmit", None, tr!(lang, "site-readmit"), None))
        } @else {
            (form("exclude", Some((tr!(lang, "site-reason"), "")), tr!(lang, "site-exclude"), None))
        }
        (form("again", None, tr!(lang, "site-play-again"), Some(tr!(lang, "site-play-again-means"))))
        details {
            summary { (tr!(lang, "site-its-link")) }
            pre #link { (link) }
        }
        (form("replace-link", None, tr!(lang, "site-replace-link"), Some(tr!(lang, "site-replace-link-means"))))
    }
}

pub(super) async fn add_team(
    visit: Visit,
    Form(NewTeam { name, members }): Form<NewTeam>,
) -> Response {
    visit
        .answer(move |visit| {
            let team = visit.class().add_team(Visitor::Teacher, &name, &members)?;
            Ok(Redirect::to(&format!("/teams/{}", team.0)).into_response())
        })
        .await
}

pub(super) async fn act_on_a_team(
    visit: Visit,
    Path((team, act)): Path<(usize, String)>,
    Form(Typed { value }): Form<Typed>,
) -> Response {
    visit
        .answer(move |visit| {
            let class = visit.class();
            let team = visit.team(team)?;
            match act.as_str() {
                "rename" => class.rename(team, &value),
                "members" => class.set_members(team, &value),
                "extend" => class.extend(team, &value),
                "exclude" => class.exclude(team, &value),
                "readmit" => class.readmit(team),
                "again" => class.play_again(team),
                "replace-link" => class.replace_link(Visitor::Team(team)),
                _ => Err(Refusal::NoSuchThing),
            }?;
            Ok(Redirect::to(&format!("/teams/{}", team.0)).into_response())
        })
        .await
}

pub(super) async fn registration(visit: Visit, Form(Typed { value }): Form<Typed>) -> Response {
    visit
        .answer(move |visit| {
            visit.class().allow_registration(value == "open")?;
            Ok(Redirect::to("/").into_response())
        })
        .await
}
