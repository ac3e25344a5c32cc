//! What an uploaded roster would change, for the teacher to confirm.

use axum::Form;
use axum::extract::Path;
use axum::response::Response;
use battleship_lang::{Text, tr};
use battleship_site::rosters::{self, Preview};
use maud::html;
use serde::Deserialize;

use super::people_page;
use super::visit::Visit;

pub(super) fn path_of(key: &str) -> String {
    format!("/teacher/roster/{key}")
}

pub(super) async fn preview(visit: Visit, Path(key): Path<String>) -> Response {
    visit
        .answer(move |visit| {
            let lang = visit.lang;
            let own_key = key.clone();
            let Preview { file_name, summary, changes, doubts, stamp } = visit.ask(move |class, _| rosters::preview(class, &own_key))?;
            let list = |lines: &[Text]| html! { ul.remarks { @for line in lines { li { (line.get(lang)) } } } };
            let content = html! {
                @for line in &summary { p { (line.get(lang)) } }
                form.controls method="post" action=(visit.action(&path_of(&key))) {
                    input type="hidden" name="stamp" value=(stamp);
                    button #confirm.main { (tr!(lang, "site-roster-confirm")) }
                    a.button href=(people_page::PATH) { (tr!(lang, "site-cancel")) }
                }
                @if !doubts.is_empty() {
                    h2 { (tr!(lang, "site-doubts", count = doubts.len())) }
                    p { (tr!(lang, "site-roster-doubts-mean")) }
                    (list(&doubts))
                }
                h2 { (tr!(lang, "site-roster-changes", count = changes.len())) }
                div #changes { (list(&changes)) }
            };
            Ok(visit.page(&file_name, content))
        })
        .await
}

#[derive(Deserialize)]
pub(super) struct Confirmation {
    stamp: String,
}

/// If the class has changed since the preview, the teacher sees a new one.
pub(super) async fn confirm(
    visit: Visit,
    Path(key): Path<String>,
    Form(Confirmation { stamp }): Form<Confirmation>,
) -> Response {
    visit
        .change_and_go(move |class, _| {
            Ok(if rosters::confirm(class, &key, &stamp)? {
                people_page::PATH.into()
            } else {
                path_of(&key)
            })
        })
        .await
}
