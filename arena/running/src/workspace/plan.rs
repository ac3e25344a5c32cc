//! Which of a program's files are copied for it, and which are only linked.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use battleship_files::is_scratch_name;

use super::Usage;
use crate::program::{Home, climbs};

/// Past these limits a file is linked, and so can be read but not written.
const MAX_COPIED_FILES: usize = 5_000;
const MAX_COPIED_BYTES: u64 = 512 << 20;
/// Past this many entries, whole folders are linked. `check` may be run in a home folder.
const MAX_ENTRIES: usize = 50_000;

/// Whether to leave out the entry at this relative path, and whether it is a folder.
pub type LeaveOut = fn(&Path, bool) -> bool;

pub(crate) struct CopyPlan {
    pub(super) source: PathBuf,
    /// Each folder comes before what it holds. The first is the working folder itself.
    pub(super) entries: Vec<PlannedEntry>,
    pub(super) paths: HashSet<PathBuf>,
}

pub(super) struct PlannedEntry {
    pub(super) path: PathBuf,
    /// An index into the entries.
    pub(super) parent: usize,
    pub(super) kind: Kind,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Folder,
    Copy {
        size: u64,
        modified: Option<SystemTime>,
    },
    Link {
        target: PathBuf,
    },
}

impl CopyPlan {
    /// Of a program's own files, if it has any. What cannot be read there is left out.
    pub(crate) fn of(home: &Home, secrets: &[PathBuf], leave_out: LeaveOut) -> Self {
        let mut entries = vec![PlannedEntry {
            path: PathBuf::new(),
            parent: 0,
            kind: Kind::Folder,
        }];
        let mut unlisted = VecDeque::from([0]);
        let source = home.path().to_owned();
        while let Some(parent) = unlisted.pop_front() {
            let folder = source.join(&entries[parent].path);
            if entries.len() > MAX_ENTRIES {
                entries[parent].kind = Kind::Link { target: folder };
                continue;
            }
            for found in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entries[parent].path.join(found.file_name());
                let is_scratch = is_scratch_name(&found.file_name());
                if is_scratch || !home.owns(&path) || secrets.contains(&found.path()) {
                    continue;
                }
                let Some(kind) = kind_of(&found) else {
                    continue;
                };
                if !leave_out(&path, kind == Kind::Folder) {
                    unlisted.extend((kind == Kind::Folder).then_some(entries.len()));
                    entries.push(PlannedEntry { path, parent, kind });
                }
            }
        }
        link_what_does_not_fit(&mut entries, &source);
        Self {
            paths: entries.iter().map(|entry| entry.path.clone()).collect(),
            source,
            entries,
        }
    }

    /// The room that a copy takes, where each entry needs whole pages.
    pub(crate) fn size(&self) -> Usage {
        #[cfg(unix)]
        let page = rustix::param::page_size() as u64;
        #[cfg(not(unix))]
        let page = 4096;
        let size = |entry: &PlannedEntry| {
            if let Kind::Copy { size, .. } = entry.kind {
                size
            } else {
                0
            }
        };
        let bytes = self
            .entries
            .iter()
            .map(|entry| size(entry).max(1).next_multiple_of(page))
            .sum();
        Usage {
            entries: self.entries.len(),
            bytes,
        }
    }
}

/// `None` for a pipe, a socket or a device.
fn kind_of(entry: &DirEntry) -> Option<Kind> {
    let found = entry.metadata().ok()?;
    let path = entry.path();
    if found.is_symlink() {
        let target = fs::read_link(&path).ok()?;
        // From the copy, `..` could lead somewhere else.
        Some(Kind::Link {
            target: if climbs(&target) {
                path.parent()?.join(target)
            } else {
                target
            },
        })
    } else if found.is_dir() {
        Some(if cfg!(unix) && belongs_to_a_tool(&path) {
            Kind::Link { target: path }
        } else {
            Kind::Folder
        })
    } else {
        found.is_file().then_some(Kind::Copy {
            size: found.len(),
            modified: found.modified().ok(),
        })
    }
}

/// These hold thousands of files that a program reads at most.
fn belongs_to_a_tool(folder: &Path) -> bool {
    ["node_modules", ".git"]
        .iter()
        .any(|name| folder.ends_with(name))
        || ["pyvenv.cfg", "CACHEDIR.TAG"]
            .iter()
            .any(|mark| folder.join(mark).exists())
}

fn link_what_does_not_fit(entries: &mut [PlannedEntry], source: &Path) {
    let size_of = |entry: &PlannedEntry| {
        if let Kind::Copy { size, .. } = entry.kind {
            Some(size)
        } else {
            None
        }
    };
    let mut files: Vec<(u64, &mut PlannedEntry)> = entries
        .iter_mut()
        .filter_map(|entry| Some((size_of(entry)?, entry)))
        .collect();
    // Among many files, those near the top are the likeliest to be written: a log, a score, a setting.
    files.sort_by_key(|(size, entry)| (entry.path.components().count(), *size));
    let mut copied_files = 0;
    let mut copied_bytes = 0;
    for (size, entry) in files {
        if copied_files < MAX_COPIED_FILES && size <= MAX_COPIED_BYTES - copied_bytes {
            copied_files += 1;
            copied_bytes += size;
        } else {
            entry.kind = Kind::Link {
                target: source.join(&entry.path),
            };
        }
    }
}
