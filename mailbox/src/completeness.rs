//! The rule for when a file is whole. Both ends use it.

use std::time::{Duration, Instant};

use crate::fingerprint::Fingerprint;
use crate::folder::Writer;

/// A file that may have been cut short is whole after this long without change.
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
    /// It needs nothing more, but an optional line may follow.
    Extensible,
    /// It needs nothing more.
    Complete,
}

/// What events have told about a file's writer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CloseEvent {
    /// It was closed or renamed in. That can be stale, as the writer may have it open again.
    Seen,
    /// It was created where closes are reported.
    Expected,
    Unavailable,
}

/// How long a file must stay unchanged before it is whole, or `None` if it cannot be whole yet.
/// `patience` is for a complete file that may still be open. `writer` is called only if it matters.
pub(crate) fn required_quiet(
    completeness: Completeness,
    close: CloseEvent,
    patience: Duration,
    writer: impl Fn() -> Writer,
) -> Option<Duration> {
    Some(match (completeness, close) {
        (Completeness::Unstarted, _) => return None,
        (Completeness::Doubtful, CloseEvent::Seen) if writer() != Writer::Open => Duration::ZERO,
        (Completeness::Doubtful, _) => QUIET,
        (_, CloseEvent::Seen) => Duration::ZERO,
        _ => match writer() {
            Writer::Open => patience,
            Writer::Unknown
                if (completeness, close) == (Completeness::Extensible, CloseEvent::Expected) =>
            {
                patience
            }
            Writer::Unknown | Writer::Closed => Duration::ZERO,
        },
    })
}

/// What a file held at the last look. It compares bytes, because a burst of writes shares one timestamp.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ContentSnapshot {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) unchanged_since: Instant,
}

impl ContentSnapshot {
    /// The snapshot after seeing `bytes`.
    pub(crate) fn after(earlier: Option<Self>, bytes: &[u8], now: Instant) -> Self {
        let fingerprint = Fingerprint::of(bytes);
        earlier
            .filter(|earlier| earlier.fingerprint == fingerprint)
            .unwrap_or(Self {
                fingerprint,
                unchanged_since: now,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::CloseEvent::{Expected, Seen, Unavailable};
    use super::Completeness::{Complete, Doubtful, Extensible, Unstarted};
    use super::*;

    #[test]
    fn a_file_is_whole_when_closed_complete_or_quiet() {
        let at_once = Some(Duration::ZERO);
        for (completeness, close, writer, quiet) in [
            (Unstarted, Seen, Writer::Closed, None),
            (Doubtful, Seen, Writer::Closed, at_once),
            (Doubtful, Seen, Writer::Unknown, at_once),
            (Doubtful, Seen, Writer::Open, Some(QUIET)),
            (Doubtful, Unavailable, Writer::Closed, Some(QUIET)),
            (Extensible, Expected, Writer::Closed, at_once),
            (Extensible, Expected, Writer::Unknown, Some(LOOK_AGAIN)),
            (Extensible, Unavailable, Writer::Unknown, at_once),
            (Complete, Expected, Writer::Unknown, at_once),
            (Complete, Unavailable, Writer::Open, Some(LOOK_AGAIN)),
        ] {
            let required = required_quiet(completeness, close, LOOK_AGAIN, || writer);
            assert_eq!(required, quiet, "{completeness:?} {close:?} {writer:?}");
        }
    }
}
