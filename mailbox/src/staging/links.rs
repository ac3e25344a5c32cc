//! Publishing a reply by a hard link, as Windows needs.
//!
//! A rename there holds the file open for a moment after its new name shows, and most programs then fail to open it. A
//! hard link holds nothing. Removing the link's other name would, so the link is made from a spare copy, which stays until
//! the reply is gone.

use std::io;

use crate::folder::{Entry, Folder};
use crate::names::MAX_REPLY_BYTES;

/// A reply that nobody deletes loses its spare copy after so many tidyings, about a minute.
const MOST_TIDYINGS: u32 = 120;

pub(super) struct Links {
    folder: Folder,
    spares: Vec<Spare>,
}

struct Spare {
    staged: String,
    reply: String,
    tidyings: u32,
}

impl Links {
    /// `None` where links cannot be made, as on FAT.
    pub(super) fn open(staging: &Folder) -> Option<Self> {
        let folder = staging.private_child("links").ok()?;
        let tried = folder
            .remove("probe")
            .and_then(|()| staging.write("probe", b""));
        let can_link = tried
            .and_then(|()| staging.hard_link("probe", &folder, "probe"))
            .is_ok();
        staging.remove("probe").ok()?;
        let mut spares = Vec::new();
        let leftover = |staged: &str| Spare {
            staged: staged.into(),
            reply: String::new(),
            tidyings: MOST_TIDYINGS,
        };
        folder
            .visit_names(|staged| spares.push(leftover(staged)))
            .ok()?;
        can_link.then_some(Self { folder, spares })
    }

    /// Whether this reply was being published when the last server stopped.
    pub(super) fn has_begun(&self, staged: &str) -> bool {
        self.folder.has(staged)
    }

    pub(super) fn publish(
        &mut self,
        staging: &Folder,
        staged: &str,
        replies: &Folder,
        reply: &str,
    ) -> io::Result<()> {
        let Entry::File(contents) = staging.read(staged, MAX_REPLY_BYTES)? else {
            return Err(io::ErrorKind::NotFound.into());
        };
        replies.remove(reply)?;
        self.folder.write(staged, &contents.bytes)?;
        self.folder.hard_link(staged, replies, reply)?;
        // If a scanner holds it, `tidy` removes it.
        let _ = staging.remove(staged);
        for earlier in self.spares.iter_mut().filter(|spare| spare.reply == reply) {
            earlier.tidyings = MOST_TIDYINGS;
        }
        self.spares.push(Spare {
            staged: staged.into(),
            reply: reply.into(),
            tidyings: 0,
        });
        Ok(())
    }

    /// Removes the spare copies that no reader can meet any more.
    pub(super) fn tidy(&mut self, staging: &Folder, replies: &Folder) {
        self.spares.retain_mut(|spare| {
            spare.tidyings += 1;
            let is_in_use = spare.tidyings <= MOST_TIDYINGS && replies.has(&spare.reply);
            // A leftover of the last run has no reply, and its staged file may still be waiting to be published.
            let remove_staged = || {
                if spare.reply.is_empty() {
                    Ok(())
                } else {
                    staging.remove(&spare.staged)
                }
            };
            is_in_use
                || remove_staged()
                    .and_then(|()| self.folder.remove(&spare.staged))
                    .is_err()
        });
    }
}
