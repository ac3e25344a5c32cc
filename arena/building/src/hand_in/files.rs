//! A hand-in's files, wherever they came from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use battleship_files::{ScratchFolder, create_folder, flush_folder, flush_tree};
use battleship_findings::HandInFault;
use battleship_lang::text;
use battleship_running::{Home, Program};
use walkdir::WalkDir;

use super::archive::{fault_of_path, first_bytes, other_archive};
use super::clutter::{PACKAGES, is_marked_folder, is_recording};
use super::file_kind::{MAX_TEXT_BYTES, ending};
use super::neighbours::{is_compiled_with, is_source, needed_by};
use super::source_folders::{IDEA_FOLDER, source_folders_in};
use super::{ArchiveLimits, Unusable, is_clutter_name, is_zip, unpack_zip};

/// These may lie beside a wrapping folder, and are no part of the program.
const PAPERWORK: &str = "pdf doc docx odt rtf pages md txt html url png jpg jpeg gif heic svg drawio ppt pptx odp key xls xlsx ods";
const MAX_NESTED_ZIPS: usize = 3;

/// A hand-in, unpacked and without its clutter.
#[derive(Debug)]
pub struct HandIn {
    root: PathBuf,
    /// Their paths from the root, sorted.
    files: Vec<PathBuf>,
    /// The one file that was named, if that is all.
    pub entry: Option<PathBuf>,
    _unpacked: Vec<ScratchFolder>,
}

impl HandIn {
    /// Opens a file, a folder or a zip. Nothing outside it is read.
    pub fn open(path: &Path) -> Result<Self, Unusable> {
        let mut path = dunce::canonicalize(path)?;
        let mut unpacked = Vec::new();
        loop {
            if is_zip(&path) {
                if unpacked.len() == MAX_NESTED_ZIPS {
                    return Err(HandInFault::TooDeeplyZipped(MAX_NESTED_ZIPS).into());
                }
                let folder = ScratchFolder::new().map_err(Unusable::<HandInFault>::machine)?;
                unpack_zip(&path, folder.path(), ArchiveLimits::HAND_IN)?;
                path = folder.path().into();
                unpacked.push(folder);
            } else if let (true, Some(root), Some(name)) =
                (path.is_file(), path.parent(), path.file_name())
            {
                return match other_archive(&path) {
                    Some(kind) => Err(HandInFault::OtherArchive(kind.into()).into()),
                    None if path.metadata()?.len() > ArchiveLimits::HAND_IN.bytes => {
                        Err(HandInFault::TooLarge(ArchiveLimits::HAND_IN.bytes).into())
                    }
                    None => Ok(Self {
                        root: root.into(),
                        files: vec![name.into()],
                        entry: Some(name.into()),
                        _unpacked: unpacked,
                    }),
                };
            }
            let files = list(&path, &[])?;
            match only_content(&files).map(|inner| path.join(inner)) {
                Some(inner)
                    if inner.is_dir() || is_zip(&inner) || other_archive(&inner).is_some() =>
                {
                    path = inner
                }
                _ if files.is_empty() => return Err(HandInFault::Empty.into()),
                _ => {
                    return Ok(Self {
                        root: path,
                        files,
                        entry: None,
                        _unpacked: unpacked,
                    });
                }
            }
        }
    }

    /// For a single file on its author's machine: adds the headers and classes that it uses, and returns all that it
    /// needs of its folder, if that is more.
    pub fn add_neighbours(&mut self) -> Option<Home> {
        let entry = self.entry.as_ref().filter(|_| self._unpacked.is_empty())?;
        let entries = needed_by(&self.root, entry);
        let is_built = |file: &&PathBuf| {
            *file == entry || (is_compiled_with(entry, file) && self.root.join(file).is_file())
        };
        self.files = entries.iter().filter(is_built).cloned().collect();
        let is_mailbox = |name: &PathBuf| name == Path::new("in") || name == Path::new("out");
        let needs_more = entries
            .iter()
            .any(|name| !self.files.contains(name) && !is_mailbox(name));
        needs_more.then(|| Home::Part {
            folder: self.root.clone(),
            entries,
        })
    }

    /// Its [paths](Self::paths), and for a single file on its author's machine, those of all that it needs of its folder.
    pub fn with_neighbours(&mut self) -> Result<Vec<(String, PathBuf)>, Unusable> {
        if let Some(Home::Part { entries, .. }) = self.add_neighbours() {
            self.files.clear();
            for entry in entries {
                let path = self.root.join(&entry);
                if !path.is_dir() {
                    self.files.push(entry);
                } else if !is_clutter_name(&entry.to_string_lossy()) {
                    self.files
                        .extend(list(&path, &[])?.into_iter().map(|file| entry.join(file)));
                }
            }
            self.files.sort();
        }
        Ok(self.paths().collect())
    }

    /// Changes whenever a file's name or content does.
    pub fn fingerprint(&self) -> Result<String, Unusable> {
        let mut hasher = blake3::Hasher::new();
        for file in &self.files {
            let content = blake3::Hasher::new()
                .update_reader(File::open(self.root.join(file))?)?
                .finalize();
            hasher
                .update(slashed(file).as_bytes())
                .update(&[0])
                .update(content.as_bytes());
        }
        Ok(hasher.finalize().to_hex()[..32].into())
    }

    /// The copy that [`keep_copy`](Self::keep_copy) made in `folder`.
    pub fn of_copy(folder: &Path, entry: Option<PathBuf>) -> io::Result<Self> {
        let mut files = Vec::new();
        for found in WalkDir::new(folder) {
            let found = found?;
            if let Ok(file) = found.path().strip_prefix(folder)
                && found.file_type().is_file()
            {
                files.push(file.into());
            }
        }
        files.sort();
        Ok(Self {
            root: folder.into(),
            files,
            entry,
            _unpacked: Vec::new(),
        })
    }

    /// A copy may have been kept before there was a limit on its paths.
    pub fn within_the_limits(self) -> Result<Self, Unusable> {
        self.files
            .iter()
            .find_map(|file| fault_of_path(file))
            .map_or(Ok(self), |fault| Err(fault.into()))
    }

    /// Makes `folder` a copy that nobody else changes, whole and on the disk. It fails unless the files are still those of
    /// this `fingerprint`.
    pub fn keep_copy(&self, fingerprint: &str, folder: &Path) -> io::Result<()> {
        let parent = folder.parent().unwrap_or(folder);
        create_folder(parent)?;
        let draft = tempfile::tempdir_in(parent)?;
        self.verified_copy(fingerprint, draft.path())?;
        flush_tree(draft.path())?;
        fs::rename(draft.path(), folder)?;
        flush_folder(parent);
        Ok(())
    }

    /// A copy that outlives these files, and is removed when it is dropped.
    pub fn temporary_copy(&self, fingerprint: &str) -> io::Result<Self> {
        let folder = ScratchFolder::new()?;
        let copy = self.verified_copy(fingerprint, folder.path())?;
        Ok(Self {
            _unpacked: vec![folder],
            ..copy
        })
    }

    /// The same files in `folder`, hashed again now that they are there.
    pub(crate) fn verified_copy(&self, fingerprint: &str, folder: &Path) -> io::Result<Self> {
        let has_changed = || io::Error::other(text!("machine-hand-in-changed"));
        for file in &self.files {
            let copy = folder.join(file);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            let mut original = File::open(self.root.join(file)).map_err(|_| has_changed())?;
            io::copy(&mut original, &mut File::create(copy)?)?;
        }
        let copy = Self {
            root: folder.into(),
            files: self.files.clone(),
            entry: self.entry.clone(),
            _unpacked: Vec::new(),
        };
        if copy.fingerprint().is_ok_and(|found| found == fingerprint) {
            Ok(copy)
        } else {
            Err(has_changed())
        }
    }

    /// The start of one of its files.
    pub fn read(&self, file: &Path) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.files
            .binary_search_by(|known| known.as_path().cmp(file))
            .ok()?;
        File::open(self.root.join(file))
            .ok()?
            .take(MAX_TEXT_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(bytes)
    }

    /// Its files' names, with `/` between folders.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|file| slashed(file))
    }

    /// Each file's name, and where it is.
    pub fn paths(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.names()
            .zip(self.files.iter().map(|file| self.root.join(file)))
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// From the root, in the order of their [`names`](Self::names).
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

/// Its plain files. A link is left out, as it could lead to another team's.
fn list(folder: &Path, secrets: &[PathBuf]) -> Result<Vec<PathBuf>, Unusable> {
    list_without(folder, secrets, "").or_else(|_| list_without(folder, secrets, PACKAGES))
}

/// Leaves out the folders that are called `unwanted`.
fn list_without(
    folder: &Path,
    secrets: &[PathBuf],
    unwanted: &str,
) -> Result<Vec<PathBuf>, Unusable> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_mail = entry
            .path()
            .parent()
            .is_some_and(|up| up.ends_with("in") || up.ends_with("out"))
            && ["in", "out"].contains(&ending(entry.path()).as_str());
        let is_made = entry.file_type().is_dir() && is_marked_folder(entry.path());
        let is_clutter = match entry.path().parent() {
            Some(up) if up.ends_with(IDEA_FOLDER) => source_folders_in(entry.path()).is_empty(),
            _ => {
                entry.file_name() != IDEA_FOLDER
                    && is_clutter_name(&entry.file_name().to_string_lossy())
            }
        };
        entry.depth() == 0
            || !(is_clutter
                || entry.file_name() == unwanted
                || is_recording(entry.path())
                || is_made
                || is_mail
                || secrets.iter().any(|secret| secret == entry.path()))
    };
    let mut files = Vec::new();
    let mut bytes = 0;
    let limits = ArchiveLimits::HAND_IN;
    for (count, entry) in WalkDir::new(folder)
        .into_iter()
        .filter_entry(is_wanted)
        .enumerate()
    {
        let entry = entry.map_err(io::Error::from)?;
        let file = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if let Some(fault) = fault_of_path(file) {
            return Err(fault.into());
        } else if entry.file_type().is_file() {
            bytes += entry.metadata().map_err(io::Error::from)?.len();
            files.push(file.to_owned());
        }
        if count > limits.entries {
            return Err(HandInFault::TooManyFiles(limits.entries).into());
        } else if bytes > limits.bytes {
            return Err(HandInFault::TooLarge(limits.bytes).into());
        }
    }
    files.sort();
    Ok(files)
}

/// The one file or folder at the top, apart from paperwork. Beside a zip, all but a program is paperwork.
fn only_content(files: &[PathBuf]) -> Option<&Path> {
    let zips: Vec<&PathBuf> = files.iter().filter(|file| ending(file) == "zip").collect();
    let is_of_a_program = |file: &PathBuf| {
        let name = file.to_string_lossy().to_uppercase();
        let is_a_note =
            name.starts_with('.') || ["README", "LEEME", "LICENSE"].contains(&name.as_str());
        is_source(file)
            || (["", "toml", "jar", "sh", "exe", "ipynb"].contains(&ending(file).as_str())
                && !is_a_note)
    };
    if let [zip] = zips[..]
        && !files.iter().any(is_of_a_program)
    {
        return Some(zip);
    }
    // A `bot.toml` is read only at the top, so its folder must become that.
    let has_settings = files.iter().any(|file| file.ends_with("bot.toml"));
    let is_paperwork = |file: &&PathBuf| {
        (file.iter().count() == 1 && is_paperwork(file))
            || (has_settings && file.starts_with(IDEA_FOLDER))
    };
    let mut tops = files
        .iter()
        .filter(|file| !is_paperwork(file))
        .filter_map(|file| file.iter().next());
    let top = tops.next()?;
    // Beside `src/`, a text file may well be the program's data.
    let may_be_data = files
        .iter()
        .any(|file| is_paperwork(&file) && ending(file) == "txt")
        && top == "src";
    (tops.all(|other| other == top) && !may_be_data).then(|| Path::new(top))
}

/// A report, a picture or the like, by its name.
pub fn is_paperwork(file: &Path) -> bool {
    !file.ends_with("CMakeLists.txt") && PAPERWORK.split(' ').any(|known| ending(file) == known)
}

fn slashed(file: &Path) -> String {
    file.iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

/// By its content: a program for Linux, Windows or macOS, or a script.
pub(crate) fn is_executable_file(path: &Path) -> bool {
    let start = first_bytes(path);
    let is_a_library = ["so", "dll", "dylib", "o", "a"].contains(&ending(path).as_str())
        || path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().contains(".so."));
    !is_a_library
        && [&b"\x7fELF"[..], b"MZ", b"\xcf\xfa\xed\xfe", b"#!"]
            .iter()
            .any(|magic| start.starts_with(magic))
}

pub(crate) fn make_runnable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755));
    #[cfg(not(unix))]
    path.metadata().map(drop)
}

/// Changes with the files in a program's folder, apart from the `secrets`, and with those that its command names.
/// `None` if they cannot be read, or are too many.
pub fn fingerprint_of(program: &Program, secrets: &[PathBuf]) -> Option<String> {
    let root = program.home.path();
    let mut files = if program.own_folder().is_some() {
        list(root, secrets).ok()?
    } else {
        Vec::new()
    };
    let named = program
        .command
        .iter()
        .map(|word| PathBuf::from(word.replace('\\', "/").trim_start_matches("{dir}/")));
    files.extend(named.filter(|file| file.is_relative() && root.join(file).is_file()));
    HandIn {
        root: root.into(),
        files,
        entry: None,
        _unpacked: Vec::new(),
    }
    .fingerprint()
    .ok()
}
