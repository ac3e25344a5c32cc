//! The page for a lab's projector: who is connected, the live games, the hour's tally, and the rounds.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use battleship_engine::Side;
use battleship_games::unix_time;
use battleship_protocol::search_key;
use battleship_server::{Handle, LabView, is_a_bots_name};
use battleship_store::{Found, ListedGame, Listing, StoreError, StoreReader};
use tokio::sync::oneshot;

use crate::api::{self, LabRequest, PackedGame, TallyRow};
use crate::routes::read;
use crate::viewer::Viewer;
use crate::watched_store::WatchedStore;

const HOUR: u64 = 3600;
/// Bots play a whole game between two looks of the page, which then shows it at its own pace.
const JUST_ENDED_SECONDS: u64 = 30;
/// As many as a class of 120 plays at once.
const MOST_BOARDS: usize = 60;
/// More games in an hour would only make the page slow.
const MOST_GAMES_COUNTED: u32 = 5000;
const MOST_BODY_BYTES: usize = 32 << 10;

/// What only a plain server has. On a class's site, the staff lead the lab, and each student has a link.
pub(crate) struct OpenLab {
    pub(crate) address: String,
    pub(crate) teachers_key: String,
}

struct LabState {
    watched: Arc<WatchedStore>,
    server: Handle,
    open_lab: Option<OpenLab>,
}

pub(crate) fn router(
    watched: Arc<WatchedStore>,
    server: Handle,
    open_lab: Option<OpenLab>,
) -> Router {
    Router::new()
        .route("/api/lab", post(look))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .with_state(Arc::new(LabState {
            watched,
            server,
            open_lab,
        }))
}

async fn look(
    State(state): State<Arc<LabState>>,
    Viewer(member): Viewer,
    Json(request): Json<LabRequest>,
) -> Response {
    // Comparing hashes takes as long for a key that is nearly right.
    let hash = |key: &str| blake3::hash(key.as_bytes());
    let has_the_key = state
        .open_lab
        .as_ref()
        .is_some_and(|lab| hash(&lab.teachers_key) == hash(&request.key));
    let may_lead = has_the_key || member.is_some_and(|member| member.is_staff);
    match request.order {
        Some(order) if may_lead => state.server.order_rounds(order),
        Some(_) => return StatusCode::FORBIDDEN.into_response(),
        None => {}
    }
    let (show, shown) = oneshot::channel();
    state.server.look(|view| drop(show.send(view)));
    let Ok(LabView {
        mut laptops,
        next_round,
        has_stand_ins,
    }) = shown.await
    else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    laptops.sort_by_cached_key(|(name, doing)| {
        (name.is_none(), name.as_deref().map(search_key), *doing)
    });
    read(state.watched.clone(), move |watched| {
        let (games, tally) = watched
            .read(|reader| games_and_tally(reader, &request, unix_time()))?
            .unwrap_or_default();
        Ok::<_, StoreError>(api::Lab {
            address: state.open_lab.as_ref().map(|lab| lab.address.clone()),
            laptops: laptops
                .into_iter()
                .map(|(name, doing)| api::Laptop { name, doing })
                .collect(),
            games,
            tally,
            next_round: next_round.map(|round| api::NextRound {
                number: round.number,
                seconds_left: round.seconds_left,
                with_absent_teams: round.with_absent_teams,
            }),
            may_lead,
            has_versions: has_stand_ins,
        })
    })
    .await
}

/// The tally leaves out the games that are on the screen, so that it gives no ending away.
fn games_and_tally(
    reader: &StoreReader,
    request: &LabRequest,
    now: u64,
) -> Result<(Vec<PackedGame>, Vec<TallyRow>), StoreError> {
    let mut listed = reader.list(Listing {
        limit: MOST_GAMES_COUNTED,
        ..Listing::ALL
    })?;
    listed.retain(|game| game.ending.is_none() || now.saturating_sub(game.started) < HOUR);
    let mut on_the_screen = request.showing.clone();
    let mut games = Vec::new();
    let unseen = listed
        .iter()
        .filter(|game| !request.showing.contains(&game.id) && !request.shown.contains(&game.id));
    // A game that is running, or was at the last look, may be an old one.
    for (place, listed) in unseen.enumerate() {
        let is_worth_a_look = place < 2 * MOST_BOARDS
            || listed.ending.is_none()
            || request.running.contains(&listed.id);
        if games.len() + request.showing.len() >= MOST_BOARDS || !is_worth_a_look {
            continue;
        }
        let mut game = match reader.find(listed.id)? {
            Some(Found::Finished(stored))
                if now.saturating_sub(stored.ended) < JUST_ENDED_SECONDS =>
            {
                api::Game::for_everybody(&stored)
            }
            Some(running @ Found::Running(_)) => api::Game::of(listed.id, &running),
            _ => continue,
        };
        on_the_screen.push(listed.id);
        games.push(PackedGame {
            numbers: game.take_moves_as_numbers(),
            game,
        });
    }
    listed.retain(|game| !on_the_screen.contains(&game.id));
    Ok((games, tally(&listed)))
}

/// The best first.
fn tally(games: &[ListedGame]) -> Vec<TallyRow> {
    let mut rows: BTreeMap<&str, TallyRow> = BTreeMap::new();
    for (game, ending) in games.iter().filter_map(|game| Some((game, game.ending?))) {
        for side in Side::BOTH {
            let (name, other) = (&game.names[side], &game.names[side.other()]);
            if is_a_bots_name(name) || name == other {
                continue;
            }
            let row = rows.entry(name).or_insert_with(|| TallyRow {
                name: name.clone(),
                ..TallyRow::default()
            });
            match ending.winner {
                _ if is_a_bots_name(other) => row.games_against_bots += 1,
                Some(winner) if winner == side => row.wins += 1,
                Some(_) => row.losses += 1,
                None => {}
            }
        }
    }
    let mut rows = Vec::from_iter(rows.into_values());
    rows.sort_by_key(|row| {
        (
            u32::MAX - row.wins,
            row.losses,
            u32::MAX - row.games_against_bots,
        )
    });
    rows
}

#[cfg(test)]
mod tests {
    use battleship_engine::{BySide, Ending, Reason};

    use super::*;

    #[test]
    fn wins_against_a_built_in_bot_or_oneself_put_nobody_ahead() {
        let won = |first: &str, second: &str| ListedGame {
            id: 0,
            names: BySide::new(first.into(), second.into()),
            rules: String::new(),
            started: 0,
            ending: Some(Ending {
                winner: Some(Side::First),
                reason: Reason::Sunk,
            }),
            superseded: false,
            playoff: false,
        };
        let games = [
            won("Ana", "Bot (random)"),
            won("Ana", "Bot (random)"),
            won("Ana", "Ana"),
            won("Beto", "Ana"),
        ];
        let rows = tally(&games);
        let figures = rows
            .iter()
            .map(|row| (&*row.name, row.wins, row.losses, row.games_against_bots));
        assert_eq!(
            Vec::from_iter(figures),
            [("Beto", 1, 0, 0), ("Ana", 0, 1, 2)]
        );
    }
}
