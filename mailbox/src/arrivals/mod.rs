//! Which files in `in/` are whole.

use battleship_lang::Explain;

#[cfg(test)]
mod tests;
mod waiting_file;

use std::collections::{HashMap, HashSet};
use std::io;
use std::time::Instant;

use self::waiting_file::WaitingFile;
use crate::completeness::{CloseEvent, ContentSnapshot, LOOK_AGAIN, QUIET, required_quiet};
use crate::fingerprint::Fingerprint;
use crate::folder::{Contents, Entry, Folder, Writer, WriterCheck, is_held_open};
use crate::monitor::EVENT_GRACE;
use crate::names::{is_hidden, request_name};
use crate::{Completeness, Notice, Untaken};

/// What the server makes of a file's bytes.
#[derive(Debug)]
pub struct Inspection<R> {
    /// Whether more will come.
    pub completeness: Completeness,
    /// Equal for the files of one sender, which keep their order.
    pub sender: u64,
    /// The parsed request, which is handed back when the file is claimed.
    pub request: R,
}

/// The server's knowledge of the protocol, which this crate lacks.
pub type Inspect<R> = fn(&[u8]) -> Inspection<R>;

/// What a scan does with the files that it finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scan {
    /// Leaves a new one to its event for a moment.
    Watching,
    /// Looks at a new one at once.
    Polling,
    /// Looks at all of them at once.
    Thorough,
}

pub(crate) struct WholeFile<R> {
    pub(crate) request: R,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) modified: u64,
    pub(crate) is_linked: bool,
    pub(crate) read_at: Instant,
    /// Kept in case it cannot be claimed.
    history: WaitingFile,
}

/// What the looks of one batch share.
#[derive(Default)]
struct Batch {
    /// Their later files must wait too.
    delayed_senders: HashSet<u64>,
    /// The folder's names as they are spelled. `None` until that matters.
    listing: Option<HashSet<String>>,
}

impl Batch {
    fn is_listed(&mut self, folder: &Folder, file: &str) -> bool {
        let list = || {
            let mut names = HashSet::new();
            // A folder that cannot be listed is reported by the next scan, and a later one finds the file again.
            let _ = folder.visit_names(|name| names.extend([name.to_owned()]));
            names
        };
        self.listing.get_or_insert_with(list).contains(file)
    }
}

pub(crate) struct Arrivals<R> {
    inspect: Inspect<R>,
    max_bytes: usize,
    writers: WriterCheck,
    waiting: HashMap<String, WaitingFile>,
    /// Files that events have named since the last look, in that order.
    announced: Vec<String>,
    whole: HashMap<String, WholeFile<R>>,
    newly_whole: Vec<String>,
    discoveries: u64,
    scans: u64,
    /// No waiting file needs a look before this.
    next_look: Option<Instant>,
    /// A file came and no event followed.
    pub(crate) has_missed_an_event: bool,
    pub(crate) is_writer_paused: bool,
    pub(crate) ignores_letter_case: bool,
    pub(crate) notices: Vec<Notice>,
}

impl<R> Arrivals<R> {
    pub(crate) fn new(inspect: Inspect<R>, max_bytes: usize, writers: WriterCheck) -> Self {
        Self {
            inspect,
            max_bytes,
            writers,
            waiting: HashMap::new(),
            announced: Vec::new(),
            whole: HashMap::new(),
            newly_whole: Vec::new(),
            discoveries: 0,
            scans: 0,
            next_look: None,
            has_missed_an_event: false,
            is_writer_paused: false,
            ignores_letter_case: false,
            notices: Vec::new(),
        }
    }

    /// Notes an event. Several about one file lead to one look, and the last one counts.
    pub(crate) fn announce(&mut self, file: &str, close: CloseEvent, now: Instant) {
        if is_hidden(file) {
            return;
        }
        let waiting = self.waiting_file(file, now);
        waiting.close = close;
        waiting.is_unannounced = false;
        if !std::mem::replace(&mut waiting.has_new_event, true) {
            self.announced.push(file.into());
        }
    }

    pub(crate) fn look_at_announced(&mut self, folder: &Folder, now: Instant) {
        let mut batch = Batch::default();
        for file in std::mem::take(&mut self.announced) {
            if self
                .waiting
                .get(&file)
                .is_some_and(|waiting| waiting.has_new_event)
            {
                // Events come in the order of writing, so none of these files waits for another.
                batch.delayed_senders.clear();
                self.look(folder, file, now, &mut batch);
            }
        }
    }

    /// Lists the folder. Files that are found together go in natural name order.
    pub(crate) fn scan(&mut self, folder: &Folder, scan: Scan, now: Instant) -> io::Result<()> {
        self.scans += 1;
        let mut found = Vec::new();
        folder.visit_names(|file| match self.waiting.get_mut(file) {
            Some(known)
                if scan == Scan::Thorough && known.snapshot.is_none() && !known.is_reported =>
            {
                found.push(file.to_owned());
            }
            Some(known) => known.listed_in = self.scans,
            None if is_hidden(file) || self.whole.contains_key(file) => {}
            None => found.push(file.to_owned()),
        })?;
        found.sort_by(|a, b| natord::compare_ignore_case(a, b));

        let look_at = if scan == Scan::Watching {
            now + EVENT_GRACE
        } else {
            now
        };
        for file in &found {
            self.discoveries += 1;
            let order = self.discoveries;
            let listed_in = self.scans;
            let waiting = self.waiting_file(file, now);
            waiting.order = order;
            waiting.listed_in = listed_in;
            waiting.look_at = Some(look_at);
            waiting.is_unannounced = scan == Scan::Watching && request_name(file).is_some();
            self.wake_by(look_at);
        }
        self.waiting
            .retain(|_, waiting| waiting.listed_in == self.scans);

        if scan != Scan::Watching {
            for waiting in self.waiting.values_mut() {
                if waiting.is_unannounced || (scan == Scan::Thorough && waiting.look_at.is_some()) {
                    waiting.look_at = Some(now);
                    waiting.is_unannounced = false;
                    self.next_look = Some(now);
                }
            }
        }
        Ok(())
    }

    /// Looks at the files whose time has come, in the order of discovery.
    pub(crate) fn look_again(&mut self, folder: &Folder, now: Instant) {
        if self.next_look.is_none_or(|next| next > now) {
            return;
        }
        // Started files are always among them, so that none is overtaken by a later one from its sender.
        let due = self
            .waiting
            .iter()
            .filter(|(_, waiting)| waiting.is_due(now) || waiting.is_started);
        let mut due: Vec<_> = due
            .map(|(file, waiting)| (waiting.order, file.clone()))
            .collect();
        due.sort_unstable();
        let mut batch = Batch::default();
        for (_, file) in due {
            self.look(folder, file, now, &mut batch);
        }
        self.next_look = self
            .waiting
            .values()
            .filter_map(|waiting| waiting.look_at)
            .min();
    }

    pub(crate) fn next_look(&self) -> Option<Instant> {
        self.next_look
    }

    pub(crate) fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    /// The files that have become whole since the last call, in that order.
    pub(crate) fn take_newly_whole(&mut self) -> impl Iterator<Item = (String, &R)> {
        self.newly_whole
            .drain(..)
            .filter_map(|file| self.whole.get(&file).map(|whole| (file, &whole.request)))
    }

    /// `None` if it has been deleted since, or is being written again.
    pub(crate) fn take(&mut self, file: &str) -> Option<WholeFile<R>> {
        self.whole.remove(file)
    }

    /// Undoes [`take`](Self::take).
    pub(crate) fn keep(&mut self, file: &str, whole: WholeFile<R>) {
        self.whole.insert(file.into(), whole);
    }

    /// Reports a whole file that cannot be claimed, once, and tries it again now and then.
    pub(crate) fn set_aside(
        &mut self,
        file: &str,
        whole: WholeFile<R>,
        why: Untaken,
        now: Instant,
    ) {
        let mut waiting = whole.history;
        // A virus scanner lets go in a moment, and is not worth a line in the log.
        if why == Untaken::HeldOpen {
            return self.leave(file.into(), waiting, why, now);
        }
        if !std::mem::replace(&mut waiting.is_unremovable, true) {
            self.notices.push(Notice::Untaken(file.into(), why));
        }
        waiting.is_started = false;
        self.wait(file.into(), waiting, now);
    }

    /// Looks soon at a file that is back in `in/`, or may be.
    pub(crate) fn expect(&mut self, file: &str, now: Instant) {
        self.waiting_file(file, now).look_at = Some(now + LOOK_AGAIN);
        self.wake_by(now + LOOK_AGAIN);
    }

    fn waiting_file(&mut self, file: &str, now: Instant) -> &mut WaitingFile {
        self.discoveries += 1;
        self.waiting
            .entry(file.into())
            .or_insert_with(|| WaitingFile::new(self.discoveries, now))
    }

    fn wake_by(&mut self, at: Instant) {
        self.next_look = Some(self.next_look.map_or(at, |next| next.min(at)));
    }

    fn wait(&mut self, file: String, mut waiting: WaitingFile, now: Instant) {
        let look_at = waiting.next_look(now, self.waiting.len());
        waiting.look_at = Some(look_at);
        self.wake_by(look_at);
        self.waiting.insert(file, waiting);
    }

    /// Reads one file, which then is whole, goes on waiting, or is forgotten.
    fn look(&mut self, folder: &Folder, file: String, now: Instant, batch: &mut Batch) {
        let Some(mut waiting) = self.waiting.remove(&file) else {
            return;
        };
        self.has_missed_an_event |= std::mem::take(&mut waiting.is_unannounced);
        waiting.has_new_event = false;
        let was_whole = self.whole.remove(&file).is_some();
        let contents = match self.read(folder, &file) {
            Ok(Some(contents)) => contents,
            Ok(None) => return,
            Err(why) => return self.leave(file, waiting, why, now),
        };

        let Inspection {
            completeness,
            sender,
            request,
        } = (self.inspect)(&contents.bytes);
        let snapshot = ContentSnapshot::after(
            waiting.snapshot.filter(|_| !self.is_writer_paused),
            &contents.bytes,
            now,
        );
        waiting.snapshot = Some(snapshot);
        // A hard link is never closed under its new name.
        if contents.is_linked && waiting.close == CloseEvent::Expected {
            waiting.close = CloseEvent::Unavailable;
        }
        let writer = || self.writers.writer_of(&contents);
        // Windows has no close event, but tells whether a file is open. One that is open cannot be claimed there.
        if cfg!(windows) && completeness != Completeness::Unstarted {
            // Its writer may have added more and closed it since we read it.
            let is_unchanged = || {
                folder
                    .read_again(&file, contents.bytes.len(), self.max_bytes)
                    .is_ok_and(|now| now == contents.bytes)
            };
            if writer() == Writer::Open || !is_unchanged() {
                batch.delayed_senders.insert(sender);
                return self.leave(file, waiting, Untaken::HeldOpen, now);
            }
            waiting.close = CloseEvent::Seen;
        }
        let Some(quiet) = required_quiet(completeness, waiting.close, LOOK_AGAIN, writer) else {
            return self.leave(file, waiting, Untaken::Unstarted, now);
        };
        if now < snapshot.unchanged_since + quiet || batch.delayed_senders.contains(&sender) {
            batch.delayed_senders.insert(sender);
            waiting.is_started = true;
            return self.wait(file, waiting, now);
        }

        // A late event about `ana.in` may have found another team's `ANA.in`, which must be played under its own name.
        if self.ignores_letter_case && !batch.is_listed(folder, &file) {
            return;
        }
        if !quiet.is_zero() && !waiting.is_unremovable {
            self.notices
                .push(Notice::NeverClosed(file.clone(), completeness));
        }
        if !was_whole {
            self.newly_whole.push(file.clone());
        }
        let Contents {
            modified,
            is_linked,
            ..
        } = contents;
        let fingerprint = snapshot.fingerprint;
        self.whole.insert(
            file,
            WholeFile {
                request,
                fingerprint,
                modified,
                is_linked,
                read_at: now,
                history: waiting,
            },
        );
    }

    /// `None` if it is gone.
    fn read(&self, folder: &Folder, file: &str) -> Result<Option<Contents>, Untaken> {
        if request_name(file).is_none() {
            // Drafts that are renamed into place are gone before anything is said of them.
            return if folder.has(file) {
                Err(Untaken::Misnamed)
            } else {
                Ok(None)
            };
        }
        match folder.read(file, self.max_bytes) {
            Ok(Entry::File(contents)) => Ok(Some(contents)),
            Ok(Entry::Missing) => Ok(None),
            Ok(Entry::Special) => Err(Untaken::Special),
            Err(error) if is_held_open(&error) => Err(Untaken::HeldOpen),
            Err(error) => Err(Untaken::Unreadable(error.to_text())),
        }
    }

    /// Leaves a file where it is, and says why once it has stayed for a while.
    fn leave(&mut self, file: String, mut waiting: WaitingFile, why: Untaken, now: Instant) {
        let report_at = waiting.first_seen + QUIET;
        let is_misnamed = why == Untaken::Misnamed;
        if now >= report_at && !std::mem::replace(&mut waiting.is_reported, true) {
            self.notices.push(Notice::Untaken(file.clone(), why));
        }
        waiting.is_started = false;
        waiting.close = CloseEvent::Unavailable;
        if !is_misnamed {
            return self.wait(file, waiting, now);
        }
        // A name does not change, so it needs no look after its report.
        waiting.look_at = (!waiting.is_reported).then_some(report_at);
        if !waiting.is_reported {
            self.wake_by(report_at);
        }
        self.waiting.insert(file, waiting);
    }
}
