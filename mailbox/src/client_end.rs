//! A player's end of a mailbox: publish a request, and observe `out/` for its reply.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::completeness::{CloseEvent, ContentSnapshot, LOOK_AGAIN, QUIET, required_quiet};
use crate::error::At;
use crate::folder::{Entry, WriterCheck, is_held_open};
use crate::folders::Folders;
use crate::monitor::{EVENT_GRACE, FolderMonitor, Hint, is_mailbox_folder};
use crate::names::{MAX_REPLY_BYTES, reply_file};
use crate::watch::PortableWatcher;
use crate::{Completeness, Error, Lock, Notice, Watcher};

/// What a wait brought.
#[derive(Debug)]
pub enum Awaited {
    /// A whole file, which is still in `out/`.
    Reply(Vec<u8>),
    /// Something for a person to hear. The wait should go on.
    Notice(Notice),
    /// No whole file yet.
    Nothing,
}

/// A mailbox as one player sees it.
pub struct ClientEnd {
    folders: Folders,
    /// The NAME that this player has reserved.
    owner: String,
    _lock: Lock,
    monitor: FolderMonitor,
    watcher: PortableWatcher,
    writers: WriterCheck,
    notice: Option<Notice>,
    snapshot: Option<ContentSnapshot>,
    /// What the last event about the awaited file told. `None` without any event.
    close: Option<CloseEvent>,
}

impl ClientEnd {
    /// Opens a mailbox, making its folders if the server has not. Fails with [`Error::InUse`] if a live program
    /// has reserved `owner`.
    pub fn open(dir: &Path, owner: &str, poll: bool) -> Result<Self, Error> {
        let folders = Folders::open(dir, None)?;
        let lock = Lock::take(&folders.replies, &lock_file(owner))?;
        let writers = WriterCheck::probe(&folders.replies, &draft_file(owner));
        let prefix = owner.to_owned();
        let mut watcher =
            PortableWatcher::new(move |name| name.starts_with(&prefix) || is_mailbox_folder(name));
        let mut monitor = FolderMonitor::new(folders.replies.path(), poll, Instant::now());
        let notice = monitor.watch(&mut watcher);
        Ok(Self {
            folders,
            owner: owner.into(),
            _lock: lock,
            monitor,
            watcher,
            writers,
            notice,
            snapshot: None,
            close: None,
        })
    }

    /// Where the request under `name` is written, and where its reply is awaited.
    pub fn paths(&self, name: &str) -> (PathBuf, PathBuf) {
        (
            self.folders.requests.path().join(request_file(name)),
            self.folders.replies.path().join(reply_file(name)),
        )
    }

    /// Deletes any old reply, then publishes a request whole. `name` must begin with the owner's.
    pub fn send(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.monitor.note_activity(Instant::now());
        self.snapshot = None;
        self.close = None;
        // Events from before this request say nothing of its reply.
        self.watcher.wait(Duration::ZERO);
        let publish = |end: &Self| patiently(|| end.publish(name, text));
        publish(self).or_else(|error| {
            if self.repair()? {
                publish(self)
            } else {
                Err(error)
            }
        })
    }

    fn publish(&self, name: &str, text: &str) -> Result<(), Error> {
        let Folders {
            requests, replies, ..
        } = &self.folders;
        let draft = draft_file(&self.owner);
        replies
            .remove(&reply_file(name))
            .and_then(|()| replies.write(&draft, text.as_bytes()))
            .at(replies.path())?;
        replies
            .rename(&draft, requests, &request_file(name))
            .at(requests.path())
    }

    /// Returns whether the folders were opened anew.
    fn repair(&mut self) -> Result<bool, Error> {
        loop {
            match self.reopen() {
                // One was deleted again while it was being repaired.
                Err(Error::Io { cause, .. })
                    if cause.kind() == ErrorKind::NotFound && self.folders.root.is_in_place() => {}
                done => return done,
            }
        }
    }

    fn reopen(&mut self) -> Result<bool, Error> {
        if self.folders.repair()?.is_none() {
            return Ok(false);
        }
        self.notice = self.monitor.watch(&mut self.watcher);
        // A reply may have come before the new watch.
        self.close = Some(CloseEvent::Unavailable);
        if !self.folders.replies.has(&lock_file(&self.owner)) {
            self._lock = Lock::take(&self.folders.replies, &lock_file(&self.owner))?;
        }
        Ok(true)
    }

    /// Waits up to `patience` for the reply under `name` to be whole.
    pub fn wait(
        &mut self,
        name: &str,
        patience: Duration,
        judge: &dyn Fn(&[u8]) -> Completeness,
    ) -> Result<Awaited, Error> {
        let file = reply_file(name);
        let deadline = Instant::now() + patience;
        loop {
            if let Some(notice) = self.notice.take() {
                return Ok(Awaited::Notice(notice));
            }
            let now = Instant::now();
            if now >= deadline {
                return Ok(Awaited::Nothing);
            }
            let interval = if self.snapshot.is_some() {
                LOOK_AGAIN
            } else {
                self.monitor.interval(now, 0)
            };
            if !self.listen(&file, interval.min(deadline - now)) {
                self.repair()?;
            }
            if let Some(bytes) = self.look(&file, judge)? {
                return Ok(Awaited::Reply(bytes));
            }
        }
    }

    /// Sleeps until an event about `file`, and returns whether one came.
    fn listen(&mut self, file: &str, longest: Duration) -> bool {
        let deadline = Instant::now() + longest;
        loop {
            let mut is_announced = false;
            let mut is_lost = false;
            for event in self
                .watcher
                .wait(deadline.saturating_duration_since(Instant::now()))
            {
                match self.monitor.hint(&event) {
                    Some(Hint::File(name, close)) if name == file => {
                        (self.close, is_announced) = (Some(close), true)
                    }
                    Some(Hint::Lost) => {
                        (self.close, is_lost) = (Some(CloseEvent::Unavailable), true)
                    }
                    _ => {}
                }
            }
            if is_announced || is_lost || Instant::now() >= deadline {
                return is_announced && !is_lost;
            }
        }
    }

    fn look(
        &mut self,
        file: &str,
        judge: &dyn Fn(&[u8]) -> Completeness,
    ) -> Result<Option<Vec<u8>>, Error> {
        let replies = &self.folders.replies;
        let found = match replies.read(file, MAX_REPLY_BYTES) {
            Err(error) if is_held_open(&error) => Entry::Missing,
            other => other.at(&replies.path().join(file))?,
        };
        let Entry::File(contents) = found else {
            self.snapshot = None;
            return Ok(None);
        };
        if self.close.is_none() && !self.monitor.is_polling() {
            if !self.listen(file, EVENT_GRACE) && self.close.is_none() {
                self.notice = self.monitor.found_silent();
            }
            return Ok(if self.notice.is_some() {
                None
            } else {
                self.look(file, judge)?
            });
        }
        let now = Instant::now();
        let snapshot =
            *self
                .snapshot
                .insert(ContentSnapshot::after(self.snapshot, &contents.bytes, now));
        let close = self.close.unwrap_or(CloseEvent::Unavailable);
        let quiet = required_quiet(judge(&contents.bytes), close, QUIET, || {
            self.writers.writer_of(&contents)
        });
        let is_whole = quiet.is_some_and(|quiet| now >= snapshot.unchanged_since + quiet);
        Ok(is_whole.then_some(contents.bytes))
    }

    /// Deletes the reply that was read.
    pub fn remove_reply(&self, name: &str) -> Result<(), Error> {
        let (replies, file) = (&self.folders.replies, reply_file(name));
        // Under Wine a deleted file stays until the server has closed it too, and would pass for the next reply.
        while replies.has(&file) {
            patiently(|| replies.remove(&file).at(&self.paths(name).1))?;
        }
        Ok(())
    }

    /// Takes back a request, and says whether it was still there for the taking.
    pub fn take_back(&self, name: &str) -> bool {
        let draft = draft_file(&self.owner);
        let Folders {
            requests, replies, ..
        } = &self.folders;
        let through = |folder| {
            requests
                .rename(&request_file(name), folder, &draft)
                .and_then(|()| folder.remove(&draft))
        };
        match through(replies) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => through(requests).is_ok(),
            moved => moved.is_ok(),
        }
    }

    /// Whether a request is still in `in/`.
    pub fn is_untaken(&self, name: &str) -> bool {
        self.folders.requests.has(&request_file(name))
    }
}

impl Drop for ClientEnd {
    fn drop(&mut self) {
        // A leftover is harmless, as the lock on it ends with this process.
        let _ = self.folders.replies.remove(&lock_file(&self.owner));
    }
}

/// Repeats `step` while a scanner or an editor holds its file, as they do on Windows.
fn patiently(step: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
    const PATIENCE: Duration = Duration::from_secs(30);
    let began = Instant::now();
    loop {
        match step() {
            Err(Error::Io { cause, .. }) if is_held_open(&cause) && began.elapsed() < PATIENCE => {
                std::thread::sleep(
                    (began.elapsed() / 4).clamp(Duration::from_millis(1), LOOK_AGAIN),
                );
            }
            done => return done,
        }
    }
}

fn request_file(name: &str) -> String {
    format!("{name}.in")
}

/// It goes in `out/`, because other servers read every file in `in/`, dot files too.
fn draft_file(owner: &str) -> String {
    format!(".{owner}.draft")
}

fn lock_file(owner: &str) -> String {
    format!(".{owner}.lock")
}
