//! One entry of `in/` that is not a whole request yet, and when to look at it again.

use std::time::{Duration, Instant};

use crate::completeness::{CloseEvent, ContentSnapshot, LOOK_AGAIN, QUIET};

const SOONEST_LOOK: Duration = Duration::from_millis(1);
/// However many files lie about, they get about a thousand looks a second between them.
const TIME_PER_LOOK: Duration = Duration::from_millis(1);

pub(super) struct WaitingFile {
    /// The order of discovery.
    pub(super) order: u64,
    pub(super) first_seen: Instant,
    /// The number of the last scan that listed it.
    pub(super) listed_in: u64,
    /// `None` until it has been read.
    pub(super) snapshot: Option<ContentSnapshot>,
    /// `None` for a name that can never be a request, once that has been reported.
    pub(super) look_at: Option<Instant>,
    /// What the latest event told. It is kept, as Linux reports a close a moment before the writer has let go.
    pub(super) close: CloseEvent,
    /// An event has named it since the last look.
    pub(super) has_new_event: bool,
    /// It holds a request, which is waiting for its writer or for an earlier file.
    pub(super) is_started: bool,
    /// Only a scan knows of it, though an event should have told.
    pub(super) is_unannounced: bool,
    /// The log has said why it is not whole.
    pub(super) is_reported: bool,
    /// The log has said that it cannot be claimed.
    pub(super) is_unremovable: bool,
}

impl WaitingFile {
    pub(super) fn new(order: u64, now: Instant) -> Self {
        Self {
            order,
            first_seen: now,
            listed_in: 0,
            snapshot: None,
            look_at: Some(now),
            close: CloseEvent::Unavailable,
            has_new_event: false,
            is_started: false,
            is_unannounced: false,
            is_reported: false,
            is_unremovable: false,
        }
    }

    pub(super) fn is_due(&self, now: Instant) -> bool {
        self.look_at.is_some_and(|at| at <= now)
    }

    /// The longer it has not changed, and the more `files` are waiting, the later the next look.
    pub(super) fn next_look(&self, now: Instant, files: usize) -> Instant {
        let crowded = TIME_PER_LOOK.saturating_mul(files.try_into().unwrap_or(u32::MAX));
        let longest = if self.is_started {
            LOOK_AGAIN
        } else {
            LOOK_AGAIN.max(crowded)
        };
        let unchanged_for = now
            - self
                .snapshot
                .map_or(self.first_seen, |snapshot| snapshot.unchanged_since);
        now + if unchanged_for >= QUIET {
            longest
        } else {
            unchanged_for.clamp(SOONEST_LOOK, longest)
        }
    }
}
