//! Faults of the store, each with its remedy.

use std::path::PathBuf;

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
    #[error("cannot use {}: its filesystem cannot share a memory map (mmap), as on some network shares and FUSE mounts; keep the store on a local disk with --state, or a tournament's with --out", .0.display())]
    NoSharedMemory(PathBuf),
    #[error("{} was deleted or replaced while it was in use, so nothing more is played; {}", path.display(), remedy(rescued))]
    TakenAway { path: PathBuf, rescued: Option<PathBuf> },
}

fn remedy(rescued: &Option<PathBuf>) -> String {
    match rescued {
        Some(folder) => format!("its games were saved, and go on with --state {}", folder.display()),
        None => "start again, and stop the program before you next move or restore that folder".into(),
    }
}
