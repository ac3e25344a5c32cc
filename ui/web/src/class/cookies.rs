//! What all the site's cookies have in common.

use std::time::Duration;

use axum_extra::extract::cookie::{Cookie, SameSite};

/// For every page, also one that is reached by a link from elsewhere. A `lifetime` of zero deletes it.
pub(super) fn site_cookie(name: &str, value: &str, lifetime: Duration) -> Cookie<'static> {
    Cookie::build((name.to_owned(), value.to_owned()))
        .path("/")
        .same_site(SameSite::Lax)
        .max_age(lifetime.try_into().expect("no cookie lasts for ages"))
        .build()
}
