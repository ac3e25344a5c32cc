//! Who is looking at a server's pages.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use battleship_store::TeamId;

use crate::own_paths::OwnPaths;

/// On a class's site, its guard puts this among a request's extensions.
#[derive(Clone)]
pub(crate) struct Member {
    /// The name that they play under.
    pub(crate) name: String,
    pub(crate) team: Option<TeamId>,
    pub(crate) is_staff: bool,
    pub(crate) paths: Arc<OwnPaths>,
}

/// `None` on a plain server, where anybody may look.
pub(crate) struct Viewer(pub(crate) Option<Member>);

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(parts.extensions.get().cloned()))
    }
}
