//! The server's end of a mailbox: take a request, stage its replies, publish them.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::error::At;
use crate::folders::Folders;
use crate::inbox::Inbox;
use crate::names::{is_hidden, reply_file, request_name};
use crate::staging::Staging;
use crate::vigil::{EVENT_GRACE, Vigil};
use crate::{Error, Hint, Judge, Notice};

/// How to open a mailbox.
#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// The folder that the user named.
    pub dir: &'a Path,
    /// The mailbox's name inside `dir`, unless it is `dir` itself.
    pub subfolder: Option<&'a str>,
    /// A request is read up to one byte past this.
    pub max_bytes: usize,
    /// Poll, and watch nothing.
    pub poll: bool,
    /// Flush every step to the disk.
    pub sync: bool,
    /// The last number that the store committed, or `None` if nothing outlives this process.
    pub committed: Option<u64>,
}

/// A request that has left `in/`.
#[derive(Debug)]
pub struct Taken {
    /// The NAME of `NAME.in`.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// A mailbox as its one server sees it.
pub struct ServerEnd {
    folders: Folders,
    staging: Staging,
    inbox: Inbox,
    vigil: Vigil,
    next_scan: Instant,
    /// Events since the last scan may be missing.
    events_lost: bool,
    last_hint: Option<Instant>,
    /// The last file taken, until the event of its leaving comes.
    last_taken: Option<String>,
    /// Why nothing can be taken just now.
    fault: Option<Error>,
}

impl ServerEnd {
    /// Opens and locks a mailbox, and sorts out what a crash left behind. `listener` is called on another thread
    /// with each hint, which should find its way to [`hint`](Self::hint).
    pub fn open(options: Options, listener: impl Fn(Hint) + Send + Sync + 'static) -> Result<Self, Error> {
        let folders = Folders::open(options.dir, options.subfolder)?;
        let staging = Staging::open(&folders.root, options)?;
        let mut vigil =
            Vigil::new(folders.requests.path(), if options.poll { None } else { Some(Arc::new(listener)) });
        let mut inbox = Inbox::new(options.max_bytes);
        inbox.notices.extend(vigil.watch());
        Ok(Self {
            folders,
            staging,
            inbox,
            vigil,
            next_scan: Instant::now(),
            events_lost: true,
            last_hint: None,
            last_taken: None,
            fault: None,
        })
    }

    /// Where requests arrive and where replies go.
    pub fn paths(&self) -> (&Path, &Path) {
        (self.folders.requests.path(), self.folders.replies.path())
    }

    /// The highest number that a file here carries. New numbers must be higher.
    pub fn highest_number(&self) -> u64 {
        self.staging.highest_number()
    }

    /// The number of the oldest request that a crash interrupted. Those come first, in this order.
    pub fn interrupted(&self) -> Option<u64> {
        self.staging.interrupted()
    }

    /// Acts on an event.
    pub fn hint(&mut self, hint: Hint, now: Instant, judge: Judge) {
        self.last_hint = Some(now);
        match hint {
            Hint::Whole(file) | Hint::Appeared(file) if is_hidden(&file) => {}
            // The coming scan finds it, in its place among the older files.
            Hint::Whole(_) | Hint::Appeared(_) if self.events_lost => {}
            Hint::Whole(file) => self.inbox.closed(&self.folders.requests, &file, now, judge),
            Hint::Appeared(file) => self.inbox.expect(&file, now),
            Hint::Left(file) => drop(self.last_taken.take_if(|last| *last == file)),
            Hint::Lost => (self.events_lost, self.next_scan, self.last_taken) = (true, now, None),
        }
    }

    /// Whether all events from before the last [`take`](Self::take) have come. Taking a file raises one itself,
    /// which queues behind them.
    pub fn is_caught_up(&self) -> bool {
        self.last_taken.is_none()
    }

    /// Whether [`take`](Self::take) has something to try.
    pub fn has_ready(&self) -> bool {
        self.interrupted().is_some() || (self.fault.is_none() && self.inbox.has_ready())
    }

    /// Claims the next whole request under `number`. It comes back after a crash until that number is committed.
    pub fn take(&mut self, number: u64, now: Instant, judge: Judge) -> Option<Taken> {
        while self.has_ready() {
            let requests = &self.folders.requests;
            let (claim, judged) = match self.staging.next_interrupted() {
                Some(claim) => (claim, None),
                None => {
                    let (file, judged) = self.inbox.pop()?;
                    match self.staging.claim(requests, &file, number) {
                        Ok(claim) => {
                            self.last_taken = self.vigil.reports_renames().then_some(file);
                            (claim, Some(judged))
                        }
                        Err(error) => {
                            match error.kind() {
                                ErrorKind::NotFound => self.inbox.expect(&file, now),
                                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                                    self.fault =
                                        Some(Error::Io { path: requests.path().into(), cause: error })
                                }
                                _ => self.inbox.leave(
                                    &file,
                                    &format!("{error}; let the server's user remove it"),
                                    now,
                                ),
                            }
                            continue;
                        }
                    }
                }
            };
            let name = request_name(&claim.file)?.into();
            self.vigil.note_activity(now);
            self.next_scan = self.next_scan.min(now + self.vigil.interval(now));
            let file = claim.file.clone();
            match self.staging.read_claim(claim, judged, requests, judge) {
                Some(bytes) => return Some(Taken { name, bytes }),
                None => self.inbox.expect(&file, now),
            }
        }
        None
    }

    /// Removes an old reply, so that it is not mistaken for the answer to a held request.
    pub fn remove_reply(&mut self, name: &str) {
        self.remove_reply_file(&reply_file(name));
    }

    /// Removes every reply, published or not.
    pub fn remove_replies(&mut self) {
        let files =
            self.folders.replies.list().unwrap_or_default().into_iter().chain(self.staging.unpublished());
        files.filter(|file| file.ends_with(".out")).for_each(|file| self.remove_reply_file(&file));
    }

    fn remove_reply_file(&mut self, file: &str) {
        self.staging.discard_reply(file);
        // What cannot be removed is reported when a reply fails to replace it.
        let _ = self.folders.replies.remove(file);
    }

    /// Writes a reply where no player sees it. After a crash it is published if `number` was committed.
    pub fn stage(&mut self, number: u64, name: &str, text: &str) -> Result<(), Error> {
        self.staging.stage(number, reply_file(name), text)
    }

    /// Must come between staging and committing.
    pub fn prepare(&self) -> Result<(), Error> {
        self.staging.flush(&self.folders.requests)
    }

    /// Publishes what was staged, now that it is committed. What cannot be published is tried again later.
    pub fn publish(&mut self, now: Instant) {
        let claims = self.staging.committed(now);
        self.deliver(now);
        self.retire(now, claims + 1);
    }

    fn deliver(&mut self, now: Instant) {
        if let Err(error) = self.staging.publish(&self.folders.replies, &mut self.inbox.notices) {
            // A deleted folder is no fault: `upkeep` makes it again.
            if self.folders.replies.is_in_place() {
                self.fault = Some(error);
            } else {
                self.next_scan = now;
            }
        }
    }

    fn retire(&mut self, now: Instant, at_most: usize) {
        for file in self.staging.retire(&self.folders.requests, now, at_most) {
            self.inbox.expect(&file, now);
        }
    }

    /// Does all that waits on time rather than on an event. Never call it from a listener.
    pub fn upkeep(&mut self, now: Instant, judge: Judge) {
        if now >= self.next_scan {
            self.next_scan = now + self.vigil.interval(now);
            self.fault = self.check(now).err();
            if self.fault.is_none() {
                self.deliver(now);
            }
        }
        self.inbox.look_again(&self.folders.requests, now, judge);
        // While events are still pouring in, a missing one is only late.
        let is_quiet = self.last_hint.is_none_or(|last| now - last > EVENT_GRACE / 3);
        if std::mem::take(&mut self.inbox.watch_is_silent) && is_quiet {
            self.inbox.notices.extend(self.vigil.found_silent());
        }
        self.retire(now, 16);
    }

    /// The one scan that serves start-up, overflow, polling and the periodic check.
    fn check(&mut self, now: Instant) -> Result<(), Error> {
        if let Some(remade) = self.folders.repair()? {
            self.inbox.notices.push(remade);
            self.inbox.notices.extend(self.vigil.watch());
            self.events_lost = true;
        }
        self.staging.repair(&self.folders.root)?;
        let files = self.folders.requests.list().at(self.folders.requests.path())?;
        let events_expected =
            !std::mem::take(&mut self.events_lost) && !self.vigil.is_polling() && self.fault.is_none();
        self.inbox.scan(files, events_expected, now);
        Ok(())
    }

    /// When [`upkeep`](Self::upkeep) next has something to do.
    pub fn next_upkeep(&self) -> Instant {
        [self.inbox.next_look(), self.staging.next_retirement()]
            .into_iter()
            .flatten()
            .fold(self.next_scan, Instant::min)
    }

    /// Why this mailbox is out of service, while it is.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// What has happened since the last call that a person should hear of.
    pub fn notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.inbox.notices)
    }

    /// Clears away the requests that have taken effect.
    pub fn close(&mut self) {
        self.staging.retire_all(&self.folders.requests);
    }
}
