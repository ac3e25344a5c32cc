//! Finding out whether a file is still open for writing.

use super::contents::{Contents, Entry};
use super::system::Folder;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writer {
    Open,
    #[cfg_attr(
        not(any(target_os = "linux", windows)),
        allow(dead_code, reason = "only these two systems tell")
    )]
    Closed,
    /// The system cannot tell, or does not tell this user.
    Unknown,
}

/// The way to ask about writers on one filesystem.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WriterCheck {
    is_reliable: bool,
}

impl WriterCheck {
    /// NFS and SMB answer "open" about files that nobody has open. So this tries the check on a closed file of our
    /// own, which it makes in `folder` under `name` and removes again.
    pub(crate) fn probe(folder: &Folder, name: &str) -> Self {
        let check = Self { is_reliable: true };
        let is_wrong = || {
            let written = folder
                .write(name, b"probe")
                .and_then(|()| folder.read(name, 0));
            matches!(written, Ok(Entry::File(contents)) if check.writer_of(&contents) == Writer::Open)
        };
        // Twice, because a child that another thread is starting holds a copy of our descriptor for a moment.
        let is_unreliable = folder.is_on_network_share() || (is_wrong() && is_wrong());
        // A leftover is harmless, and the next probe replaces it.
        let _ = folder.remove(name);
        Self {
            is_reliable: !is_unreliable,
        }
    }

    pub(crate) fn writer_of(self, contents: &Contents) -> Writer {
        match &contents.file {
            Some(file) if self.is_reliable => ask_the_system(file),
            _ => Writer::Unknown,
        }
    }
}

/// Linux refuses a read lease on a file that is open for writing. Only the owner and root may ask.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "no safe wrapper has leases")]
fn ask_the_system(file: &std::fs::File) -> Writer {
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: the descriptor is open for the whole call, and these commands take an integer, not a pointer.
    let control = |command, argument: libc::c_int| unsafe {
        libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(file), command, argument)
    };
    // A writer that comes while the lease is held raises a signal. SIGIO would kill us; SIGURG is ignored.
    if control(F_SETSIG, libc::SIGURG) != 0 {
        return Writer::Unknown;
    }
    // The lease ends when the file is closed, a moment from now.
    if control(libc::F_SETLEASE, libc::F_RDLCK) == 0 {
        return Writer::Closed;
    }
    match std::io::Error::last_os_error().kind() {
        std::io::ErrorKind::WouldBlock => Writer::Open,
        _ => Writer::Unknown,
    }
}

/// Windows refuses to open a file with writing forbidden to others while somebody is writing it.
#[cfg(windows)]
fn ask_the_system(file: &std::path::Path) -> Writer {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    match std::fs::File::options()
        .read(true)
        .share_mode(SHARE_READ_AND_DELETE)
        .open(file)
    {
        Ok(_) => Writer::Closed,
        Err(error) if super::system::is_held_open(&error) => Writer::Open,
        Err(_) => Writer::Unknown,
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
fn ask_the_system(_: &std::fs::File) -> Writer {
    Writer::Unknown
}
