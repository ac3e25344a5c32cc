//! Faults of the store, each with its remedy.

use std::path::PathBuf;

use battleship_lang::{Explain, Lang, Text, tr};

/// Why games cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum StoreError {
    Missing(PathBuf),
    /// Another process is writing to the store in this folder.
    InUse(PathBuf),
    /// A server has met a tournament's store in this folder, or the other way round.
    OtherWriter(PathBuf),
    /// That one is writing to it, and this one reaches it over the network.
    OnAnotherMachine {
        folder: PathBuf,
        machine: String,
    },
    Folder(battleship_mailbox::Error),
    Newer {
        path: PathBuf,
        version: i32,
    },
    Damaged {
        path: PathBuf,
        cause: Text,
    },
    Unusable {
        path: PathBuf,
        cause: Text,
    },
    NoSharedMemory(PathBuf),
    TakenAway {
        path: PathBuf,
        rescued: Option<PathBuf>,
    },
}

impl Explain for StoreError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Missing(path) => tr!(lang, "store-missing", path),
            Self::InUse(folder) => tr!(lang, "store-in-use", folder),
            Self::OtherWriter(folder) => tr!(lang, "store-other-writer", folder),
            Self::OnAnotherMachine { folder, machine } => {
                tr!(lang, "store-on-another-machine", folder, machine)
            }
            Self::Folder(error) => error.explain(lang),
            Self::Newer { path, version } => tr!(lang, "store-newer", path, version),
            Self::Damaged { path, cause } => tr!(lang, "store-damaged", path, cause),
            Self::Unusable { path, cause } => tr!(lang, "store-unusable", path, cause),
            Self::NoSharedMemory(path) => tr!(lang, "store-no-shared-memory", path),
            Self::TakenAway {
                path,
                rescued: Some(folder),
            } => {
                tr!(
                    lang,
                    "store-taken-away",
                    path,
                    remedy = tr!(lang, "store-rescued", folder)
                )
            }
            Self::TakenAway {
                path,
                rescued: None,
            } => {
                tr!(
                    lang,
                    "store-taken-away",
                    path,
                    remedy = tr!(lang, "store-not-rescued")
                )
            }
        }
    }
}

impl From<battleship_mailbox::Error> for StoreError {
    fn from(error: battleship_mailbox::Error) -> Self {
        match error {
            battleship_mailbox::Error::InUse(folder) => Self::InUse(folder),
            other => Self::Folder(other),
        }
    }
}
