//! An open folder. All that differs between systems is behind this type.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::fs::File;
use std::io::{self, ErrorKind, Read};

pub(crate) use system::Folder;
pub use system::create_private_file;

/// What was found under a name.
pub(crate) enum Entry {
    Missing,
    /// A folder, link, pipe or device. It was not read.
    Special,
    File(Contents),
}

pub(crate) struct Contents {
    /// At most one byte over the limit.
    pub(crate) bytes: Vec<u8>,
    /// It has another name too, under which its owner may reuse it.
    pub(crate) linked: bool,
    file: File,
}

impl Contents {
    fn read(mut file: File, size: u64, linked: bool, limit: usize) -> io::Result<Self> {
        // Asking for one byte more than its size shows the end of the file without a second call.
        let expected = usize::try_from(size).unwrap_or(limit).min(limit);
        let mut bytes = vec![0; expected + 1];
        let count = file.read(&mut bytes)?;
        bytes.truncate(count);
        if count != expected {
            (&file).take((limit + 1 - count) as u64).read_to_end(&mut bytes)?;
        }
        Ok(Self { bytes, linked, file })
    }

    /// Whether some program is known to have it open for writing.
    pub(crate) fn is_being_written(&self) -> bool {
        system::is_being_written(&self.file)
    }
}

/// Turns "it is not there" into a plain answer.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
