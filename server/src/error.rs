//! Why a server cannot start or go on.

use std::path::PathBuf;

use battleship_lang::{Explain, Lang, Text, tr};
use battleship_store::StoreError;

/// A fault, with its remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum Error {
    AlreadyRunning(PathBuf),
    OtherSetup { players: usize, was: Text },
    OtherWriter(PathBuf),
    Mailbox(battleship_mailbox::Error),
    Store(StoreError),
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::AlreadyRunning(folder) => {
                tr!(lang, "server-already-running", folder)
            }
            Self::OtherSetup { players, was } => {
                tr!(lang, "server-other-setup", players, was)
            }
            Self::OtherWriter(folder) => {
                tr!(lang, "server-folder-taken", folder)
            }
            Self::Mailbox(error) => error.explain(lang),
            Self::Store(error) => error.explain(lang),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::InUse(folder) => Self::AlreadyRunning(folder),
            StoreError::OtherWriter(folder) => Self::OtherWriter(folder),
            other => Self::Store(other),
        }
    }
}

impl From<battleship_mailbox::Error> for Error {
    fn from(error: battleship_mailbox::Error) -> Self {
        match error {
            battleship_mailbox::Error::InUse(folder) => Self::AlreadyRunning(folder),
            other => Self::Mailbox(other),
        }
    }
}
