//! The server's end of a mailbox. It joins the folders, their monitor, the arrivals and the staging folder.

mod looking;
mod replies;
mod requests;
mod unread;

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

pub use self::requests::Claimed;
use self::unread::{MOST_UNREAD_REPLIES, UnreadReplies};
use crate::arrivals::Arrivals;
use crate::error::At;
use crate::folder::{Folder, WriterCheck};
use crate::folders::Folders;
use crate::monitor::FolderMonitor;
use crate::staging::Staging;
use crate::{Completeness, Durability, Error, Inspect, Notice, Receipt, Watcher};

/// How often the folders are checked, and a fault is tried again.
const CHECK_EVERY: Duration = Duration::from_millis(500);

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
    /// Those that the store has kept of this mailbox, oldest first.
    pub receipts: &'a [Receipt],
    /// Its one player is a program that we run. The staging folder is then in `dir`, out of the program's reach,
    /// and [`ServerEnd::reply_state`] tells whether it has read a reply.
    pub is_supervised: bool,
}

/// How to find out whether players can write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// By what the filesystem says, which leaves an idle disk alone.
    Figures,
    /// By writing a file too. A quota or a share can be full and not say so.
    Writing,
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
    unread: UnreadReplies,
}

impl<R> ServerEnd<R> {
    /// Opens and locks a mailbox, sorts out what a crash left behind, and looks at what is in `in/`.
    pub fn open(
        options: Options<R>,
        watcher: &mut dyn Watcher,
        now: Instant,
    ) -> Result<Self, Error> {
        let Options {
            dir,
            subfolder,
            inspect,
            max_bytes,
            poll,
            durability,
            receipts,
            is_supervised,
        } = options;
        let folders = Folders::open(dir, subfolder)?;
        let mut monitor = FolderMonitor::new(folders.requests.path(), poll, now);
        let cannot_watch = monitor.watch(watcher);
        let staging_parent = is_supervised
            .then(|| Folder::open(dir).at(dir))
            .transpose()?;
        let mut staging = Staging::open(
            staging_parent.as_ref().unwrap_or(&folders.root),
            durability,
            max_bytes,
            now,
        )?;
        if is_supervised || matches!(durability, Durability::Relayed { .. }) {
            staging.start_marking_replies();
        }
        if is_supervised {
            staging.reply_owner = folders.root.other_owner();
        }
        let is_complete = |bytes: &[u8]| {
            matches!(
                inspect(bytes).completeness,
                Completeness::Extensible | Completeness::Complete
            )
        };
        staging.catch_up(receipts, &folders, is_complete)?;
        staging.withhold_doubtful_replies(&folders.replies, now);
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
            unread: UnreadReplies::new(MOST_UNREAD_REPLIES),
        };
        end.check(watcher, Proof::Figures, now);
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

    /// When [`check`](Self::check) is due.
    pub fn next_check(&self) -> Instant {
        self.next_check
    }

    /// Makes deleted folders again, finds out whether requests can get through, and retries what failed.
    pub fn check(&mut self, watcher: &mut dyn Watcher, proof: Proof, now: Instant) {
        self.next_check = now + CHECK_EVERY;
        self.staging.tidy_links(&self.folders.replies);
        self.staging.release_replies(now);
        self.limit_unread_replies();
        let had_fault = self.fault.is_some();
        self.fault = self
            .repair(watcher)
            .and_then(|()| self.staging.publish(&self.folders.replies))
            .err();

        let requests = &self.folders.requests;
        let has_room = if requests.is_full(self.max_bytes as u64) {
            Err(ErrorKind::StorageFull.into())
        } else if proof == Proof::Writing || self.hindrance.is_some() {
            self.staging.try_writing(self.max_bytes)
        } else {
            Ok(())
        };
        self.hindrance = has_room
            .and_then(|()| requests.check_writable())
            .at(requests.path())
            .err();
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
        self.staging
            .repair(self.staging_parent.as_ref().unwrap_or(&self.folders.root))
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
        self.staging
            .notices
            .drain(..)
            .chain(self.arrivals.notices.drain(..))
    }
}
