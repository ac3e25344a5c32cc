//! From SQLite's errors to ours.

use std::path::Path;

use battleship_lang::{Explain, Text, text};
use rusqlite::{ErrorCode, ffi};

use crate::StoreError;

/// A fault that does not know its file yet.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseFault {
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

impl From<std::io::Error> for DatabaseFault {
    fn from(error: std::io::Error) -> Self {
        Self::Disk(error.to_text())
    }
}

impl DatabaseFault {
    pub(crate) fn at(self, path: &Path) -> StoreError {
        let path = path.into();
        match self {
            Self::Newer(version) => StoreError::Newer { path, version },
            Self::Disk(cause) => StoreError::Unusable { path, cause },
            Self::Damaged(cause) => StoreError::Damaged { path, cause },
            Self::Json(error) => StoreError::Damaged {
                path,
                cause: text!("store-unreadable", error = error.to_string()),
            },
            Self::Sql(error) if is_about_shared_memory(&error) => StoreError::NoSharedMemory(path),
            Self::Sql(error) => {
                let code = error.sqlite_error_code().unwrap_or(ErrorCode::Unknown);
                let cause = text!(
                    "store-sqlite-fault",
                    code = format!("{code:?}"),
                    words = error.to_string()
                );
                if is_outside_the_file(code) {
                    StoreError::Unusable { path, cause }
                } else {
                    StoreError::Damaged { path, cause }
                }
            }
        }
    }
}

fn is_outside_the_file(code: ErrorCode) -> bool {
    !matches!(
        code,
        ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown
    )
}

fn is_about_shared_memory(error: &rusqlite::Error) -> bool {
    error
        .sqlite_error()
        .is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_SHMMAP)
}
