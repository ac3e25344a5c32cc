//! Which files in `in/` are whole, and in which order to take them.

use std::collections::HashMap;
use std::time::Instant;

use crate::fair_queue::FairQueue;
use crate::folder::{Entry, Folder};
use crate::names::{is_hidden, request_name};
use crate::settle::{LOOK_AGAIN, QUIET, Sighting, Whole};
use crate::vigil::EVENT_GRACE;
use crate::{Completeness, Notice};

/// What the server makes of a request's bytes.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    /// Whether more will come.
    pub completeness: Completeness,
    /// Equal for the files of one sender, which keep their order and share one turn.
    pub sender: u64,
}

/// The server's knowledge of the protocol, which this crate lacks.
pub type Judge<'a> = &'a dyn Fn(&[u8]) -> Look;

/// A file that is not whole yet, or that is no request at all.
struct Pending {
    /// The order of discovery.
    number: u64,
    first_seen: Instant,
    sighting: Option<Sighting>,
    /// `None` leaves it to the periodic scan.
    look_at: Option<Instant>,
    /// Only a scan knows of it, though events should have told.
    unannounced: bool,
    reported: bool,
}

#[derive(Default)]
pub(crate) struct Inbox {
    limit: usize,
    pending: HashMap<String, Pending>,
    ready: HashMap<String, Sighting>,
    queue: FairQueue,
    discovered: u64,
    /// No pending file needs a look before this.
    next_look: Option<Instant>,
    /// A file came and no event followed.
    pub(crate) watch_is_silent: bool,
    pub(crate) notices: Vec<Notice>,
}

impl Inbox {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// A file appeared. Its close event is probably next, so a look now would be wasted.
    pub(crate) fn expect(&mut self, file: &str, now: Instant) {
        if !self.ready.contains_key(file) {
            self.schedule(file, now, now + LOOK_AGAIN).unannounced = false;
        }
    }

    /// A file was closed or renamed in.
    pub(crate) fn closed(&mut self, folder: &Folder, file: &str, now: Instant, judge: Judge) {
        if let Some(pending) = self.pending.get_mut(file) {
            pending.unannounced = false;
        }
        self.look(folder, file, true, now, judge, &mut Vec::new());
    }

    /// Takes note of every file. Where `events_expected`, a new one is left to its event for a moment.
    pub(crate) fn scan(&mut self, mut files: Vec<String>, events_expected: bool, now: Instant) {
        files.retain(|file| !is_hidden(file) && !self.ready.contains_key(file));
        files.sort_by(|a, b| natord::compare_ignore_case(a, b));
        let mut earlier = std::mem::take(&mut self.pending);
        for file in files {
            let known = earlier.remove(&file);
            let (is_new, is_scheduled) =
                (known.is_none(), known.as_ref().is_some_and(|known| known.look_at.is_some()));
            self.pending.extend(known.map(|known| (file.clone(), known)));
            if events_expected && is_new {
                self.schedule(&file, now, now + EVENT_GRACE).unannounced = request_name(&file).is_some();
            } else if !(events_expected && is_scheduled) {
                // Files found together go in name order, whatever was heard of each before.
                let number = self.discovered;
                let pending = self.schedule(&file, now, now);
                pending.unannounced = false;
                if pending.sighting.is_none() {
                    pending.number = number;
                }
            }
        }
    }

    /// Looks again at the files whose time has come, in the order of discovery.
    pub(crate) fn look_again(&mut self, folder: &Folder, now: Instant, judge: Judge) {
        if self.next_look.is_none_or(|next| next > now) {
            return;
        }
        let due = self.pending.iter().filter(|(_, pending)| pending.look_at.is_some_and(|at| at <= now));
        let mut due: Vec<_> =
            due.map(|(file, pending)| (pending.number, pending.unannounced, file.clone())).collect();
        due.sort_unstable();
        let mut delayed_senders = Vec::new();
        for (_, unannounced, file) in due {
            self.watch_is_silent |= unannounced;
            self.look(folder, &file, false, now, judge, &mut delayed_senders);
        }
        self.next_look = self.pending.values().filter_map(|pending| pending.look_at).min();
    }

    pub(crate) fn next_look(&self) -> Option<Instant> {
        self.next_look
    }

    pub(crate) fn has_ready(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The next whole file, and what it held when it was judged so.
    pub(crate) fn pop(&mut self) -> Option<(String, Sighting)> {
        self.ready.remove_entry(&self.queue.pop()?)
    }

    /// Says once, if the file stays, why it is not taken.
    pub(crate) fn leave(&mut self, file: &str, why: &str, now: Instant) {
        let pending = self.schedule(file, now, now + LOOK_AGAIN);
        if now - pending.first_seen < QUIET {
            return;
        }
        pending.look_at = None;
        if !std::mem::replace(&mut pending.reported, true) {
            self.notices.push(Notice::Untaken(file.into(), why.into()));
        }
    }

    fn schedule(&mut self, file: &str, now: Instant, at: Instant) -> &mut Pending {
        self.next_look = Some(self.next_look.map_or(at, |next| next.min(at)));
        let number = self.discovered;
        self.discovered += 1;
        let fresh = Pending {
            number,
            first_seen: now,
            sighting: None,
            look_at: None,
            unannounced: false,
            reported: false,
        };
        let pending = self.pending.entry(file.into()).or_insert(fresh);
        pending.look_at = Some(at);
        pending
    }

    /// A file that has to wait delays the ones found with it from the same sender, so that they keep their order.
    fn look(
        &mut self,
        folder: &Folder,
        file: &str,
        closed: bool,
        now: Instant,
        judge: Judge,
        delayed: &mut Vec<u64>,
    ) {
        if request_name(file).is_none() {
            return self.leave(
                file,
                "a request is called NAME.in, with a NAME of at most 200 bytes of UTF-8",
                now,
            );
        }
        let contents = match folder.read(file, self.limit) {
            Ok(Entry::File(contents)) => contents,
            Ok(Entry::Missing) => {
                self.pending.remove(file);
                return;
            }
            Ok(Entry::Special) => {
                return self.leave(
                    file,
                    "it is a folder, a link, a pipe or a device; write a plain file",
                    now,
                );
            }
            Err(error) => return self.leave(file, &format!("{error}; let the server's user read it"), now),
        };
        let Look { completeness, sender } = judge(&contents.bytes);
        let sighting = Sighting::after(
            self.pending.get(file).and_then(|pending| pending.sighting),
            &contents.bytes,
            now,
        );
        let whole = sighting.whole(now, completeness, closed, LOOK_AGAIN, || contents.is_being_written());
        if let Some(whole) = whole.filter(|_| !delayed.contains(&sender)) {
            if whole == Whole::AfterWaiting {
                self.notices.push(Notice::NeverClosed(file.into()));
            }
            self.pending.remove(file);
            if self.ready.insert(file.into(), sighting).is_none() {
                self.queue.push(sender, file.into());
            }
            return;
        }
        self.schedule(file, now, now + LOOK_AGAIN).sighting = Some(sighting);
        if completeness == Completeness::Unstarted {
            self.leave(file, "it is empty or holds only a token; add an action", now);
        } else if !delayed.contains(&sender) {
            delayed.push(sender);
        }
    }
}
