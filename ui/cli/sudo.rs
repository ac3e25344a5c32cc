//! After `sudo`, a run's results belong to the user who called it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use battleship_store::STATE_FOLDER;

/// What we write into an `--out` folder, less any ending. Whatever else is there may be root's for a reason.
const RESULTS: [&str; 12] = [
    STATE_FOLDER,
    "teams",
    "report",
    "standings",
    "games",
    "grades",
    "marks",
    "gradebook",
    "sources",
    "dry-run",
    "class",
    "final",
];

struct Out {
    folder: PathBuf,
    /// The folder and those of its parents that were not there before this run.
    new_folders: Vec<PathBuf>,
}

static OUT: OnceLock<Out> = OnceLock::new();

/// Call this before anything is written to `out`.
pub(crate) fn note_results_folder(out: Option<&Path>) {
    let Some(Ok(folder)) = out.map(std::path::absolute) else {
        return;
    };
    let new_folders = folder
        .ancestors()
        .take_while(|path| !path.exists())
        .map(PathBuf::from)
        .collect();
    OUT.get_or_init(|| Out {
        folder,
        new_folders,
    });
}

/// Hands over what has been written so far. It does nothing unless this runs under `sudo`.
pub(crate) fn hand_results_over() {
    let id = |name| std::env::var(name).ok()?.parse().ok();
    let (Some(out), Some(user), Some(group)) = (OUT.get(), id("SUDO_UID"), id("SUDO_GID")) else {
        return;
    };
    let is_a_result = |path: &PathBuf| {
        path.file_stem().is_some_and(|stem| {
            RESULTS.iter().any(|name| stem == *name) || stem.to_string_lossy().starts_with("final-")
        })
    };
    let entries = std::fs::read_dir(&out.folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let results = entries
        .filter(is_a_result)
        .flat_map(|top| walkdir::WalkDir::new(top).follow_root_links(false));
    for path in results
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .chain(out.new_folders.iter().cloned())
    {
        hand_over(&path, user, group);
    }
}

#[cfg(unix)]
fn hand_over(path: &Path, user: u32, group: u32) {
    use std::os::unix::fs::{MetadataExt, lchown};
    // A file with a second name may be any file of root's.
    if path
        .symlink_metadata()
        .is_ok_and(|found| found.uid() == 0 && (found.is_dir() || found.nlink() == 1))
    {
        // Some filesystems have no owners.
        let _ = lchown(path, Some(user), Some(group));
    }
}

#[cfg(not(unix))]
fn hand_over(_path: &Path, _user: u32, _group: u32) {}
