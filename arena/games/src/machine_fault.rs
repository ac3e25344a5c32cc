//! What can go wrong in a build or a game through no fault of any program.

use std::io;
use std::path::{Path, PathBuf};

use battleship_lang::{Explain, Lang, Text, tr};
use battleship_store::StoreError;

/// It cannot be stored, so it never becomes anybody's result. A program's own faults are findings.
#[derive(Debug)]
pub enum MachineFault {
    Path {
        path: PathBuf,
        cause: io::Error,
    },
    Sandbox(Text),
    Build {
        team: String,
        cause: Text,
    },
    /// Files that have been built, and have played, fail to build now.
    NoLongerBuilds {
        team: String,
        cause: Text,
    },
    /// This file or folder of a program was moved or changed, and the program then failed.
    FilesChanged(PathBuf),
    Referee(Text),
    Store(StoreError),
    /// It was given up on request.
    Interrupted,
}

impl MachineFault {
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Path {
            path: path.into(),
            cause,
        }
    }

    pub fn in_temporary_folder(cause: io::Error) -> Self {
        Self::Path {
            path: std::env::temp_dir(),
            cause,
        }
    }
}

impl Explain for MachineFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Path { path, cause } => tr!(lang, "machine-path-failed", path, cause),
            Self::Sandbox(cause) => tr!(lang, "machine-sandbox-failed", cause),
            Self::Build { team, cause } => {
                tr!(
                    lang,
                    "machine-cannot-build",
                    team,
                    cause,
                    temporary = std::env::temp_dir()
                )
            }
            Self::NoLongerBuilds { team, cause } => {
                tr!(lang, "machine-no-longer-builds", team, cause)
            }
            Self::FilesChanged(path) => tr!(lang, "machine-files-changed", path),
            Self::Referee(cause) => tr!(lang, "machine-referee-failed", cause),
            Self::Store(error) => error.explain(lang),
            Self::Interrupted => tr!(lang, "interrupted"),
        }
    }
}

impl From<battleship_server::Error> for MachineFault {
    fn from(error: battleship_server::Error) -> Self {
        Self::Referee(error.to_text())
    }
}

impl From<battleship_bots::Foul> for MachineFault {
    fn from(foul: battleship_bots::Foul) -> Self {
        Self::Referee(foul.to_text())
    }
}

impl From<StoreError> for MachineFault {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}
