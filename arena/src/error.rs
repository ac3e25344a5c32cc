//! Why a tournament cannot start or go on.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use battleship_lang::{Explain, Lang, Text, tr};
use battleship_programs::Obstacle;
use battleship_server::{StoreError, StoredFinding};

use crate::no_sandbox::{self, Invocation};

/// A fault of the run itself. A program's faults are forfeits, not errors.
#[derive(Debug)]
pub enum Error {
    Mistake { file: PathBuf, mistake: Text },
    Changed { folder: PathBuf, what: Text },
    OtherTournament { folder: PathBuf, what: Text },
    NoTournament(PathBuf),
    HoldsOtherGames(PathBuf),
    InUse(PathBuf),
    HeldOpen(PathBuf),
    NeedsUpdate { folder: PathBuf, what: Text },
    BadClass { path: PathBuf, finding: StoredFinding },
    EntrantCount { found: usize, most: usize },
    ShardWithoutSeed,
    TooManyGames { found: u64, most: u64 },
    NoSandbox(Obstacle),
    SandboxFailed(Text),
    CannotBuild { team: String, cause: Text },
    FilesChanged(PathBuf),
    NoSuchTeam { name: String, teams: Vec<String> },
    Io { path: PathBuf, cause: io::Error },
    Referee(Text),
    Store(StoreError),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    pub(crate) fn in_temporary_folder(cause: io::Error) -> Self {
        Self::Io { path: std::env::temp_dir(), cause }
    }

    /// For what only a mistake of ours can cause.
    pub(crate) fn of_referee(cause: impl fmt::Display) -> Self {
        Self::Referee(Text::untranslated(cause))
    }

    pub(crate) fn of_server(error: battleship_server::Error) -> Self {
        Self::Referee(error.to_text())
    }
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Mistake { file, mistake } => format!("{}: {}", file.display(), mistake.get(lang)),
            Self::Changed { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(lang, "tournament-settings-changed", folder, what)
            }
            Self::OtherTournament { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(lang, "tournament-other-shard", folder, what)
            }
            Self::NoTournament(folder) => {
                tr!(lang, "tournament-not-there", folder)
            }
            Self::HoldsOtherGames(folder) => {
                tr!(lang, "tournament-folder-taken", folder)
            }
            Self::InUse(folder) => {
                tr!(lang, "tournament-folder-in-use", folder)
            }
            Self::HeldOpen(file) => {
                tr!(lang, "results-held-open", file)
            }
            Self::NeedsUpdate { folder, what } => {
                let (folder, what) = (folder.display(), what.get(lang));
                tr!(lang, "tournament-needs-update", folder, what)
            }
            Self::BadClass { path, finding } => format!("{}: {}", path.display(), finding.text(lang)),
            Self::EntrantCount { found, most } => tr!(lang, "tournament-entrant-count", most, found),
            Self::ShardWithoutSeed => tr!(lang, "tournament-shard-without-seed"),
            Self::TooManyGames { found, most } => tr!(lang, "tournament-too-many-games", found, most),
            Self::NoSandbox(obstacle) => no_sandbox::explain(lang, obstacle, &Invocation::current()),
            Self::SandboxFailed(cause) => {
                tr!(lang, "machine-sandbox-failed", cause)
            }
            Self::CannotBuild { team, cause } => {
                let cause = cause.get(lang);
                let temporary = std::env::temp_dir();
                tr!(lang, "machine-cannot-build", team, cause, temporary)
            }
            Self::FilesChanged(path) => {
                tr!(lang, "machine-files-changed", path)
            }
            Self::NoSuchTeam { name, teams } => {
                let teams = teams.join(", ");
                tr!(lang, "tournament-no-such-team", name, teams)
            }
            Self::Io { path, cause } => {
                let (path, cause) = (path.display(), cause.to_text());
                tr!(lang, "machine-path-failed", path, cause)
            }
            Self::Referee(cause) => {
                tr!(lang, "machine-referee-failed", cause)
            }
            Self::Store(error) => error.explain(lang),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.explain(Lang::ENGLISH))
    }
}

impl std::error::Error for Error {}
