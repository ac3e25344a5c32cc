//! What a download's folders and zips hold, and a note for all that is left aside.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_building::{
    ArchiveLimits, HandIn, RefusedEntry, Unusable, is_clutter_name, is_paperwork, is_zip,
    unpack_class,
};
use battleship_findings::HandInFault;
use battleship_games::MachineFault;
use battleship_lang::{Explain, Text, decode_text, text};
use battleship_store::is_a_tournaments_folder;

use super::fault::DownloadFault;

/// What a teacher keeps beside the hand-ins, apart from reports and pictures.
const TEACHERS_FILES: [&str; 4] = ["csv", "tsv", "toml", "log"];
/// A folder with one of these is one team's.
const PROJECT_FILES: [&str; 4] = ["bot.toml", "CMakeLists.txt", "Makefile", "Cargo.toml"];

/// A file or a folder of the download.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// Why it, or something in it, could not be unpacked.
    pub(super) fault: Option<HandInFault>,
}

impl Entry {
    pub(super) fn is_paperwork(&self) -> bool {
        let name = Path::new(&self.name);
        let has_ending = |ending| {
            name.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        !self.path.is_dir() && (is_paperwork(name) || TEACHERS_FILES.into_iter().any(has_ending))
    }

    pub(super) fn is_a_project(&self) -> bool {
        PROJECT_FILES
            .iter()
            .any(|file| self.path.join(file).exists())
    }

    /// Whether it looks like a whole hand-in, and not like one of a program's modules.
    pub(super) fn could_play(&self) -> bool {
        let speaks = |hand_in: HandIn| {
            let mut sources = hand_in
                .names()
                .map(PathBuf::from)
                .filter(|name| !is_paperwork(name));
            sources.any(|name| {
                let content = hand_in.read(&name).unwrap_or_default();
                String::from_utf8_lossy(&content)
                    .to_uppercase()
                    .contains("HANDSHAKE")
            })
        };
        is_zip(&self.path) || (!self.is_paperwork() && HandIn::open(&self.path).is_ok_and(speaks))
    }

    /// The start of a small file.
    pub(super) fn text(&self) -> Option<String> {
        let content = HandIn::open(&self.path).ok()?.read(Path::new(&self.name))?;
        Some(decode_text(&content).into())
    }
}

#[derive(Clone)]
pub(super) struct Lister<'a> {
    scratch: &'a Path,
    out: Option<PathBuf>,
    /// Each path is where the entry would have been unpacked.
    refused: Vec<RefusedEntry>,
    notes: Vec<Text>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(scratch: &'a Path, out: &Path) -> Self {
        Self {
            scratch,
            out: dunce::canonicalize(out).ok(),
            refused: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// An empty one, which lasts as long as the download.
    pub(super) fn new_folder(&self) -> Result<PathBuf, MachineFault> {
        let folder =
            tempfile::tempdir_in(self.scratch).map_err(MachineFault::in_temporary_folder)?;
        Ok(folder.keep())
    }

    /// Those of a folder or a zip, by name, without clutter and results.
    pub(super) fn entries_of(&mut self, path: &Path) -> Result<Vec<Entry>, DownloadFault> {
        let folder = if is_zip(path) {
            self.unpack(path)?
        } else {
            path.into()
        };
        let found = fs::read_dir(&folder).map_err(MachineFault::at(&folder))?;
        let inside = |refused: &RefusedEntry| {
            Some(folder.join(refused.path.strip_prefix(&folder).ok()?.iter().next()?))
        };
        let mut paths: Vec<PathBuf> = found.flatten().map(|entry| entry.path()).collect();
        paths.extend(self.refused.iter().filter_map(inside));
        paths.sort();
        paths.dedup();
        let mut entries = Vec::new();
        for path in paths {
            let name: String = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            let is_results = self.out.as_ref() == Some(&path) || is_a_tournaments_folder(&path);
            // With a student's name before it, even a compiler's product shows who has handed in.
            let is_clutter = is_clutter_name(&name) && !name.contains(|c: char| c.is_ascii_digit());
            if name.starts_with('.') || is_clutter || is_results {
                continue;
            }
            let refused = self
                .refused
                .iter()
                .find(|refused| refused.path.starts_with(&path));
            entries.push(Entry {
                name,
                fault: refused.map(|refused| refused.fault.clone()),
                path,
            });
        }
        Ok(entries)
    }

    fn unpack(&mut self, zip: &Path) -> Result<PathBuf, DownloadFault> {
        let folder = self.new_folder()?;
        let refused =
            unpack_class(zip, &folder, ArchiveLimits::CLASS).map_err(
                |unusable| match unusable {
                    Unusable::HandIn(fault) => DownloadFault::Unreadable {
                        path: zip.into(),
                        fault,
                    },
                    Unusable::Machine(cause) => MachineFault::Build {
                        team: zip.display().to_string(),
                        cause,
                    }
                    .into(),
                },
            )?;
        for RefusedEntry { path, fault } in refused {
            self.pass_over(&path.to_string_lossy(), fault.to_text());
            self.refused.push(RefusedEntry {
                path: folder.join(path),
                fault,
            });
        }
        Ok(folder)
    }

    pub(super) fn pass_over(&mut self, name: &str, why: Text) {
        self.notes
            .push(text!("passed-over", name = format!("{name:.200}"), why));
    }

    pub(super) fn note(&mut self, line: Option<Text>) {
        self.notes.extend(line);
    }

    pub(super) fn into_notes(self) -> Vec<Text> {
        self.notes
    }
}
