//! One request to the site: who makes it, in which language, and how it is answered.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_site::links::{self, Identity};
use battleship_site::{Ask, Class, Deed, OpenClass, Refusal, Visitor, team_acts, views};
use battleship_store::TeamId;
use battleship_tournament::{ClassKeys, Tournament};
use maud::html;
use serde_json::json;

use super::ClassSite;
use crate::own_paths::OwnPaths;

/// The field of a form's query that says whose page it was on.
pub(super) const WHOSE: &str = "of";
pub(super) const NEWCOMER: &str = "newcomer";

pub(super) type Answer = Result<Response, Refusal>;

#[derive(Clone)]
pub(super) struct Visit {
    pub(super) site: Arc<ClassSite>,
    /// The settings as they were when the request came.
    pub(super) settings: Arc<Tournament>,
    pub(super) paths: Arc<OwnPaths>,
    pub(super) identity: Option<Identity>,
    /// Its cookie, or its link's secret.
    pub(super) key: String,
    pub(super) lang: Lang,
    /// The path that was asked for, with its query. It is `/` where no link may lead back to the answer.
    pub(super) path: String,
    pub(super) wants_json: bool,
    /// It comes from `battleship submit`, and not from a browser.
    pub(super) is_from_a_terminal: bool,
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts
            .extensions
            .get::<Self>()
            .expect("the guard has identified every request")
            .clone())
    }
}

impl Visit {
    pub(super) fn class(&self) -> &OpenClass {
        &self.site.class
    }

    pub(super) fn keys(&self) -> &ClassKeys {
        &self.settings.class_keys
    }

    pub(super) fn visitor(&self) -> Option<Visitor> {
        Some(self.identity.as_ref()?.visitor)
    }

    pub(super) fn is_the_teacher(&self) -> bool {
        self.visitor() == Some(Visitor::Teacher)
    }

    pub(super) fn is_staff(&self) -> bool {
        self.identity.as_ref().is_some_and(Identity::is_staff)
    }

    pub(super) fn sees_every_section(&self) -> bool {
        self.identity
            .as_ref()
            .is_some_and(|who| who.sees_every_section)
    }

    pub(super) fn own_team(&self) -> Result<TeamId, Refusal> {
        self.identity
            .as_ref()
            .and_then(|identity| identity.team)
            .ok_or(Refusal::NoSuchThing)
    }

    /// The team with this number, if it is theirs to see.
    pub(super) fn team(&self, number: usize) -> Result<TeamId, Refusal> {
        self.ask(move |class, by| {
            Some(TeamId(number))
                .filter(|&team| links::may_see(class, by, team))
                .ok_or(Refusal::NoSuchThing)
        })
    }

    /// Stands for whose pages these are. A browser has one cookie for all its tabs, so another link may have been opened since.
    pub(super) fn whose(&self) -> String {
        let team = self.own_team().map_or(0, |team| team.0);
        match self.visitor() {
            Some(Visitor::Teacher) => "teacher".into(),
            Some(Visitor::Assistant(place)) => format!("assistant-{place}"),
            Some(Visitor::Student(student)) => format!("student-{}-{team}", student.0),
            Some(Visitor::Team(_)) => format!("team-{team}"),
            Some(Visitor::Newcomer) => NEWCOMER.into(),
            None => String::new(),
        }
    }

    /// Where a form goes. It carries [whose](Self::whose) page it was on.
    pub(super) fn action(&self, path: &str) -> String {
        let joint = if path.contains('?') { '&' } else { '?' };
        format!("{path}{joint}{WHOSE}={}", self.whose())
    }

    /// Has the class's own thread carry out the `command` for this visitor, and waits for that.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Class, Visitor) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let visitor = self.visitor().ok_or(Refusal::NoSuchThing)?;
        self.class().ask(move |class| command(class, visitor))
    }

    pub(super) fn name_of(&self, team: TeamId) -> Result<String, Refusal> {
        self.ask(move |class, _| views::name_of(class, team))
    }

    /// Notes it, if one of the staff has read something of this team's.
    pub(super) fn log_reading(&self, team: TeamId, deed: Deed) -> Result<(), Refusal> {
        self.ask(move |class, by| team_acts::log_reading(class, by, team, deed))
    }

    /// Answers a form: carries out the `command`, and leads to the page at `path`.
    pub(super) async fn change(
        self,
        path: String,
        command: impl FnOnce(&mut Class, Visitor) -> Result<(), Refusal> + Send + 'static,
    ) -> Response {
        self.change_and_go(move |class, by| command(class, by).map(|()| path))
            .await
    }

    /// The `command` says which page to lead to.
    pub(super) async fn change_and_go(
        self,
        command: impl FnOnce(&mut Class, Visitor) -> Result<String, Refusal> + Send + 'static,
    ) -> Response {
        self.answer(move |visit| Ok(Redirect::to(&visit.ask(command)?).into_response()))
            .await
    }

    /// Does the `work` on another thread, as it may wait for the class's own thread or for the disk.
    pub(super) async fn answer(
        self,
        work: impl FnOnce(&Self) -> Answer + Send + 'static,
    ) -> Response {
        let worker = self.clone();
        let answer = tokio::task::spawn_blocking(move || {
            work(&worker).unwrap_or_else(|refusal| worker.refuse(&refusal))
        });
        answer.await.unwrap_or_else(|_| {
            self.complain(
                StatusCode::INTERNAL_SERVER_ERROR,
                &tr!(self.lang, "site-request-failed"),
            )
        })
    }

    pub(super) async fn answer_slowly(
        self,
        work: impl FnOnce(&Self) -> Answer + Send + 'static,
    ) -> Response {
        let site = self.site.clone();
        let _turn = site.turn_for_slow_pages.acquire().await;
        self.answer(work).await
    }

    pub(super) fn refuse(&self, refusal: &Refusal) -> Response {
        let status = match refusal {
            Refusal::NoSuchThing => StatusCode::NOT_FOUND,
            Refusal::Mistake(_) | Refusal::Setting { .. } => StatusCode::BAD_REQUEST,
            Refusal::OnlyLate => {
                return self.complain(StatusCode::FORBIDDEN, &self.with_how_to_be_late(refusal));
            }
            Refusal::Closed(_) => StatusCode::FORBIDDEN,
            Refusal::OverALimit(_) => StatusCode::TOO_MANY_REQUESTS,
            Refusal::Machine(cause) => {
                let cause = cause.clone();
                self.class().send(move |class| _ = class.note_fault(cause));
                StatusCode::SERVICE_UNAVAILABLE
            }
        };
        self.complain(status, &refusal.explain(self.lang))
    }

    /// The `advice` is to hand in late. A page has a button for that, and a terminal needs to be told the flag.
    pub(super) fn with_how_to_be_late(&self, advice: &dyn Explain) -> String {
        let advice = advice.explain(self.lang);
        if self.is_from_a_terminal {
            tr!(self.lang, "submit-add-late", advice)
        } else {
            advice
        }
    }

    /// In the visitor's language, and with no path of this machine.
    pub(super) fn shown(&self, text: &Text) -> String {
        self.paths.hide(text.get(self.lang))
    }

    /// It touches nothing of the class, so it is as quick under a flood.
    pub(super) fn complain(&self, status: StatusCode, why: &str) -> Response {
        if self.wants_json {
            return (status, Json(json!({ "error": why }))).into_response();
        }
        let is_missing = status == StatusCode::NOT_FOUND;
        let content = html! {
            p.warning[!is_missing] role="alert" { (self.paths.hide(why)) }
            @if self.identity.is_some() { p { a.button href="/" data-back { (tr!(self.lang, "site-back")) } } }
        };
        let title = if is_missing {
            tr!(self.lang, "page-no-such-page")
        } else {
            tr!(self.lang, "site-not-done")
        };
        (status, self.page(&title, content)).into_response()
    }
}
