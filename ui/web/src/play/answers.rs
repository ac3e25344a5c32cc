//! What the routes and the games answer with.

use axum::Json;
use axum::response::{IntoResponse, Response};
use battleship_bots::Care;
use battleship_engine::PlayerView;

use super::refusal::PlayRefusal;
use crate::api::Chances;

pub(super) type Answer = Result<Response, PlayRefusal>;

pub(super) fn hint(view: &PlayerView) -> Answer {
    let chances =
        battleship_bots::Chances::of(view, Care::Thorough).ok_or(PlayRefusal::NoEstimate)?;
    Ok(Json(Chances::of(&chances, view.rules().grid())).into_response())
}

/// For work that waits for a referee, which must not hold up the listener.
pub(super) async fn answer_on_a_thread(work: impl FnOnce() -> Answer + Send + 'static) -> Answer {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| PlayRefusal::Unavailable)?
}
