//! A folder held by descriptor, so that swapping it for a link leads nowhere.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustix::fs::{self, AtFlags, FileType, Gid, Mode, OFlags, Stat};
use rustix::io::Errno;

use super::{Contents, Entry, if_present};

const FOLDER: OFlags = OFlags::RDONLY.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);
const NO_SURPRISES: OFlags =
    OFlags::NOFOLLOW.union(OFlags::NONBLOCK).union(OFlags::NOCTTY).union(OFlags::CLOEXEC);
/// The other end may be another user. The folder decides who gets in.
const READABLE: Mode = Mode::from_raw_mode(0o644);

/// Makes a file and its folder, if they are missing, for this user only.
pub fn create_private_file(folder: &Path, name: &str) -> io::Result<()> {
    folder.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    match File::options().write(true).create_new(true).mode(0o600).open(folder.join(name)) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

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
        let path = path.canonicalize()?;
        Ok(Self { fd: fs::open(&path, FOLDER, Mode::empty())?, path, umask_hides_files: OnceLock::new() })
    }

    /// Opens a folder inside this one. If it must be made, it gets the permissions of the one it `replaces`.
    pub(crate) fn child(&self, name: &str, replaces: Option<&Self>) -> io::Result<Self> {
        let (child, made) = self.open_child(name, 0o777)?;
        if made && let Some(Ok(old)) = replaces.map(|old| fs::fstat(&old.fd)) {
            // Only a member may hand a folder to a group, and a folder with the wrong one beats none.
            let _ = fs::fchown(&child.fd, None, Some(Gid::from_raw(old.st_gid)));
            let _ = fs::fchmod(&child.fd, Mode::from_raw_mode(old.st_mode));
        }
        Ok(child)
    }

    /// As [`child`](Self::child), for this user only.
    pub(crate) fn private_child(&self, name: &str) -> io::Result<Self> {
        let (child, _) = self.open_child(name, 0o700)?;
        // Shares show made-up owners, so ask who owns a file that is surely ours.
        let _ = child.remove("probe");
        let ours = fs::fstat(child.create("probe")?)?.st_uid;
        child.remove("probe")?;
        if fs::fstat(&child.fd)?.st_uid != ours {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it belongs to another user"));
        }
        Ok(child)
    }

    fn open_child(&self, name: &str, mode: fs::RawMode) -> io::Result<(Self, bool)> {
        let made = fs::mkdirat(&self.fd, name, Mode::from_raw_mode(mode));
        let fd =
            fs::openat(&self.fd, name, FOLDER | OFlags::NOFOLLOW, Mode::empty()).map_err(
                |error| match error {
                    Errno::NOENT => made.err().unwrap_or(error),
                    Errno::LOOP => Errno::NOTDIR,
                    _ => error,
                },
            )?;
        Ok((Self { fd, path: self.path.join(name), umask_hides_files: OnceLock::new() }, made.is_ok()))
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

    pub(crate) fn list(&self) -> io::Result<Vec<String>> {
        let names =
            fs::Dir::read_from(&self.fd)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        names.filter(|name| !matches!(name.as_deref(), Ok("." | ".."))).collect()
    }

    pub(crate) fn read(&self, name: &str, limit: usize) -> io::Result<Entry> {
        // Even opening a pipe or a device has effects, so look first.
        match if_present(self.stat(name).map_err(Into::into))? {
            None => Ok(Entry::Missing),
            Some(stat) if !is_file(&stat) => Ok(Entry::Special),
            Some(_) => self.read_again(name, limit),
        }
    }

    /// As [`read`](Self::read), for what was a plain file a moment ago.
    pub(crate) fn read_again(&self, name: &str, limit: usize) -> io::Result<Entry> {
        let fd = match fs::openat(&self.fd, name, OFlags::RDONLY | NO_SURPRISES, Mode::empty()) {
            Err(Errno::NOENT) => return Ok(Entry::Missing),
            other => other?,
        };
        let stat = fs::fstat(&fd)?;
        if !is_file(&stat) {
            return Ok(Entry::Special);
        }
        Contents::read(fd.into(), stat.st_size.unsigned_abs(), stat.st_nlink > 1, limit).map(Entry::File)
    }

    fn create(&self, name: &str) -> io::Result<File> {
        let fd = fs::openat(
            &self.fd,
            name,
            OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | NO_SURPRISES,
            READABLE,
        )?;
        let hidden =
            || fs::fstat(&fd).is_ok_and(|stat| !Mode::from_raw_mode(stat.st_mode).contains(READABLE));
        if *self.umask_hides_files.get_or_init(hidden) {
            let _ = fs::fchmod(&fd, READABLE);
        }
        Ok(fd.into())
    }

    /// Writes a new file, never into one that is there.
    pub(crate) fn write(&self, name: &str, bytes: &[u8], sync: bool) -> io::Result<()> {
        let mut file = match self.create(name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.remove(name).and_then(|()| self.create(name))
            }
            other => other,
        }?;
        file.write_all(bytes)?;
        if sync { file.sync_all() } else { Ok(()) }
    }

    pub(crate) fn open_for_lock(&self, name: &str) -> io::Result<File> {
        // NFS locks only what is open for writing, but another user's old lock file can only be read.
        let open = |flags| fs::openat(&self.fd, name, flags | NO_SURPRISES, READABLE);
        Ok(open(OFlags::RDWR | OFlags::CREATE).or_else(|error| open(OFlags::RDONLY).or(Err(error)))?.into())
    }

    /// Replaces whatever is at the new name, without following it.
    pub(crate) fn rename(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        Ok(fs::renameat(&self.fd, name, &to.fd, new_name)?)
    }

    /// Fails with `AlreadyExists` if the new name is taken.
    pub(crate) fn rename_if_free(&self, name: &str, to: &Self, new_name: &str) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_vendor = "apple"))]
        match fs::renameat_with(&self.fd, name, &to.fd, new_name, fs::RenameFlags::NOREPLACE) {
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
            other => return Ok(other?),
        }
        if to.has(new_name) { Err(ErrorKind::AlreadyExists.into()) } else { self.rename(name, to, new_name) }
    }

    /// Succeeds if it is gone, whoever removed it.
    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        if_present(fs::unlinkat(&self.fd, name, AtFlags::empty()).map_err(Into::into)).map(drop)
    }

    pub(crate) fn sync(&self) -> io::Result<()> {
        Ok(fs::fsync(&self.fd)?)
    }
}

fn is_file(stat: &Stat) -> bool {
    FileType::from_raw_mode(stat.st_mode) == FileType::RegularFile
}

fn same_file(a: Result<Stat, Errno>, b: Result<Stat, Errno>) -> bool {
    matches!((a, b), (Ok(a), Ok(b)) if (a.st_dev, a.st_ino) == (b.st_dev, b.st_ino))
}

/// Linux refuses a read lease on a file that is open for writing. Only the owner and root may ask.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "no safe wrapper has leases")]
pub(super) fn is_being_written(file: &File) -> bool {
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: the descriptor is open for the whole call, and these commands take an integer, not a pointer.
    let control = |command, argument: libc::c_int| unsafe {
        libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(file), command, argument)
    };
    // A writer that comes while the lease is held raises a signal. SIGIO would kill us; SIGURG is ignored.
    if control(F_SETSIG, libc::SIGURG) != 0 {
        return false;
    }
    if control(libc::F_SETLEASE, libc::F_RDLCK) == 0 {
        control(libc::F_SETLEASE, libc::F_UNLCK);
        return false;
    }
    io::Error::last_os_error().kind() == ErrorKind::WouldBlock
}

#[cfg(not(target_os = "linux"))]
pub(super) fn is_being_written(_: &File) -> bool {
    false
}
