//! Moodle's names: `Ana Ruiz_123_assignsubmission_file_`, as a folder or before a file's own name.
//!
//! Since 4.1 a group has one folder, under its own name and number, and the default group has no number. Before that, each
//! member had a copy, as `Group-Member_123_…`.

use std::sync::LazyLock;

use battleship_store::Platform;
use regex_lite::Regex;

use super::listing::Entry;
use super::{Delivery, Part, Piece, pattern};

static NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_+(?:(\d+)_)?assignsubmission_([a-z]+)_?(.*)$"));

pub(super) fn piece(entry: &Entry) -> Option<Piece> {
    let found = NAME.captures(&entry.name)?;
    let part = match &found[3] {
        "file" => Part::after_prefix(&found[4]),
        "onlinetext" => Part::Text,
        _ => Part::Receipt,
    };
    let id = found.get(2).map_or("", |id| id.as_str());
    Some(Piece::new(entry, Platform::Moodle, &found[1], id, part))
}

/// Makes one of the copies that the members of a group have. Only their files can tell `Group-Member` from `García-López`.
pub(super) fn join_members(deliveries: Vec<Delivery>) -> Vec<Delivery> {
    let mut joined: Vec<(Option<String>, Delivery)> = Vec::new();
    for delivery in deliveries {
        let content = content_of_a_member(&delivery);
        let mut same_files = joined
            .iter_mut()
            .filter(|(other, _)| content.is_some() && *other == content);
        let group = same_files.find_map(|(_, first)| Some((group_of(first, &delivery)?, first)));
        match group {
            Some((name, first)) => first.absorb(delivery, name),
            None => joined.push((content, delivery)),
        }
    }
    joined.into_iter().map(|(_, delivery)| delivery).collect()
}

fn content_of_a_member(delivery: &Delivery) -> Option<String> {
    let account = delivery.owner.authors.first()?.account.as_ref()?;
    let may_be_a_member =
        account.platform == Platform::Moodle && delivery.owner.student.contains('-');
    may_be_a_member.then(|| delivery.fingerprint())?
}

/// The longest start that all their names have before a hyphen.
fn group_of(first: &Delivery, other: &Delivery) -> Option<String> {
    let name = &other.owner.student;
    let mut starts = name.rmatch_indices('-').map(|(end, _)| &name[..=end]);
    let shared = starts.find(|start| {
        first
            .owner
            .authors
            .iter()
            .all(|author| author.name.starts_with(start))
    })?;
    // `Team-1-Ana` and `Team-2-Beto` are of two groups, one of which has copied.
    let mut rests = first
        .owner
        .authors
        .iter()
        .chain(&other.owner.authors)
        .map(|author| &author.name[shared.len()..]);
    let is_a_person = |rest: &str| {
        rest.split_once('-')
            .is_none_or(|(start, _)| start.chars().count() > 2 && !start.contains(char::is_numeric))
    };
    rests
        .all(is_a_person)
        .then(|| shared.trim_end_matches('-').into())
}
