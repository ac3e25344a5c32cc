//! What it takes to tell which kind of file one is.

use std::path::Path;

/// No more of a file is read to recognise it.
pub(crate) const MAX_TEXT_BYTES: u64 = 1 << 20;

/// The file's ending, in lower case and without its dot.
pub(super) fn ending(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
