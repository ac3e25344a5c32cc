//! Which column of a roster holds what.

use std::cmp::Reverse;

use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};

use super::gradebook::kind_and_id_column;
use super::headings::{Role, SEPARATORS, role_of};
use super::placeholders::{is_no_value, number_in};
use super::{GradebookKind, tidied};

pub(super) struct Columns {
    pub(super) kind: Option<GradebookKind>,
    /// The parts of a name, in the order in which it is said.
    pub(super) name: Vec<usize>,
    pub(super) team: Option<usize>,
    /// The headings that fit the team equally, if there are several.
    pub(super) rival_teams: Vec<String>,
    /// The gradebook did not export it, and might not take it back.
    pub(super) is_team_added: bool,
    pub(super) section: Option<usize>,
    pub(super) id: Option<usize>,
    /// Those of the `aliases` that hold the school's numbers.
    pub(super) numbers: Vec<usize>,
    pub(super) aliases: Vec<usize>,
    /// How many headings are of use, and whether all are free of separators.
    pub(super) fit: (usize, bool),
    /// How many there are, known or not.
    pub(super) headings: usize,
}

/// The headings that a roster was read by, for the teacher to check.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct UsedColumns {
    kind: Option<GradebookKind>,
    name: Vec<String>,
    team: Option<String>,
    section: Option<String>,
    identifiers: Vec<String>,
}

impl Columns {
    /// `None` unless one of the `headings` is a name's.
    pub(super) fn of(headings: &[String]) -> Option<Self> {
        let (kind, id) = kind_and_id_column(headings).unzip();
        let roles: Vec<_> = headings.iter().map(|heading| role_of(heading)).collect();
        let all = |wanted: &[Role]| -> Vec<usize> {
            let has_it = |&column: &usize| {
                Some(column) != id && roles[column].is_some_and(|role| wanted.contains(&role))
            };
            (0..roles.len()).filter(has_it).collect()
        };
        let best = |wanted: &[Role]| {
            wanted
                .iter()
                .find_map(|&role| all(&[role]).first().copied())
        };

        let surnames = all(&[Role::Surname]);
        let given = best(&[Role::GivenName, Role::StudentsName, Role::Name]);
        let name = match (
            given,
            best(&[Role::FullName, Role::StudentsName, Role::Name]),
        ) {
            (Some(given), _) if !surnames.is_empty() => [vec![given], surnames].concat(),
            (_, Some(whole)) | (Some(whole), _) => vec![whole],
            // Under anonymous marking, Moodle has only the identifier.
            _ if surnames.is_empty() => vec![id?],
            _ => surnames,
        };

        let own_team = best(&[Role::Team, Role::TeamId]);
        let group = best(&[Role::Group, Role::GroupId]);
        let team = own_team.or(group);
        let rivals = all(team.and_then(|team| roles[team]).as_slice());
        let section = best(&[Role::Section]).or(own_team.and(group));
        let aliases = all(&[Role::Address, Role::UserName, Role::SchoolNumber]);
        let known = name.len() + aliases.len() + [team, section, id].iter().flatten().count();
        Some(Self {
            kind,
            name,
            team,
            rival_teams: match rivals.len() {
                0 | 1 => Vec::new(),
                _ => texts(headings, &rivals),
            },
            is_team_added: own_team.is_some() || kind == Some(GradebookKind::Canvas),
            section,
            id,
            numbers: all(&[Role::SchoolNumber]),
            aliases,
            fit: (
                known,
                !headings
                    .iter()
                    .any(|heading| heading.trim().contains(SEPARATORS)),
            ),
            headings: filled(headings).count(),
        })
    }

    /// A column that runs 1, 2, 3 is numbered anew when the list is sorted, which would swap people.
    pub(super) fn forget_row_numbers(&mut self, rows: &[Vec<String>]) {
        let counts_rows = |column: usize| {
            let mut cells = rows
                .iter()
                .filter_map(|row| row.get(column))
                .filter(|cell| !is_no_value(cell));
            // It may start again in each section. A note under the list is no number, and is passed over.
            let highest = cells.try_fold(0.0, |highest: f64, cell| match number_in(cell) {
                Some(number) => (number <= highest + 1.0).then_some(highest.max(number)),
                None => (highest > 0.0).then_some(highest),
            });
            highest > Some(0.0)
        };
        if self.kind.is_none() {
            self.aliases.retain(|&column| !counts_rows(column));
            self.numbers.retain(|column| self.aliases.contains(column));
        }
    }

    pub(super) fn used(&self, headings: &[String]) -> UsedColumns {
        UsedColumns {
            kind: self.kind,
            name: texts(headings, &self.name),
            team: texts(headings, self.team.as_slice()).pop(),
            section: texts(headings, self.section.as_slice()).pop(),
            identifiers: texts(headings, &[self.id.as_slice(), &self.aliases].concat()),
        }
    }
}

impl Explain for UsedColumns {
    fn explain(&self, lang: Lang) -> String {
        if self.name.is_empty() {
            return tr!(lang, "roster-columns-unknown");
        }
        let mut parts = vec![tr!(
            lang,
            "roster-column-name",
            headings = quoted(&self.name)
        )];
        parts.push(match self.team.as_slice() {
            [] => tr!(lang, "roster-column-no-team"),
            team => tr!(lang, "roster-column-team", headings = quoted(team)),
        });
        if self.section.is_some() {
            parts.push(tr!(
                lang,
                "roster-column-section",
                headings = quoted(self.section.as_slice())
            ));
        }
        if !self.identifiers.is_empty() {
            parts.push(tr!(
                lang,
                "roster-column-identifiers",
                headings = quoted(&self.identifiers)
            ));
        }
        let columns = parts.join("; ");
        match self.kind {
            Some(GradebookKind::Canvas) => tr!(lang, "roster-read-as-canvas", columns),
            Some(GradebookKind::Moodle) => tr!(lang, "roster-read-as-moodle", columns),
            None => tr!(lang, "roster-read-as-list", columns),
        }
    }
}

/// For a refusal: the row that looks most like headings, quoted. `None` if all are empty.
pub(super) fn likeliest_headings<'a>(
    rows: impl Iterator<Item = &'a Vec<String>>,
) -> Option<String> {
    let likeliest = rows.min_by_key(|row| {
        let known = row.iter().filter_map(|cell| role_of(cell)).count();
        Reverse((known, filled(row).count()))
    })?;
    Some(quoted(&Vec::from_iter(filled(likeliest)))).filter(|text| !text.is_empty())
}

/// Cut short, as the file may be anything at all.
pub(super) fn quoted(headings: &[String]) -> String {
    const MOST_SHOWN: usize = 15;
    const MOST_LETTERS: usize = 50;
    let quote = |heading: &String| {
        let letters = heading
            .chars()
            .filter(|c| !c.is_control())
            .take(MOST_LETTERS);
        format!("\"{}\"", String::from_iter(letters))
    };
    let shown = headings.iter().take(MOST_SHOWN).map(quote);
    Vec::from_iter(shown.chain((headings.len() > MOST_SHOWN).then(|| "…".into()))).join(", ")
}

fn filled(row: &[String]) -> impl Iterator<Item = String> {
    row.iter().filter_map(|cell| tidied(cell))
}

fn texts(headings: &[String], columns: &[usize]) -> Vec<String> {
    columns
        .iter()
        .filter_map(|&column| tidied(headings.get(column)?))
        .collect()
}
