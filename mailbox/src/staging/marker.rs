//! An empty file whose name says how far the mailbox has got.
//!
//! It is renamed before each commit, once the replies are staged. So it is behind the store only after a power cut,
//! and never after a kill, when a reply that is gone has been read and must not come again.

use std::io;

use crate::folder::Folder;

const PREFIX: &str = "staged-";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Marker(pub(super) u64);

impl Marker {
    pub(super) fn parse(name: &str) -> Option<Self> {
        name.strip_prefix(PREFIX)?.parse().ok().map(Self)
    }

    pub(super) fn move_to(&mut self, number: u64, folder: &Folder) -> io::Result<()> {
        let name = format!("{PREFIX}{number}");
        folder
            .rename(&format!("{PREFIX}{}", self.0), folder, &name)
            .or_else(|_| folder.write(&name, b""))?;
        self.0 = number;
        Ok(())
    }
}
