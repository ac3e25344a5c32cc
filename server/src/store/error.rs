//! Faults of the store, each with its mend.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// Why games cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum StoreError {
    #[error("no games are stored in {}; name a server's or a tournament's folder with --dir", .0.display())]
    Missing(PathBuf),
    #[error("{} has format version {version}, which is newer than this program; upgrade battleship", path.display())]
    Newer { path: PathBuf, version: i32 },
    #[error("{} is damaged ({cause}) and was left as it is; restore a copy, or move its folder away to start anew", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot use {}: {cause}; check the free space and the permissions there", path.display())]
    Unusable { path: PathBuf, cause: String },
}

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
