//! From SQLite's errors to ours.

use std::path::Path;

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
    Damaged(String),
    #[error("format version {0}")]
    Newer(i32),
}

impl Fault {
    pub(super) fn at(self, path: &Path) -> StoreError {
        let (path, cause) = (path.into(), self.to_string());
        match self {
            Self::Newer(version) => StoreError::Newer { path, version },
            Self::Sql(error) if is_about_shared_memory(&error) => StoreError::NoSharedMemory(path),
            Self::Sql(error) if error.sqlite_error_code().is_some_and(is_outside_the_file) => {
                StoreError::Unusable { path, cause }
            }
            _ => StoreError::Damaged { path, cause },
        }
    }
}

fn is_outside_the_file(code: ErrorCode) -> bool {
    !matches!(code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
}

fn is_about_shared_memory(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_SHMMAP)
}
