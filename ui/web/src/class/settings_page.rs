//! The class's settings. Every form leads to a new text of `class.toml`, which the teacher confirms first if it has consequences.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use battleship_lang::{text, tr};
use battleship_site::settings_edits::{self, SettingsView};
use battleship_site::settings_forms::{
    Fields, fields_of_the_class, fields_of_the_milestones, with_fields, with_milestone,
    without_milestone,
};
use battleship_site::{Refusal, people};
use maud::html;
use serde::Deserialize;

use super::settings_forms::Forms;
use super::visit::{Answer, Visit};

pub(super) const PATH: &str = "/teacher/settings";
pub(super) const AFTER_SAVING: &str = "/teacher/settings?saved=true#state";

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct AfterSaving {
    saved: bool,
}

pub(super) async fn page(
    visit: Visit,
    Query(AfterSaving { saved }): Query<AfterSaving>,
) -> Response {
    visit.answer(move |visit| page_of_forms(visit, saved)).await
}

fn page_of_forms(visit: &Visit, saved: bool) -> Answer {
    let lang = visit.lang;
    let (
        SettingsView {
            text,
            stamp,
            fault,
            is_being_taken_in,
        },
        sections,
    ) = visit.ask(|class, by| Ok((settings_edits::view(class), people::sections(class, by))))?;
    let forms = Forms {
        visit,
        stamp: &stamp,
    };
    let fields = fields_of_the_class(&text)
        .ok()
        .zip(fields_of_the_milestones(&text).ok());
    let content = html! {
        div #state data-live data-soon[is_being_taken_in] role="status" {
            @if let Some(fault) = &fault {
                p #settings-fault.warning { (visit.shown(fault)) }
            } @else if is_being_taken_in {
                p.note { (tr!(lang, "settings-being-taken-in")) }
            } @else if saved {
                p #saved.notice { (tr!(lang, "settings-taken-in")) }
            }
        }
        @if let Some((of_the_class, milestones)) = &fields {
            (forms.milestones(milestones, &sections))
            (forms.class(of_the_class))
            (forms.kit())
        }
        (forms.text(&text, fault.is_some()))
    };
    Ok(visit.page(&tr!(lang, "site-settings"), content))
}

pub(super) async fn change(
    visit: Visit,
    Path(part): Path<String>,
    Form(typed): Form<Vec<(String, String)>>,
) -> Response {
    let mut fields = Fields::new();
    // The boxes that are ticked share one name.
    for (key, words) in typed {
        let field = fields.entry(key).or_default();
        *field = if field.is_empty() {
            words
        } else {
            format!("{field}, {words}")
        };
    }
    visit
        .answer(move |visit| {
            change_part(visit, &part, fields).map_err(|refusal| as_a_form_tells_it(refusal, &part))
        })
        .await
}

/// Only the whole text has lines to speak of.
fn as_a_form_tells_it(refusal: Refusal, part: &str) -> Refusal {
    match refusal {
        Refusal::Setting { in_the_file, cause } => {
            let cause = if part == "text" { in_the_file } else { cause };
            text!("form-not-saved", cause).into()
        }
        other => other,
    }
}

fn change_part(visit: &Visit, part: &str, mut fields: Fields) -> Answer {
    let [stamp, text, name] = ["stamp", "text", "was"].map(|key| fields.remove(key));
    let (stamp, text) = (stamp.unwrap_or_default(), text.unwrap_or_default());
    let now = visit.ask(|class, _| Ok(settings_edits::view(class)))?.text;
    let saved = || Redirect::to(AFTER_SAVING).into_response();
    let text = match part {
        "statement" => {
            return visit
                .ask(move |class, _| settings_edits::set_statement(class, &text, &stamp))
                .map(|()| saved());
        }
        "our-starters" => {
            return settings_edits::set_starter(visit.class(), None).map(|()| saved());
        }
        "class" => with_fields(&now, &fields)?,
        "milestone" => with_milestone(&now, name.as_deref(), &fields)?,
        "remove" => without_milestone(&now, &name.unwrap_or_default())?,
        "text" | "confirm" => text,
        _ => return Err(Refusal::NoSuchThing),
    };
    let (is_confirmed, own_text, own_stamp) = (part == "confirm", text.clone(), stamp.clone());
    let consequences = visit.ask(move |class, _| {
        let consequences = if is_confirmed {
            Vec::new()
        } else {
            settings_edits::consequences(class, &own_text, &own_stamp)?
        };
        if consequences.is_empty() {
            settings_edits::confirm(class, &own_text, &own_stamp)?;
        }
        Ok(consequences)
    })?;
    if consequences.is_empty() {
        return Ok(saved());
    }
    let lang = visit.lang;
    let content = html! {
        (visit.warnings("consequences", &tr!(lang, "settings-not-saved-yet"), &consequences))
        form.controls method="post" action=(visit.action(&format!("{PATH}/confirm"))) {
            input type="hidden" name="stamp" value=(stamp);
            input type="hidden" name="text" value=(text);
            button #confirm.main { (tr!(lang, "settings-confirm")) }
            a.button href=(PATH) { (tr!(lang, "site-cancel")) }
        }
    };
    Ok(visit.page(&tr!(lang, "site-settings"), content))
}
