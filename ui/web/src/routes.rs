//! The spectators' addresses. `docs/watching.md` lists them.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::{Json, Router};
use battleship_competition::Results;
use battleship_engine::Side;
use battleship_protocol::redact_uuids;
use battleship_store::{Found, Listing, StoreError, StoreReader};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use crate::viewer::Viewer;
use crate::watched_store::WatchedStore;
use crate::{api, assets};

const PAGES: [&str; 6] = [
    "/games/{id}",
    "/games/{id}/replay",
    "/standings",
    "/final",
    "/play",
    "/lab",
];
const FINISHED_PER_PAGE: u32 = 25;
const RUNNING_PER_PAGE: u32 = 200;

type Shared = State<Arc<WatchedStore>>;

pub(crate) fn asset<S: Clone + Send + Sync + 'static>(
    kind: &'static str,
    content: Bytes,
) -> MethodRouter<S> {
    get(([(header::CONTENT_TYPE, kind)], content))
}

pub(crate) fn script_routes<S: Clone + Send + Sync + 'static>(
    modules: impl Iterator<Item = (String, String)>,
) -> Router<S> {
    modules.fold(Router::new(), |router, (name, source)| {
        router.route(
            &format!("/assets/{name}"),
            asset("text/javascript; charset=utf-8", source.into()),
        )
    })
}

/// `base` is the path that it is under, which may be empty.
pub(crate) fn router(watched: Arc<WatchedStore>, can_play: bool, base: &str) -> Router {
    let page = Html(Bytes::from(assets::served_page(base)));
    let mut router = script_routes(assets::modules()).route("/", get(page.clone()));
    for path in PAGES {
        router = router
            .route(path, get(page.clone()))
            .route(&format!("{path}/"), get(page.clone()));
    }
    router
        .route(
            "/assets/style.css",
            asset("text/css; charset=utf-8", assets::STYLE.into()),
        )
        .route("/api/games", get(games))
        .route("/api/games/{id}", get(game))
        .route("/api/games/{id}/review", get(review))
        .route("/api/standings", get(standings))
        .route(
            "/api/site",
            get(move |watched, viewer| about_the_site(watched, viewer, can_play)),
        )
        .route("/api/pulse", get(pulse))
        .route("/api/events", get(events))
        .fallback((StatusCode::NOT_FOUND, page))
        .with_state(watched)
}

async fn games(State(watched): Shared, Query(search): Query<api::Search>) -> Response {
    read(watched, move |watched| {
        let exact_team = Some(search.of.as_str()).filter(|name| !name.is_empty());
        let all = Listing {
            exact_team,
            hides_playoff: true,
            ..Listing::ALL
        };
        let listing = match search.against.as_str() {
            "" => Listing {
                team: &search.team,
                ..all
            },
            against => Listing {
                pair: Some((&search.team, against)),
                ..all
            },
        };
        let page_of = |is_running, size: u32| {
            let skip = search.page.saturating_sub(1).saturating_mul(size);
            let listing = Listing {
                running: Some(is_running),
                skip,
                limit: size + 1,
                ..listing
            };
            let lines = |reader: &StoreReader| {
                reader
                    .list(listing)?
                    .into_iter()
                    .map(|listed| api::GameLine::of(listed, reader))
                    .collect()
            };
            let mut games: Vec<_> = watched.read(lines)?.unwrap_or_default();
            let has_more = games.len() > size as usize;
            games.truncate(size as usize);
            Ok::<_, StoreError>((games, has_more))
        };
        let (running, more_running) = page_of(true, RUNNING_PER_PAGE)?;
        let (finished, more_finished) = page_of(false, FINISHED_PER_PAGE)?;
        Ok::<_, StoreError>(api::Games {
            running,
            finished,
            more: more_running || more_finished,
        })
    })
    .await
}

/// A game whose server has stopped counts as finished, but only where its fleets can reach no player that way.
fn find(
    watched: &WatchedStore,
    reader: &StoreReader,
    id: u64,
) -> Result<Option<Found>, StoreError> {
    Ok(match reader.find(id)? {
        Some(Found::Running(_))
            if watched.is_local
                && let Some(stalled) = reader.find_stalled(id)? =>
        {
            Some(Found::Finished(stalled.into()))
        }
        found => found,
    })
}

/// `null` for a game that has not begun, so that its page can wait for it.
async fn game(State(watched): Shared, Viewer(member): Viewer, Path(id): Path<u64>) -> Response {
    read(watched, move |watched| {
        let game = |reader: &StoreReader| {
            Ok(match find(watched, reader, id)? {
                Some(Found::Finished(stored)) if let Some(member) = &member => {
                    let owns = |side: Side| {
                        member.team.is_some() && member.team == stored.remarks[side].team
                    };
                    Some(api::Game::for_owners(&stored, owns, |text| {
                        member.paths.hide(&redact_uuids(text))
                    }))
                }
                Some(Found::Finished(stored))
                    if Side::BOTH
                        .iter()
                        .any(|&side| stored.remarks[side].seed.is_some()) =>
                {
                    // A competition's pages are for the projector.
                    let is_own = watched.is_local && reader.teams_of(id)?.is_none();
                    Some(api::Game::for_owners(&stored, |_| is_own, str::to_owned))
                }
                found => found.map(|found| api::Game::of(id, &found)),
            })
        };
        watched.read(game).map(Option::flatten)
    })
    .await
}

/// `null` until the game is over.
async fn review(State(watched): Shared, Path(id): Path<u64>) -> Response {
    let reading = watched.clone();
    match tokio::task::spawn_blocking(move || reading.read(|reader| find(&reading, reader, id)))
        .await
    {
        Ok(Ok(Some(Some(Found::Finished(stored))))) => watched.reviews.of(stored.game).await,
        Ok(Ok(_)) => Json(()).into_response(),
        _ => unreadable(),
    }
}

async fn standings(State(watched): Shared) -> Response {
    read(watched, |watched| {
        Results::read(&watched.folders.dir)?
            .map(|results| results.standings())
            .transpose()
    })
    .await
}

async fn about_the_site(
    State(watched): Shared,
    Viewer(member): Viewer,
    can_play: bool,
) -> Response {
    read(watched, move |watched| {
        let dir = &watched.folders.dir;
        let has_seats = Side::BOTH
            .iter()
            .all(|side| dir.join(side.name()).join("in").is_dir());
        let outline = |results: Results| api::Outline {
            last_id: results.competition().last_game_id(),
            has_final: results.competition().has_a_playoff(),
        };
        let is_stopped = watched
            .read(|reader| Ok(!reader.has_a_writer()))?
            .unwrap_or_default();
        Results::read(dir).map(|results| api::SiteSummary {
            is_stopped,
            can_play,
            has_seats,
            is_a_class: false,
            is_in_a_class: member.is_some(),
            tournament: results.map(outline),
        })
    })
    .await
}

async fn pulse(State(watched): Shared) -> Response {
    read(watched, WatchedStore::pulse).await
}

pub(crate) async fn read<T: Serialize, E: Send + 'static>(
    watched: Arc<WatchedStore>,
    work: impl FnOnce(&WatchedStore) -> Result<T, E> + Send + 'static,
) -> Response {
    let reading = watched.clone();
    let _turn = watched.turn_to_read.acquire().await;
    match tokio::task::spawn_blocking(move || {
        work(&reading).map(|value| Json(value).into_response())
    })
    .await
    {
        Ok(Ok(response)) => response,
        _ => unreadable(),
    }
}

/// An error's own words stay out of the response, as they name paths.
fn unreadable() -> Response {
    (
        StatusCode::SERVICE_UNAVAILABLE,
        "The games cannot be read; `battleship games` says why.\n",
    )
        .into_response()
}

/// The store's sequence number, now and at each change. A slow reader misses numbers, and holds up nobody.
async fn events(State(watched): Shared) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let mut changes = watched.sequence.subscribe();
    changes.mark_changed();
    let events = stream::unfold(changes, |mut changes| async {
        changes.changed().await.ok()?;
        let event = Event::default()
            .retry(Duration::from_millis(500))
            .data(changes.borrow_and_update().to_string());
        Some((Ok(event), changes))
    });
    Sse::new(events.take_until(tokio::time::sleep(watched.connection_lifetime / 2)))
}
