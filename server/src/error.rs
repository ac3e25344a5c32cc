//! Why a server cannot start or go on.

use std::path::PathBuf;

use battleship_lang::{Lang, Text, tr};

use crate::StoreError;

/// A fault, with its remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Lang::En))]
#[allow(missing_docs, reason = "`explain` words each variant")]
pub enum Error {
    AlreadyRunning(PathBuf),
    OtherSetup { players: usize, was: Text },
    OtherOwner(PathBuf),
    Mailbox(battleship_mailbox::Error),
    Store(StoreError),
}

impl Error {
    /// The cause and the remedy.
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::AlreadyRunning(folder) => {
                let folder = folder.display();
                tr!(
                    lang,
                    "a server is already running with {folder}; stop it, or choose another folder",
                    "ya hay un servidor en marcha con {folder}; detenlo, o elige otra carpeta"
                )
            }
            Self::OtherSetup { players, was } => {
                let was = was.get(lang);
                tr!(
                    lang,
                    "{players} unfinished player(s) began under {was}; start with those again, or withdraw them with \
                     --fresh",
                    "hay jugadores sin terminar ({players}) que empezaron con {was}; vuelve a arrancar así, o \
                     retíralos con --fresh"
                )
            }
            Self::OtherOwner(folder) => {
                let folder = folder.display();
                tr!(
                    lang,
                    "{folder} holds a tournament's games, or those of `play` in a terminal; give the server another folder",
                    "{folder} contiene las partidas de un torneo, o las de `play` en la terminal; da otra carpeta al servidor"
                )
            }
            Self::Mailbox(error) => error.explain(lang),
            Self::Store(error) => error.explain(lang),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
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
