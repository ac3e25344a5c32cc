//! The addresses under `/api/play`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use battleship_bots::Level;
use battleship_engine::{Dice, Fleet};
use battleship_protocol::check_name;
use governor::clock::DefaultClock;

use super::answers::{Answer, answer_on_a_thread};
use super::limits::{MAX_BODY_BYTES, REQUESTS_PER_ADDRESS};
use super::mailbox_games::MailboxGames;
use super::playing::Playing;
use super::refusal::PlayRefusal;
use crate::api::{MoveRequest, NewGameRequest, PlayChoices, Rules, Ship};
use crate::rate_limit::RateLimit;
use crate::viewer::Viewer;
use crate::watched_store::WatchedStore;

struct PlayState {
    playing: Playing,
    games: Arc<MailboxGames>,
    rates: RateLimit<IpAddr>,
}

type Shared = State<Arc<PlayState>>;

pub(crate) fn router(watched: Arc<WatchedStore>, playing: Playing) -> Router {
    let state = Arc::new(PlayState {
        games: MailboxGames::open(watched, &playing).into(),
        playing,
        rates: RateLimit::new(REQUESTS_PER_ADDRESS, DefaultClock::default()),
    });
    Router::new()
        .route("/api/play", get(choices))
        .route("/api/play/begin", post(begin))
        .route("/api/play/move", post(make_move))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(from_fn_with_state(state.clone(), limit_rate))
        .with_state(state)
}

async fn limit_rate(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    request: Request,
    next: Next,
) -> Result<Response, PlayRefusal> {
    if state.rates.allows(&address) {
        Ok(next.run(request).await)
    } else {
        Err(PlayRefusal::TooManyRequests)
    }
}

/// The rules, the opponents, and a fleet placed at random.
async fn choices(State(state): Shared, Viewer(member): Viewer) -> Answer {
    answer_on_a_thread(move || {
        let Playing {
            rules,
            first_offer,
            program,
            ..
        } = &state.playing;
        let levels = Level::ALL.iter().filter(|_| program.is_none());
        let choices = PlayChoices {
            rules: Rules::of(rules),
            levels: levels.map(|level| level.name()).collect(),
            bot: first_offer.map(Level::name),
            program: program.clone(),
            name: member.map(|member| member.name),
            ships: Ship::all_of(&Fleet::random(rules, &mut Dice::unseeded())),
        };
        Ok(Json(choices).into_response())
    })
    .await
}

async fn begin(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Viewer(member): Viewer,
    Json(mut wish): Json<NewGameRequest>,
) -> Answer {
    if let Some(member) = member {
        wish.name = member.name;
    }
    if wish.bot.is_some() || wish.match_name.trim().is_empty() {
        wish.match_name.clear();
    } else {
        check_name(&wish.match_name).map_err(PlayRefusal::BadName)?;
    }
    check_name(&wish.name).map_err(PlayRefusal::BadName)?;
    let placements: Result<Vec<_>, _> = wish.ships.iter().map(|ship| ship.parse()).collect();
    let fleet = placements
        .ok()
        .and_then(|ships| Fleet::of(&state.playing.rules, ships).ok());
    let fleet = fleet
        .filter(Fleet::is_complete)
        .ok_or(PlayRefusal::BadFleet)?;
    if !wish.secret.is_long_enough() {
        return Err(PlayRefusal::UnknownSecret);
    }
    state.games.clone().begin(wish, fleet, address).await
}

async fn make_move(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Json(request): Json<MoveRequest>,
) -> Answer {
    state.games.clone().make_move(request, address).await
}
