//! A site under a path, as in `https://HOST/barcos`. The routes and the pages know nothing of it: it is taken off each request
//! here, and put on each address of the response. The scripts find it in their own address (`assets/source.js`).

use std::sync::Arc;

use axum::body::{HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::cookie::Cookie;

/// Those of our pages that hold an address. `maud` and JSON both escape `"`, so no text can look like one.
const ATTRIBUTES: [&str; 4] = ["href", "src", "action", "formaction"];

/// Its origin and its path, which is empty or begins with `/`.
pub(super) fn split_url(url: &str) -> (&str, &str) {
    let path = url.match_indices('/').nth(2);
    url.split_at(path.map_or(url.len(), |(start, _)| start))
}

pub(super) async fn serve_under(
    State(prefix): State<Arc<str>>,
    mut request: Request,
    next: Next,
) -> Response {
    if prefix.is_empty() {
        return next.run(request).await;
    }
    if let Some(uri) = without(&prefix, request.uri()) {
        *request.uri_mut() = uri;
    }
    let (mut head, body) = next.run(request).await.into_parts();
    for (name, value) in &mut head.headers {
        let moved = match (name, value.to_str()) {
            (&header::LOCATION, Ok(path)) if path.starts_with('/') => format!("{prefix}{path}"),
            (&header::SET_COOKIE, Ok(cookie)) => {
                let mut cookie = Cookie::parse(cookie).expect("the site has made it");
                cookie.set_path(&*prefix);
                cookie.to_string()
            }
            _ => continue,
        };
        *value = HeaderValue::try_from(moved).expect("a prefix is plain ASCII");
    }
    let kind = head.headers.get(header::CONTENT_TYPE);
    let is_a_page = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    // A page that is streamed from a file is a report, which has all that it needs inside.
    if !is_a_page || body.size_hint().exact().is_none() {
        return Response::from_parts(head, body);
    }
    let Ok(page) = to_bytes(body, usize::MAX).await else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    head.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(
        head,
        page_under(&prefix, &String::from_utf8_lossy(&page)).into(),
    )
}

/// Some proxies pass the prefix on, and others have taken it off.
fn without(prefix: &str, uri: &Uri) -> Option<Uri> {
    let whole = uri.path_and_query()?.as_str();
    let rest = whole
        .strip_prefix(prefix)
        .filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']));
    // One that strips `/barcos` and puts `/` in its place sends two.
    let rest = rest.unwrap_or(whole).trim_start_matches('/');
    format!("/{rest}").parse().ok()
}

fn page_under(prefix: &str, page: &str) -> String {
    ATTRIBUTES.iter().fold(page.into(), |page, attribute| {
        page.replace(
            &format!(" {attribute}=\"/"),
            &format!(" {attribute}=\"{prefix}/"),
        )
    })
}

#[cfg(test)]
mod tests {
    use maud::html;

    use super::*;

    #[test]
    fn the_prefix_is_taken_off_once_and_only_whole() {
        for (asked, wanted) in [
            ("/game", "/"),
            ("/game?page=1", "/?page=1"),
            ("/game/game/x", "/game/x"),
            ("/games/1", "/games/1"),
            ("//games", "/games"),
        ] {
            assert_eq!(without("/game", &asked.parse().unwrap()).unwrap(), wanted);
        }
    }

    #[test]
    fn addresses_are_moved_and_a_teams_text_is_not() {
        let text = r#"<a href="/x">"#;
        let page = |prefix: &str| {
            let page = html! { a href={ (prefix) "/" } title=(text) { (text) } a href="#top" {} };
            page.into_string() + &serde_json::json!(text).to_string()
        };
        assert_eq!(page_under("/~ana/Barcos", &page("")), page("/~ana/Barcos"));
    }
}
