//! What is found under a name.

use std::fs::File;
use std::io::{self, ErrorKind, Read};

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
    pub(crate) is_linked: bool,
    /// When it was last written, by the filesystem's clock and in the system's units.
    pub(crate) modified: u64,
    /// `None` for an empty file, which is not even opened.
    pub(super) file: Option<FileToAsk>,
}

impl Contents {
    pub(super) fn empty(modified: u64) -> Self {
        Self {
            bytes: Vec::new(),
            is_linked: false,
            modified,
            file: None,
        }
    }
}

/// What the system needs to tell whether a file has a writer.
#[cfg(unix)]
pub(super) type FileToAsk = File;
#[cfg(windows)]
pub(super) type FileToAsk = std::path::PathBuf;

/// Reads up to one byte over `limit`.
pub(super) fn read_file(
    mut file: &File,
    expected_size: usize,
    limit: usize,
) -> io::Result<Vec<u8>> {
    // Asking for one byte more than its size shows the end of the file without a second call.
    let expected = expected_size.min(limit);
    let mut bytes = vec![0; expected + 1];
    let count = file.read(&mut bytes)?;
    bytes.truncate(count);
    if count != expected {
        file.take((limit + 1 - count) as u64)
            .read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Turns "it is not there" into a plain answer.
pub(super) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
