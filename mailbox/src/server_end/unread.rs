//! A program that asks under a new name each time, and reads nothing, must not fill the disk with replies.

use crate::Notice;
use crate::folder::{Entry, Folder};

/// Five times as many as a server usually has places for players.
pub(super) const MOST_UNREAD_REPLIES: usize = 50_000;

pub(super) struct UnreadReplies {
    most: usize,
    /// `out/` holds no more than this, so it need not be listed before this passes the limit.
    at_most: usize,
    has_told: bool,
}

impl UnreadReplies {
    pub(super) fn new(most: usize) -> Self {
        // Nothing is known of what earlier runs have left.
        Self {
            most,
            at_most: most + 1,
            has_told: false,
        }
    }

    pub(super) fn note_a_reply(&mut self) {
        self.at_most += 1;
    }

    /// Beyond the limit, removes the oldest replies, with a tenth more so that this stays rare.
    pub(super) fn limit(&mut self, replies: &Folder) -> Option<Notice> {
        if self.at_most <= self.most {
            return None;
        }
        let mut files = Vec::new();
        replies
            .visit_names(|file| files.extend(file.ends_with(".out").then(|| file.to_owned())))
            .ok()?;
        self.at_most = files.len();
        if files.len() <= self.most {
            return None;
        }
        files.sort_by_cached_key(|file| match replies.read(file, 0) {
            Ok(Entry::File(contents)) => contents.modified,
            _ => 0,
        });
        self.at_most = self.most - self.most / 10;
        for file in &files[..files.len() - self.at_most] {
            // One that is held open goes another time.
            let _ = replies.remove(file);
        }
        (!std::mem::replace(&mut self.has_told, true)).then_some(Notice::TooManyUnread(self.most))
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn the_oldest_replies_go_and_it_is_said_once() {
        let dir = tempfile::tempdir().unwrap();
        let replies = Folder::open(dir.path()).unwrap();
        replies.write("notes.txt", b"").unwrap();
        let mut unread = UnreadReplies::new(10);
        let mut notices = Vec::new();
        for number in 0..31 {
            let file = File::create(dir.path().join(format!("{number}.out"))).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(number))
                .unwrap();
            drop(file);
            unread.note_a_reply();
            notices.extend(unread.limit(&replies));
        }
        let left: Vec<u64> = (0..31)
            .filter(|number| replies.has(&format!("{number}.out")))
            .collect();
        assert_eq!(
            (left, notices),
            (Vec::from_iter(22..31), vec![Notice::TooManyUnread(10)])
        );
        assert!(replies.has("notes.txt"));
    }
}
