//! When a file is whole. Both ends decide it here.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

/// A file of unknown state is whole after this long without change.
pub(crate) const QUIET: Duration = Duration::from_secs(2);
/// How soon a file that is not whole is looked at again.
pub(crate) const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// What a file's bytes alone tell about whether more will come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    /// More must come, however long that takes.
    Unstarted,
    /// It may have been cut short.
    Doubtful,
    /// It needs nothing more.
    Complete,
}

/// How a file came to be seen as whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whole {
    AtOnce,
    AfterWaiting,
}

/// One file, followed from look to look. It compares bytes, because a burst of writes shares one timestamp.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    fingerprint: u64,
    unchanged_since: Instant,
}

impl Sighting {
    /// The sighting after seeing `bytes`.
    pub(crate) fn after(earlier: Option<Self>, bytes: &[u8], now: Instant) -> Self {
        earlier
            .filter(|earlier| earlier.was_of(bytes))
            .unwrap_or(Self { fingerprint: fingerprint(bytes), unchanged_since: now })
    }

    pub(crate) fn was_of(self, bytes: &[u8]) -> bool {
        self.fingerprint == fingerprint(bytes)
    }

    pub(crate) fn quiet_for(self, now: Instant) -> Duration {
        now - self.unchanged_since
    }

    /// A `closed` event can be stale, as the writer may have the file open again. A complete file that is still
    /// open gets `patience` for further lines.
    pub(crate) fn whole(
        self,
        now: Instant,
        completeness: Completeness,
        closed: bool,
        patience: Duration,
        being_written: impl FnOnce() -> bool,
    ) -> Option<Whole> {
        let (at_once, wait) = match completeness {
            Completeness::Unstarted => return None,
            Completeness::Doubtful => (closed && !being_written(), QUIET),
            Completeness::Complete => (closed || !being_written(), patience),
        };
        if at_once {
            Some(Whole::AtOnce)
        } else {
            (self.quiet_for(now) >= wait).then_some(Whole::AfterWaiting)
        }
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::Completeness::{Complete, Doubtful, Unstarted};
    use super::*;

    #[test]
    fn a_file_is_whole_when_closed_complete_or_quiet() {
        let start = Instant::now();
        let seen = Sighting::after(None, b"ATTACK=A1", start);
        let whole = |after, completeness, closed, open| {
            seen.whole(start + after, completeness, closed, LOOK_AGAIN, || open)
        };
        assert_eq!(whole(Duration::ZERO, Doubtful, true, false), Some(Whole::AtOnce));
        assert_eq!(whole(Duration::ZERO, Complete, false, false), Some(Whole::AtOnce));
        assert_eq!(whole(QUIET / 2, Doubtful, false, false), None);
        assert_eq!(whole(QUIET / 2, Doubtful, true, true), None, "the close was stale");
        assert_eq!(whole(QUIET, Doubtful, false, true), Some(Whole::AfterWaiting));
        assert_eq!(whole(LOOK_AGAIN, Complete, false, true), Some(Whole::AfterWaiting));
        assert_eq!(whole(QUIET * 9, Unstarted, true, false), None);
    }

    #[test]
    fn a_change_starts_the_quiet_period_again() {
        let start = Instant::now();
        let seen = Some(Sighting::after(None, b"A1", start));
        assert_eq!(Sighting::after(seen, b"A1", start + QUIET).quiet_for(start + QUIET), QUIET);
        assert_eq!(Sighting::after(seen, b"A10", start + QUIET).quiet_for(start + QUIET), Duration::ZERO);
    }
}
