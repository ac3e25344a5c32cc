//! Why a tournament cannot start or go on.

use std::path::PathBuf;

use battleship_findings::HandInFault;
use battleship_games::MachineFault;
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_running::Obstacle;
use battleship_store::StoreError;

use crate::no_sandbox::{self, Invocation};

/// A program's own faults are findings, and never one of these.
#[derive(Debug)]
pub enum Error {
    Mistake {
        file: PathBuf,
        mistake: Text,
    },
    BadDownload {
        path: PathBuf,
        fault: HandInFault,
    },
    /// The `folder` was begun with `what`, and no update can take that in.
    Changed {
        folder: PathBuf,
        what: Text,
    },
    NeedsUpdate {
        folder: PathBuf,
        what: Text,
    },
    OtherTournament {
        folder: PathBuf,
        what: Text,
    },
    NoTournament(PathBuf),
    NoSuchTeam {
        name: String,
        teams: Vec<String>,
    },
    EntrantCount {
        found: usize,
        most: usize,
    },
    TooManyGames {
        found: u64,
        most: u64,
    },
    /// A `[[team]]` table does not fit the download.
    TeamTable(Text),
    /// The download or the roster has these.
    WhichAssignment(Vec<String>),
    /// This input is where results are written.
    InTheResults(PathBuf),
    ShardWithoutSeed,
    NoSandbox(Obstacle),
    SiteNeedsSandbox(Obstacle),
    NoClass(PathBuf),
    FolderInUse(PathBuf),
    /// These teams have versions that wait for their verdict.
    StillJudging(Vec<String>),
    HeldOpen(PathBuf),
    Machine(MachineFault),
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Mistake { file, mistake } => tr!(lang, "in-file", file, cause = mistake),
            Self::BadDownload { path, fault } => tr!(lang, "in-file", file = path, cause = fault),
            Self::Changed { folder, what } => {
                tr!(lang, "tournament-settings-changed", folder, what)
            }
            Self::NeedsUpdate { folder, what } => {
                tr!(lang, "tournament-needs-update", folder, what)
            }
            Self::OtherTournament { folder, what } => {
                tr!(lang, "tournament-other-shard", folder, what)
            }
            Self::NoTournament(folder) => tr!(lang, "tournament-not-there", folder),
            Self::NoSuchTeam { name, teams } => {
                tr!(
                    lang,
                    "tournament-no-such-team",
                    name,
                    teams = teams.join(", ")
                )
            }
            Self::EntrantCount { found, most } => {
                tr!(lang, "tournament-entrant-count", found, most)
            }
            Self::TooManyGames { found, most } => {
                tr!(lang, "tournament-too-many-games", found, most)
            }
            Self::TeamTable(mistake) => tr!(lang, "in-file", file = "[[team]]", cause = mistake),
            Self::WhichAssignment(names) => tr!(
                lang,
                "tournament-which-assignment",
                names = names.join(", ")
            ),
            Self::InTheResults(path) => tr!(lang, "tournament-input-in-results", path),
            Self::ShardWithoutSeed => tr!(lang, "tournament-shard-without-seed"),
            Self::NoSandbox(obstacle) => {
                no_sandbox::explain(lang, obstacle, &Invocation::current())
            }
            Self::SiteNeedsSandbox(obstacle) => tr!(
                lang,
                "class-needs-sandbox",
                remedy = no_sandbox::remedy(lang, obstacle, &Invocation::current())
            ),
            Self::NoClass(folder) => tr!(lang, "class-not-there", folder),
            Self::FolderInUse(folder) => tr!(lang, "class-folder-in-use", folder),
            Self::StillJudging(teams) => tr!(
                lang,
                "class-still-judging",
                teams = teams[..teams.len().min(10)].join(", ")
            ),
            Self::HeldOpen(file) => tr!(lang, "results-held-open", file),
            Self::Machine(fault) => fault.explain(lang),
        }
    }
}

impl From<MachineFault> for Error {
    fn from(fault: MachineFault) -> Self {
        Self::Machine(fault)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Machine(error.into())
    }
}
