//! The list of a class's students: the teacher's own, Canvas's gradebook export, or Moodle's grading worksheet.

mod columns;
mod gradebook;
mod headings;
mod placeholders;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;

use battleship_lang::{Text, text};
use battleship_store::{Account, Platform};
use serde::{Deserialize, Serialize};

pub use self::columns::UsedColumns;
use self::columns::{Columns, likeliest_headings, quoted};
pub use self::gradebook::{ColumnFault, Gradebook, GradebookEntry, GradebookKind, MarkColumn};
pub(crate) use self::placeholders::is_no_team;
use self::placeholders::{is_no_identifier, is_no_student, is_no_value};

/// A title and notes may stand above the headings.
const MOST_ROWS_ABOVE: usize = 30;
const MOST_STUDENTS: usize = 5000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub students: Vec<RosterRow>,
    /// `None` for the teacher's own list.
    pub gradebook: Option<Gradebook>,
    #[serde(default)]
    pub columns: UsedColumns,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RosterRow {
    pub name: String,
    /// The cell as it is, which may be a placeholder. See [`Self::team_name`].
    pub team: Option<String>,
    #[serde(default)]
    pub section: Option<String>,
    /// The gradebook's own number for them.
    pub id: Option<String>,
    /// The school's number for them.
    #[serde(default)]
    pub number: Option<String>,
    /// Addresses, user names and the school's numbers.
    pub aliases: Vec<String>,
    /// The student's place among the gradebook's rows.
    pub row: usize,
}

impl Roster {
    /// The caller adds the file's name to a refusal.
    pub fn read(path: &Path) -> Result<Self, Text> {
        let file_name = path.file_stem().unwrap_or_default().to_string_lossy();
        let tables = table::read(path)?;
        let seen = likeliest_headings(
            tables
                .iter()
                .flat_map(|rows| rows.iter().take(MOST_ROWS_ABOVE)),
        );
        let mut cells = tables.iter().flatten().flatten();
        let is_binary = cells.any(|cell| cell.contains('\0'));
        let best = tables
            .into_iter()
            .filter_map(|rows| Self::of_table(&file_name, rows))
            .filter(|(_, roster)| !roster.students.is_empty())
            .rev()
            .max_by_key(|(columns, _)| columns.fit);
        let Some((columns, roster)) = best else {
            return Err(match seen {
                _ if is_binary => text!("roster-is-no-table"),
                Some(headings) => text!("roster-no-headings", headings),
                None => text!("roster-empty"),
            });
        };
        if !columns.rival_teams.is_empty() {
            return Err(text!(
                "roster-which-team",
                headings = quoted(&columns.rival_teams)
            ));
        }
        if roster.students.len() > MOST_STUDENTS {
            return Err(text!("roster-too-long", most = MOST_STUDENTS));
        }
        Ok(roster)
    }

    /// `None` if no row is one of headings.
    fn of_table(file_name: &str, mut rows: Vec<Vec<String>>) -> Option<(Columns, Self)> {
        // A title such as "Alumnos" looks like a heading too.
        let (top, mut columns) = rows
            .iter()
            .take(MOST_ROWS_ABOVE)
            .enumerate()
            .filter_map(|(top, row)| Some((top, Columns::of(row)?)))
            .rev()
            .max_by_key(|(_, columns)| (columns.fit, columns.headings))?;
        rows.drain(..top);
        let width = rows[0]
            .iter()
            .rposition(|heading| !heading.trim().is_empty())?
            + 1;
        rows.iter_mut()
            .for_each(|row| row.resize(width, String::new()));
        // The headings may come again on each page, and a row may have been pasted twice.
        let mut seen = HashSet::new();
        rows.retain(|row| {
            let cells: Vec<_> = row.iter().map(|cell| tidied(cell)).collect();
            cells.iter().any(Option::is_some) && seen.insert(cells)
        });
        columns.forget_row_numbers(&rows[1..]);

        // With an identifier, such a row is known even if it has been numbered anew.
        let mut seen = HashSet::new();
        let students = (1..rows.len())
            .filter_map(|row| RosterRow::of(&rows[row], row, &columns))
            .filter(|student| {
                let has_only_a_name = student.id.is_none() && student.aliases.is_empty();
                has_only_a_name
                    || seen.insert(RosterRow {
                        row: 0,
                        ..student.clone()
                    })
            })
            .collect();
        let used = columns.used(&rows[0]);
        let gradebook = columns.kind.map(|kind| {
            if let Some(added) = columns.team.filter(|_| columns.is_team_added) {
                rows.iter_mut().for_each(|row| drop(row.remove(added)));
            }
            Gradebook {
                kind,
                file_name: file_name.into(),
                rows,
            }
        });
        Some((
            columns,
            Self {
                students,
                gradebook,
                columns: used,
            },
        ))
    }

    /// How its gradebook knows the student of this row.
    pub(crate) fn account_of(&self, row: &RosterRow) -> Option<Account> {
        let platform = match self.kind()? {
            GradebookKind::Canvas => Platform::Canvas,
            GradebookKind::Moodle => Platform::Moodle,
        };
        Some(Account {
            platform,
            id: row.id.clone()?,
            attachment: None,
        })
    }

    /// Of the student at this `place` among its students.
    pub(crate) fn standing(&self, place: usize, column: Option<MarkColumn>) -> GradebookEntry {
        self.gradebook
            .as_ref()
            .map(|gradebook| gradebook.standing(self.students[place].row, column))
            .unwrap_or_default()
    }

    pub fn names_teams(&self) -> bool {
        self.students
            .iter()
            .any(|student| student.team_name().is_some())
    }

    pub fn is_of(&self, kind: GradebookKind) -> bool {
        self.kind() == Some(kind)
    }

    pub(crate) fn kind(&self) -> Option<GradebookKind> {
        self.gradebook.as_ref().map(|gradebook| gradebook.kind)
    }
}

impl RosterRow {
    /// `None` if the row is not a student's.
    fn of(cells: &[String], row: usize, columns: &Columns) -> Option<Self> {
        let cell = |column: usize| tidied(cells.get(column)?);
        let identifier = |&column: &usize| {
            cell(column)
                .filter(|text| !is_no_identifier(text))
                .map(without_decimals)
        };
        let name = Vec::from_iter(columns.name.iter().filter_map(|&column| cell(column))).join(" ");
        // Moodle writes `Participant 11`.
        let id = columns
            .id
            .and_then(cell)
            .and_then(|id| tidied(id.trim_start_matches(|c: char| !c.is_ascii_digit())))
            .map(without_decimals);
        let is_a_ruled_line = !cells
            .iter()
            .any(|cell| cell.contains(char::is_alphanumeric));
        if is_a_ruled_line || is_no_student(&name) || (columns.id.is_some() && id.is_none()) {
            return None;
        }
        Some(Self {
            name,
            team: columns.team.and_then(cell),
            section: columns
                .section
                .and_then(cell)
                .filter(|text| !is_no_value(text)),
            id,
            number: columns.numbers.iter().find_map(identifier),
            aliases: columns.aliases.iter().filter_map(identifier).collect(),
            row,
        })
    }

    pub(crate) fn address(&self) -> Option<String> {
        self.aliases
            .iter()
            .find(|alias| alias.contains('@'))
            .cloned()
    }

    /// `None` for a blank or a placeholder.
    pub fn team_name(&self) -> Option<&str> {
        self.team.as_deref().filter(|team| !is_no_team(team))
    }
}

/// With single spaces between its words. `None` if it has none.
fn tidied(cell: &str) -> Option<String> {
    Some(Vec::from_iter(cell.split_whitespace()).join(" ")).filter(|text| !text.is_empty())
}

/// A script that rewrites a column with blanks turns `451` into `451.0`.
fn without_decimals(identifier: String) -> String {
    match identifier.strip_suffix(".0") {
        Some(whole) if whole.parse::<u64>().is_ok() => whole.into(),
        _ => identifier,
    }
}
