//! Finding the whole requests in `in/`, by events and by scans.

use std::time::{Duration, Instant};

use super::ServerEnd;
use crate::Event;
use crate::arrivals::Scan;
use crate::completeness::LOOK_AGAIN;
use crate::error::At;
use crate::monitor::{EVENT_GRACE, HAS_CLOSE_EVENTS, Hint};

impl<R> ServerEnd<R> {
    /// Looks at the files that `events` name. Events about other folders are passed over.
    pub fn notice_events(&mut self, events: &[Event], now: Instant) {
        for hint in events.iter().filter_map(|event| self.monitor.hint(event)) {
            self.last_event = Some(now);
            match hint {
                Hint::File(file, close) => self.arrivals.announce(file, close, now),
                Hint::Lost => (self.has_lost_events, self.next_check) = (true, now),
            }
        }
        // Otherwise the coming scan finds them, in their place among the older files.
        if !self.has_lost_events {
            self.arrivals.look_at_announced(&self.folders.requests, now);
        }
        if !HAS_CLOSE_EVENTS && self.last_event == Some(now) {
            self.hurry(now);
        }
    }

    /// The names and requests of the files that have become whole since the last call, in that order.
    pub fn take_whole_files(&mut self) -> impl Iterator<Item = (String, &R)> {
        self.arrivals.take_newly_whole()
    }

    /// While its writer is paused, a file that does not change is not thereby whole.
    pub fn set_writer_paused(&mut self, is_paused: bool) {
        self.arrivals.is_writer_paused = is_paused;
    }

    /// When [`look_again`](Self::look_again) is due. Files that are due close together share one wake-up.
    pub fn next_look(&self) -> Option<Instant> {
        self.arrivals
            .next_look()
            .map(|at| at.max(self.last_look + LOOK_AGAIN))
    }

    /// Looks again at files that were not whole.
    pub fn look_again(&mut self, now: Instant) {
        self.last_look = now;
        self.arrivals.look_again(&self.folders.requests, now);
        // While events are still pouring in, a missing one is only late.
        let is_quiet = self
            .last_event
            .is_none_or(|last| now - last > EVENT_GRACE / 3);
        if std::mem::take(&mut self.arrivals.has_missed_an_event) && is_quiet {
            self.arrivals.notices.extend(self.monitor.found_silent());
            self.next_scan = now;
        }
    }

    /// When [`scan`](Self::scan) is due.
    pub fn next_scan(&self) -> Instant {
        self.next_scan
    }

    /// Lists `in/`, for the files that no event has announced.
    pub fn scan(&mut self, now: Instant) {
        let usual = if self.monitor.is_polling() {
            Scan::Polling
        } else {
            Scan::Watching
        };
        self.scan_as(
            if self.has_lost_events {
                Scan::Thorough
            } else {
                usual
            },
            now,
        );
    }

    /// Reads every file in `in/` now, so that all that is whole by now is known.
    pub fn scan_thoroughly(&mut self, now: Instant) {
        self.scan_as(Scan::Thorough, now);
    }

    fn scan_as(&mut self, scan: Scan, now: Instant) {
        let requests = &self.folders.requests;
        match self.arrivals.scan(requests, scan, now).at(requests.path()) {
            Ok(()) => self.has_lost_events = false,
            Err(error) if requests.is_in_place() => self.fault = Some(error),
            // A deleted folder is no fault: the check makes it again.
            Err(_) => {}
        }
        self.look_again(now);
        self.next_scan = now + self.scan_interval(now);
    }

    fn scan_interval(&self, now: Instant) -> Duration {
        self.monitor.interval(now, self.arrivals.waiting_count())
    }

    /// Makes polling quick again, as more is likely to come.
    pub(super) fn hurry(&mut self, now: Instant) {
        self.monitor.note_activity(now);
        self.next_scan = self.next_scan.min(now + self.scan_interval(now));
    }
}
