//! Why a server cannot start or go on.

use std::path::PathBuf;

use crate::StoreError;

/// A fault, with its remedy.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("a server is already running with {}; stop it, or choose another folder", .0.display())]
    AlreadyRunning(PathBuf),
    #[error(
        "{players} unfinished player(s) began under {was}; start with those again, or withdraw them with --fresh"
    )]
    OtherSetup { players: usize, was: String },
    #[error("{} holds a tournament's games; give the server another folder", .0.display())]
    OtherOwner(PathBuf),
    #[error(transparent)]
    Mailbox(battleship_mailbox::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<battleship_mailbox::Error> for Error {
    fn from(error: battleship_mailbox::Error) -> Self {
        match error {
            battleship_mailbox::Error::InUse(folder) => Self::AlreadyRunning(folder),
            other => Self::Mailbox(other),
        }
    }
}
