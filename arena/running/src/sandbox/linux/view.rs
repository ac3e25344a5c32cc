//! Which of the machine's files a program sees: those that it may read, less the secrets among them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use battleship_files::is_scratch_name;
use serde::{Deserialize, Serialize};

use crate::sandbox::{Readable, SYSTEM_FOLDERS};

const MAX_LINK_HOPS: u32 = 40;

/// Each path comes after the folders that hold it. A path need not be UTF-8, which JSON allows only in an `OsString`.
pub(super) type View = Vec<(OsString, Shown)>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Shown {
    /// A folder on the way to something else.
    Passage,
    /// A folder that holds a secret, and is shown entry by entry.
    Sifted,
    Link {
        target: OsString,
    },
    /// A file, or a folder with all that is in it.
    Whole(Source),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Source {
    pub(super) is_folder: bool,
    pub(super) origin: Origin,
    /// A user namespace that lets the program read what only the file's owner may.
    pub(super) owners: Option<PathBuf>,
    /// Whether it could hold sockets or named pipes, which an overlay puts out of use.
    pub(super) needs_overlay: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Origin {
    System,
    Runtime,
    Given,
}

pub(super) struct ViewBuilder<'a> {
    /// Left out of every folder that is shown. What lies inside one can still be added by itself.
    secrets: &'a [PathBuf],
    /// Folders that are never shown whole, as secrets can appear in them later.
    always_sifted: &'a [PathBuf],
    mount_points: &'a [PathBuf],
    shown: BTreeMap<PathBuf, Shown>,
}

impl<'a> ViewBuilder<'a> {
    pub(super) fn new(
        secrets: &'a [PathBuf],
        always_sifted: &'a [PathBuf],
        mount_points: &'a [PathBuf],
    ) -> Self {
        Self {
            secrets,
            always_sifted,
            mount_points,
            shown: BTreeMap::new(),
        }
    }

    /// Shows an absolute path, and the links that it leads through. One that is not there is passed over.
    fn add(&mut self, path: &Path, origin: Origin) {
        if let Some(real) = self.follow(path, 0) {
            self.add_around_secrets(real, origin);
        }
    }

    /// Shows the folders and links that a path leads through, and returns where it ends.
    fn follow(&mut self, path: &Path, hops: u32) -> Option<PathBuf> {
        let mut real = PathBuf::new();
        for component in path.components() {
            if component == Component::ParentDir {
                real.pop();
                continue;
            }
            let next = real.join(component);
            let found = next.symlink_metadata().ok()?;
            if found.is_symlink() {
                let target = fs::read_link(&next).ok().filter(|_| hops < MAX_LINK_HOPS)?;
                real = self.follow(&real.join(&target), hops + 1)?;
                self.shown.insert(
                    next,
                    Shown::Link {
                        target: target.into(),
                    },
                );
                continue;
            }
            if found.is_dir() {
                self.shown.entry(next.clone()).or_insert(Shown::Passage);
            }
            real = next;
        }
        Some(real)
    }

    fn add_around_secrets(&mut self, path: PathBuf, origin: Origin) {
        let is_scratch = path.file_name().is_some_and(is_scratch_name);
        let is_shown_already =
            matches!(self.shown.get(&path), Some(Shown::Whole(_) | Shown::Sifted));
        if is_scratch || is_shown_already || self.secrets.contains(&path) {
            return;
        }
        let Ok(found) = path.symlink_metadata() else {
            return;
        };
        // An overlay would hide the mounts inside a folder.
        let holds_a_mount = origin == Origin::Given
            && self
                .mount_points
                .iter()
                .any(|inner| inner.starts_with(&path) && *inner != path);
        let must_sift = holds_a_mount
            || self
                .secrets
                .iter()
                .chain(self.always_sifted)
                .any(|inner| inner.starts_with(&path));
        if let Ok(target) = fs::read_link(&path) {
            self.shown.insert(
                path,
                Shown::Link {
                    target: target.into(),
                },
            );
        } else if found.is_dir() && must_sift {
            for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
                self.add_around_secrets(entry.path(), origin);
            }
            self.shown.insert(path, Shown::Sifted);
        } else if found.is_dir() || found.is_file() {
            let is_folder = found.is_dir();
            let needs_overlay = is_folder && origin == Origin::Given;
            self.shown.insert(
                path,
                Shown::Whole(Source {
                    is_folder,
                    origin,
                    owners: None,
                    needs_overlay,
                }),
            );
        }
    }

    /// The view of a program that may read the system's folders, and `readable`.
    pub(super) fn for_program(mut self, readable: &Readable) -> View {
        for folder in SYSTEM_FOLDERS {
            self.add(Path::new(folder), Origin::System);
        }
        for (paths, origin) in [
            (readable.runtimes, Origin::Runtime),
            (readable.given, Origin::Given),
        ] {
            for path in paths {
                self.add(path, origin);
            }
        }
        for folder in readable.search_path {
            self.follow(folder, 0);
        }
        self.finish()
    }

    fn finish(self) -> View {
        let mut view = View::new();
        let mut last_whole: Option<PathBuf> = None;
        for (path, shown) in self.shown {
            if last_whole
                .as_ref()
                .is_some_and(|whole| path.starts_with(whole))
            {
                continue;
            }
            if let Shown::Whole(_) = shown {
                last_whole = Some(path.clone());
            }
            view.push((path.into(), shown));
        }
        view
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;
    use std::os::unix::net::UnixListener;

    use super::*;

    /// What is shown below a folder with a class in it, as words.
    fn shown(added: &[&str], secrets: &[&str]) -> Vec<String> {
        let dir = tempfile::tempdir().unwrap();
        let top = dir.path().canonicalize().unwrap();
        for folder in [
            "class/lib/deep",
            "class/out/builds/ana",
            "class/battleship-scratch-1",
        ] {
            fs::create_dir_all(top.join(folder)).unwrap();
        }
        fs::write(top.join("class/cup.toml"), "").unwrap();
        symlink("class/lib", top.join("shortcut")).unwrap();
        symlink("loop", top.join("loop")).unwrap();
        UnixListener::bind(top.join("class/socket")).unwrap();

        let secrets: Vec<PathBuf> = secrets.iter().map(|secret| top.join(secret)).collect();
        let mut builder = ViewBuilder::new(&secrets, &[], &[]);
        for path in added {
            builder.add(&top.join(path), Origin::Given);
        }
        let describe = |(path, shown): (OsString, Shown)| {
            let path = Path::new(&path)
                .strip_prefix(&top)
                .ok()?
                .to_str()?
                .to_owned();
            match shown {
                Shown::Passage => None,
                Shown::Sifted => Some(format!("{path} sifted")),
                Shown::Link { .. } => Some(format!("{path} link")),
                Shown::Whole(_) => Some(path),
            }
        };
        builder.finish().into_iter().filter_map(describe).collect()
    }

    #[test]
    fn a_folder_is_shown_once_with_the_links_that_lead_to_it() {
        let added = [
            "class/lib/deep",
            "shortcut",
            "class/out/../lib",
            "missing",
            "loop",
        ];
        assert_eq!(shown(&added, &[]), ["class/lib", "shortcut link"]);
    }

    #[test]
    fn a_folder_with_a_secret_is_shown_without_secrets_scratch_folders_or_sockets() {
        assert_eq!(
            shown(&["class"], &["class/cup.toml", "class/out"]),
            ["class sifted", "class/lib"]
        );
    }

    #[test]
    fn a_build_inside_the_results_is_shown_alone() {
        assert_eq!(
            shown(&["class/out/builds/ana", "class/out"], &["class/out"]),
            ["class/out/builds/ana"]
        );
    }
}
