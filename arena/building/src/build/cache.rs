//! Finished builds, each in a folder that is named after all that went into it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use battleship_files::{create_folder, flush_folder, flush_tree, remove_tree};
use battleship_findings::{BuildFault, BuildReport};

const REPORT: &str = "report.json";
const FILES: &str = "files";

/// What came of building a hand-in.
#[derive(Debug, Clone)]
pub struct Built {
    pub report: BuildReport,
    /// Holds its files and what was made of them. `None` if it did not build.
    pub folder: Option<PathBuf>,
    /// Whether an earlier run built it.
    pub was_cached: bool,
}

impl Built {
    pub fn refused(fault: BuildFault) -> Self {
        Self {
            report: BuildReport::refused(fault),
            folder: None,
            was_cached: false,
        }
    }
}

pub(super) struct Cache {
    pub(super) folder: PathBuf,
    /// Beyond this many, the builds that have not been used for longest are removed.
    pub(super) most_builds: usize,
}

impl Cache {
    pub(super) fn find(&self, key: &str) -> Option<Built> {
        let entry = dunce::canonicalize(self.folder.join(key)).ok()?;
        let report = serde_json::from_slice(&fs::read(entry.join(REPORT)).ok()?).ok()?;
        // If this fails, it only goes sooner.
        let _ = File::options()
            .append(true)
            .open(entry.join(REPORT))
            .and_then(|file| file.set_modified(SystemTime::now()));
        Some(Built {
            report,
            folder: Some(entry.join(FILES)),
            was_cached: false,
        })
    }

    /// `fill` writes the build's files, and the inner error is its. A build appears whole or not at all, even after a power cut, or if two runs make it at once.
    pub(super) fn add(
        &self,
        key: &str,
        report: &BuildReport,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<io::Result<Built>> {
        create_folder(&self.folder)?;
        self.make_room();
        let draft = tempfile::tempdir_in(&self.folder)?;
        if let Err(error) = fill(&draft.path().join(FILES)) {
            return Ok(Err(error));
        }
        fs::write(draft.path().join(REPORT), serde_json::to_vec(report)?)?;
        flush_tree(draft.path())?;
        if self.find(key).is_none() {
            remove_tree(&self.folder.join(key))?;
        }
        let renamed = fs::rename(draft.path(), self.folder.join(key));
        flush_folder(&self.folder);
        self.find(key)
            .map(Ok)
            .ok_or_else(|| renamed.err().unwrap_or(io::ErrorKind::NotFound.into()))
    }

    fn make_room(&self) {
        let last_used = |entry: fs::DirEntry| {
            Some((
                entry.path().join(REPORT).metadata().ok()?.modified().ok()?,
                entry.path(),
            ))
        };
        let mut builds: Vec<_> = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(last_used)
            .collect();
        builds.sort();
        for (_, old) in builds.iter().rev().skip(self.most_builds) {
            // It is tried again next time.
            let _ = remove_tree(old);
        }
    }
}
