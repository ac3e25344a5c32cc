//! The language of a request: the one that the visitor has chosen, or else their browser's.

use std::time::Duration;

use axum::extract::{Path, Query};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::CookieJar;
use battleship_lang::Lang;
use fluent_langneg::parse_accepted_languages;
use serde::Deserialize;

use super::cookies::site_cookie;

/// `assets/words.js` sets it too.
const COOKIE: &str = "language";
const REMEMBERED_FOR: Duration = Duration::from_hours(365 * 24);

pub(super) fn language_of(headers: &HeaderMap, cookies: &CookieJar) -> Lang {
    let chosen = cookies
        .get(COOKIE)
        .and_then(|cookie| Lang::of_code(cookie.value()));
    let accepted = || {
        parse_accepted_languages(headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?)
            .iter()
            .find_map(|wish| Lang::of_code(wish.language.as_str()))
    };
    chosen.or_else(accepted).unwrap_or(Lang::ENGLISH)
}

#[derive(Deserialize)]
pub(super) struct Back {
    #[serde(default)]
    back: String,
}

pub(super) async fn choose_language(
    Path(code): Path<String>,
    Query(Back { back }): Query<Back>,
) -> Response {
    let lang = Lang::of_code(&code).unwrap_or(Lang::ENGLISH);
    let is_ours = back.starts_with('/')
        && !back.starts_with("//")
        && back
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let cookie = site_cookie(COOKIE, lang.code(), REMEMBERED_FOR);
    (
        CookieJar::new().add(cookie),
        Redirect::to(if is_ours { &back } else { "/" }),
    )
        .into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_goes_before_the_browsers_first_language_that_we_have() {
        for (cookie, accepted, wanted) in [
            ("", "", "en"),
            ("", "fr, ES-419;q=0.9, en;q=0.8", "es"),
            ("", "est, *", "en"),
            ("other=1; language=en", "es-PE", "en"),
            ("language=xx", "es-PE", "es"),
        ] {
            let headers = HeaderMap::from_iter([
                (header::COOKIE, cookie.parse().unwrap()),
                (header::ACCEPT_LANGUAGE, accepted.parse().unwrap()),
            ]);
            let lang = language_of(&headers, &CookieJar::from_headers(&headers));
            assert_eq!(lang.code(), wanted, "{cookie} {accepted}");
        }
    }
}
