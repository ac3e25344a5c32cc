//! What a student hands in: a source file, an executable, a folder or a zip.

mod archive;
mod class_archive;
mod clutter;
mod fault;
mod file_kind;
mod files;
mod neighbours;
mod source_folders;

pub use self::archive::{ArchiveLimits, is_zip};
pub(crate) use self::archive::{first_bytes, unpack_zip};
pub use self::class_archive::{RefusedEntry, unpack_class};
pub use self::clutter::is_clutter_name;
pub use self::fault::Unusable;
pub(crate) use self::file_kind::MAX_TEXT_BYTES;
pub use self::files::{HandIn, fingerprint_of, is_paperwork};
pub(crate) use self::files::{is_executable_file, make_runnable};
pub(crate) use self::source_folders::{IDEA_FOLDER, source_folders_in};
