//! The reviews that pages have asked for. Each is made once, whether or not its page still waits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use battleship_bots::Care;
use battleship_engine::Game;
use tokio::sync::Semaphore;

use crate::api::Review;

const MOST_BYTES_KEPT: usize = 32 << 20;
const MOST_IN_THE_QUEUE: usize = 8;
/// After this, the page is told to ask again.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Empty if making it has failed.
type Json = Arc<OnceLock<Bytes>>;

pub(crate) struct Reviews {
    /// By the hash of their game, the oldest first.
    kept: Mutex<VecDeque<(blake3::Hash, Json)>>,
    /// One review uses every core.
    turn: Arc<Semaphore>,
}

impl Reviews {
    pub(crate) fn new() -> Self {
        Self {
            kept: Mutex::default(),
            turn: Semaphore::new(1).into(),
        }
    }

    /// The status is 202 while it is being made.
    pub(crate) async fn of(&self, game: Game) -> Response {
        let began = Instant::now();
        let review = self.find_or_begin(game);
        while began.elapsed() < LONGEST_WAIT {
            match review.as_ref().and_then(|review| review.get()) {
                Some(json) if json.is_empty() => {
                    return StatusCode::INTERNAL_SERVER_ERROR.into_response();
                }
                Some(json) => {
                    return ([(header::CONTENT_TYPE, "application/json")], json.clone())
                        .into_response();
                }
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
        (StatusCode::ACCEPTED, "null").into_response()
    }

    /// `None` if too many others are waiting.
    fn find_or_begin(&self, game: Game) -> Option<Json> {
        let hash = blake3::hash(&serde_json::to_vec(&game).ok()?);
        let mut kept = self.kept.lock().expect("nothing panics while it is held");
        if let Some((_, review)) = kept.iter().find(|(known, _)| *known == hash) {
            return Some(review.clone());
        }
        if kept
            .iter()
            .filter(|(_, review)| review.get().is_none())
            .count()
            >= MOST_IN_THE_QUEUE
        {
            return None;
        }
        while kept
            .iter()
            .filter_map(|(_, review)| review.get())
            .map(Bytes::len)
            .sum::<usize>()
            > MOST_BYTES_KEPT
        {
            kept.pop_front();
        }
        let review = Json::default();
        kept.push_back((hash, review.clone()));
        let place = review.clone();
        let turn = self.turn.clone();
        tokio::spawn(async move {
            let _turn = turn.acquire().await;
            let made = tokio::task::spawn_blocking(move || {
                serde_json::to_vec(&Review::of(&game, Care::Thorough)).unwrap_or_default()
            });
            let json = made.await.unwrap_or_default();
            place.get_or_init(|| json.into());
        });
        Some(review)
    }
}

#[cfg(test)]
mod tests {
    use battleship_engine::{BySide, Ending, Reason, Rules};

    use super::*;

    #[test]
    fn a_slow_review_is_no_failure_and_is_made_once() {
        let game = Game::unplayed(
            BySide::default(),
            &Rules::default(),
            Ending {
                winner: None,
                reason: Reason::Forfeit,
            },
        );
        tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
            .unwrap()
            .block_on(async {
                let reviews = Reviews::new();
                let busy = reviews.turn.acquire().await;
                assert_eq!(
                    reviews.of(game.clone()).await.status(),
                    StatusCode::ACCEPTED
                );
                drop(busy);
                while reviews.of(game.clone()).await.status() != StatusCode::OK {}
                let _busy_again = reviews.turn.acquire().await;
                assert_eq!(reviews.of(game).await.status(), StatusCode::OK);
            });
    }
}
