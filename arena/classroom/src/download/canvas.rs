//! Canvas's names: `ruizana_LATE_101_9001_bot-1.py` has the student's number and the file's, and `ruizana_101_link.html` is a
//! link. A group has its own name and one member's number. Under anonymous grading, they begin like `anon_Xy3zA_9001_`.
//!
//! Anybody might name a file so. Thus a download is Canvas's only if all of it fits.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use battleship_store::Platform;
use regex_lite::Regex;

use super::listing::Entry;
use super::{Part, Piece, pattern};

static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?i:LATE_)?(anon_([[:alnum:]]+))_(?:(link|text)\.html|(\d+)_(.+))$")
});
static LINK_OR_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^ .-]+?)_(?i:LATE_)?(\d+)_(link|text)\.html$"));
static NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^_(?i:(LATE)_)?(\d+)_(\d{1,19})_(.+)$"));
/// What Canvas adds to a file whose name that student has used before.
static RESUBMITTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(.+?)(?:-\d+|-[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\.\w+)?$")
});

/// One way to read a file's name.
#[derive(Clone, Copy)]
struct Reading<'a> {
    name: &'a str,
    user: &'a str,
    attachment: &'a str,
    file: &'a str,
}

pub(super) fn is_its_zip(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name.to_string_lossy()
            .to_lowercase()
            .starts_with("submissions")
    }) && path.is_file()
}

/// The error has the name that does not fit, if most others do.
pub(super) fn pieces(entries: &[Entry], is_expected: bool) -> Result<Vec<Piece>, Option<String>> {
    let mut certain: Vec<f64> = (entries.iter().map(|entry| readings(&entry.name)))
        .filter_map(|readings| Some(<[Reading; 1]>::try_from(readings).ok()?[0].size()))
        .collect();
    certain.sort_by(f64::total_cmp);
    let usual_size = certain.get(certain.len() / 2).copied();
    let mut pieces = Vec::new();
    let mut misfits = Vec::new();
    for entry in entries {
        match piece(entry, usual_size).filter(|_| !entry.path.is_dir()) {
            Some(piece) => pieces.push(piece),
            None if entry.is_paperwork() => {}
            None => misfits.push(entry.name.clone()),
        }
    }
    let mut names_by_user: HashMap<&str, HashSet<&str>> = HashMap::new();
    for Piece { author, .. } in &pieces {
        let user = author.account.as_ref().map_or("", |account| &account.id);
        names_by_user.entry(user).or_default().insert(&author.name);
    }
    let names: HashSet<&str> = names_by_user.values().flatten().copied().collect();
    let are_students = names_by_user.values().all(|names| names.len() == 1)
        && names.len() >= if is_expected { 1 } else { 2 };
    match misfits.first() {
        None if are_students => Ok(pieces),
        misfit => Err(misfit
            .filter(|_| are_students && misfits.len() < pieces.len())
            .cloned()),
    }
}

fn piece(entry: &Entry, usual_size: Option<f64>) -> Option<Piece> {
    let typed = |name: &str, user: &str, kind: &str| {
        let part = if kind == "link" {
            Part::Link
        } else {
            Part::Text
        };
        Some(Piece::new(entry, Platform::Canvas, name, user, part))
    };
    let anonymous = ANONYMOUS.captures(&entry.name);
    let reading = if let Some(found) = &anonymous {
        match found.get(3) {
            Some(kind) => return typed(&found[1], &found[1], kind.as_str()),
            None => Reading {
                name: &found[1],
                user: &found[1],
                attachment: &found[4],
                file: &found[5],
            },
        }
    } else if let Some(found) = LINK_OR_TEXT.captures(&entry.name) {
        return typed(&found[1], &found[2], &found[3]);
    } else {
        // In `grupo_13_103_9005_bot.py`, the file's number is the one that is most like the others', or else the highest.
        let oddness = |reading: &Reading| {
            usual_size.map_or(-reading.size(), |usual| (reading.size() - usual).abs())
        };
        readings(&entry.name)
            .into_iter()
            .min_by(|one, other| oddness(one).total_cmp(&oddness(other)))?
    };
    let file = RESUBMITTED.replace(reading.file, "$1$2");
    let mut piece = Piece::new(
        entry,
        Platform::Canvas,
        reading.name,
        reading.user,
        Part::after_prefix(&file),
    );
    piece.author.account.as_mut()?.attachment = Some(reading.attachment.into());
    Some(piece)
}

/// Both a group's name and a file's own may hold numbers and underscores.
fn readings(whole: &str) -> Vec<Reading<'_>> {
    let mut readings = Vec::new();
    for (end, _) in whole.match_indices('_') {
        let name = &whole[..end];
        if name.is_empty() || name.contains([' ', '.', '-']) {
            break;
        }
        let Some(found) = NUMBERS.captures(&whole[end..]) else {
            continue;
        };
        let [user, attachment, file] =
            [2, 3, 4].map(|group| found.get(group).map_or("", |part| part.as_str()));
        let reading = Reading {
            name,
            user,
            attachment,
            file,
        };
        if found.get(1).is_some() {
            return vec![reading];
        }
        readings.push(reading);
    }
    readings
}

impl Reading<'_> {
    /// The order of magnitude of the file's number.
    fn size(&self) -> f64 {
        self.attachment.parse::<f64>().unwrap_or(0.0).ln_1p()
    }
}
