//! The server's end of a mailbox. It joins the folders, their monitor, the arrivals and the staging folder.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::arrivals::{Arrivals, Scan};
use crate::completeness::LOOK_AGAIN;
use crate::error::At;
use crate::fingerprint::Fingerprint;
use crate::folder::{Folder, Writer, WriterCheck, is_held_open};
use crate::folders::Folders;
use crate::monitor::{EVENT_GRACE, FolderMonitor, HAS_CLOSE_EVENTS, Hint};
use crate::names::{reply_file, request_name};
use crate::staging::{StagedName, Staging};
use crate::{Completeness, Durability, Error, Event, Inspect, Notice, ReplyState, Untaken, Watcher};

/// How often the folders are checked, and a fault is tried again.
const CHECK_EVERY: Duration = Duration::from_millis(500);
/// A request that is claimed within this time of being read is not read again first.
const FRESH_LOOK: Duration = Duration::from_millis(5);

/// How to open a mailbox whose requests are parsed into an `R`.
pub struct Options<'a, R> {
    /// The folder that the user named.
    pub dir: &'a Path,
    /// The mailbox's name inside `dir`, unless it is `dir` itself.
    pub subfolder: Option<&'a str>,
    /// Parses a file, and says whether it is complete.
    pub inspect: Inspect<R>,
    /// A request is read up to one byte past this.
    pub max_bytes: usize,
    /// Poll, and watch nothing.
    pub poll: bool,
    /// What its files must outlive.
    pub durability: Durability,
    /// Its one player is a program that we run. The staging folder is then in `dir`, out of the program's reach,
    /// and [`ServerEnd::reply_state`] tells whether it has read a reply.
    pub is_supervised: bool,
}

/// A request that has left `in/`.
#[derive(Debug)]
pub struct Claimed<R> {
    /// The NAME of `NAME.in`.
    pub name: String,
    /// What it holds.
    pub request: R,
}

/// A mailbox as its one server sees it.
pub struct ServerEnd<R> {
    folders: Folders,
    /// Holds the staging folder, unless the mailbox itself does.
    staging_parent: Option<Folder>,
    monitor: FolderMonitor,
    arrivals: Arrivals<R>,
    staging: Staging,
    inspect: Inspect<R>,
    max_bytes: usize,
    writers: WriterCheck,
    next_scan: Instant,
    next_check: Instant,
    last_look: Instant,
    last_event: Option<Instant>,
    /// Events since the last scan may be missing.
    has_lost_events: bool,
    /// Why no request can be answered just now.
    fault: Option<Error>,
    /// Why requests may not get through, although the server can still try.
    hindrance: Option<Error>,
}

impl<R> ServerEnd<R> {
    /// Opens and locks a mailbox, sorts out what a crash left behind, and looks at what is in `in/`.
    pub fn open(options: Options<R>, watcher: &mut dyn Watcher, now: Instant) -> Result<Self, Error> {
        let Options { dir, subfolder, inspect, max_bytes, poll, durability, is_supervised } = options;
        let folders = Folders::open(dir, subfolder)?;
        let mut monitor = FolderMonitor::new(folders.requests.path(), poll, now);
        let cannot_watch = monitor.watch(watcher);
        let staging_parent = is_supervised.then(|| Folder::open(dir).at(dir)).transpose()?;
        let mut staging =
            Staging::open(staging_parent.as_ref().unwrap_or(&folders.root), durability, max_bytes, now)?;
        if is_supervised {
            staging.start_marking_replies();
        }
        staging.forget_delivered(&folders);
        staging.retire_all(&folders.requests, now);
        let writers = staging.probe_writers();
        let mut arrivals = Arrivals::new(inspect, max_bytes, writers);
        arrivals.ignores_letter_case = folders.root.has(".STAGING");
        arrivals.notices.extend(cannot_watch);
        let mut end = Self {
            folders,
            staging_parent,
            monitor,
            arrivals,
            staging,
            inspect,
            max_bytes,
            writers,
            next_scan: now,
            next_check: now,
            last_look: now,
            last_event: None,
            has_lost_events: true,
            fault: None,
            hindrance: None,
        };
        end.check(watcher, now);
        Ok(end)
    }

    /// Where requests arrive and where replies go.
    pub fn paths(&self) -> (&Path, &Path) {
        (self.folders.requests.path(), self.folders.replies.path())
    }

    /// Whether `ana.in` and `ANA.in` are one file here, as on Windows and macOS.
    pub fn ignores_letter_case(&self) -> bool {
        self.arrivals.ignores_letter_case
    }

    /// The highest number that a file here carries. New numbers must be higher.
    pub fn highest_number(&self) -> u64 {
        self.staging.highest_number()
    }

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

    /// Claims a whole file under `number`. It comes back after a crash until that number is committed.
    ///
    /// `None` if it is gone or being written again, in which case it will be reported whole anew; or if the
    /// mailbox [is blocked](Self::is_blocked), in which case the claim should be repeated later.
    pub fn claim(&mut self, file: &str, number: u64, now: Instant) -> Option<Claimed<R>> {
        let whole = self.arrivals.take(file)?;
        let fingerprint = (!whole.is_linked).then_some(whole.fingerprint);
        let name = StagedName { number, fingerprint, file: file.into() };
        if let Err(error) = self.staging.claim(&self.folders.requests, &name) {
            if self.affects_every_request(&error) {
                self.fault = Some(Error::Io { path: self.folders.requests.path().into(), cause: error });
                self.arrivals.keep(file, whole);
            } else if error.kind() == ErrorKind::NotFound {
                // Either the file is gone, or the staging folder is and the next check makes it again.
                self.arrivals.expect(file, now);
            } else if is_held_open(&error) {
                self.arrivals.set_aside(file, whole, Untaken::HeldOpen, now);
            } else {
                self.arrivals.set_aside(file, whole, Untaken::Unremovable(error.to_string()), now);
            }
            return None;
        }
        self.hurry(now);
        // Its writer may have come back since our look. If that was only just now, retiring it finds that out.
        let is_fresh = now - whole.read_at < FRESH_LOOK && fingerprint.is_some();
        if is_fresh || self.staging.holds(&name, whole.fingerprint) {
            self.confirm(name, fingerprint, whole.request, now)
        } else {
            self.inspect_claim(name, false, now)
        }
    }

    /// Makes polling quick again, as more is likely to come.
    fn hurry(&mut self, now: Instant) {
        self.monitor.note_activity(now);
        self.next_scan = self.next_scan.min(now + self.scan_interval(now));
    }

    fn affects_every_request(&self, error: &io::Error) -> bool {
        use ErrorKind::{CrossesDevices, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | ReadOnlyFilesystem | CrossesDevices => true,
            PermissionDenied => self.folders.requests.check_writable().is_err(),
            _ => false,
        }
    }

    /// The number of the oldest request that a crash interrupted. Those must be claimed first, in this order.
    pub fn oldest_interrupted(&self) -> Option<u64> {
        self.staging.oldest_interrupted()
    }

    /// Claims that request again. `None` if its writer is at it again, in which case it goes back to `in/`.
    pub fn claim_interrupted(&mut self, now: Instant) -> Option<Claimed<R>> {
        let name = self.staging.take_interrupted()?;
        self.inspect_claim(name, true, now)
    }

    /// Reads a claimed file whose bytes are not known, and puts it back unless it is whole.
    fn inspect_claim(
        &mut self,
        name: StagedName,
        is_from_last_run: bool,
        now: Instant,
    ) -> Option<Claimed<R>> {
        if let Some(contents) = self.staging.read(&name) {
            let inspection = (self.inspect)(&contents.bytes);
            let is_whole = match inspection.completeness {
                Completeness::Unstarted => false,
                Completeness::Doubtful => {
                    is_from_last_run && self.writers.writer_of(&contents) != Writer::Open
                }
                Completeness::Extensible | Completeness::Complete => true,
            };
            if is_whole {
                let fingerprint = (!contents.is_linked).then(|| Fingerprint::of(&contents.bytes));
                return self.confirm(name, fingerprint, inspection.request, now);
            }
        }
        self.put_back(&name, now);
        None
    }

    fn confirm(
        &mut self,
        name: StagedName,
        played: Option<Fingerprint>,
        request: R,
        now: Instant,
    ) -> Option<Claimed<R>> {
        if self.staging.confirm(name.clone(), played).is_err() {
            self.put_back(&name, now);
            return None;
        }
        Some(Claimed { name: request_name(&name.file)?.into(), request })
    }

    fn put_back(&mut self, name: &StagedName, now: Instant) {
        match self.staging.put_back(name, &self.folders.requests) {
            Ok(()) => self.arrivals.expect(&name.file, now),
            Err(error) => {
                let why = Untaken::Unremovable(error.to_string());
                self.arrivals.notices.push(Notice::Untaken(name.file.clone(), why));
            }
        }
    }

    /// Removes an old reply, so that it is not mistaken for the answer to a held request.
    pub fn remove_reply(&mut self, name: &str) {
        let file = reply_file(name);
        self.staging.discard_replies(|unpublished| unpublished == file);
        // What cannot be removed is reported when a reply fails to replace it.
        let _ = self.folders.replies.remove(&file);
    }

    /// Removes every reply, published or not.
    pub fn remove_replies(&mut self) {
        self.staging.discard_replies(|_| true);
        let mut names = Vec::new();
        // A folder that cannot be listed is reported when a reply fails to enter it.
        let _ = self
            .folders
            .replies
            .visit_names(|file| names.extend(file.strip_suffix(".out").map(String::from)));
        for name in names {
            self.remove_reply(&name);
        }
    }

    /// Writes a reply where no player sees it. After a crash it is published if `number` was committed.
    pub fn stage(&mut self, number: u64, name: &str, text: &str) -> Result<(), Error> {
        self.staging.stage(number, reply_file(name), text)
    }

    /// Must come between staging and committing.
    pub fn flush(&self) -> Result<(), Error> {
        self.staging.flush(&self.folders.requests)
    }

    /// Publishes what was staged, now that it is committed. What cannot be published is tried again later.
    pub fn publish(&mut self, now: Instant) {
        self.staging.mark_committed(now);
        if let Err(error) = self.staging.publish(&self.folders.replies) {
            // A deleted folder is no fault: the check makes it again.
            if self.folders.replies.is_in_place() {
                self.fault = Some(error);
            } else {
                self.next_check = now;
            }
        }
    }

    /// What has become of the reply that was last published under `name`.
    pub fn reply_state(&self, name: &str) -> ReplyState {
        match self.folders.replies.was_read(&reply_file(name)) {
            None => ReplyState::Gone,
            Some(_) if !self.staging.marks_replies => ReplyState::Left,
            Some(true) => ReplyState::Read,
            Some(false) => ReplyState::Unread,
        }
    }

    /// While its writer is paused, a file that does not change is not thereby whole.
    pub fn set_writer_paused(&mut self, is_paused: bool) {
        self.arrivals.is_writer_paused = is_paused;
    }

    /// When the oldest answered request may be deleted.
    pub fn next_retirement(&self) -> Option<Instant> {
        self.staging.next_retirement()
    }

    /// Deletes answered requests whose time has come. One that was written again goes back to `in/`.
    pub fn retire(&mut self, now: Instant, at_most: usize) {
        for file in self.staging.retire(&self.folders.requests, now, at_most) {
            self.arrivals.expect(&file, now);
        }
    }

    /// When [`look_again`](Self::look_again) is due. Files that are due close together share one wake-up.
    pub fn next_look(&self) -> Option<Instant> {
        self.arrivals.next_look().map(|at| at.max(self.last_look + LOOK_AGAIN))
    }

    /// Looks again at files that were not whole.
    pub fn look_again(&mut self, now: Instant) {
        self.last_look = now;
        self.arrivals.look_again(&self.folders.requests, now);
        // While events are still pouring in, a missing one is only late.
        let is_quiet = self.last_event.is_none_or(|last| now - last > EVENT_GRACE / 3);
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
        let usual = if self.monitor.is_polling() { Scan::Polling } else { Scan::Watching };
        self.scan_as(if self.has_lost_events { Scan::Thorough } else { usual }, now);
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

    /// When [`check`](Self::check) is due.
    pub fn next_check(&self) -> Instant {
        self.next_check
    }

    /// Makes deleted folders again, finds out whether requests can get through, and retries what failed.
    pub fn check(&mut self, watcher: &mut dyn Watcher, now: Instant) {
        self.next_check = now + CHECK_EVERY;
        self.staging.tidy_links(&self.folders.replies);
        let had_fault = self.fault.is_some();
        self.fault = self.repair(watcher).and_then(|()| self.staging.publish(&self.folders.replies)).err();

        let requests = &self.folders.requests;
        let has_room =
            if requests.is_full(self.max_bytes as u64) { Err(ErrorKind::StorageFull.into()) } else { Ok(()) };
        self.hindrance = has_room.and_then(|()| requests.check_writable()).at(requests.path()).err();
        if self.has_lost_events || had_fault {
            self.scan(now);
        }
    }

    fn repair(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        if let Some(remade) = self.folders.repair()? {
            self.arrivals.notices.push(remade);
            self.arrivals.notices.extend(self.monitor.watch(watcher));
            self.has_lost_events = true;
        }
        self.staging.repair(self.staging_parent.as_ref().unwrap_or(&self.folders.root))
    }

    /// Why players cannot count on an answer just now.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref().or(self.hindrance.as_ref())
    }

    /// Whether no request should be claimed until the next check.
    pub fn is_blocked(&self) -> bool {
        self.fault.is_some()
    }

    /// What has happened since the last call that a person should hear of.
    pub fn take_notices(&mut self) -> impl Iterator<Item = Notice> {
        self.staging.notices.drain(..).chain(self.arrivals.notices.drain(..))
    }

    /// Clears away the requests that have taken effect.
    pub fn close(&mut self, now: Instant) {
        self.staging.retire_all(&self.folders.requests, now);
    }
}
