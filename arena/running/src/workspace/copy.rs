//! One copy of a program's folder: making it, finding what a run has changed, and undoing that.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_files::{make_writable, remove_tree};

use super::location::{Location, Medium};
use super::plan::{CopyPlan, Kind, PlannedEntry};
use super::stamp::Stamp;
use super::usage::Usage;
use crate::system::{link, open_plain_file};

const TEMPORARY: &str = "tmp";
const MEMORY: &str = "memory";

/// A program's working folder and its temporary folders. Dropping it removes them.
pub struct Workspace {
    pub(crate) location: Location,
    working: PathBuf,
    plan: Arc<CopyPlan>,
    /// For each entry of the plan. `None` where it has not been made.
    stamps: Vec<Option<Stamp>>,
    /// An original that was gone, or was not as planned, when it was copied.
    pub(crate) changed_original: Option<PathBuf>,
}

/// A file that a run has made or changed.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NewFile {
    /// Its path from the working folder.
    pub path: PathBuf,
    /// The size in bytes.
    pub size: u64,
}

#[derive(Default)]
struct Changes {
    /// Indexes into the plan, each folder before what it holds.
    changed: Vec<usize>,
    /// What is in a planned folder and not in the plan.
    added: Vec<PathBuf>,
}

impl Workspace {
    pub(crate) fn create(location: Location, name: &str, plan: Arc<CopyPlan>) -> io::Result<Self> {
        let mut workspace = Self {
            working: location.root.join(name),
            location,
            changed_original: None,
            stamps: vec![None; plan.entries.len()],
            plan,
        };
        fs::create_dir_all(&workspace.working)?;
        workspace.restore(name)?;
        if let Medium::Volume(volume) = &mut workspace.location.medium {
            volume.note_own_files()?;
        }
        Ok(workspace)
    }

    /// Holds the working folder. The program cannot reach any other folder that is made there.
    pub fn root(&self) -> &Path {
        &self.location.root
    }

    /// The folder that the program starts in.
    pub fn working(&self) -> &Path {
        &self.working
    }

    /// The folder that the program starts in, as the program must spell it.
    pub fn working_as_seen(&self) -> PathBuf {
        self.location.as_seen(&self.working)
    }

    /// `text` with the paths of the program's own files made relative, as its author knows them.
    pub fn shorten_paths(&self, text: &str) -> String {
        let working = self.working_as_seen();
        text.replace(&*working.join("").to_string_lossy(), "")
            .replace(&*working.to_string_lossy(), ".")
    }

    /// The program's own file that Windows would open for `path`, whatever its letter case and its slashes.
    pub fn as_windows_would_find(&self, path: &str) -> Option<String> {
        let plain = |path: &str| {
            path.replace('\\', "/")
                .trim_start_matches("./")
                .to_lowercase()
        };
        let mut names = self
            .plan
            .entries
            .iter()
            .map(|entry| entry.path.to_string_lossy());
        names
            .find(|name| plain(name) == plain(path))
            .map(String::from)
    }

    /// Empty at first. Its owner can fill it before a run, and keep what is there afterwards.
    pub fn memory(&self) -> PathBuf {
        self.root().join(MEMORY)
    }

    pub(crate) fn temporary(&self) -> PathBuf {
        self.root().join(TEMPORARY)
    }

    /// The folders that the program may write in.
    pub(crate) fn own_folders(&self) -> [PathBuf; 3] {
        [self.working.clone(), self.temporary(), self.memory()]
    }

    /// Whether only its own program can fill the filesystem that it is on.
    pub fn has_room_of_its_own(&self) -> bool {
        self.location.volume().is_some()
    }

    /// Whether the machine may have less room for it than this. In a sandbox it always has its whole quota.
    pub fn has_less_room_than(&self, bytes: u64) -> bool {
        !self.has_room_of_its_own()
            && fs4::available_space(self.root()).is_ok_and(|room| room < bytes)
    }

    /// Opens one of the [`new_files`](Self::new_files), safely even while the program runs.
    pub fn open(&self, file: &NewFile) -> io::Result<File> {
        open_plain_file(&self.working.join(&file.path))
    }

    /// Lets the program change all that has been put into its folders since they were copied.
    pub(crate) fn give_additions_to_program(&self) {
        if self.location.volume().is_some() {
            // What cannot be reached was made by the program, and is its own already.
            self.visit_changes(|path, _, _| {
                let _ = self.location.give_to_program(path);
                true
            });
        }
    }

    /// Undoes all that the last run did, and calls the working folder `name`.
    pub(crate) fn restore(&mut self, name: &str) -> io::Result<()> {
        for entry in fs::read_dir(self.root())? {
            let path = entry?.path();
            if path != self.working {
                remove_tree(&path)?;
            }
        }
        fs::create_dir(self.temporary())?;
        fs::create_dir(self.memory())?;
        if self.working != self.root().join(name) {
            fs::rename(&self.working, self.root().join(name))?;
            self.working = self.root().join(name);
        }

        let Changes { mut changed, added } = self.changes()?;
        for path in added {
            remove_tree(&path)?;
        }
        for &index in &changed {
            let entry = &self.plan.entries[index];
            self.make(entry)?;
            if let Kind::Copy { size, modified } = entry.kind {
                let original = self.plan.source.join(&entry.path);
                if !original
                    .metadata()
                    .is_ok_and(|found| (found.len(), found.modified().ok()) == (size, modified))
                {
                    self.changed_original = Some(original);
                }
            }
        }
        // Making an entry has changed its folder too.
        changed.extend(
            changed
                .iter()
                .map(|&index| self.plan.entries[index].parent)
                .collect::<Vec<_>>(),
        );
        changed.sort_unstable();
        changed.dedup();
        for index in changed {
            self.stamps[index] = self.seal(&self.plan.entries[index])?;
        }
        Ok(())
    }

    fn make(&self, entry: &PlannedEntry) -> io::Result<()> {
        let path = self.working.join(&entry.path);
        let source = self.plan.source.join(&entry.path);
        if let (Kind::Folder, Ok(found)) = (&entry.kind, path.symlink_metadata())
            && found.is_dir()
        {
            return make_writable(&path, &found);
        }
        remove_tree(&path)?;
        let made = match &entry.kind {
            Kind::Folder => fs::create_dir(&path),
            Kind::Link { target } => link(target, &path),
            Kind::Copy { .. } => copy_file(&source, &path),
        };
        match made {
            // By hand, the program could not read such a file either.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::PermissionDenied
                ) =>
            {
                Ok(())
            }
            other => other,
        }
    }

    fn seal(&self, entry: &PlannedEntry) -> io::Result<Option<Stamp>> {
        let path = self.working.join(&entry.path);
        match self.location.give_to_program(&path) {
            // Its original could not be read.
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other?,
        }
        if cfg!(unix) && entry.kind == Kind::Folder {
            // Timestamps are coarse. Left at now, this one could miss a change in the next few milliseconds.
            File::open(&path)?.set_modified(std::time::SystemTime::UNIX_EPOCH)?;
        }
        Ok(path.symlink_metadata().ok().as_ref().map(Stamp::of))
    }

    /// Fails where a folder cannot be listed.
    fn changes(&self) -> io::Result<Changes> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Same,
            Changed,
            /// It is not a folder any more, so whatever its path leads to is none of ours.
            Gone,
        }
        let mut changes = Changes::default();
        let mut states = Vec::with_capacity(self.stamps.len());
        for (index, entry) in self.plan.entries.iter().enumerate() {
            let parent = states.get(entry.parent).copied().unwrap_or(State::Changed);
            // A link can only be replaced, and that changes its folder.
            if parent == State::Same && matches!(entry.kind, Kind::Link { .. }) {
                states.push(State::Same);
                continue;
            }
            let path = self.working.join(&entry.path);
            let is_folder = entry.kind == Kind::Folder;
            let found = if parent == State::Gone {
                None
            } else {
                path.symlink_metadata().ok()
            };
            let state = match found {
                Some(found) if is_folder && !found.is_dir() => State::Gone,
                // Only Unix is known to change a folder's time with each entry.
                Some(_) if is_folder && cfg!(not(unix)) => State::Changed,
                Some(found) if Some(Stamp::of(&found)) == self.stamps[index] => State::Same,
                Some(_) => State::Changed,
                None => State::Gone,
            };
            if state != State::Same {
                changes.changed.push(index);
            }
            if is_folder && state == State::Changed {
                for inner in list(&path)? {
                    if !self
                        .plan
                        .paths
                        .contains(&entry.path.join(inner.file_name()))
                    {
                        changes.added.push(inner.path());
                    }
                }
            }
            states.push(state);
        }
        Ok(changes)
    }

    /// Calls `visit` with each new or changed entry and its size before the run, until that returns false.
    /// Returns false if it stopped early, or if a folder could not be listed.
    fn visit_changes(
        &self,
        mut visit: impl FnMut(&Path, &fs::Metadata, Option<u64>) -> bool,
    ) -> bool {
        let Ok(Changes { changed, added }) = self.changes() else {
            return false;
        };
        let mut pending: Vec<(PathBuf, Option<u64>)> =
            added.into_iter().map(|path| (path, None)).collect();
        for entry in changed.into_iter().map(|index| &self.plan.entries[index]) {
            let path = self.working.join(&entry.path);
            match entry.kind {
                Kind::Copy { size, .. } => pending.push((path, Some(size))),
                Kind::Folder if path.symlink_metadata().is_ok_and(|found| found.is_dir()) => {}
                _ => pending.push((path, Some(0))),
            }
        }
        pending.extend([self.temporary(), self.memory()].map(|folder| (folder, Some(0))));
        while let Some((path, size_before)) = pending.pop() {
            let Ok(found) = path.symlink_metadata() else {
                continue;
            };
            if !visit(&path, &found, size_before) {
                return false;
            }
            if found.is_dir() {
                let Ok(entries) = list(&path) else {
                    return false;
                };
                pending.extend(entries.map(|entry| (entry.path(), None)));
            }
        }
        true
    }

    /// Whether the run has added more than `limit`. A folder that cannot be listed could hide any amount.
    pub fn exceeds(&self, limit: Usage) -> bool {
        let mut used = Usage::default();
        !self.visit_changes(|_, found, size_before| {
            used.entries += usize::from(size_before.is_none());
            used.bytes += if found.is_dir() {
                0
            } else {
                found.len().saturating_sub(size_before.unwrap_or(0))
            };
            used.entries <= limit.entries && used.bytes < limit.bytes
        })
    }

    /// The plain files in the working folder that the run has made or changed, up to `most` of them, sorted.
    pub fn new_files(&self, most: usize) -> Vec<NewFile> {
        let mut files = Vec::new();
        self.visit_changes(|path, found, _| {
            if let (true, Ok(path)) = (found.is_file(), path.strip_prefix(&self.working)) {
                files.push(NewFile {
                    path: path.into(),
                    size: found.len(),
                });
            }
            files.len() < most
        });
        files.sort();
        files
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if self.location.volume().is_none() {
            // What is left goes with the run's whole folder.
            let _ = remove_tree(self.root());
        }
    }
}

/// A running program may delete a folder at any moment, which is no fault.
fn list(folder: &Path) -> io::Result<impl Iterator<Item = fs::DirEntry> + use<>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        other => Some(other?),
    };
    Ok(entries.into_iter().flatten().flatten())
}

/// The copy keeps the original's time, so that a write to it always shows, and Python's caches stay valid.
fn copy_file(source: &Path, copy: &Path) -> io::Result<()> {
    let original = source.metadata()?;
    fs::copy(source, copy)?;
    make_writable(copy, &original)?;
    File::options()
        .write(true)
        .open(copy)?
        .set_modified(original.modified()?)
}
