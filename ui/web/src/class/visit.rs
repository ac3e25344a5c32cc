//! One request to the site: who makes it, in which language, and how it is answered.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use battleship_competition::class::{Class, Refusal, Visitor};
use battleship_lang::{Explain, Lang, tr};
use battleship_store::TeamId;
use maud::html;
use serde_json::json;

use super::ClassSite;

pub(super) type Answer = Result<Response, Refusal>;

#[derive(Clone)]
pub(super) struct Visit {
    pub(super) site: Arc<ClassSite>,
    pub(super) visitor: Option<Visitor>,
    /// Its cookie, or its link's secret.
    pub(super) key: String,
    pub(super) lang: Lang,
    /// With its query.
    pub(super) path: String,
    pub(super) wants_json: bool,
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
    pub(super) fn class(&self) -> &Class {
        &self.site.class
    }

    pub(super) fn is_the_teacher(&self) -> bool {
        self.visitor == Some(Visitor::Teacher)
    }

    pub(super) fn own_team(&self) -> Result<TeamId, Refusal> {
        match self.visitor {
            Some(Visitor::Team(team)) => Ok(team),
            _ => Err(Refusal::NoSuchThing),
        }
    }

    /// The team with this number, if it is theirs to see.
    pub(super) fn team(&self, number: usize) -> Result<TeamId, Refusal> {
        let team = TeamId(number);
        if self.is_the_teacher() || self.visitor == Some(Visitor::Team(team)) {
            Ok(team)
        } else {
            Err(Refusal::NoSuchThing)
        }
    }

    /// Does the `work` on another thread, as it may wait for the class's lock or for the disk.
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
            Refusal::Mistake(_) => StatusCode::BAD_REQUEST,
            Refusal::Closed(_) => StatusCode::FORBIDDEN,
            Refusal::OverALimit(_) => StatusCode::TOO_MANY_REQUESTS,
            Refusal::Machine => StatusCode::SERVICE_UNAVAILABLE,
        };
        self.complain(status, &refusal.explain(self.lang))
    }

    /// It touches nothing of the class, so it is as quick under a flood.
    pub(super) fn complain(&self, status: StatusCode, why: &str) -> Response {
        if self.wants_json {
            return (status, Json(json!({ "error": why }))).into_response();
        }
        let content = html! {
            p.warning role="alert" { (why) }
            @if self.visitor.is_some() { p { a href="/" data-back { (tr!(self.lang, "site-back")) } } }
        };
        (status, self.page(&tr!(self.lang, "site-not-done"), content)).into_response()
    }
}
