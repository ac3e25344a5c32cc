//! What a student hands in: a source file, an executable, a folder or a zip.

mod archive;
mod clutter;
mod fault;
mod files;
mod neighbours;

pub(crate) use self::archive::first_bytes;
pub use self::archive::{ArchiveLimits, is_zip, unpack_zip};
pub use self::clutter::is_clutter_name;
pub use self::fault::Unusable;
pub use self::files::{HandIn, fingerprint_of};
pub(crate) use self::files::{MAX_TEXT_BYTES, is_executable_file, make_runnable};
