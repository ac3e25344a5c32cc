//! One laptop's mailbox. It is a row of the store, so a request is taken and its reply is kept in the game's own commit.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use battleship_engine::Side;
use battleship_protocol::relay::{
    Delivery, LONGEST_SILENCE, MOST_REQUESTS_IN_A_PARCEL, OutChange, Parcel, ReturnParcel, Wishes,
};
use serde::{Deserialize, Serialize};

use crate::handle::Answer;

/// A laptop that has not confirmed so many deliveries gets no more requests played until it does.
pub(super) const MOST_UNCONFIRMED: usize = 64;
const CONNECTED_FOR: Duration = LONGEST_SILENCE.saturating_add(Duration::from_secs(5));

/// What the store keeps of it, as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct LaptopPost {
    /// On a class's site, stands for the link that it came with.
    pub(super) link: Option<String>,
    pub(super) wishes: Wishes,
    /// The name in its latest handshake.
    pub(super) last_team: Option<String>,
    /// Seconds since 1970.
    pub(super) last_used: u64,
    /// The last request that was played.
    taken: u64,
    /// The last delivery that was made.
    delivered: u64,
    unconfirmed: VecDeque<Delivery>,
}

pub(super) struct LaptopMailbox {
    pub(super) post: LaptopPost,
    /// `taken` and `delivered` as the store has them. The laptop hears of nothing beyond.
    committed: (u64, u64),
    has_forgotten: bool,
    last_seen: Option<Instant>,
    /// They are answered after the next commit.
    pub(super) senders: Vec<Answer>,
    /// It is answered once there is a delivery that no sender takes along.
    pub(super) listener: Option<Answer>,
}

impl LaptopMailbox {
    pub(super) fn new(post: LaptopPost) -> Self {
        Self {
            committed: (post.taken, post.delivered),
            post,
            has_forgotten: false,
            last_seen: None,
            senders: Vec::new(),
            listener: None,
        }
    }

    pub(super) fn is_connected(&self, now: Instant) -> bool {
        self.last_seen
            .is_some_and(|seen| now - seen < CONNECTED_FOR)
    }

    /// Drops the deliveries that the laptop confirms. If it knows more than the store, the numbers go on from its own.
    pub(super) fn hear(&mut self, parcel: &Parcel, now: Instant) {
        self.last_seen = Some(now);
        let post = &mut self.post;
        // No honest laptop is near this, and no sum overflows below it.
        let (taken, received) = (parcel.taken.min(1 << 60), parcel.received.min(1 << 60));
        if taken > post.taken || received > post.delivered {
            self.has_forgotten = true;
            post.taken = post.taken.max(taken);
            post.delivered = post.delivered.max(received);
            self.committed = (self.committed.0.max(taken), self.committed.1.max(received));
        }
        post.unconfirmed
            .retain(|delivery| delivery.number > received);
    }

    /// Whether the request with this number is to be played now. If so, it counts as taken.
    pub(super) fn take(&mut self, number: u64) -> bool {
        let post = &mut self.post;
        let has_had_its_share = post.taken - self.committed.0 >= MOST_REQUESTS_IN_A_PARCEL as u64;
        let is_due = number == post.taken + 1
            && post.unconfirmed.len() < MOST_UNCONFIRMED
            && !has_had_its_share;
        post.taken += u64::from(is_due);
        is_due
    }

    pub(super) fn has_uncommitted_requests(&self) -> bool {
        self.post.taken > self.committed.0
    }

    /// Call this before each try at a commit, as one that failed has staged its deliveries already.
    pub(super) fn unstage(&mut self) {
        let (post, (_, delivered)) = (&mut self.post, self.committed);
        post.delivered = delivered;
        post.unconfirmed
            .retain(|delivery| delivery.number <= delivered);
    }

    pub(super) fn stage(&mut self, seat: Option<Side>, change: OutChange) {
        let post = &mut self.post;
        post.delivered += 1;
        post.unconfirmed.push_back(Delivery {
            number: post.delivered,
            after: post.taken,
            seat,
            change,
        });
    }

    pub(super) fn mark_committed(&mut self) {
        self.committed = (self.post.taken, self.post.delivered);
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_forgotten || self.committed_deliveries().next().is_some()
    }

    pub(super) fn return_parcel(&mut self, has_rounds: bool) -> ReturnParcel {
        ReturnParcel {
            taken: self.committed.0,
            deliveries: self.committed_deliveries().cloned().collect(),
            had_forgotten: std::mem::take(&mut self.has_forgotten),
            has_rounds: Some(has_rounds),
            greeting: None,
        }
    }

    fn committed_deliveries(&self) -> impl Iterator<Item = &Delivery> {
        let unconfirmed = self.post.unconfirmed.iter();
        unconfirmed.take_while(|delivery| delivery.number <= self.committed.1)
    }
}
