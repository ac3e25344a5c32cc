//! The names of Blackboard and Brightspace, whose downloads hold every attempt with its time.

use std::collections::HashMap;
use std::sync::LazyLock;

use battleship_store::Platform;
use regex_lite::Regex;

use super::listing::Entry;
use super::{Part, Piece, pattern};

/// `Lab 3_aruiz_attempt_2026-09-24-21-26-05_bot.py`. Without a file's name, it is that attempt's receipt.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+_.+?)_(?:attempt|intento)_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$"));
static RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(?:Name|Nombre): *(.+?) *\((.+)\)\s*$"));
/// `397063-2557369 - Ana Ruiz - Sep 24, 2026 926 PM`, as a folder or before ` - ` and a file's name.
static BRIGHTSPACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(\d+)-\d+ ?- (.+?) ?- ([^-]*)\b(\d{4}),? (\d{1,2})[:_.]?(\d\d)(?:\W*([ap])\W*m\b\.?)?(?: ?- (.+))?$",
    )
});
/// How each begins, in English and in Spanish.
const MONTHS: [&str; 12] = [
    "jan ene", "feb", "mar", "apr abr", "may", "jun", "jul", "aug ago", "sep set", "oct", "nov",
    "dec dic",
];

/// What a Blackboard download's receipts say of its students.
pub(super) struct Blackboard {
    /// The name and the user name, by what comes before `_attempt_`.
    students: HashMap<String, (String, String)>,
}

impl Blackboard {
    pub(super) fn among(entries: &[Entry]) -> Self {
        let student = |entry: &Entry| {
            let found = BLACKBOARD
                .captures(&entry.name)
                .filter(|found| found.get(3).is_none())?;
            let receipt = entry.text()?;
            let named = RECEIPT.captures(&receipt)?;
            Some((found[1].into(), (named[1].into(), named[2].into())))
        };
        Self {
            students: entries.iter().filter_map(student).collect(),
        }
    }

    pub(super) fn piece(&self, entry: &Entry) -> Option<Piece> {
        let found = BLACKBOARD.captures(&entry.name)?;
        // Both the assignment and the user name may hold underscores. Too much of the name never joins two students.
        let user = found[1].split_once('_')?.1;
        let (name, user) = self
            .students
            .get(&found[1])
            .map_or((user, user), |(name, user)| (name, user));
        let part = found
            .get(3)
            .map_or(Part::Receipt, |file| Part::after_prefix(file.as_str()));
        Some(Piece {
            attempt: found[2]
                .split('-')
                .filter_map(|number| number.parse().ok())
                .collect(),
            ..Piece::new(entry, Platform::Blackboard, name, user, part)
        })
    }
}

pub(super) fn of_brightspace(entry: &Entry) -> Option<Piece> {
    let found = BRIGHTSPACE.captures(&entry.name)?;
    let date = found[3].to_lowercase();
    let words = || date.split(|c: char| !c.is_alphanumeric());
    let is_named = |starts: &&str| {
        starts
            .split(' ')
            .any(|start| words().any(|word| word.starts_with(start)))
    };
    let month = MONTHS.iter().position(is_named)? as u64;
    let day = words().find_map(|word| word.parse().ok())?;
    let hour: u64 = found[5].parse().ok()?;
    let hour = found.get(7).map_or(hour, |half| {
        hour % 12 + 12 * u64::from(half.as_str().eq_ignore_ascii_case("p"))
    });
    let part = Part::after_prefix(found.get(8).map_or("", |file| file.as_str()));
    Some(Piece {
        attempt: vec![
            found[4].parse().ok()?,
            month,
            day,
            hour,
            found[6].parse().ok()?,
        ],
        ..Piece::new(entry, Platform::Brightspace, &found[2], &found[1], part)
    })
}
