//! The addresses. `docs/watching.md` lists them.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use battleship_server::{Listing, StoreError};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::site::Site;
use crate::{assets, data};

const PAGE_SIZE: u32 = 25;

type Shared = State<Arc<Site>>;

pub(crate) fn router(site: Arc<Site>) -> Router {
    let page = get(Html(assets::page(
        r#"<link rel="stylesheet" href="/style.css"><script src="/script.js" defer></script>"#,
    )));
    let asset = |kind, content| get(([(header::CONTENT_TYPE, kind)], content));
    (["/", "/games/{id}", "/games/{id}/replay", "/standings"].into_iter())
        .fold(Router::new(), |router, path| router.route(path, page.clone()))
        .route("/style.css", asset("text/css; charset=utf-8", assets::STYLE))
        .route("/script.js", asset("text/javascript; charset=utf-8", assets::SCRIPT))
        .route("/api/games", get(games))
        .route("/api/games/{id}", get(game))
        .route("/api/standings", get(standings))
        .route("/api/events", get(events))
        .with_state(site)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    team: String,
    /// With this, both names must match exactly.
    against: String,
    page: u32,
}

async fn games(State(site): Shared, Query(search): Query<Search>) -> Response {
    answer(move || {
        let listing = match search.against.as_str() {
            "" => Listing { team: &search.team, ..Listing::ALL },
            against => Listing { pair: Some((&search.team, against)), ..Listing::ALL },
        };
        let lists = site.read(|reader| {
            let skip = search.page.saturating_sub(1).saturating_mul(PAGE_SIZE);
            let running = reader.list(Listing { running: Some(true), limit: PAGE_SIZE, ..listing })?;
            Ok((
                running,
                reader.list(Listing { running: Some(false), skip, limit: PAGE_SIZE + 1, ..listing })?,
            ))
        });
        let (running, mut finished) = lists?.unwrap_or_default();
        let more = finished.len() > PAGE_SIZE as usize;
        finished.truncate(PAGE_SIZE as usize);
        Ok::<_, StoreError>(json!({ "running": running, "finished": finished, "more": more }))
    })
    .await
}

/// `null` for a game that has not begun, so that its page can wait for it.
async fn game(State(site): Shared, Path(id): Path<u64>) -> Response {
    answer(move || {
        site.read(|reader| reader.find(id))
            .map(|found| json!(found.flatten().map(|found| data::game(id, &found))))
    })
    .await
}

async fn standings(State(site): Shared) -> Response {
    answer(move || battleship_arena::read_standings(&site.folders.dir).map(|standings| json!(standings)))
        .await
}

/// An error's own words stay out of the response, as they name paths.
async fn answer<E: Send + 'static>(read: impl FnOnce() -> Result<Value, E> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(read).await {
        Ok(Ok(value)) => Json(value).into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "The games cannot be read; `battleship games` says why.\n")
            .into_response(),
    }
}

/// The store's sequence number, now and at each change. A slow reader misses numbers, and holds up nobody.
async fn events(State(site): Shared) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let mut changes = site.sequence.subscribe();
    changes.mark_changed();
    let events = stream::unfold(changes, |mut changes| async {
        changes.changed().await.ok()?;
        let event =
            Event::default().retry(Duration::from_millis(500)).data(changes.borrow_and_update().to_string());
        Some((Ok(event), changes))
    });
    Sse::new(events.take_until(tokio::time::sleep(site.connection_lifetime / 2)))
}
