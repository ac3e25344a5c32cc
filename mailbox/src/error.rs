//! Faults of the filesystem, each with its remedy.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use battleship_lang::{Explain, Lang, tr};

use crate::folder::is_held_open;

/// Why a mailbox cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder failed.
    Io { path: PathBuf, cause: io::Error },
    /// Another live process holds it.
    InUse(PathBuf),
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Io { path, cause } => {
                tr!(
                    lang,
                    "mailbox-path-failed",
                    path,
                    cause,
                    remedy = remedy(lang, cause)
                )
            }
            Self::InUse(path) => {
                tr!(lang, "mailbox-in-use", path)
            }
        }
    }
}

fn remedy(lang: Lang, cause: &io::Error) -> String {
    match cause.kind() {
        _ if is_held_open(cause) => tr!(lang, "remedy-close-it"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!(lang, "remedy-free-space"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            tr!(lang, "remedy-make-writable")
        }
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => tr!(lang, "remedy-real-folder"),
        ErrorKind::CrossesDevices => {
            tr!(lang, "remedy-one-filesystem")
        }
        _ => tr!(lang, "remedy-check-path"),
    }
}

pub(crate) trait At<T> {
    /// Names the path that failed.
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io {
            path: path.into(),
            cause,
        })
    }
}
