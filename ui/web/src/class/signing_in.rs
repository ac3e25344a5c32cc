//! A link becomes a session, and a session ends.

use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::CookieJar;
use battleship_lang::tr;
use battleship_site::{Ask, Visitor, links};
use maud::{DOCTYPE, html};

use super::cookies::site_cookie;
use super::path_prefix::split_url;
use super::visit::Visit;

const SESSION_LIFETIME: Duration = Duration::from_hours(180 * 24);

/// The secret in a link's `path`. A link that is copied from a message may bring the end of its sentence along.
pub(super) fn secret_in(path: &str) -> Option<&str> {
    let rest = path.strip_prefix("/enter/")?;
    rest.split(['/', '.', ',', ')']).next()
}

/// The link becomes a cookie, and leaves the address bar.
pub(super) async fn enter(visit: Visit, cookies: CookieJar) -> Response {
    if visit.identity.is_none() {
        return visit.ask_for_a_link(&tr!(visit.lang, "site-unknown-link"));
    }
    let session = cookies
        .get(&visit.site.cookie_name)
        .map(|cookie| cookie.value().to_owned());
    visit
        .answer(move |visit| {
            if visit.visitor() == Some(Visitor::Newcomer)
                && let Some(session) = session
                && let Some(known) = visit
                    .class()
                    .ask(move |class| Ok(links::identify(class, &session)))?
                && known.visitor != Visitor::Newcomer
            {
                let as_they_are = Visit {
                    identity: Some(known),
                    ..visit.clone()
                };
                let content =
                    html! { p #signed-in-already { (tr!(visit.lang, "site-signed-in-already")) } };
                return Ok(as_they_are.page(&tr!(visit.lang, "site-register"), content));
            }
            let key = visit.key.clone();
            let session = visit.ask(move |class, _| links::sign_in(class, &key))?;
            Ok((visit.cookie_of(&session), way_in(visit)).into_response())
        })
        .await
}

/// Word and Excel follow a redirect themselves, and give the browser only where it has led. So this is a page.
fn way_in(visit: &Visit) -> impl IntoResponse {
    let words = tr!(visit.lang, "site-go-in");
    let page = html! {
        (DOCTYPE)
        html lang=(visit.lang.code()) {
            head { meta charset="utf-8"; title { (words) } link rel="icon" href="data:,"; }
            body { a #entering href="/" { (words) } }
        }
    };
    let headers = [
        (
            header::REFRESH,
            format!("0; url={}/", split_url(&visit.site.address.url).1),
        ),
        // A proxy's log would otherwise get the secret with the next request.
        (header::REFERRER_POLICY, "no-referrer".into()),
    ];
    (headers, Html(page.into_string()))
}

pub(super) async fn sign_out(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            let cookie = visit.key.clone();
            visit.ask(move |class, _| links::sign_out(class, &cookie))?;
            Ok((visit.cookie_of(""), Redirect::to("/signed-out")).into_response())
        })
        .await
}

pub(super) async fn signed_out(visit: Visit) -> Response {
    if visit.identity.is_some() {
        return Redirect::to("/").into_response();
    }
    let content = html! { p { (tr!(visit.lang, "site-needs-a-link")) } };
    visit.page(&tr!(visit.lang, "site-signed-out"), content)
}

impl Visit {
    /// An empty `session` deletes the cookie.
    pub(super) fn cookie_of(&self, session: &str) -> CookieJar {
        let lifetime = if session.is_empty() {
            Duration::ZERO
        } else {
            SESSION_LIFETIME
        };
        let mut cookie = site_cookie(&self.site.cookie_name, session, lifetime);
        cookie.set_http_only(true);
        cookie.set_secure(self.site.address.url.starts_with("https:"));
        CookieJar::new().add(cookie)
    }

    /// For somebody whom the site does not know, which is no mistake of theirs.
    pub(super) fn ask_for_a_link(&self, words: &str) -> Response {
        if self.wants_json {
            return self.complain(StatusCode::UNAUTHORIZED, words);
        }
        let page = self.page(&tr!(self.lang, "site-come-in"), html! { p { (words) } });
        (StatusCode::UNAUTHORIZED, page).into_response()
    }
}
