//! A player's end of a mailbox: publish a request, and observe `out/` for its reply.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::error::At;
use crate::folder::Entry;
use crate::folders::Folders;
use crate::names::reply_file;
use crate::settle::{LOOK_AGAIN, QUIET, Sighting};
use crate::vigil::{EVENT_GRACE, Vigil};
use crate::{Completeness, Error, Hint, Lock, Notice};

/// Ample for a `STATE` reply on the largest board.
const MAX_REPLY_BYTES: usize = 1 << 20;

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
    vigil: Vigil,
    hints: Receiver<Hint>,
    notice: Option<Notice>,
    sighting: Option<Sighting>,
    /// The last event about the awaited file said that it is whole; `None` without any event.
    closed: Option<bool>,
}

impl ClientEnd {
    /// Opens a mailbox, making its folders if the server has not. Fails with [`Error::InUse`] if a live program
    /// has reserved `owner`.
    pub fn open(dir: &Path, owner: &str, poll: bool) -> Result<Self, Error> {
        let folders = Folders::open(dir, None)?;
        let lock = Lock::take(&folders.replies, &lock_file(owner))?;
        let (sender, hints) = channel();
        let prefix = owner.to_owned();
        let listener = move |hint: Hint| {
            if hint == Hint::Lost
                || matches!(&hint, Hint::Whole(file) | Hint::Appeared(file) if file.starts_with(&prefix))
            {
                let _ = sender.send(hint);
            }
        };
        let mut vigil =
            Vigil::new(folders.replies.path(), if poll { None } else { Some(Arc::new(listener)) });
        let notice = vigil.watch();
        Ok(Self {
            folders,
            owner: owner.into(),
            _lock: lock,
            vigil,
            hints,
            notice,
            sighting: None,
            closed: None,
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
        self.vigil.note_activity(Instant::now());
        (self.sighting, self.closed) = (None, None);
        self.hints.try_iter().for_each(drop);
        self.publish(name, text)
            .or_else(|error| if self.repair()? { self.publish(name, text) } else { Err(error) })
    }

    fn publish(&self, name: &str, text: &str) -> Result<(), Error> {
        let Folders { requests, replies, .. } = &self.folders;
        let draft = draft_file(&self.owner);
        replies
            .remove(&reply_file(name))
            .and_then(|()| replies.write(&draft, text.as_bytes(), false))
            .at(replies.path())?;
        replies.rename(&draft, requests, &request_file(name)).at(requests.path())
    }

    /// Says whether the folders were opened anew.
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
        self.notice = self.vigil.watch();
        // A reply may have come before the new watch.
        self.closed = Some(false);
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
        let (file, deadline) = (reply_file(name), Instant::now() + patience);
        loop {
            if let Some(notice) = self.notice.take() {
                return Ok(Awaited::Notice(notice));
            }
            let now = Instant::now();
            if now >= deadline {
                return Ok(Awaited::Nothing);
            }
            let interval = if self.sighting.is_some() { LOOK_AGAIN } else { self.vigil.interval(now) };
            if !self.listen(&file, interval.min(deadline - now)) {
                self.repair()?;
            }
            if let Some(bytes) = self.look(&file, judge)? {
                return Ok(Awaited::Reply(bytes));
            }
        }
    }

    /// Sleeps until an event about `file`, and says whether one came.
    fn listen(&mut self, file: &str, longest: Duration) -> bool {
        let deadline = Instant::now() + longest;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            self.closed = Some(match self.hints.recv_timeout(left) {
                Ok(Hint::Whole(name)) if name == file => true,
                Ok(Hint::Appeared(name)) if name == file => false,
                Ok(Hint::Lost) => {
                    self.closed = Some(false);
                    return false;
                }
                Ok(_) => continue,
                Err(_) => {
                    // Without a watch nothing is sent, and the channel returns at once.
                    std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
                    return false;
                }
            });
            return true;
        }
    }

    fn look(&mut self, file: &str, judge: &dyn Fn(&[u8]) -> Completeness) -> Result<Option<Vec<u8>>, Error> {
        let replies = &self.folders.replies;
        let Entry::File(contents) = replies.read(file, MAX_REPLY_BYTES).at(&replies.path().join(file))?
        else {
            self.sighting = None;
            return Ok(None);
        };
        if self.closed.is_none() && !self.vigil.is_polling() {
            if !self.listen(file, EVENT_GRACE) && self.closed.is_none() {
                self.notice = self.vigil.found_silent();
            }
            return Ok(if self.notice.is_some() { None } else { self.look(file, judge)? });
        }
        let now = Instant::now();
        let sighting = *self.sighting.insert(Sighting::after(self.sighting, &contents.bytes, now));
        let whole = sighting.whole(now, judge(&contents.bytes), self.closed == Some(true), QUIET, || {
            contents.is_being_written()
        });
        Ok(whole.map(|_| contents.bytes))
    }

    /// Deletes the reply that was read.
    pub fn remove_reply(&self, name: &str) -> Result<(), Error> {
        self.folders.replies.remove(&reply_file(name)).at(self.folders.replies.path())
    }

    /// Takes back a request, and says whether it was still there for the taking.
    pub fn take_back(&self, name: &str) -> bool {
        let draft = draft_file(&self.owner);
        let Folders { requests, replies, .. } = &self.folders;
        requests.rename(&request_file(name), replies, &draft).and_then(|()| replies.remove(&draft)).is_ok()
    }

    /// Whether a request is still in `in/`.
    pub fn is_untaken(&self, name: &str) -> bool {
        self.folders.requests.has(&request_file(name))
    }
}

impl Drop for ClientEnd {
    fn drop(&mut self) {
        let _ = self.folders.replies.remove(&lock_file(&self.owner));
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
