//! Faults of the filesystem, each with its remedy.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use battleship_lang::{Lang, Text, tr};

use crate::folder::is_held_open;

/// Why a mailbox cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder failed.
    Io {
        /// Which.
        path: PathBuf,
        /// How.
        cause: io::Error,
    },
    /// Another live process holds it.
    InUse(PathBuf),
}

impl Error {
    /// The cause and the remedy.
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Io { path, cause } => {
                let (path, remedy, cause) = (path.display(), remedy(lang, cause), Text::from(cause));
                let cause = cause.get(lang);
                tr!(
                    lang,
                    "cannot use {path}: {cause}; {remedy}",
                    "no se puede usar {path}: {cause}; {remedy}"
                )
            }
            Self::InUse(path) => {
                let path = path.display();
                tr!(lang, "{path} is in use by another program", "otro programa está usando {path}")
            }
        }
    }
}

fn remedy(lang: Lang, cause: &io::Error) -> &'static str {
    match cause.kind() {
        _ if is_held_open(cause) => lang.pick(
            "close it in the program that has it open, or make it writable for this user",
            "ciérralo en el programa que lo tiene abierto, o da permiso de escritura a este usuario",
        ),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => lang.pick("free some space", "libera espacio"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => lang.pick(
            "make it writable for this user, or choose another folder",
            "da permiso de escritura a este usuario, o elige otra carpeta",
        ),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => lang.pick(
            "a real folder must be there, so move the file or link away",
            "ahí debe haber una carpeta de verdad, así que aparta el archivo o el enlace",
        ),
        ErrorKind::CrossesDevices => {
            lang.pick("keep the whole mailbox on one filesystem", "pon todo el buzón en un mismo disco")
        }
        _ => lang.pick("check that path, or choose another folder", "revisa esa ruta, o elige otra carpeta"),
    }
}

pub(crate) trait At<T> {
    /// Names the path that failed.
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { path: path.into(), cause })
    }
}
