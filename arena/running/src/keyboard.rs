//! A program's standard input. It is empty, and on Linux it shows whether the program has tried to read it.

use std::fs::File;
use std::io;
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::SystemTime;

/// A supervisor's process has one program.
static KEYBOARD: LazyLock<Option<File>> = LazyLock::new(|| empty_file().ok());

/// This must come before the sandbox, in which making such a file is put to the supervisor.
pub(crate) fn prepare() {
    LazyLock::force(&KEYBOARD);
}

pub(crate) fn as_input() -> io::Result<Stdio> {
    KEYBOARD
        .as_ref()
        .map_or(Ok(Stdio::null()), |file| Ok(file.try_clone()?.into()))
}

pub(crate) fn was_read() -> bool {
    let accessed = KEYBOARD
        .as_ref()
        .and_then(|file| file.metadata().ok()?.accessed().ok());
    accessed.is_some_and(|time| time != SystemTime::UNIX_EPOCH)
}

/// It is sealed, so that a program can keep nothing in it.
#[cfg(target_os = "linux")]
fn empty_file() -> io::Result<File> {
    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
    let file = File::from(memfd_create(
        "keyboard",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    fcntl_add_seals(&file, SealFlags::GROW | SealFlags::WRITE | SealFlags::SEAL)?;
    file.set_times(std::fs::FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
fn empty_file() -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
