//! A folder held by path, for Windows. It does not keep users apart.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::contents::{Contents, Entry, if_present, read_file};

/// Whether the `folder` is on another machine's disk.
pub fn is_on_a_network_share(folder: &Path) -> bool {
    // A drive letter that stands for a share is resolved too.
    folder
        .canonicalize()
        .is_ok_and(|real| real.to_string_lossy().starts_with(r"\\?\UNC\"))
}

/// Makes a file and its folder, if they are missing.
pub fn create_private_file(folder: &Path, name: &str) -> io::Result<()> {
    Folder::open(folder)?.open_for_lock(name).map(drop)
}

/// Whether this is how Windows refuses a file that another program has open, or is just deleting.
pub fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const DELETE_PENDING: i32 = 303;
    matches!(
        error.raw_os_error(),
        Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION | DELETE_PENDING)
    )
}

/// Programs run as this user here.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Owner {}

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        Ok(Self {
            path: std::path::absolute(path)?,
        })
    }

    pub(crate) fn child(&self, name: &str, _replaces: Option<&Self>) -> io::Result<Self> {
        let child = Self::open(&self.path.join(name))?;
        if child.is_in_place() {
            Ok(child)
        } else {
            Err(ErrorKind::NotADirectory.into())
        }
    }

    pub(crate) fn private_child(&self, name: &str) -> io::Result<Self> {
        self.child(name, None)
    }

    pub(crate) fn other_owner(&self) -> Option<Owner> {
        None
    }

    pub(crate) fn give(&self, _name: &str, owner: Owner) -> io::Result<()> {
        match owner {}
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_in_place(&self) -> bool {
        fs::symlink_metadata(&self.path).is_ok_and(|found| found.is_dir())
    }

    pub(crate) fn holds(&self, name: &str, _file: &File) -> bool {
        self.has(name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        fs::symlink_metadata(self.path.join(name)).is_ok()
    }

    pub(crate) fn visit_names(&self, mut visit: impl FnMut(&str)) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            visit(&entry?.file_name().to_string_lossy());
        }
        Ok(())
    }

    pub(crate) fn read(&self, name: &str, limit: usize) -> io::Result<Entry> {
        let path = self.path.join(name);
        let Some(found) = if_present(fs::symlink_metadata(&path))? else {
            return Ok(Entry::Missing);
        };
        if !found.is_file() {
            return Ok(Entry::Special);
        }
        if found.len() == 0 {
            return Ok(Entry::File(Contents::empty(found.last_write_time())));
        }
        let Some(file) = if_present(File::open(&path))? else {
            return Ok(Entry::Missing);
        };
        let bytes = read_file(&file, usize::try_from(found.len()).unwrap_or(limit), limit)?;
        Ok(Entry::File(Contents {
            bytes,
            is_linked: false,
            modified: file.metadata()?.last_write_time(),
            file: Some(path),
        }))
    }

    pub(crate) fn read_again(&self, name: &str, size: usize, limit: usize) -> io::Result<Vec<u8>> {
        read_file(&File::open(self.path.join(name))?, size, limit)
    }

    /// Only writing tells, and that would show in a folder which others watch. So a fault is found when a claim fails.
    pub(crate) fn check_writable(&self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn is_full(&self, bytes: u64) -> bool {
        fs4::available_space(&self.path).is_ok_and(|free| free < bytes)
    }

    pub(super) fn is_on_network_share(&self) -> bool {
        false
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.remove(name)?;
        File::create_new(self.path.join(name))?.write_all(bytes)
    }

    /// Windows records reads up to an hour late, if at all.
    pub(crate) fn mark_unread(&self, _name: &str) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn was_read(&self, name: &str) -> Option<bool> {
        self.has(name).then_some(false)
    }

    pub(crate) fn open_for_lock(&self, name: &str) -> io::Result<File> {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.path.join(name))
    }

    pub(crate) fn rename(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        fs::rename(self.path.join(name), to.path.join(new_name))
    }

    pub(crate) fn hard_link(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        fs::hard_link(self.path.join(name), to.path.join(new_name))
    }

    pub(crate) fn rename_if_free(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        if to.has(new_name) {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            self.rename(name, to, new_name)
        }
    }

    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        if_present(fs::remove_file(self.path.join(name))).map(drop)
    }

    pub(crate) fn try_clone(&self) -> io::Result<Self> {
        Ok(Self {
            path: self.path.clone(),
        })
    }

    /// A file would have to be opened for writing, which could keep its player from reading it.
    pub(crate) fn sync_file(&self, _name: &str) -> io::Result<()> {
        Ok(())
    }

    /// Folders cannot be flushed here.
    pub(crate) fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}
