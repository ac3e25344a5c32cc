//! The copy of a hand-in that is built, and all that was done to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use battleship_findings::Repair;
use battleship_lang::decode_text;

use super::file_names::{file_name, folder_of};
use super::sources::{Family, Source, is_borrowed};
use crate::ArchiveLimits;
use crate::hand_in::MAX_TEXT_BYTES;

/// A report lists no more repairs of one kind.
const REPAIRS_OF_A_KIND: usize = 10;
/// No more is read of all its sources together, to recognise and to repair them.
const MAX_SOURCE_BYTES: usize = 8 << 20;
const MAX_SOURCES: usize = 1000;
/// Of more files with one name, the rest are not looked for.
const MAX_NAMESAKES: usize = 20;

/// Its files are known by the names that `file_names.rs` describes.
pub(super) struct Project {
    root: PathBuf,
    pub(super) names: BTreeSet<String>,
    /// The one file that was named, if that is all.
    pub(super) named: Option<String>,
    pub(super) repairs: Vec<Repair>,
    bytes_copied: u64,
}

impl Project {
    pub(super) fn new(root: &Path, names: BTreeSet<String>, named: Option<String>) -> Self {
        Self {
            root: root.into(),
            names,
            named,
            repairs: Vec::new(),
            bytes_copied: 0,
        }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn path_of(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// The start of a file. It is empty if there is no such file.
    pub(super) fn text_of(&self, name: &str) -> String {
        let mut bytes = Vec::new();
        let _ = File::open(self.path_of(name))
            .and_then(|file| file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes));
        decode_text(&bytes).into()
    }

    /// The files that its author wrote or chose, without what a tool has made or fetched.
    pub(super) fn own_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|name| !is_borrowed(name))
    }

    pub(super) fn sources(&self) -> Vec<Source> {
        let mut bytes = 0;
        let read = |name: &String| {
            let family = Family::of(name)?;
            let text = if bytes < MAX_SOURCE_BYTES {
                self.text_of(name)
            } else {
                String::new()
            };
            bytes += text.len();
            Some(Source::new(name, family, &text))
        };
        // Those at the top are the likeliest to matter.
        let mut names: Vec<&String> = self.own_names().collect();
        names.sort_by_key(|name| name.matches('/').count());
        names
            .into_iter()
            .filter_map(read)
            .take(MAX_SOURCES)
            .collect()
    }

    /// Those for which `is_wanted` holds, in the folder of the file `name` and in those above it, the nearest first.
    pub(super) fn files_above(&self, name: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
        let mut found: Vec<&str> = self
            .names
            .iter()
            .map(String::as_str)
            .filter(|other| name.starts_with(folder_of(other)) && is_wanted(file_name(other)))
            .collect();
        found.sort_by_key(|other| std::cmp::Reverse(folder_of(other).len()));
        found.truncate(MAX_NAMESAKES);
        found
    }

    /// Its own files, by the lower case of their names without folders.
    pub(super) fn by_lower_case_name(&self) -> BTreeMap<String, Vec<String>> {
        let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for name in self.own_names() {
            let namesakes = files.entry(file_name(name).to_lowercase()).or_default();
            namesakes.extend((namesakes.len() < MAX_NAMESAKES).then(|| name.clone()));
        }
        files
    }

    pub(super) fn note(&mut self, repair: Repair) {
        let of_its_kind = self
            .repairs
            .iter()
            .filter(|known| known.code() == repair.code());
        if of_its_kind.count() < REPAIRS_OF_A_KIND && !self.repairs.contains(&repair) {
            self.repairs.push(repair);
        }
    }

    /// Does nothing if the name is taken.
    pub(super) fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        if !self.names.insert(to.into()) {
            return Ok(());
        }
        fs::rename(self.path_of(from), self.path_of(to))?;
        self.names.remove(from);
        if self.named.as_deref() == Some(from) {
            self.named = Some(to.into());
        }
        self.note(Repair::Renamed {
            from: from.into(),
            to: to.into(),
        });
        Ok(())
    }

    /// Returns whether the file was copied. It is not if the new name is taken or impossible, or if the copies would
    /// outgrow the limit of a hand-in.
    pub(super) fn copy(&mut self, from: &str, to: &str) -> io::Result<bool> {
        let limits = ArchiveLimits::HAND_IN;
        if self.names.contains(to) || self.names.len() > 2 * limits.entries {
            return Ok(false);
        }
        let copy = self.path_of(to);
        let stays_inside = Path::new(to)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let is_free = copy
            .symlink_metadata()
            .is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let bytes = self.bytes_copied + self.path_of(from).metadata()?.len();
        if !stays_inside || !is_free || bytes > limits.bytes {
            return Ok(false);
        }
        fs::create_dir_all(copy.parent().unwrap_or(&self.root))?;
        fs::copy(self.path_of(from), copy)?;
        self.bytes_copied = bytes;
        self.names.insert(to.into());
        Ok(true)
    }
}
