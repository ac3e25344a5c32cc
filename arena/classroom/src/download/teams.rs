//! The folders of Microsoft Teams: `Submitted files/Ana Ruiz/Lab 3/Version 2/`, with one for each student and assignment.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use battleship_lang::text;
use battleship_protocol::search_key;
use battleship_store::Platform;

use super::fault::DownloadFault;
use super::listing::{Entry, Lister};
use super::{Part, Piece};

const SUBMITTED: [&str; 3] = [
    "submitted files",
    "archivos enviados",
    "archivos entregados",
];

pub(super) fn holds_the_hand_ins(entry: &Entry) -> bool {
    entry.path.is_dir() && SUBMITTED.contains(&search_key(&entry.name).as_str())
}

/// Whether each is a student's folder. That of a student who has handed in nothing is empty.
pub(super) fn has_its_layout(entries: &[Entry]) -> bool {
    let inside = |folder: &Path| {
        let found = fs::read_dir(folder).into_iter().flatten().flatten();
        found
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(|entry| entry.path())
    };
    let students = || entries.iter().filter(|entry| !entry.is_paperwork());
    let assignments: Vec<_> = students()
        .flat_map(|student| inside(&student.path))
        .collect();
    let versions: Vec<_> = assignments
        .iter()
        .flat_map(|assignment| inside(assignment))
        .collect();
    students().all(|student| student.path.is_dir())
        && assignments.iter().all(|assignment| assignment.is_dir())
        && !versions.is_empty()
        && versions.iter().all(|version| number_of(version).is_some())
}

/// `None` unless the `entries` have its layout.
pub(super) fn pieces(
    entries: &[Entry],
    wanted: Option<&str>,
    lister: &mut Lister,
) -> Result<Option<Vec<Piece>>, DownloadFault> {
    if !has_its_layout(entries) {
        return Ok(None);
    }
    let mut pieces = Vec::new();
    let mut assignments = BTreeSet::new();
    for student in entries {
        if student.is_paperwork() {
            lister.pass_over(&student.name, text!("passed-over-paperwork"));
            continue;
        }
        for assignment in lister.entries_of(&student.path)? {
            assignments.insert(assignment.name.clone());
            if wanted.is_some_and(|wanted| search_key(wanted) != search_key(&assignment.name)) {
                continue;
            }
            for version in lister.entries_of(&assignment.path)? {
                let name = format!("{}/{}/{}", student.name, assignment.name, version.name);
                pieces.push(Piece {
                    attempt: Vec::from_iter(number_of(&version.path)),
                    ..Piece::new(
                        &Entry { name, ..version },
                        Platform::Teams,
                        &student.name,
                        "",
                        Part::Whole,
                    )
                });
            }
        }
    }
    if pieces.is_empty() || (wanted.is_none() && assignments.len() > 1) {
        return Err(DownloadFault::WhichAssignment(text!(
            "tournament-which-assignment",
            names = Vec::from_iter(assignments.iter().cloned()).join(", ")
        )));
    }
    Ok(Some(pieces))
}

fn number_of(version: &Path) -> Option<u64> {
    search_key(&version.file_name()?.to_string_lossy())
        .strip_prefix("version ")?
        .parse()
        .ok()
}
