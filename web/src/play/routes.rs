//! The addresses under `/api/play`. `assets/play_source.js` has the same types.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use battleship_bots::Level;
use battleship_engine::{Dice, Fleet, Side};
use battleship_observer::on_board;
use battleship_protocol::check_name;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Playing;
use super::limits::{MAX_BODY_BYTES, RequestRates};
use super::mailbox_player::{Mailbox, Phase, Situation};
use super::refusal::Refusal;
use super::table::{Rival, Table};
use super::tables::{Secret, Tables};
use crate::data;
use crate::site::Site;

struct Playroom {
    mailbox: Mailbox,
    first_offer: Option<Level>,
    tables: Tables,
    rates: Mutex<RequestRates>,
}

type Shared = State<Arc<Playroom>>;
type Answer = Result<Json<Value>, Refusal>;

pub(crate) fn router(site: &Site, playing: Playing) -> Router {
    let room = Arc::new(Playroom {
        mailbox: Mailbox { dir: site.folders.dir.clone(), rules: playing.rules },
        first_offer: playing.bot,
        tables: Tables::open(site.folders.state.join("pages")),
        rates: Mutex::new(RequestRates::new(Instant::now())),
    });
    Router::new()
        .route("/api/play", get(offer))
        .route("/api/play/begin", post(begin))
        .route("/api/play/move", post(make_move))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(from_fn_with_state(room.clone(), limit_rate))
        .with_state(room)
}

async fn limit_rate(
    State(room): Shared,
    Extension(address): Extension<IpAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let is_admitted = room.rates.lock().expect("a panic ends the process").admit(address, Instant::now());
    if is_admitted { Ok(next.run(request).await) } else { Err(Refusal::TooManyRequests) }
}

/// The rules, the opponents, and a fleet placed at random.
async fn offer(State(room): Shared) -> Answer {
    off_the_listener(move || {
        let rules = &room.mailbox.rules;
        let fleet = Fleet::random(rules, &mut Dice::unseeded());
        let ships: Value = fleet.ships().iter().map(|&ship| json!([ship.letter(), data::ship(ship)])).collect();
        Ok(json!({ "rules": data::rules(rules), "levels": Level::ALL, "bot": room.first_offer, "ships": ships }))
    })
    .await
}

#[derive(Deserialize)]
struct Beginning {
    /// For a rematch.
    secret: Option<Secret>,
    name: String,
    bot: Option<Level>,
    #[serde(default, rename = "match")]
    room: String,
    /// As in `A-B1-H`.
    ships: Vec<String>,
}

async fn begin(
    State(room): Shared,
    Extension(address): Extension<IpAddr>,
    Json(wish): Json<Beginning>,
) -> Answer {
    let match_name = Some(wish.room).filter(|name| wish.bot.is_none() && !name.trim().is_empty());
    [&wish.name]
        .into_iter()
        .chain(&match_name)
        .try_for_each(|name| check_name(name))
        .map_err(Refusal::BadName)?;
    let placements: Result<Vec<_>, _> = wish.ships.iter().map(|ship| ship.parse()).collect();
    let fleet = placements.ok().and_then(|ships| Fleet::of(&room.mailbox.rules, ships).ok());
    let fleet = fleet.filter(Fleet::is_complete).ok_or(Refusal::BadFleet)?;
    let rival = wish.bot.map_or(Rival::Match(match_name), Rival::Bot);

    let known = wish.secret.and_then(|secret| Some((room.tables.find(&secret, address).ok()?, secret)));
    let (shared, secret) = match known {
        Some(known) => known,
        None => {
            let secret = Secret::new();
            (room.tables.admit(&secret, address, None)?, secret)
        }
    };
    let mut place = shared.lock_owned().await;
    off_the_listener(move || {
        if let Some(earlier) = place.as_mut() {
            // It must not stop a new game if it fails.
            let _ = earlier.surrender(&room.mailbox);
        }
        let table = Table::begin(&room.mailbox, wish.name, rival, &fleet)?;
        room.tables.save(&secret, place.insert(table)).map_err(|_| Refusal::Unavailable)?;
        Ok(json!({ "secret": secret }))
    })
    .await
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Look,
    Fire { cell: String },
    Hint,
    Surrender,
}

#[derive(Deserialize)]
struct MoveRequest {
    secret: Secret,
    #[serde(flatten)]
    action: Action,
}

async fn make_move(
    State(room): Shared,
    Extension(address): Extension<IpAddr>,
    Json(request): Json<MoveRequest>,
) -> Answer {
    let mut place = room.tables.find(&request.secret, address)?.lock_owned().await;
    off_the_listener(move || {
        let table = place.as_mut().ok_or(Refusal::UnknownSecret)?;
        let mailbox = &room.mailbox;
        let situation = match request.action {
            Action::Look => table.look(mailbox),
            Action::Fire { cell } => table.fire(mailbox, cell.parse().map_err(|_| Refusal::NotACell)?),
            Action::Surrender => table.surrender(mailbox).and_then(|()| table.look(mailbox)),
            Action::Hint => return Ok(data::chances(&table.hint(mailbox)?, mailbox.rules.grid())),
        };
        battle(mailbox, table, &situation?)
    })
    .await
}

/// The person is always the first side here, whoever fired first.
fn battle(mailbox: &Mailbox, table: &Table, situation: &Situation) -> Result<Value, Refusal> {
    let (rules, sheet) = (&mailbox.rules, &situation.sheet);
    let moves = |by: Side, shots| -> Value {
        on_board(rules, shots).into_iter().map(|shot| data::shot(by, shot.cell, shot.outcome)).collect()
    };
    let (phase, verdict) = match situation.phase {
        Phase::Waiting => ("waiting", None),
        Phase::OwnTurn => ("ownTurn", None),
        Phase::OthersTurn => ("othersTurn", None),
        Phase::Over(verdict) => ("over", Some(verdict)),
    };
    Ok(json!({
        "rules": data::rules(rules),
        "names": { "first": table.name(), "second": sheet.opponent },
        "bot": table.bot(),
        "phase": phase,
        "verdict": verdict,
        "game": verdict.and(situation.game),
        "fleet": situation.view(rules)?.fleet().ships().iter().copied().map(data::ship).collect::<Value>(),
        "shots": moves(Side::First, &sheet.shots),
        "incoming": moves(Side::Second, &sheet.incoming),
    }))
}

async fn off_the_listener(work: impl FnOnce() -> Result<Value, Refusal> + Send + 'static) -> Answer {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::Unavailable)?.map(Json)
}
