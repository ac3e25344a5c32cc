//! Why a tournament cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

/// A fault of the tournament itself, with its remedy. A program's faults are forfeits, not errors.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("{}: {mistake}", file.display())]
    Mistake { file: PathBuf, mistake: battleship_engine::LineError },
    #[error("{} was begun with other {what}; restore the file, or choose a new --out", folder.display())]
    Changed { folder: PathBuf, what: &'static str },
    #[error("{} belongs to another tournament, with other {what}; merge only shards of one file", folder.display())]
    OtherTournament { folder: PathBuf, what: &'static str },
    #[error("{} holds no tournament; name a folder that was a tournament's --out", .0.display())]
    NoTournament(PathBuf),
    #[error("{} holds a server's games; choose a new --out", .0.display())]
    ServersFolder(PathBuf),
    #[error("another tournament or merge is writing to {}; wait for it, or choose another --out", .0.display())]
    InUse(PathBuf),
    #[error("shards must play the same tournament, so add a secret `seed = NUMBER` to the file")]
    ShardWithoutSeed,
    #[error(
        "programs cannot be sandboxed here ({0}); use Linux 6.12 or later with Landlock, or trust them with --no-sandbox"
    )]
    NoSandbox(String),
    #[error("cannot use {}: {cause}; check that path, its permissions and the free space", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("a game could not be refereed: {0}")]
    Referee(String),
    #[error(transparent)]
    Store(#[from] battleship_server::StoreError),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
