//! The class's live games: the pages of its own server, and the door through which laptops connect.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use battleship_bots::Level;
use battleship_lang::{Lang, tr};
use battleship_site::links::{self, Identity};
use battleship_site::{Ask, LiveGames};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tokio::runtime;

use super::ClassSite;
use super::guard::{address_of, bearer};
use super::visit::Visit;
use crate::parcels::{self, LinkHolder, refusal};
use crate::play::Playing;
use crate::spectating::{CONNECTION_LIFETIME, pages_of_a_server};
use crate::viewer::Member;
use crate::watched_store::{Folders, WatchedStore};

pub(super) const PATH: &str = "/live";
/// The class's own thread is asked about a link only this often, so that no shot waits for it.
const LINK_TRUSTED_FOR: Duration = Duration::from_secs(5);

/// By their secrets, the links that have been found good lately.
#[derive(Default)]
pub(super) struct KnownLinks(Mutex<HashMap<String, (Instant, LinkHolder)>>);

impl KnownLinks {
    fn locked(&self) -> MutexGuard<'_, HashMap<String, (Instant, LinkHolder)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, secret: &str) -> Option<LinkHolder> {
        let known = self.locked();
        let (_, holder) = known
            .get(secret)
            .filter(|(at, _)| at.elapsed() < LINK_TRUSTED_FOR)?;
        Some(holder.clone())
    }

    fn note(&self, secret: String, holder: LinkHolder) {
        let mut known = self.locked();
        known.retain(|_, (at, _)| at.elapsed() < LINK_TRUSTED_FOR);
        known.insert(secret, (Instant::now(), holder));
    }
}

/// With the server that they are of. A change of rules gives the class another.
#[derive(Default)]
pub(super) struct LivePages(Mutex<Option<(Arc<LiveGames>, Router)>>);

impl LivePages {
    fn of(&self, live: Arc<LiveGames>) -> Router {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.take_if(|(of, _)| !Arc::ptr_eq(of, &live));
        let pages = || {
            let folders = Folders {
                dir: live.mailbox.clone(),
                state: live.state.clone(),
            };
            let playing = Playing {
                server: live.server.clone(),
                rules: live.rules.clone(),
                first_offer: Some(Level::Hunter),
                program: None,
            };
            let watched = WatchedStore::new(folders, false, CONNECTION_LIFETIME);
            pages_of_a_server(
                &runtime::Handle::current(),
                watched,
                Some(playing),
                None,
                PATH,
            )
            .layer(from_fn(introduce))
        };
        known
            .get_or_insert_with(|| (live.clone(), pages()))
            .1
            .clone()
    }
}

/// It needs the guard that lets in only the class.
pub(super) async fn page(visit: Visit, request: Request) -> Response {
    match visit.class().live_games() {
        Some(live) => TowerToHyperService::new(visit.site.live_pages.of(live))
            .call(request)
            .await
            .into_response(),
        None => visit.complain(
            StatusCode::SERVICE_UNAVAILABLE,
            &tr!(visit.lang, "site-no-live-games"),
        ),
    }
}

async fn introduce(visit: Visit, mut request: Request, next: Next) -> Response {
    if let Some(identity) = &visit.identity {
        request.extensions_mut().insert(Member {
            name: playing_name(identity, visit.lang),
            team: identity.team,
            is_staff: identity.is_staff(),
            paths: visit.paths.clone(),
        });
    }
    next.run(request).await
}

fn playing_name(identity: &Identity, lang: Lang) -> String {
    let name = identity.team_name.clone().or(identity.name.clone());
    name.unwrap_or_else(|| tr!(lang, "site-teachers-player"))
}

pub(super) async fn take_a_parcel(
    State(site): State<Arc<ClassSite>>,
    request: Request,
) -> Response {
    let lang = parcels::language_of(request.headers());
    let Some(secret) = bearer(request.headers()).map(String::from) else {
        return refusal(StatusCode::UNAUTHORIZED, tr!(lang, "connect-needs-a-link"));
    };
    let holder = match site.known_links.get(&secret) {
        Some(holder) => holder,
        None => {
            let (class, key) = (site.class.clone(), secret.clone());
            let found = tokio::task::spawn_blocking(move || {
                class.ask(move |class| Ok(links::identify(class, &key)))
            });
            match found.await {
                Ok(Ok(Some(identity))) if identity.team.is_some() || identity.is_staff() => {
                    let holder = LinkHolder {
                        id: identity.visitor.key(),
                        name: playing_name(&identity, lang),
                        team: identity.team,
                    };
                    site.known_links.note(secret, holder.clone());
                    holder
                }
                Ok(Ok(Some(_))) => {
                    return refusal(StatusCode::FORBIDDEN, tr!(lang, "submit-not-a-teams-link"));
                }
                Ok(Ok(None)) if site.rates.allows(None, address_of(&site, &request)) => {
                    return refusal(StatusCode::UNAUTHORIZED, tr!(lang, "site-unknown-link"));
                }
                Ok(Ok(None)) => {
                    return refusal(
                        StatusCode::TOO_MANY_REQUESTS,
                        tr!(lang, "site-too-many-requests"),
                    );
                }
                _ => {
                    return refusal(
                        StatusCode::SERVICE_UNAVAILABLE,
                        tr!(lang, "connect-server-stopping"),
                    );
                }
            }
        }
    };
    match site.class.live_games() {
        Some(live) => parcels::pass_on(request, &live.server, Some(holder), PATH).await,
        None => refusal(StatusCode::FORBIDDEN, tr!(lang, "site-no-live-games")),
    }
}
