//! The hand-ins of a whole class: a folder or a zip, as the teacher has collected them or as Moodle or Canvas names them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use battleship_engine::printable;
use battleship_files::ScratchFolder;
use battleship_lang::{Text, text};
use battleship_programs::{ArchiveLimits, is_clutter_name, is_zip, unpack_zip};
use battleship_protocol::{check_name, name_key};
use regex_lite::Regex;

use super::submission::Submission;
use super::wording::hand_in_finding;
use crate::Error;

/// `Ana Ruiz_123_assignsubmission_file_`, as a folder or before a file's own name.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+)_(\d+)_assignsubmission_(?:file|(onlinetext|comments))_?(.*)$"));
/// `ruizana_LATE_123_456_bot-1.py`. Canvas numbers a file that was handed in again.
static CANVAS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^_]+)_(?:LATE_|late_)?(\d{2,})_\d{3,}_(.+?)(?:-\d+)?(\.\w+)?$"));
/// What a teacher keeps beside the hand-ins.
const PAPERWORK: [&str; 13] =
    ["pdf", "doc", "docx", "odt", "md", "txt", "html", "png", "jpg", "csv", "xlsx", "toml", "log"];
const LONGEST_NAME: usize = 64;

/// Every hand-in, each under a name of its own.
#[derive(Debug, Default)]
pub(crate) struct Class {
    pub(crate) hand_ins: Vec<(String, Submission)>,
    /// What the teacher should hear of.
    pub(crate) warnings: Vec<Text>,
    /// Holds what had to be unpacked or gathered.
    pub(crate) scratch: Option<ScratchFolder>,
}

/// What one student has handed in.
struct Parcel {
    name: String,
    /// How the teacher would find it.
    label: String,
    path: PathBuf,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are ours, and tests use each")
}

impl Class {
    /// `taken` are the names of the other entrants. The folder `out` is no hand-in.
    pub(crate) fn find(path: &Path, taken: &[String], out: Option<&Path>) -> Result<Self, Error> {
        let scratch = ScratchFolder::new().map_err(Error::in_temporary_folder)?;
        let out = out.and_then(|out| dunce::canonicalize(out).ok());
        let (mut entries, mut unwrapped) = (vec![dunce::canonicalize(path).map_err(Error::at(path))?], 0);
        // A download is often zipped, or inside a folder of its own.
        while let [only] = &entries[..]
            && (unwrapped == 0 || is_a_wrapper(only))
            && unwrapped < 4
        {
            let mut folder = only.clone();
            if is_zip(only) {
                folder = scratch.path().join(format!("zip-{unwrapped}"));
                fs::create_dir(&folder).map_err(Error::in_temporary_folder)?;
                let refused = |fault| Error::BadClass { path: path.into(), finding: hand_in_finding(&fault) };
                unpack_zip(only, &folder, ArchiveLimits::CLASS).map_err(refused)?;
            }
            (entries, unwrapped) = (possible_hand_ins(&folder, out.as_deref())?, unwrapped + 1);
        }
        let parcels = gather(entries, scratch.path()).map_err(Error::in_temporary_folder)?;
        Ok(Self { scratch: Some(scratch), ..Self::named(parcels, taken) })
    }

    fn named(parcels: Vec<Parcel>, taken: &[String]) -> Self {
        let mut by_name: BTreeMap<String, Vec<(String, Parcel, Submission)>> = BTreeMap::new();
        for parcel in parcels {
            let submission = Submission::open(&parcel.path);
            let name = submission
                .name()
                .filter(|name| check_name(name).is_ok())
                .map_or_else(|| as_a_name(&parcel.name), String::from);
            by_name.entry(name_key(&name)).or_default().push((name, parcel, submission));
        }
        let mut class = Self::default();
        let mut is_taken: Vec<String> = taken.iter().map(|name| name_key(name)).collect();
        for (key, same) in by_name {
            let is_contested = same.len() > 1 || is_taken.contains(&key);
            if is_contested {
                let (name, labels) = (
                    &same[0].0,
                    same.iter().map(|(_, parcel, _)| parcel.label.as_str()).collect::<Vec<_>>().join(", "),
                );
                class.warnings.push(text!("class-contested-name", name, labels));
            }
            for (name, parcel, submission) in same {
                let wanted = if is_contested { as_a_name(&parcel.label) } else { name };
                let numbered = (2..).map(|number| format!("{wanted:.58} ({number})"));
                let name = [wanted.clone()]
                    .into_iter()
                    .chain(numbered)
                    .find(|name| !is_taken.contains(&name_key(name)))
                    .unwrap_or_default();
                is_taken.push(name_key(&name));
                class.hand_ins.push((name, submission));
            }
        }
        class
    }
}

/// A lone entry holds the class, unless it is one student's.
fn is_a_wrapper(path: &Path) -> bool {
    let name = file_name(path);
    let is_a_project =
        ["bot.toml", "CMakeLists.txt", "Makefile", "Cargo.toml"].iter().any(|file| path.join(file).exists());
    (path.is_dir() || is_zip(path)) && !is_a_project && !MOODLE.is_match(&name) && !CANVAS.is_match(&name)
}

fn possible_hand_ins(folder: &Path, out: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
    let is_possible = |path: &PathBuf| {
        let (name, ending) =
            (file_name(path), path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
        let is_a_students = MOODLE.is_match(&name) || CANVAS.is_match(&name);
        let is_paperwork = path.is_file() && PAPERWORK.contains(&ending.as_str()) && !is_a_students;
        let is_results = out == Some(path) || path.join(".battleship/tournament.json").exists();
        !(name.starts_with('.') || is_clutter_name(&name) || is_paperwork || is_results)
    };
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .map_err(Error::at(folder))?
        .flatten()
        .map(|entry| entry.path())
        .filter(is_possible)
        .collect();
    paths.sort();
    Ok(paths)
}

/// Moodle and Canvas put a student's name before each of their files. Those get a folder, and their own names back.
fn gather(entries: Vec<PathBuf>, scratch: &Path) -> std::io::Result<Vec<Parcel>> {
    let mut parcels: Vec<Parcel> = Vec::new();
    for path in entries {
        let label = file_name(&path);
        let part = |found: &regex_lite::Captures, index| {
            found.get(index).map_or(String::new(), |part| part.as_str().to_owned())
        };
        let (name, id, own_name) = match (MOODLE.captures(&label), CANVAS.captures(&label)) {
            (Some(moodle), _) if moodle.get(3).is_some() => continue,
            (Some(moodle), _) => (part(&moodle, 1), part(&moodle, 2), part(&moodle, 4)),
            (_, Some(canvas)) => (part(&canvas, 1), part(&canvas, 2), part(&canvas, 3) + &part(&canvas, 4)),
            _ => {
                let name = if path.is_dir() {
                    label.clone()
                } else {
                    path.file_stem().unwrap_or_default().to_string_lossy().into()
                };
                parcels.push(Parcel { name, label, path });
                continue;
            }
        };
        let (label, folder) = (format!("{name} {id}"), scratch.join(format!("student-{name}-{id}")));
        if path.is_dir() || own_name.trim_matches('.').is_empty() {
            parcels.push(Parcel { name, label, path });
            continue;
        }
        if !folder.exists() {
            fs::create_dir(&folder)?;
            parcels.push(Parcel { name, label, path: folder.clone() });
        }
        // Two files that had one name both stay.
        let copy = folder.join(if folder.join(&own_name).exists() { file_name(&path) } else { own_name });
        fs::copy(&path, copy)?;
    }
    Ok(parcels)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn as_a_name(text: &str) -> String {
    let name = format!("{:.LONGEST_NAME$}", printable(text.trim()));
    if check_name(&name).is_ok() { name.trim().into() } else { "?".into() }
}
