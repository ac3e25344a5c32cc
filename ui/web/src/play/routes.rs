//! The addresses under `/api/play`.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use battleship_bots::Level;
use battleship_engine::{BySide, Dice, Fleet};
use battleship_observer::on_board;
use battleship_protocol::check_name;

use super::Playing;
use super::limits::{MAX_BODY_BYTES, RequestRates};
use super::mailbox_player::{Mailbox, Situation};
use super::refusal::Refusal;
use super::session::{Opponent, Session};
use super::sessions::Sessions;
use crate::api::{
    Action, Battle, Chances, MoveRequest, NewGame, NewGameRequest, Offer, Rules, Secret, Ship, Shot,
};
use crate::site::Site;

struct PlayState {
    mailbox: Mailbox,
    first_offer: Option<Level>,
    sessions: Sessions,
    rates: Mutex<RequestRates>,
}

type Shared = State<Arc<PlayState>>;
type Answer = Result<Response, Refusal>;

pub(crate) fn router(site: &Site, playing: Playing) -> Router {
    let state = Arc::new(PlayState {
        mailbox: Mailbox {
            dir: site.folders.dir.clone(),
            rules: playing.rules,
        },
        first_offer: playing.bot,
        sessions: Sessions::open(site.folders.state.join("pages")),
        rates: Mutex::new(RequestRates::new(Instant::now())),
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
) -> Result<Response, Refusal> {
    let is_admitted = state
        .rates
        .lock()
        .expect("a panic ends the process")
        .admit(address, Instant::now());
    if is_admitted {
        Ok(next.run(request).await)
    } else {
        Err(Refusal::TooManyRequests)
    }
}

/// The rules, the opponents, and a fleet placed at random.
async fn offer(State(state): Shared) -> Answer {
    answer_on_a_thread(move || {
        let rules = &state.mailbox.rules;
        let fleet = Fleet::random(rules, &mut Dice::unseeded());
        let levels = Level::ALL.iter().map(|level| level.name()).collect();
        Ok(Json(Offer {
            rules: Rules::of(rules),
            levels,
            bot: state.first_offer.map(Level::name),
            ships: Ship::all_of(&fleet),
        })
        .into_response())
    })
    .await
}

async fn begin(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Json(wish): Json<NewGameRequest>,
) -> Answer {
    let match_name =
        Some(wish.match_name).filter(|name| wish.bot.is_none() && !name.trim().is_empty());
    [&wish.name]
        .into_iter()
        .chain(&match_name)
        .try_for_each(|name| check_name(name))
        .map_err(Refusal::BadName)?;
    let placements: Result<Vec<_>, _> = wish.ships.iter().map(|ship| ship.parse()).collect();
    let fleet = placements
        .ok()
        .and_then(|ships| Fleet::of(&state.mailbox.rules, ships).ok());
    let fleet = fleet.filter(Fleet::is_complete).ok_or(Refusal::BadFleet)?;
    let opponent = wish.bot.map_or(Opponent::Match(match_name), Opponent::Bot);

    let known = wish
        .secret
        .and_then(|secret| Some((state.sessions.find(&secret, address).ok()?, secret)));
    let (shared, secret) = match known {
        Some(known) => known,
        None => {
            let secret = Secret::new();
            (state.sessions.admit(&secret, address, None)?, secret)
        }
    };
    let mut place = shared.lock_owned().await;
    answer_on_a_thread(move || {
        if let Some(earlier) = place.as_mut() {
            // It must not stop a new game if it fails.
            let _ = earlier.surrender(&state.mailbox);
        }
        let session = Session::begin(&state.mailbox, wish.name, opponent, &fleet)?;
        state
            .sessions
            .save(&secret, place.insert(session))
            .map_err(|_| Refusal::Unavailable)?;
        Ok(Json(NewGame { secret }).into_response())
    })
    .await
}

async fn make_move(
    State(state): Shared,
    Extension(address): Extension<IpAddr>,
    Json(request): Json<MoveRequest>,
) -> Answer {
    let mut place = state
        .sessions
        .find(&request.secret, address)?
        .lock_owned()
        .await;
    answer_on_a_thread(move || {
        let session = place.as_mut().ok_or(Refusal::UnknownSecret)?;
        let mailbox = &state.mailbox;
        let situation = match request.action {
            Action::Look => session.look(mailbox),
            Action::Fire { cell } => {
                session.fire(mailbox, cell.parse().map_err(|_| Refusal::NotACell)?)
            }
            Action::Surrender => session
                .surrender(mailbox)
                .and_then(|()| session.look(mailbox)),
            Action::Hint => {
                return Ok(
                    Json(Chances::of(&session.hint(mailbox)?, mailbox.rules.grid()))
                        .into_response(),
                );
            }
        };
        Ok(Json(battle(mailbox, session, situation?)?).into_response())
    })
    .await
}

fn battle(mailbox: &Mailbox, session: &Session, situation: Situation) -> Result<Battle, Refusal> {
    let rules = &mailbox.rules;
    let shots = |shots| {
        on_board(rules, shots)
            .into_iter()
            .map(|shot| Shot::new(shot.cell, shot.outcome))
            .collect()
    };
    Ok(Battle {
        rules: Rules::of(rules),
        names: BySide::new(session.name().into(), situation.sheet.opponent.clone()),
        bot: session.bot().map(Level::name),
        phase: situation.phase,
        verdict: situation.verdict,
        game: situation.verdict.and(situation.game),
        fleet: Ship::all_of(situation.view(rules)?.fleet()),
        shots: shots(&situation.sheet.shots),
        incoming: shots(&situation.sheet.incoming),
    })
}

/// For work that waits for the mailbox, which must not hold up the listener.
async fn answer_on_a_thread(work: impl FnOnce() -> Answer + Send + 'static) -> Answer {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| Refusal::Unavailable)?
}
