//! The folders of one mailbox, which players can delete or replace at any time.

use std::path::{Path, PathBuf};

use crate::error::At;
use crate::folder::Folder;
use crate::{Error, Notice};

pub(crate) struct Folders {
    /// The folder that the user named.
    base: PathBuf,
    /// The mailbox's name inside `base`, unless it is `base`.
    subfolder: Option<String>,
    pub(crate) root: Folder,
    pub(crate) requests: Folder,
    pub(crate) replies: Folder,
}

impl Folders {
    pub(crate) fn open(base: &Path, subfolder: Option<&str>) -> Result<Self, Error> {
        Self::open_replacing(base, subfolder, None)
    }

    fn open_replacing(
        base: &Path,
        subfolder: Option<&str>,
        old: Option<&Self>,
    ) -> Result<Self, Error> {
        let child =
            |parent: &Folder, name, old| parent.child(name, old).at(&parent.path().join(name));
        let mut root = Folder::open(base).at(base)?;
        let base = root.path().into();
        if let Some(name) = subfolder {
            root = child(&root, name, old.map(|old| &old.root))?;
        }
        let requests = child(&root, "in", old.map(|old| &old.requests))?;
        let replies = child(&root, "out", old.map(|old| &old.replies))?;
        Ok(Self {
            base,
            subfolder: subfolder.map(Into::into),
            root,
            requests,
            replies,
        })
    }

    /// Opens them anew if one is not where it was, and says which.
    pub(crate) fn repair(&mut self) -> Result<Option<Notice>, Error> {
        let Some(lost) = [&self.requests, &self.replies]
            .into_iter()
            .find(|folder| !folder.is_in_place())
        else {
            return Ok(None);
        };
        let notice = Notice::Remade(lost.path().into());
        *self = Self::open_replacing(&self.base, self.subfolder.as_deref(), Some(self))?;
        Ok(Some(notice))
    }
}
