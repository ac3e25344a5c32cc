//! What every request must pass, and what every response carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar};
use battleship_lang::{Text, text, tr};
use battleship_site::links::{self, Identity};
use battleship_site::{Ask, Refusal};

use super::language::language_of;
use super::path_prefix::split_url;
use super::signing_in::secret_in;
use super::visit::{NEWCOMER, Visit, WHOSE};
use super::{ClassSite, live_games};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// `assets/forms.js` sends this header. A script cannot read where a redirect leads, so it gets that under another status.
const IN_PLACE: &str = "x-in-place";

fn text_of<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The secret of the link that a terminal has sent.
pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    text_of(headers, "authorization")?.strip_prefix("Bearer ")
}

pub(super) fn address_of(site: &ClassSite, request: &Request) -> IpAddr {
    let forwarded =
        text_of(request.headers(), "x-forwarded-for").filter(|_| site.is_behind_a_proxy);
    let forwarded = forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
    forwarded
        .or(request.extensions().get().copied())
        .unwrap_or([0; 4].into())
}

pub(super) async fn identify(
    State(site): State<Arc<ClassSite>>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let path = request.uri().path();
    let in_the_link = secret_in(path);
    let key = in_the_link
        .or(bearer(headers))
        .or(cookies.get(&site.cookie_name).map(Cookie::value))
        .unwrap_or_default()
        .to_owned();
    let (settings, paths) = site.settings();
    let mut visit = Visit {
        site: site.clone(),
        settings,
        paths,
        identity: None,
        key: key.clone(),
        lang: language_of(headers, &cookies),
        // No page may repeat a link's secret.
        path: request
            .uri()
            .path_and_query()
            .filter(|_| in_the_link.is_none() && request.method() == Method::GET)
            .map_or("/".into(), ToString::to_string),
        wants_json: path
            .trim_start_matches(live_games::PATH)
            .starts_with("/api/")
            || text_of(headers, "accept") == Some("application/json"),
        is_from_a_terminal: bearer(headers).is_some(),
    };
    if !key.is_empty() {
        let class = site.class.clone();
        let found = tokio::task::spawn_blocking(move || {
            class.ask(move |class| Ok(links::identify(class, &key)))
        });
        match found.await {
            Ok(Ok(identity)) => {
                visit.identity = identity;
                // The request before this one may have changed them just now.
                (visit.settings, visit.paths) = site.settings();
            }
            // The site is closing, which says nothing against the link.
            _ => {
                return visit.complain(
                    StatusCode::SERVICE_UNAVAILABLE,
                    &tr!(visit.lang, "site-machine-failed"),
                );
            }
        }
    }

    if !site
        .rates
        .allows(visit.visitor(), address_of(&site, &request))
    {
        let refusal = visit.complain(
            StatusCode::TOO_MANY_REQUESTS,
            &tr!(visit.lang, "site-too-many-requests"),
        );
        return ([(header::RETRY_AFTER, "5")], refusal).into_response();
    }
    if request.method() != Method::GET
        && let Some(why) = foreign_origin(request.headers(), &site.address.url)
    {
        return visit.complain(StatusCode::FORBIDDEN, why.get(visit.lang));
    }
    let mut fields = request
        .uri()
        .query()
        .into_iter()
        .flat_map(|query| query.split('&'))
        .filter_map(|field| field.split_once('='));
    match fields
        .find(|(field, _)| *field == WHOSE)
        .map(|(_, whose)| whose)
    {
        Some(whose) if visit.identity.is_none() || whose == visit.whose() => {}
        // The first press has registered the team, and signed this browser in.
        Some(NEWCOMER) if visit.own_team().is_ok() => return Redirect::to("/").into_response(),
        Some(_) => {
            return visit.complain(StatusCode::CONFLICT, &tr!(visit.lang, "site-anothers-page"));
        }
        None => {}
    }
    request.extensions_mut().insert(visit.clone());
    in_our_words(&visit, next.run(request).await)
}

/// `axum` refuses an address or a form that does not parse in its own English, and as bare text.
fn in_our_words(visit: &Visit, response: Response) -> Response {
    let is_bare = text_of(response.headers(), "content-type")
        .is_some_and(|kind| kind.starts_with("text/plain"));
    match response.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE if is_bare => {
            visit.complain(status, &tr!(visit.lang, "site-form-too-large"))
        }
        status @ (StatusCode::BAD_REQUEST
        | StatusCode::UNSUPPORTED_MEDIA_TYPE
        | StatusCode::UNPROCESSABLE_ENTITY)
            if is_bare =>
        {
            visit.complain(status, &tr!(visit.lang, "site-not-understood"))
        }
        _ => response,
    }
}

/// A browser says where a form or a script's request comes from. Other clients say nothing, and have no cookie to abuse.
fn foreign_origin(headers: &HeaderMap, own_url: &str) -> Option<Text> {
    // This holds whatever a proxy has made of `Host`, and no page can set it.
    if let Some(site) = headers.get("sec-fetch-site") {
        return (site != "same-origin").then(|| text!("site-other-origin"));
    }
    let is_ours = |origin: &str| {
        origin == split_url(own_url).0
            || origin
                .split_once("://")
                .is_some_and(|(_, host)| Some(host) == text_of(headers, "host"))
    };
    let origin = headers.get(header::ORIGIN)?;
    (!origin.to_str().is_ok_and(is_ours)).then(|| text!("site-unknown-origin"))
}

pub(super) async fn only(
    State(is_allowed): State<fn(&Identity) -> bool>,
    visit: Visit,
    request: Request,
    next: Next,
) -> Response {
    if visit.identity.as_ref().is_some_and(is_allowed) {
        next.run(request).await
    } else {
        not_found(visit).await
    }
}

/// What is not theirs looks like what is not there.
pub(super) async fn not_found(visit: Visit) -> Response {
    match visit.identity {
        Some(_) => visit.refuse(&Refusal::NoSuchThing),
        None if visit.key.is_empty() => visit.ask_for_a_link(&tr!(visit.lang, "site-needs-a-link")),
        None => visit.ask_for_a_link(&tr!(visit.lang, "site-link-has-ended")),
    }
}

pub(super) async fn add_headers(request: Request, next: Next) -> Response {
    let is_in_place = request.headers().contains_key(IN_PLACE);
    let mut response = next.run(request).await;
    if is_in_place && response.status() == StatusCode::SEE_OTHER {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // With `no-referrer`, a browser would not name the origin of our own forms.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}
