//! A folder held by descriptor, so that swapping it for a link leads nowhere.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustix::fs::{self, Access, AtFlags, FileType, Gid, Mode, OFlags, Stat, Uid};
use rustix::io::Errno;

use super::contents::{Contents, Entry, if_present, read_file};

const FOLDER: OFlags = OFlags::RDONLY
    .union(OFlags::DIRECTORY)
    .union(OFlags::CLOEXEC);
const NO_SURPRISES: OFlags = OFlags::NOFOLLOW
    .union(OFlags::NONBLOCK)
    .union(OFlags::NOCTTY)
    .union(OFlags::CLOEXEC);
/// The other end may be another user. The folder decides who gets in.
const READABLE: Mode = Mode::from_raw_mode(0o644);

/// Whether the `folder` is on another machine's disk.
pub fn is_on_a_network_share(folder: &Path) -> bool {
    Folder::open(folder).is_ok_and(|folder| folder.is_on_network_share())
}

/// Makes a file and its folder, if they are missing, for this user only.
pub fn create_private_file(folder: &Path, name: &str) -> io::Result<()> {
    if !folder.is_dir() {
        let parent = std::path::absolute(folder)?.with_file_name("");
        battleship_files::create_folder(&parent)?;
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(folder)?;
        battleship_files::flush_folder(&parent);
    }
    match File::options()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(folder.join(name))
    {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// Only Windows refuses a file that another program has open.
pub fn is_held_open(_error: &io::Error) -> bool {
    false
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Owner(Uid, Gid);

#[derive(Debug)]
pub(crate) struct Folder {
    fd: OwnedFd,
    path: PathBuf,
    umask_hides_files: OnceLock<bool>,
}

impl Folder {
    /// Opens a folder that the user named, making it if need be. This alone follows links.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(path)?;
        // A way through `/proc` can lead to a mount that has no other path.
        let path = if path.starts_with("/proc") {
            path.into()
        } else {
            path.canonicalize()?
        };
        Ok(Self {
            fd: fs::open(&path, FOLDER, Mode::empty())?,
            path,
            umask_hides_files: OnceLock::new(),
        })
    }

    /// Opens a folder inside this one. If it must be made, it gets the permissions of the one it `replaces`.
    pub(crate) fn child(&self, name: &str, replaces: Option<&Self>) -> io::Result<Self> {
        let (child, made) = self.open_child(name, 0o777)?;
        if made && let Some(Ok(old)) = replaces.map(|old| fs::fstat(&old.fd)) {
            // Only a member may hand a folder to a group, and a folder with the wrong one beats none.
            let _ = fs::fchown(&child.fd, None, Some(Gid::from_raw(old.st_gid)));
            // Only root may hand it to another user.
            let _ = fs::fchown(&child.fd, Some(Uid::from_raw(old.st_uid)), None);
            let _ = fs::fchmod(&child.fd, Mode::from_raw_mode(old.st_mode));
        }
        Ok(child)
    }

    /// As [`child`](Self::child), for this user only.
    pub(crate) fn private_child(&self, name: &str) -> io::Result<Self> {
        let (child, _) = self.open_child(name, 0o700)?;
        // Shares show made-up owners, so ask who owns a file that is surely ours.
        child.remove("probe")?;
        let ours = fs::fstat(child.create("probe")?)?.st_uid;
        child.remove("probe")?;
        if fs::fstat(&child.fd)?.st_uid != ours {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it belongs to another user",
            ));
        }
        Ok(child)
    }

    fn open_child(&self, name: &str, mode: fs::RawMode) -> io::Result<(Self, bool)> {
        let made = fs::mkdirat(&self.fd, name, Mode::from_raw_mode(mode));
        let fd = fs::openat(&self.fd, name, FOLDER | OFlags::NOFOLLOW, Mode::empty()).map_err(
            |error| match error {
                Errno::NOENT => made.err().unwrap_or(error),
                Errno::LOOP => Errno::NOTDIR,
                _ => error,
            },
        )?;
        Ok((
            Self {
                fd,
                path: self.path.join(name),
                umask_hides_files: OnceLock::new(),
            },
            made.is_ok(),
        ))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether its path still leads to it.
    pub(crate) fn is_in_place(&self) -> bool {
        same_file(fs::fstat(&self.fd), fs::lstat(&self.path))
    }

    pub(crate) fn holds(&self, name: &str, file: &File) -> bool {
        same_file(fs::fstat(file), self.stat(name))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.stat(name).is_ok()
    }

    fn stat(&self, name: &str) -> Result<Stat, Errno> {
        fs::statat(&self.fd, name, AtFlags::SYMLINK_NOFOLLOW)
    }

    /// Calls `visit` with the name of each entry.
    pub(crate) fn visit_names(&self, mut visit: impl FnMut(&str)) -> io::Result<()> {
        for entry in fs::Dir::read_from(&self.fd)? {
            match &*entry?.file_name().to_string_lossy() {
                "." | ".." => {}
                name => visit(name),
            }
        }
        Ok(())
    }

    pub(crate) fn read(&self, name: &str, limit: usize) -> io::Result<Entry> {
        // Even opening a pipe or a device has effects, so look first.
        let Some(stat) = if_present(self.stat(name).map_err(Into::into))? else {
            return Ok(Entry::Missing);
        };
        if FileType::from_raw_mode(stat.st_mode) != FileType::RegularFile {
            return Ok(Entry::Special);
        }
        if stat.st_size == 0 {
            return Ok(Entry::File(Contents::empty(modified(&stat))));
        }
        let Some(file) = if_present(self.open_to_read(name))? else {
            return Ok(Entry::Missing);
        };
        let bytes = read_file(&file, usize::try_from(stat.st_size).unwrap_or(limit), limit)?;
        let stat = if bytes.len() as u64 == stat.st_size as u64 {
            stat
        } else {
            fs::fstat(&file)?
        };
        Ok(Entry::File(Contents {
            bytes,
            is_linked: stat.st_nlink > 1,
            modified: modified(&stat),
            file: Some(file),
        }))
    }

    /// The bytes of what was a plain file of `size` a moment ago.
    pub(crate) fn read_again(&self, name: &str, size: usize, limit: usize) -> io::Result<Vec<u8>> {
        read_file(&self.open_to_read(name)?, size, limit)
    }

    fn open_to_read(&self, name: &str) -> io::Result<File> {
        Ok(fs::openat(&self.fd, name, OFlags::RDONLY | NO_SURPRISES, Mode::empty())?.into())
    }

    /// Fails if this process may not add or remove entries.
    pub(crate) fn check_writable(&self) -> io::Result<()> {
        Ok(fs::accessat(
            &self.fd,
            ".",
            Access::WRITE_OK,
            AtFlags::empty(),
        )?)
    }

    /// Whether an ordinary user lacks the room for a new file of `bytes`. Root may still have some.
    pub(crate) fn is_full(&self, bytes: u64) -> bool {
        // Some filesystems report totals of zero, which means that they do not count.
        fs::fstatvfs(&self.fd).is_ok_and(|disk| {
            (disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes)
                || (disk.f_files > 0 && disk.f_favail == 0)
        })
    }

    pub(super) fn is_on_network_share(&self) -> bool {
        const NFS_AND_SMB: [u32; 4] = [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42];
        fs::fstatfs(&self.fd).is_ok_and(|disk| {
            NFS_AND_SMB
                .iter()
                .any(|&kind| i128::from(kind) == i128::from(disk.f_type) & 0xffff_ffff)
        })
    }

    fn create(&self, name: &str) -> io::Result<File> {
        let fd = fs::openat(
            &self.fd,
            name,
            OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | NO_SURPRISES,
            READABLE,
        )?;
        let hidden = || {
            fs::fstat(&fd).is_ok_and(|stat| !Mode::from_raw_mode(stat.st_mode).contains(READABLE))
        };
        if *self.umask_hides_files.get_or_init(hidden) {
            // Some shares have no modes to set.
            let _ = fs::fchmod(&fd, READABLE);
        }
        Ok(fd.into())
    }

    /// Writes a new file, never into one that is there.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = match self.create(name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.remove(name).and_then(|()| self.create(name))
            }
            other => other,
        }?;
        file.write_all(bytes)
    }

    /// Whom it belongs to, unless that is this user.
    pub(crate) fn other_owner(&self) -> Option<Owner> {
        let stat = fs::fstat(&self.fd)
            .ok()
            .filter(|stat| stat.st_uid != rustix::process::geteuid().as_raw())?;
        Some(Owner(
            Uid::from_raw(stat.st_uid),
            Gid::from_raw(stat.st_gid),
        ))
    }

    pub(crate) fn give(&self, name: &str, Owner(user, group): Owner) -> io::Result<()> {
        Ok(fs::chownat(
            &self.fd,
            name,
            Some(user),
            Some(group),
            AtFlags::SYMLINK_NOFOLLOW,
        )?)
    }

    /// Sets a file's access time so far back that any read moves it.
    pub(crate) fn mark_unread(&self, name: &str) -> io::Result<()> {
        let time = |tv_nsec| fs::Timespec { tv_sec: 0, tv_nsec };
        let times = fs::Timestamps {
            last_access: time(0),
            last_modification: time(fs::UTIME_OMIT),
        };
        Ok(fs::utimensat(
            &self.fd,
            name,
            &times,
            AtFlags::SYMLINK_NOFOLLOW,
        )?)
    }

    /// Whether a file that was [marked](Self::mark_unread) has been read since. `None` if it is gone.
    pub(crate) fn was_read(&self, name: &str) -> Option<bool> {
        self.stat(name).ok().map(|stat| stat.st_atime != 0)
    }

    pub(crate) fn open_for_lock(&self, name: &str) -> io::Result<File> {
        // NFS locks only what is open for writing, but another user's old lock file can only be read.
        let open = |flags| fs::openat(&self.fd, name, flags | NO_SURPRISES, READABLE);
        Ok(open(OFlags::RDWR | OFlags::CREATE)
            .or_else(|error| open(OFlags::RDONLY).or(Err(error)))?
            .into())
    }

    /// Replaces whatever is at the new name, without following it.
    pub(crate) fn rename(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        Ok(fs::renameat(&self.fd, name, &to.fd, new_name)?)
    }

    pub(crate) fn hard_link(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        Ok(fs::linkat(
            &self.fd,
            name,
            &to.fd,
            new_name,
            AtFlags::empty(),
        )?)
    }

    /// Fails with `AlreadyExists` if the new name is taken.
    pub(crate) fn rename_if_free(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_vendor = "apple"))]
        match fs::renameat_with(&self.fd, name, &to.fd, new_name, fs::RenameFlags::NOREPLACE) {
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
            other => return Ok(other?),
        }
        if to.has(new_name) {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            self.rename(name, to, new_name)
        }
    }

    /// Succeeds if it is gone, whoever removed it.
    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        if_present(fs::unlinkat(&self.fd, name, AtFlags::empty()).map_err(Into::into)).map(drop)
    }

    pub(crate) fn try_clone(&self) -> io::Result<Self> {
        Ok(Self {
            fd: self.fd.try_clone()?,
            path: self.path.clone(),
            umask_hides_files: OnceLock::new(),
        })
    }

    pub(crate) fn sync_file(&self, name: &str) -> io::Result<()> {
        // Even opening a pipe or a device has effects.
        if FileType::from_raw_mode(self.stat(name)?.st_mode) == FileType::RegularFile {
            fs::fsync(self.open_to_read(name)?)?;
        }
        Ok(())
    }

    pub(crate) fn sync(&self) -> io::Result<()> {
        Ok(fs::fsync(&self.fd)?)
    }
}

#[allow(
    clippy::unnecessary_cast,
    reason = "each system has its own types for these"
)]
fn modified(stat: &Stat) -> u64 {
    (stat.st_mtime as u64)
        .wrapping_mul(1_000_000_000)
        .wrapping_add(stat.st_mtime_nsec as u64)
}

fn same_file(a: Result<Stat, Errno>, b: Result<Stat, Errno>) -> bool {
    matches!((a, b), (Ok(a), Ok(b)) if (a.st_dev, a.st_ino) == (b.st_dev, b.st_ino))
}
