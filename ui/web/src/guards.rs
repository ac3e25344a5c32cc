//! What every request must pass, and what every response carries.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn guard(
    State(is_on_loopback): State<bool>,
    request: Request,
    next: Next,
) -> Response {
    // Another site's name that resolves to 127.0.0.1 must not let its pages read ours.
    let mut response =
        if is_on_loopback && !request.headers().get(header::HOST).is_some_and(is_loopback) {
            (
                StatusCode::FORBIDDEN,
                "Open this page as localhost, or have the server listen on 0.0.0.0.\n",
            )
                .into_response()
        } else if is_from_another_origin(request.headers()) {
            (
                StatusCode::FORBIDDEN,
                "Only this server's own pages may ask this.\n",
            )
                .into_response()
        } else {
            next.run(request).await
        };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A browser names the page that a script's request comes from. Other clients name none.
fn is_from_another_origin(headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| {
        let host = origin
            .to_str()
            .ok()
            .and_then(|origin| origin.split_once("://"))
            .map(|(_, host)| host);
        host.is_none_or(|host| headers.get(header::HOST).is_none_or(|own| own != host))
    })
}

fn is_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host
                .parse()
                .is_ok_and(|address: IpAddr| address.is_loopback())
    })
}
