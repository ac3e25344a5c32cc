//! From SQLite's errors to ours.

use std::path::Path;

use battleship_lang::Text;
use rusqlite::{ErrorCode, ffi};

use crate::StoreError;

/// A fault that does not know its file yet.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Damaged(Text),
    #[error("{0}")]
    Disk(Text),
    #[error("format version {0}")]
    Newer(i32),
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Disk(Text::from(&error))
    }
}

impl Fault {
    pub(super) fn at(self, path: &Path) -> StoreError {
        let (path, cause) = (path.into(), Text { en: self.to_string(), es: self.in_spanish().into() });
        match self {
            Self::Newer(version) => StoreError::Newer { path, version },
            Self::Disk(_) => StoreError::Unusable { path, cause },
            Self::Sql(error) if is_about_shared_memory(&error) => StoreError::NoSharedMemory(path),
            Self::Sql(error) if error.sqlite_error_code().is_some_and(is_outside_the_file) => {
                StoreError::Unusable { path, cause }
            }
            _ => StoreError::Damaged { path, cause },
        }
    }

    fn in_spanish(&self) -> &str {
        match self {
            Self::Damaged(cause) | Self::Disk(cause) => &cause.es,
            Self::Sql(error) => match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => "no es una base de datos",
                Some(ErrorCode::DiskFull) => "el disco está lleno",
                Some(ErrorCode::CannotOpen) => "no se puede abrir",
                Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => "no se puede escribir en él",
                Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                    "otro programa lo tiene bloqueado"
                }
                Some(code) if is_outside_the_file(code) => "ha fallado una lectura o una escritura",
                _ => "sus datos no se pueden leer",
            },
            Self::Json(_) | Self::Newer(_) => "sus datos no se pueden leer",
        }
    }
}

fn is_outside_the_file(code: ErrorCode) -> bool {
    !matches!(code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
}

fn is_about_shared_memory(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_SHMMAP)
}
