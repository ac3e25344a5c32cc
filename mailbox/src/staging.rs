//! The private folder that requests and replies pass through, so that each takes effect exactly once.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crate::error::At;
use crate::folder::{Entry, Folder};
use crate::settle::Sighting;
use crate::staged::Staged;
use crate::{Completeness, Error, Judge, Lock, Notice, Options};

const DURABLE: &str = ".staging";
/// Apart, so that a server without a store never touches what a crashed one left.
const THROWAWAY: &str = "practice";
/// A writer may have opened a request again just before it was claimed. Its new words get this long to show.
const LINGER: Duration = Duration::from_millis(250);
/// Lingering requests go as others arrive. Only this much later does a timer see to them.
const SLACK: Duration = Duration::from_millis(50);

struct Claim {
    staged: Staged,
    /// What was read from it. `None` if its owner may reuse it under another name.
    read: Option<Vec<u8>>,
}

pub(crate) struct Staging {
    folder: Folder,
    _lock: Lock,
    durable: bool,
    sync: bool,
    max_bytes: usize,
    highest_found: u64,
    /// Claimed before a crash, and never committed.
    interrupted: VecDeque<Staged>,
    /// Claimed, and not committed yet.
    claims: Vec<Claim>,
    /// Committed, and kept until the time given.
    lingering: VecDeque<(Instant, Claim)>,
    /// Replies that are written, and not committed yet.
    written: Vec<Staged>,
    /// Replies that are committed, each with whether its obstruction was reported.
    unpublished: Vec<(Staged, bool)>,
}

impl Staging {
    pub(crate) fn open(root: &Folder, options: Options) -> Result<Self, Error> {
        let durable = options.committed.is_some();
        let (folder, lock) = open_folder(root, durable)?;
        let mut found: Vec<Staged> =
            folder.list().at(folder.path())?.iter().filter_map(|name| Staged::parse(name)).collect();
        found.sort();
        let highest_found = found.last().map_or(0, |staged| staged.number);
        let (mut interrupted, mut unpublished) = (VecDeque::new(), Vec::new());
        for staged in found {
            match (staged.is_request(), options.committed.map(|committed| staged.number <= committed)) {
                (true, Some(false)) => interrupted.push_back(staged),
                (false, Some(true)) => unpublished.push((staged, false)),
                (true, _) => drop(folder.remove(&staged.name())),
                (false, _) => folder.remove(&staged.name()).at(&folder.path().join(staged.name()))?,
            }
        }
        Ok(Self {
            folder,
            _lock: lock,
            durable,
            sync: options.sync,
            max_bytes: options.max_bytes,
            highest_found,
            interrupted,
            claims: Vec::new(),
            lingering: VecDeque::new(),
            written: Vec::new(),
            unpublished,
        })
    }

    pub(crate) fn repair(&mut self, root: &Folder) -> Result<(), Error> {
        if !self.folder.is_in_place() {
            (self.folder, self._lock) = open_folder(root, self.durable)?;
        }
        Ok(())
    }

    pub(crate) fn highest_number(&self) -> u64 {
        self.highest_found
    }

    pub(crate) fn interrupted(&self) -> Option<u64> {
        self.interrupted.front().map(|staged| staged.number)
    }

    pub(crate) fn next_interrupted(&mut self) -> Option<Staged> {
        self.interrupted.pop_front()
    }

    pub(crate) fn claim(&self, requests: &Folder, file: &str, number: u64) -> io::Result<Staged> {
        let staged = Staged { number, file: file.into() };
        requests.rename(file, &self.folder, &staged.name()).map(|()| staged)
    }

    /// Reads a claimed request. If it is no longer the file that was `judged` whole, and is not complete either,
    /// its writer is at it again, so it goes back.
    pub(crate) fn read_claim(
        &mut self,
        staged: Staged,
        judged: Option<Sighting>,
        requests: &Folder,
        judge: Judge,
    ) -> Option<Vec<u8>> {
        if let Ok(Entry::File(contents)) = self.folder.read_again(&staged.name(), self.max_bytes) {
            let is_whole = judged.is_some_and(|judged| judged.was_of(&contents.bytes))
                || match judge(&contents.bytes).completeness {
                    Completeness::Unstarted => false,
                    Completeness::Doubtful => judged.is_none() && !contents.is_being_written(),
                    Completeness::Complete => true,
                };
            if is_whole {
                self.claims.push(Claim { staged, read: (!contents.linked).then(|| contents.bytes.clone()) });
                return Some(contents.bytes);
            }
        }
        self.put_back(&staged, requests);
        None
    }

    /// A newer file of the same name replaces this one, as it would have in `in/`.
    fn put_back(&self, staged: &Staged, requests: &Folder) {
        if self.folder.rename_if_free(&staged.name(), requests, &staged.file).is_err() {
            let _ = self.folder.remove(&staged.name());
        }
    }

    pub(crate) fn stage(&mut self, number: u64, file: String, text: &str) -> Result<(), Error> {
        let staged = Staged { number, file };
        self.folder.write(&staged.name(), text.as_bytes(), self.sync).at(self.folder.path())?;
        if !self.written.contains(&staged) {
            self.written.push(staged);
        }
        Ok(())
    }

    pub(crate) fn flush(&self, requests: &Folder) -> Result<(), Error> {
        if self.sync && !(self.claims.is_empty() && self.written.is_empty()) {
            requests.sync().and_then(|()| self.folder.sync()).at(self.folder.path())?;
        }
        Ok(())
    }

    /// Says how many requests that was.
    pub(crate) fn committed(&mut self, now: Instant) -> usize {
        let claims = self.claims.len();
        self.lingering.extend(self.claims.drain(..).map(|claim| (now + LINGER, claim)));
        for staged in std::mem::take(&mut self.written) {
            self.discard_reply(&staged.file);
            self.unpublished.push((staged, false));
        }
        claims
    }

    pub(crate) fn unpublished(&self) -> Vec<String> {
        self.unpublished.iter().map(|(staged, _)| staged.file.clone()).collect()
    }

    pub(crate) fn discard_reply(&mut self, file: &str) {
        for (old, _) in self.unpublished.extract_if(.., |(staged, _)| staged.file == file) {
            let _ = self.folder.remove(&old.name());
        }
    }

    /// Fails if `out/` takes nothing. Something in the way of one reply holds up only that one.
    pub(crate) fn publish(&mut self, replies: &Folder, notices: &mut Vec<Notice>) -> Result<(), Error> {
        let mut outcome = Ok(());
        self.unpublished.retain_mut(|(staged, reported)| {
            let Err(error) = self.folder.rename(&staged.name(), replies, &staged.file) else { return false };
            if !replies.has(&staged.file) {
                outcome = Err(error);
            } else if !std::mem::replace(reported, true) {
                notices.push(Notice::Obstructed(staged.file.clone()));
            }
            self.folder.has(&staged.name())
        });
        outcome.at(replies.path())
    }

    pub(crate) fn next_retirement(&self) -> Option<Instant> {
        self.lingering.front().map(|&(due, _)| due + SLACK)
    }

    /// Removes requests that have lingered enough. Any that was written again goes back, and is named.
    pub(crate) fn retire(&mut self, requests: &Folder, now: Instant, at_most: usize) -> Vec<String> {
        let mut returned = Vec::new();
        for _ in 0..at_most {
            let Some((_, claim)) = self.lingering.pop_front_if(|(due, _)| *due <= now) else { break };
            if self.was_written_again(&claim) {
                self.put_back(&claim.staged, requests);
                returned.push(claim.staged.file);
            } else {
                // If this fails, the next start removes it.
                let _ = self.folder.remove(&claim.staged.name());
            }
        }
        returned
    }

    pub(crate) fn retire_all(&mut self, requests: &Folder) {
        self.retire(requests, Instant::now() + LINGER, usize::MAX);
    }

    fn was_written_again(&self, claim: &Claim) -> bool {
        let Some(read) = &claim.read else { return false };
        let Ok(Entry::File(now)) = self.folder.read_again(&claim.staged.name(), self.max_bytes) else {
            return false;
        };
        // Lines added to a request that was already answered do not make it a second one.
        now.bytes != *read && !(read.ends_with(b"\n") && now.bytes.starts_with(read))
    }
}

fn open_folder(root: &Folder, durable: bool) -> Result<(Folder, Lock), Error> {
    let folder = root.private_child(DURABLE).at(&root.path().join(DURABLE))?;
    let lock = Lock::take(&folder, "lock")?;
    Ok((if durable { folder } else { folder.private_child(THROWAWAY).at(folder.path())? }, lock))
}
