//! Faults of the store, each with its remedy.

use std::path::{Path, PathBuf};

use battleship_lang::{Explain, Lang, Text, tr};

/// Why games cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum StoreError {
    Missing(PathBuf),
    Newer { path: PathBuf, version: i32 },
    Damaged { path: PathBuf, cause: Text },
    Unusable { path: PathBuf, cause: Text },
    NoSharedMemory(PathBuf),
    TakenAway { path: PathBuf, rescued: Option<PathBuf> },
}

impl StoreError {
    fn path(&self) -> &Path {
        match self {
            Self::Missing(path)
            | Self::Newer { path, .. }
            | Self::Damaged { path, .. }
            | Self::Unusable { path, .. }
            | Self::NoSharedMemory(path)
            | Self::TakenAway { path, .. } => path,
        }
    }
}

impl Explain for StoreError {
    fn explain(&self, lang: Lang) -> String {
        let path = self.path().display();
        match self {
            Self::Missing(_) => tr!(lang, "store-missing", path),
            Self::Newer { version, .. } => tr!(lang, "store-newer", path, version),
            Self::Damaged { cause, .. } => {
                tr!(lang, "store-damaged", path, cause)
            }
            Self::Unusable { cause, .. } => {
                tr!(lang, "store-unusable", path, cause)
            }
            Self::NoSharedMemory(_) => tr!(lang, "store-no-shared-memory", path),
            Self::TakenAway { rescued, .. } => {
                let remedy = after_it_was_taken(lang, rescued.as_deref());
                tr!(lang, "store-taken-away", path, remedy)
            }
        }
    }
}

fn after_it_was_taken(lang: Lang, rescued: Option<&Path>) -> String {
    match rescued.map(Path::display) {
        Some(folder) => tr!(lang, "store-rescued", folder),
        None => tr!(lang, "store-not-rescued"),
    }
}
