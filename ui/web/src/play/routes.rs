//! The addresses under `/api/play`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use battleship_bots::Level;
use battleship_engine::{self as engine, Dice, Fleet};
use battleship_protocol::check_name;
use governor::clock::DefaultClock;

use super::answers::{Answer, answer_on_a_thread};
use super::limits::{MAX_BODY_BYTES, REQUESTS_PER_ADDRESS};
use super::mailbox_games::MailboxGames;
use super::playing::{Against, Playing};
use super::program_games::ProgramGames;
use super::refusal::PlayRefusal;
use crate::api::{MoveRequest, NewGameRequest, Offer, Rules, Ship};
use crate::rate_limit::RateLimit;
use crate::watched_store::WatchedStore;

struct PlayState {
    rules: engine::Rules,
    games: Games,
    rates: RateLimit<IpAddr>,
}

enum Games {
    Mailbox {
        games: Arc<MailboxGames>,
        first_offer: Option<Level>,
    },
    Program(Arc<ProgramGames>),
}

type Shared = State<Arc<PlayState>>;

pub(crate) fn router(watched: &WatchedStore, Playing { rules, against }: Playing) -> Router {
    let games = match against {
        Against::Mailbox(first_offer) => Games::Mailbox {
            games: MailboxGames::open(&watched.folders, rules.clone()).into(),
            first_offer,
        },
        Against::Program(program) => Games::Program(ProgramGames::new(program).into()),
    };
    let state = Arc::new(PlayState {
        rules,
        games,
        rates: RateLimit::new(REQUESTS_PER_ADDRESS, DefaultClock::default()),
    });
    Router::new()
        .route("/api/play", get(offer))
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
async fn offer(State(state): Shared) -> Answer {
    answer_on_a_thread(move || {
        let (levels, bot, program) = match &state.games {
            Games::Mailbox { first_offer, .. } => (Level::ALL, first_offer.map(Level::name), None),
            Games::Program(games) => (&[][..], None, Some(games.opponent().into())),
        };
        let offer = Offer {
            rules: Rules::of(&state.rules),
            levels: levels.iter().map(|level| level.name()).collect(),
            bot,
            program,
            ships: Ship::all_of(&Fleet::random(&state.rules, &mut Dice::unseeded())),
        };
        Ok(Json(offer).into_response())
    })
    .await
}

async fn begin(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Json(mut wish): Json<NewGameRequest>,
) -> Answer {
    if wish.bot.is_some() || wish.match_name.trim().is_empty() {
        wish.match_name.clear();
    } else {
        check_name(&wish.match_name).map_err(PlayRefusal::BadName)?;
    }
    check_name(&wish.name).map_err(PlayRefusal::BadName)?;
    let placements: Result<Vec<_>, _> = wish.ships.iter().map(|ship| ship.parse()).collect();
    let fleet = placements
        .ok()
        .and_then(|ships| Fleet::of(&state.rules, ships).ok());
    let fleet = fleet
        .filter(Fleet::is_complete)
        .ok_or(PlayRefusal::BadFleet)?;
    if !wish.secret.is_long_enough() {
        return Err(PlayRefusal::UnknownSecret);
    }
    match &state.games {
        Games::Mailbox { games, .. } => games.clone().begin(wish, fleet, address).await,
        Games::Program(games) => {
            let games = games.clone();
            answer_on_a_thread(move || games.begin(wish, fleet)).await
        }
    }
}

async fn make_move(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Json(request): Json<MoveRequest>,
) -> Answer {
    match &state.games {
        Games::Mailbox { games, .. } => games.clone().make_move(request, address).await,
        Games::Program(games) => {
            let games = games.clone();
            answer_on_a_thread(move || games.make_move(request)).await
        }
    }
}
