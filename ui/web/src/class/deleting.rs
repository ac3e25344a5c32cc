//! Deleting a version's files, to make room.

use axum::Form;
use axum::response::Response;
use battleship_lang::tr;
use battleship_site::storage;
use battleship_site::views::{TeamView, VersionView};
use maud::{Markup, html};
use serde::Deserialize;

use super::teachers_forms::team_action;
use super::visit::Visit;

#[derive(Deserialize)]
pub(super) struct Deletion {
    version: usize,
}

pub(super) async fn delete_files(
    visit: Visit,
    Form(Deletion { version }): Form<Deletion>,
) -> Response {
    let team = visit.own_team();
    visit
        .change("/".into(), move |class, by| {
            storage::delete_files(class, by, team?, version)
        })
        .await
}

/// For a version's row: the button, or that it has been pressed.
pub(super) fn delete_control(visit: &Visit, team: &TeamView, version: &VersionView) -> Markup {
    let lang = visit.lang;
    let (action, field) = if visit.is_staff() {
        (team_action(visit, team.id, "delete-files"), "value")
    } else {
        (visit.action("/delete-files"), "version")
    };
    let is_allowed = visit.is_staff() || (team.closed.is_none() && !version.is_withdrawn);
    html! {
        @if version.are_files_deleted {
            span.quiet { (tr!(lang, "site-files-deleted")) }
        } @else if version.can_lose_its_files && is_allowed {
            form method="post" action=(action) data-confirm=(tr!(lang, "site-delete-files-means")) {
                button id={ "delete-" (version.number) } name=(field) value=(version.number) { (tr!(lang, "site-delete-files")) }
            }
        }
    }
}
