//! The private folder that requests and replies pass through, so that each takes effect exactly once.
//!
//! The steps are claim, stage, commit, publish and retire. `docs/architecture.md` has the recovery from each.

mod links;
mod marker;
mod power_cut;
mod receipt;
mod staged_name;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};
use std::io;
use std::time::{Duration, Instant};

use self::links::Links;
use self::marker::Marker;
pub use self::power_cut::Flush;
pub use self::receipt::Receipt;
pub(crate) use self::receipt::RequestIdentity;
pub(crate) use self::staged_name::StagedName;
use crate::error::At;
use crate::fingerprint::Fingerprint;
use crate::folder::{Contents, Entry, Folder, Owner, WriterCheck};
use crate::names::MAX_REPLY_BYTES;
use crate::{Error, Lock, Notice};

const DURABLE: &str = ".staging";
/// Apart, so that a server without a store never touches what a crashed one left.
const THROWAWAY: &str = "practice";
/// Apart for the same reason, as a relay's numbers are not a server's.
const RELAYED: &str = "relay";
/// Where a relay has its own files, from its mailbox.
pub const RELAY_FOLDER: [&str; 2] = [DURABLE, RELAYED];
/// A writer may have opened a request again just before it was claimed. What it writes gets this long to show.
const LINGER: Duration = Duration::from_millis(250);
/// So that thousands of players with a name each do not make every commit slow.
const NEWEST_CLAIMS_SEARCHED: usize = 256;

/// Longer than a move may take in a tournament.
const TIME_TO_ASK_AGAIN: Duration = Duration::from_secs(10);

/// What a mailbox's files must outlive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// Nothing, as there is no store.
    None,
    /// What it holds outlives the process.
    Stored {
        /// The last number that the store committed.
        committed: u64,
        /// A power cut too: each commit gets a [`Receipt`] to keep.
        sync: bool,
    },
    /// The same, but the store is a journal in [`RELAY_FOLDER`], and the requests go on to a distant server.
    Relayed {
        /// The last number that the journal committed.
        committed: u64,
    },
}

struct CommittedReply {
    name: StagedName,
    is_obstruction_reported: bool,
    withheld_until: Option<Instant>,
}

pub(crate) struct Staging {
    folder: Folder,
    _lock: Lock,
    /// `None` where replies are renamed into place.
    links: Option<Links>,
    durability: Durability,
    max_bytes: usize,
    highest_found: u64,
    /// Requests that were claimed before a crash, and never committed.
    interrupted: VecDeque<StagedName>,
    /// Requests that are claimed, and not committed yet.
    claims: Vec<StagedName>,
    /// Requests that are committed, and kept until the time given.
    lingering: VecDeque<(Instant, StagedName)>,
    /// Replies that are written, and not committed yet.
    written: Vec<StagedName>,
    unpublished: Vec<CommittedReply>,
    /// The names of committed replies that were found empty or cut short, until they are restored or reported.
    damaged_replies: HashSet<String>,
    marker: Marker,
    /// The receipt of the coming commit.
    receipt: Receipt,
    /// Whether it will show that a reply has been read.
    pub(crate) marks_replies: bool,
    /// A program that runs as another user may still empty its reply, or write over it.
    pub(crate) reply_owner: Option<Owner>,
    pub(crate) notices: Vec<Notice>,
}

impl Staging {
    /// Opens and locks the folder, and sorts out what a crash left in it.
    pub(crate) fn open(
        root: &Folder,
        durability: Durability,
        max_bytes: usize,
        now: Instant,
    ) -> Result<Self, Error> {
        let (folder, lock) = open_folder(root, durability)?;
        let mut found = Vec::new();
        let mut marker = Marker::default();
        let note = |name: &str| {
            found.extend(StagedName::parse(name));
            marker = marker.max(Marker::parse(name).unwrap_or_default());
        };
        folder.visit_names(note).at(folder.path())?;
        found.sort();
        let mut staging = Self {
            links: if cfg!(windows) {
                Links::open(&folder)
            } else {
                None
            },
            folder,
            _lock: lock,
            durability,
            max_bytes,
            highest_found: found.last().map_or(0, |name| name.number).max(marker.0),
            interrupted: VecDeque::new(),
            claims: Vec::new(),
            lingering: VecDeque::new(),
            written: Vec::new(),
            unpublished: Vec::new(),
            damaged_replies: HashSet::new(),
            marker,
            receipt: Receipt::default(),
            marks_replies: false,
            reply_owner: None,
            notices: Vec::new(),
        };
        for name in found {
            staging.recover(name, now)?;
        }
        Ok(staging)
    }

    fn recover(&mut self, name: StagedName, now: Instant) -> Result<(), Error> {
        let (Durability::Stored { committed, .. } | Durability::Relayed { committed }) =
            self.durability
        else {
            // Numbers go on from the highest found, so a leftover is in nobody's way.
            let _ = self.remove(&name);
            return Ok(());
        };
        match (name.is_request(), name.number <= committed) {
            (true, false) => self.interrupted.push_back(name),
            (true, true) => self.lingering.push_back((now, name)),
            (false, false) => self.remove(&name)?,
            (false, true) if self.is_intact_reply(&name) => {
                self.unpublished.push(CommittedReply {
                    name,
                    is_obstruction_reported: false,
                    withheld_until: None,
                });
            }
            (false, true) => {
                self.remove(&name)?;
                self.damaged_replies.insert(name.file);
            }
        }
        Ok(())
    }

    /// After a power cut, a file whose data never reached the disk is empty, cut short or full of zeros.
    fn is_intact_reply(&self, name: &StagedName) -> bool {
        let found = self.folder.read(&name.to_string(), MAX_REPLY_BYTES);
        matches!(found, Ok(Entry::File(reply)) if reply.bytes.ends_with(b"\n") && !reply.bytes.contains(&0))
    }

    pub(crate) fn repair(&mut self, root: &Folder) -> Result<(), Error> {
        if !self.folder.is_in_place() {
            (self.folder, self._lock) = open_folder(root, self.durability)?;
            self.links = self.links.take().and_then(|_| Links::open(&self.folder));
        }
        Ok(())
    }

    pub(crate) fn probe_writers(&self) -> WriterCheck {
        WriterCheck::probe(&self.folder, "probe")
    }

    /// From now on replies are marked as unread, if this filesystem records reads.
    pub(crate) fn start_marking_replies(&mut self) {
        let folder = &self.folder;
        let tried = folder
            .write("probe", b"probe")
            .and_then(|()| folder.mark_unread("probe"));
        self.marks_replies = tried.and_then(|()| folder.read("probe", 0)).is_ok()
            && folder.was_read("probe") == Some(true);
        // A leftover is harmless, and the next probe replaces it.
        let _ = folder.remove("probe");
    }

    pub(crate) fn highest_number(&self) -> u64 {
        self.highest_found
    }

    pub(crate) fn oldest_interrupted(&self) -> Option<u64> {
        self.interrupted.front().map(|name| name.number)
    }

    pub(crate) fn take_interrupted(&mut self) -> Option<StagedName> {
        self.interrupted.pop_front()
    }

    /// Step 1: moves a request out of `in/`. It must then be confirmed or put back.
    pub(crate) fn claim(&self, requests: &Folder, name: &StagedName) -> io::Result<()> {
        requests.rename(&name.file, &self.folder, &name.to_string())
    }

    /// Whether a claimed file still holds exactly the bytes that were `expected`.
    pub(crate) fn holds(&self, name: &StagedName, expected: Fingerprint) -> bool {
        let bytes = self
            .folder
            .read_again(&name.to_string(), expected.length, self.max_bytes);
        bytes.is_ok_and(|bytes| Fingerprint::of(&bytes) == expected)
    }

    pub(crate) fn read(&self, name: &StagedName) -> Option<Contents> {
        match self.folder.read(&name.to_string(), self.max_bytes) {
            Ok(Entry::File(contents)) => Some(contents),
            _ => None,
        }
    }

    /// Notes that a claimed file will be played as the bytes with this `fingerprint`.
    pub(crate) fn confirm(
        &mut self,
        name: StagedName,
        fingerprint: Option<Fingerprint>,
        identity: RequestIdentity,
    ) -> io::Result<()> {
        let confirmed = StagedName {
            fingerprint,
            ..name.clone()
        };
        if confirmed != name {
            self.folder
                .rename(&name.to_string(), &self.folder, &confirmed.to_string())?;
        }
        self.claims.push(confirmed);
        if self.keeps_receipts() {
            self.receipt.requests.push(identity);
        }
        Ok(())
    }

    /// Returns a claimed file to `in/`. A newer file of the same name replaces it, as it would have there.
    pub(crate) fn put_back(&self, name: &StagedName, requests: &Folder) -> io::Result<()> {
        match self
            .folder
            .rename_if_free(&name.to_string(), requests, &name.file)
        {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                self.folder.remove(&name.to_string())
            }
            other => other,
        }
    }

    /// Step 2: writes a reply where no player sees it. It may be repeated after a failure.
    pub(crate) fn stage(&mut self, number: u64, file: String, text: &str) -> Result<(), Error> {
        let name = StagedName {
            number,
            fingerprint: None,
            file,
        };
        self.folder
            .write(&name.to_string(), text.as_bytes())
            .at(self.folder.path())?;
        if let Some(owner) = self.reply_owner {
            // Only root may, and the reply can be read and deleted without it.
            let _ = self.folder.give(&name.to_string(), owner);
        }
        if self.marks_replies {
            self.folder
                .mark_unread(&name.to_string())
                .at(self.folder.path())?;
        }
        if self.keeps_receipts() {
            self.receipt
                .replies
                .insert(name.file.clone(), Some(text.into()));
        }
        if !self.written.contains(&name) {
            self.written.push(name);
        }
        Ok(())
    }

    /// Removes a reply, published or not.
    pub(crate) fn remove_reply(&mut self, file: &str, replies: &Folder) {
        self.discard_replies(|unpublished| unpublished == file);
        // What cannot be removed is reported when a reply fails to replace it.
        let _ = replies.remove(file);
        if self.keeps_receipts() {
            self.receipt.replies.insert(file.into(), None);
        }
    }

    pub(crate) fn remove_replies(&mut self, replies: &Folder) {
        self.discard_replies(|_| true);
        let mut files = Vec::new();
        // A folder that cannot be listed is reported when a reply fails to enter it.
        let _ = replies
            .visit_names(|file| files.extend(file.ends_with(".out").then(|| file.to_owned())));
        for file in files {
            self.remove_reply(&file, replies);
        }
        self.receipt.replies.clear();
        self.receipt.is_cleared = self.keeps_receipts();
    }

    /// Ends step 2. Returns what the store must keep with commit `number`, if anything.
    pub(crate) fn seal(&mut self, number: u64) -> Result<Option<&Receipt>, Error> {
        if self.receipt.is_empty() {
            return Ok(None);
        }
        self.marker
            .move_to(number, &self.folder)
            .at(self.folder.path())?;
        self.receipt.number = number;
        Ok(Some(&self.receipt))
    }

    /// Fails if a file of this size cannot be written here, whatever the filesystem says of its free space.
    pub(crate) fn try_writing(&self, bytes: usize) -> io::Result<()> {
        let written = self.folder.write("probe", &vec![b' '; bytes]);
        written.and(self.folder.remove("probe"))
    }

    fn keeps_receipts(&self) -> bool {
        matches!(self.durability, Durability::Stored { sync: true, .. })
    }

    /// Step 3: notes that the store has committed all that was claimed and staged.
    pub(crate) fn mark_committed(&mut self, now: Instant) {
        self.receipt = Receipt::default();
        for claim in std::mem::take(&mut self.claims) {
            self.end_lingering_of(&claim.file, now);
            self.lingering.push_back((now + LINGER, claim));
        }
        let written = std::mem::take(&mut self.written);
        self.discard_replies(|file| written.iter().any(|newer| newer.file == file));
        let replies = written.into_iter().map(|name| CommittedReply {
            name,
            is_obstruction_reported: false,
            withheld_until: None,
        });
        self.unpublished.extend(replies);
    }

    /// A writer that has made a newer file of this name is done with the older one. Waiting on would pile up hundreds of
    /// files, and some filesystems make new files slowly for minutes after a pile is deleted.
    fn end_lingering_of(&mut self, file: &str, now: Instant) {
        let older = self
            .lingering
            .iter()
            .rev()
            .take(NEWEST_CLAIMS_SEARCHED)
            .position(|(_, name)| name.file == file);
        let older = older.and_then(|back| self.lingering.remove(self.lingering.len() - 1 - back));
        if let Some((_, name)) = older {
            self.lingering.push_front((now, name));
        }
    }

    /// Deletes the unpublished replies whose file name `is_outdated`.
    fn discard_replies(&mut self, is_outdated: impl Fn(&str) -> bool) {
        for old in self
            .unpublished
            .extract_if(.., |reply| is_outdated(&reply.name.file))
        {
            // This fails only with the whole folder, and then the next reply reports it.
            let _ = self.folder.remove(&old.name.to_string());
        }
    }

    /// Step 4: fails if `out/` takes nothing. Something in the way of one reply holds up only that one.
    pub(crate) fn publish(&mut self, replies: &Folder) -> Result<(), Error> {
        let mut outcome = Ok(());
        for mut reply in std::mem::take(&mut self.unpublished) {
            if reply.withheld_until.is_some() {
                self.unpublished.push(reply);
                continue;
            }
            let staged = reply.name.to_string();
            let file = &reply.name.file;
            let published = match &mut self.links {
                Some(links) => links.publish(&self.folder, &staged, replies, file),
                None => self.folder.rename(&staged, replies, file),
            };
            let Err(error) = published else { continue };
            if !self.folder.has(&staged) {
                self.notices.push(Notice::ReplyLost(file.clone()));
                continue;
            }
            if !replies.has(file) {
                outcome = Err(error);
            } else if !std::mem::replace(&mut reply.is_obstruction_reported, true) {
                self.notices.push(Notice::Obstructed(file.clone()));
            }
            self.unpublished.push(reply);
        }
        outcome.at(replies.path())
    }

    /// A link is two steps, and a kill can come between them. If the reply is in `out/`, it was delivered. If not, its player
    /// may have read and deleted it, and is given time to show that by asking again.
    pub(crate) fn withhold_doubtful_replies(&mut self, replies: &Folder, now: Instant) {
        let Some(links) = &self.links else { return };
        let mut delivered = Vec::new();
        for reply in &mut self.unpublished {
            if links.has_begun(&reply.name.to_string()) {
                reply.withheld_until = Some(now + TIME_TO_ASK_AGAIN);
                delivered.extend(
                    replies
                        .has(&reply.name.file)
                        .then(|| reply.name.file.clone()),
                );
            }
        }
        self.discard_replies(|file| delivered.iter().any(|delivered| delivered == file));
    }

    /// Ends the waits that are over. A player's next request has by then replaced its old reply.
    pub(crate) fn release_replies(&mut self, now: Instant) {
        for reply in &mut self.unpublished {
            reply.withheld_until.take_if(|due| *due <= now);
        }
    }

    pub(crate) fn withholds_a_reply(&self) -> bool {
        self.unpublished
            .iter()
            .any(|reply| reply.withheld_until.is_some())
    }

    pub(crate) fn tidy_links(&mut self, replies: &Folder) {
        if let Some(links) = &mut self.links {
            links.tidy(&self.folder, replies);
        }
    }

    pub(crate) fn next_retirement(&self) -> Option<Instant> {
        self.lingering.front().map(|&(due, _)| due)
    }

    /// Step 5: removes requests that have lingered enough. Returns the names of those that were written again, and
    /// so went back to `in/`.
    pub(crate) fn retire(
        &mut self,
        requests: &Folder,
        now: Instant,
        at_most: usize,
    ) -> Vec<String> {
        let mut returned = Vec::new();
        for _ in 0..at_most {
            let Some((_, name)) = self.lingering.pop_front_if(|(due, _)| *due <= now) else {
                break;
            };
            if !self.was_written_again(&name) {
                // If this fails, the next start removes it.
                let _ = self.remove(&name);
            } else if self.put_back(&name, requests).is_ok() {
                returned.push(name.file);
            } else {
                self.lingering.push_back((now + LINGER, name));
            }
        }
        returned
    }

    pub(crate) fn retire_all(&mut self, requests: &Folder, now: Instant) {
        self.retire(requests, now + LINGER, self.lingering.len());
    }

    fn was_written_again(&self, name: &StagedName) -> bool {
        let Some(played) = name.fingerprint else {
            return false;
        };
        let bytes = self
            .folder
            .read_again(&name.to_string(), played.length, self.max_bytes);
        bytes.is_ok_and(|bytes| !played.is_same_request(&bytes))
    }

    fn remove(&self, name: &StagedName) -> Result<(), Error> {
        let name = name.to_string();
        self.folder.remove(&name).map_err(|cause| Error::Io {
            path: self.folder.path().join(name),
            cause,
        })
    }
}

fn open_folder(root: &Folder, durability: Durability) -> Result<(Folder, Lock), Error> {
    let folder = root.private_child(DURABLE).at(&root.path().join(DURABLE))?;
    let lock = Lock::take(&folder, "lock")?;
    match durability {
        Durability::None => Ok((folder.private_child(THROWAWAY).at(folder.path())?, lock)),
        Durability::Relayed { .. } => Ok((folder.private_child(RELAYED).at(folder.path())?, lock)),
        Durability::Stored { .. } => Ok((folder, lock)),
    }
}
