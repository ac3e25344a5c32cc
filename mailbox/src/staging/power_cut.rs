//! Bringing a mailbox up to date from its receipts, and flushing it so that they are no longer needed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;

use super::receipt::RequestIdentity;
use super::{CommittedReply, Receipt, StagedName, Staging};
use crate::error::At;
use crate::folder::{Entry, Folder};
use crate::folders::Folders;
use crate::names::{MAX_REPLY_BYTES, reply_file, request_name};
use crate::{Error, Notice};

impl Staging {
    /// `receipts` come oldest first. `is_complete` says whether some bytes are a whole request.
    pub(crate) fn catch_up(
        &mut self,
        receipts: &[Receipt],
        folders: &Folders,
        is_complete: impl Fn(&[u8]) -> bool,
    ) -> Result<(), Error> {
        let missed =
            &receipts[receipts.partition_point(|receipt| receipt.number <= self.marker.0)..];
        if !missed.is_empty() {
            // Whatever was written into these afterwards has been answered too, or never reached the disk.
            for (_, claim) in std::mem::take(&mut self.lingering) {
                self.remove(&claim)?;
            }
            self.remove_answered(missed, &folders.requests, is_complete)
                .at(folders.requests.path())?;
        }
        if missed.iter().any(|receipt| receipt.is_cleared) {
            self.remove_replies(&folders.replies);
        }
        self.restore_replies(receipts, folders)?;
        if let Some(last) = missed.last() {
            self.marker
                .move_to(last.number, &self.folder)
                .at(self.folder.path())?;
        }
        self.notices
            .extend(self.damaged_replies.drain().map(Notice::ReplyLost));
        self.receipt = Receipt::default();
        Ok(())
    }

    fn remove_answered(
        &self,
        missed: &[Receipt],
        requests: &Folder,
        is_complete: impl Fn(&[u8]) -> bool,
    ) -> io::Result<()> {
        let mut by_file: HashMap<&str, Vec<&RequestIdentity>> = HashMap::new();
        for request in missed.iter().flat_map(|receipt| &receipt.requests) {
            by_file.entry(&request.file).or_default().push(request);
        }
        for (file, answered) in by_file {
            let Ok(Entry::File(found)) = requests.read(file, self.max_bytes) else {
                continue;
            };
            let is_complete = is_complete(&found.bytes);
            if answered
                .iter()
                .any(|request| request.is_found_again(&found.bytes, found.modified, is_complete))
            {
                requests.remove(file)?;
            }
        }
        Ok(())
    }

    /// Only the latest reply under each name matters, as it replaced the others.
    fn restore_replies(&mut self, receipts: &[Receipt], folders: &Folders) -> Result<(), Error> {
        let mut latest = BTreeMap::new();
        for receipt in receipts {
            if receipt.is_cleared {
                latest.clear();
            }
            latest.extend(
                receipt
                    .replies
                    .iter()
                    .map(|(file, text)| (file, (receipt.number, text))),
            );
        }
        let awaited_anew = self.replies_awaited_anew(&folders.requests);
        let unpublished: HashSet<String> = self
            .unpublished
            .iter()
            .map(|reply| reply.name.file.clone())
            .collect();
        for (file, (number, text)) in latest {
            let is_missed = number > self.marker.0;
            let is_staged = self.damaged_replies.remove(file) || unpublished.contains(file);
            let is_wrong = || {
                let found = folders.replies.read(file, MAX_REPLY_BYTES);
                matches!((found, text), (Ok(Entry::File(found)), Some(text)) if found.bytes != text.as_bytes())
            };
            if !(is_missed || is_staged || is_wrong()) {
                continue;
            }
            self.remove_reply(file, &folders.replies);
            // A player who has asked again would take it for the answer to that.
            let is_outdated = awaited_anew.contains(file) && (is_missed || !is_staged);
            if let Some(text) = text.as_ref().filter(|_| !is_outdated) {
                let name = StagedName {
                    number,
                    fingerprint: None,
                    file: file.clone(),
                };
                self.folder
                    .write(&name.to_string(), text.as_bytes())
                    .at(self.folder.path())?;
                self.unpublished.push(CommittedReply {
                    name,
                    is_obstruction_reported: false,
                    withheld_until: None,
                });
            }
        }
        Ok(())
    }

    /// The reply files of the requests that have yet to be played.
    fn replies_awaited_anew(&self, requests: &Folder) -> HashSet<String> {
        let has_text = |found| matches!(found, Ok(Entry::File(found)) if found.bytes.iter().any(|&byte| byte != 0));
        let claimed = self
            .interrupted
            .iter()
            .filter(|name| has_text(self.folder.read(&name.to_string(), 0)));
        let mut files: Vec<String> = claimed.map(|name| name.file.clone()).collect();
        // A folder that cannot be listed is reported by the first scan.
        let _ = requests.visit_names(|file| {
            files.extend(has_text(requests.read(file, 0)).then(|| file.into()))
        });
        files
            .iter()
            .filter_map(|file| request_name(file))
            .map(reply_file)
            .collect()
    }

    pub(crate) fn prepare_flush(&self, folders: &Folders) -> io::Result<Flush> {
        let folders = [
            &self.folder,
            &folders.replies,
            &folders.requests,
            &folders.root,
        ];
        Ok(Flush {
            folders: folders
                .into_iter()
                .map(Folder::try_clone)
                .collect::<io::Result<_>>()?,
        })
    }
}

/// Puts all that has happened in a mailbox on its disk. It can run on any thread.
pub struct Flush {
    folders: Vec<Folder>,
}

impl Flush {
    /// Some shares refuse a flush, and Windows has none for folders. They write all out within seconds by themselves.
    pub fn run(self) {
        for folder in &self.folders {
            let _ = folder.visit_names(|name| {
                if name.ends_with(".out") {
                    let _ = folder.sync_file(name);
                }
            });
            let _ = folder.sync();
        }
    }
}
