//! The hand-ins of a whole class: a folder or a zip, as the teacher has collected them or as Moodle or Canvas names them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use battleship_engine::printable;
use battleship_files::ScratchFolder;
use battleship_games::{BotSettings, MachineFault};
use battleship_lang::{Text, text};
use battleship_programs::{ArchiveLimits, HandIn, Unusable, is_clutter_name, is_zip, unpack_zip};
use battleship_protocol::{check_name, name_key};
use regex_lite::Regex;

use crate::{Error, is_a_tournaments_folder};

/// `Ana Ruiz_123_assignsubmission_file_`, as a folder or before a file's own name.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(.+)_(\d+)_assignsubmission_(?:file|(onlinetext|comments))_?(.*)$")
});
/// `ruizana_LATE_123_456_bot-1.py`. Canvas numbers a file that was handed in again.
static CANVAS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^_]+)_(?:LATE_|late_)?(\d{2,})_\d{3,}_(.+?)(?:-\d+)?(\.\w+)?$"));
/// What a teacher keeps beside the hand-ins.
const PAPERWORK: [&str; 13] = [
    "pdf", "doc", "docx", "odt", "md", "txt", "html", "png", "jpg", "csv", "xlsx", "toml", "log",
];
const LONGEST_NAME: usize = 64;

/// Every hand-in, each under a name of its own.
#[derive(Default)]
pub(crate) struct Download {
    pub(crate) hand_ins: Vec<(String, Result<HandIn, Unusable>)>,
    /// What the teacher should hear of.
    pub(crate) warnings: Vec<Text>,
    /// Holds what had to be unpacked or gathered.
    pub(crate) scratch: Option<ScratchFolder>,
}

/// What one student has handed in.
struct StudentFiles {
    name: String,
    /// How the teacher would find it.
    label: String,
    path: PathBuf,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are ours, and tests use each")
}

impl Download {
    /// `taken` are the names of the other teams. The folder `out` is no hand-in.
    pub(crate) fn find(path: &Path, taken: &[String], out: &Path) -> Result<Self, Error> {
        let scratch = ScratchFolder::new().map_err(MachineFault::in_temporary_folder)?;
        let out = dunce::canonicalize(out).ok();
        let mut entries = vec![dunce::canonicalize(path).map_err(MachineFault::at(path))?];
        let mut unwrapped = 0;
        // A download is often zipped, or inside a folder of its own.
        while let [only] = &entries[..]
            && (unwrapped == 0 || is_a_wrapper(only))
            && unwrapped < 4
        {
            let mut folder = only.clone();
            if is_zip(only) {
                folder = scratch.path().join(format!("zip-{unwrapped}"));
                fs::create_dir(&folder).map_err(MachineFault::in_temporary_folder)?;
                let refused = |unusable| match unusable {
                    Unusable::HandIn(fault) => Error::BadDownload {
                        path: path.into(),
                        fault,
                    },
                    Unusable::Machine(cause) => MachineFault::Build {
                        team: path.display().to_string(),
                        cause,
                    }
                    .into(),
                };
                unpack_zip(only, &folder, ArchiveLimits::CLASS).map_err(refused)?;
            }
            entries = possible_hand_ins(&folder, out.as_deref())?;
            unwrapped += 1;
        }
        let students =
            gather(entries, scratch.path()).map_err(MachineFault::in_temporary_folder)?;
        Ok(Self {
            scratch: Some(scratch),
            ..Self::named(students, taken)
        })
    }

    fn named(students: Vec<StudentFiles>, taken: &[String]) -> Self {
        let mut by_name: BTreeMap<String, Vec<(String, StudentFiles, _)>> = BTreeMap::new();
        for student in students {
            let hand_in = HandIn::open(&student.path);
            let settings = hand_in
                .as_ref()
                .ok()
                .and_then(|hand_in| BotSettings::of(hand_in).ok())
                .unwrap_or_default();
            let name = settings
                .name()
                .filter(|name| check_name(name).is_ok())
                .map_or_else(|| as_a_name(&student.name), String::from);
            by_name
                .entry(name_key(&name))
                .or_default()
                .push((name, student, hand_in));
        }
        let mut download = Self::default();
        let mut is_taken: Vec<String> = taken.iter().map(|name| name_key(name)).collect();
        for (key, same) in by_name {
            let is_contested = same.len() > 1 || is_taken.contains(&key);
            if is_contested {
                let name = &same[0].0;
                let labels = same
                    .iter()
                    .map(|(_, student, _)| student.label.as_str())
                    .collect::<Vec<_>>()
                    .join(", ");
                download
                    .warnings
                    .push(text!("class-contested-name", name, labels));
            }
            for (name, student, hand_in) in same {
                let wanted = if is_contested {
                    as_a_name(&student.label)
                } else {
                    name
                };
                let numbered = (2..).map(|number| format!("{wanted:.58} ({number})"));
                let name = [wanted.clone()]
                    .into_iter()
                    .chain(numbered)
                    .find(|name| !is_taken.contains(&name_key(name)))
                    .unwrap_or_default();
                is_taken.push(name_key(&name));
                download.hand_ins.push((name, hand_in));
            }
        }
        download
    }
}

/// A lone entry holds the class, unless it is one student's.
fn is_a_wrapper(path: &Path) -> bool {
    let name = file_name(path);
    let is_a_project = ["bot.toml", "CMakeLists.txt", "Makefile", "Cargo.toml"]
        .iter()
        .any(|file| path.join(file).exists());
    (path.is_dir() || is_zip(path))
        && !is_a_project
        && !MOODLE.is_match(&name)
        && !CANVAS.is_match(&name)
}

fn possible_hand_ins(folder: &Path, out: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
    let is_possible = |path: &PathBuf| {
        let name = file_name(path);
        let ending = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_a_students = MOODLE.is_match(&name) || CANVAS.is_match(&name);
        let is_paperwork = path.is_file() && PAPERWORK.contains(&ending.as_str()) && !is_a_students;
        let is_results = out == Some(path) || is_a_tournaments_folder(path);
        !(name.starts_with('.') || is_clutter_name(&name) || is_paperwork || is_results)
    };
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .map_err(MachineFault::at(folder))?
        .flatten()
        .map(|entry| entry.path())
        .filter(is_possible)
        .collect();
    paths.sort();
    Ok(paths)
}

/// Moodle and Canvas put a student's name before each of their files. Those get a folder, and their own names back.
fn gather(entries: Vec<PathBuf>, scratch: &Path) -> std::io::Result<Vec<StudentFiles>> {
    let mut students: Vec<StudentFiles> = Vec::new();
    for path in entries {
        let label = file_name(&path);
        let part = |found: &regex_lite::Captures, index| {
            found
                .get(index)
                .map_or(String::new(), |part| part.as_str().to_owned())
        };
        let (name, id, own_name) = match (MOODLE.captures(&label), CANVAS.captures(&label)) {
            (Some(moodle), _) if moodle.get(3).is_some() => continue,
            (Some(moodle), _) => (part(&moodle, 1), part(&moodle, 2), part(&moodle, 4)),
            (_, Some(canvas)) => (
                part(&canvas, 1),
                part(&canvas, 2),
                part(&canvas, 3) + &part(&canvas, 4),
            ),
            _ => {
                let name = if path.is_dir() {
                    label.clone()
                } else {
                    path.file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into()
                };
                students.push(StudentFiles { name, label, path });
                continue;
            }
        };
        let label = format!("{name} {id}");
        let folder = scratch.join(format!("student-{name}-{id}"));
        if path.is_dir() || own_name.trim_matches('.').is_empty() {
            students.push(StudentFiles { name, label, path });
            continue;
        }
        if !folder.exists() {
            fs::create_dir(&folder)?;
            students.push(StudentFiles {
                name,
                label,
                path: folder.clone(),
            });
        }
        // Two files that had one name both stay.
        let copy = folder.join(if folder.join(&own_name).exists() {
            file_name(&path)
        } else {
            own_name
        });
        fs::copy(&path, copy)?;
    }
    Ok(students)
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn as_a_name(text: &str) -> String {
    let name = format!("{:.LONGEST_NAME$}", printable(text.trim()));
    if check_name(&name).is_ok() {
        name.trim().into()
    } else {
        "?".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each team that these files make, with its own files.
    fn teams(files: &[&str], taken: &[String]) -> Vec<String> {
        let dir = tempfile::tempdir().unwrap();
        for file in files {
            let path = dir.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(
                path,
                if file.ends_with("bot.toml") {
                    "name = 'Los Corsarios'"
                } else {
                    ""
                },
            )
            .unwrap();
        }
        let download = Download::find(dir.path(), taken, &dir.path().join("results")).unwrap();
        let line = |(name, hand_in): &(String, Result<HandIn, Unusable>)| {
            format!(
                "{name}: {}",
                hand_in
                    .as_ref()
                    .unwrap()
                    .names()
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        };
        download.hand_ins.iter().map(line).collect()
    }

    #[test]
    fn a_gradebooks_names_are_taken_off_the_files_and_given_to_the_teams() {
        let moodle = [
            "Ana Ruiz_11_assignsubmission_file_/bot.py",
            "Ana Ruiz_11_assignsubmission_onlinetext_/onlinetext.html",
            "Beto Paz_12_assignsubmission_file_bot.py",
        ];
        assert_eq!(
            teams(&moodle, &[]),
            ["Ana Ruiz: bot.py", "Beto Paz: bot.py"]
        );
        let canvas = [
            "solcaro_LATE_345_6789_main-2.py",
            "solcaro_LATE_345_6790_helper-1.py",
            "ruizana_12_999_bot.py",
        ];
        assert_eq!(
            teams(&canvas, &[]),
            ["ruizana: bot.py", "solcaro: helper.py main.py"]
        );
    }

    #[test]
    fn paperwork_results_and_a_wrapping_folder_are_no_teams() {
        assert_eq!(
            teams(
                &[
                    "week 1/ana.py",
                    "week 1/beto.py",
                    "notas.xlsx",
                    "results/x.py"
                ],
                &[]
            ),
            ["ana: ana.py", "beto: beto.py"]
        );
    }

    #[test]
    fn a_contested_name_goes_to_nobody() {
        let files = ["dani/bot.toml", "eva/bot.toml", "house.py"];
        assert_eq!(
            teams(&files, &["House".into()]),
            ["house.py: house.py", "dani: bot.toml", "eva: bot.toml"]
        );
    }
}
