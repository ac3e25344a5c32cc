//! Real files, on a virtual clock.

use std::fs;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{Arrivals, Inspection, Scan};
use crate::completeness::CloseEvent;
use crate::folder::{Folder, WriterCheck};
use crate::{Completeness, Notice, Untaken};

/// A request is one line, and its first byte names its sender.
fn inspect(bytes: &[u8]) -> Inspection<String> {
    let completeness = match bytes {
        [] => Completeness::Unstarted,
        [.., b'\n'] => Completeness::Complete,
        _ => Completeness::Doubtful,
    };
    let sender = bytes.first().copied().unwrap_or_default().into();
    Inspection {
        completeness,
        sender,
        request: String::from_utf8_lossy(bytes).into(),
    }
}

struct Inbox {
    dir: TempDir,
    folder: Folder,
    arrivals: Arrivals<String>,
    start: Instant,
}

impl Inbox {
    fn new() -> Self {
        let dir = TempDir::new().unwrap();
        let folder = Folder::open(dir.path()).unwrap();
        let arrivals = Arrivals::new(inspect, 100, WriterCheck::probe(&folder, ".probe"));
        Self {
            dir,
            folder,
            arrivals,
            start: Instant::now(),
        }
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.dir.path().join(file), text).unwrap();
    }

    fn at(&self, millis: u64) -> Instant {
        self.start + Duration::from_millis(millis)
    }

    /// Takes the requests that are whole after this event.
    fn event(&mut self, millis: u64, file: &str, close: CloseEvent) -> Vec<String> {
        self.arrivals.announce(file, close, self.at(millis));
        self.arrivals
            .look_at_announced(&self.folder, self.at(millis));
        self.take_all()
    }

    /// Takes the requests that are whole after this scan.
    fn scan(&mut self, millis: u64, scan: Scan) -> Vec<String> {
        self.arrivals
            .scan(&self.folder, scan, self.at(millis))
            .unwrap();
        self.arrivals.look_again(&self.folder, self.at(millis));
        self.take_all()
    }

    fn take_all(&mut self) -> Vec<String> {
        let files: Vec<String> = self
            .arrivals
            .take_newly_whole()
            .map(|(file, _)| file)
            .collect();
        let take = |file: String| {
            self.folder.remove(&file).unwrap();
            self.arrivals.take(&file).unwrap().request
        };
        files.into_iter().map(take).collect()
    }
}

const NOTHING: [&str; 0] = [];

#[test]
fn a_complete_request_needs_no_close_event_and_a_doubtful_one_does() {
    let mut inbox = Inbox::new();
    inbox.write("a.in", "a1\n");
    assert_eq!(inbox.event(0, "a.in", CloseEvent::Unavailable), ["a1\n"]);
    inbox.write("a.in", "a1");
    assert_eq!(inbox.event(0, "a.in", CloseEvent::Expected), NOTHING);
    assert_eq!(inbox.event(0, "a.in", CloseEvent::Seen), ["a1"]);
    assert_eq!(inbox.arrivals.notices, []);
}

#[test]
fn the_close_of_an_earlier_file_says_nothing_of_a_new_one() {
    let mut inbox = Inbox::new();
    inbox.write("a.in", "a1");
    inbox
        .arrivals
        .announce("a.in", CloseEvent::Seen, inbox.at(0));
    assert_eq!(inbox.event(0, "a.in", CloseEvent::Expected), NOTHING);
}

#[test]
fn each_change_starts_the_two_quiet_seconds_again() {
    let mut inbox = Inbox::new();
    inbox.write("a.in", "a1");
    assert_eq!(inbox.scan(0, Scan::Polling), NOTHING);
    inbox.write("a.in", "a10");
    assert_eq!(inbox.scan(1500, Scan::Polling), NOTHING);
    assert_eq!(inbox.scan(3400, Scan::Polling), NOTHING);
    assert_eq!(inbox.scan(3500, Scan::Polling), ["a10"]);
    assert_eq!(
        inbox.arrivals.notices,
        [Notice::NeverClosed("a.in".into(), Completeness::Doubtful)]
    );
}

#[test]
fn a_file_that_must_wait_holds_back_only_its_own_senders_later_files() {
    let mut inbox = Inbox::new();
    for (file, text) in [
        ("2.in", "a2"),
        ("10.in", "a10\n"),
        ("11.in", "b11\n"),
        ("1.in", "a1\n"),
    ] {
        inbox.write(file, text);
    }
    assert_eq!(inbox.scan(0, Scan::Thorough), ["a1\n", "b11\n"]);
    inbox.write("12.in", "a12\n");
    assert_eq!(inbox.scan(7, Scan::Polling), NOTHING);
    assert_eq!(inbox.scan(2000, Scan::Polling), ["a2", "a10\n", "a12\n"]);
}

#[test]
fn only_a_file_whose_event_never_comes_shows_a_silent_watch() {
    for has_event in [true, false] {
        let mut inbox = Inbox::new();
        inbox.write("a.in", "a1\n");
        assert_eq!(inbox.scan(0, Scan::Watching), NOTHING);
        let taken = if has_event {
            inbox.event(1, "a.in", CloseEvent::Seen)
        } else {
            inbox.scan(300, Scan::Watching)
        };
        assert_eq!(
            (taken.len(), inbox.arrivals.has_missed_an_event),
            (1, !has_event)
        );
    }
}

#[test]
fn clutter_is_reported_once_and_then_seldom_looked_at() {
    let mut inbox = Inbox::new();
    for number in 0..1000 {
        inbox.write(
            &format!("{number}.{}", if number % 2 == 0 { "in" } else { "txt" }),
            "",
        );
    }
    for millis in [0, 1000, 2000] {
        inbox.scan(millis, Scan::Polling);
    }
    assert!(inbox.arrivals.next_look().unwrap() > inbox.at(2900));
    assert!(
        inbox
            .arrivals
            .notices
            .contains(&Notice::Untaken("1.txt".into(), Untaken::Misnamed))
    );

    inbox.write("0.in", "a1\n");
    assert_eq!(inbox.scan(3000, Scan::Polling), ["a1\n"]);
    assert_eq!(inbox.arrivals.notices.len(), 1000);
}
