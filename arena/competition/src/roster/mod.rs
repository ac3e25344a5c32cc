//! The list of a class's students: the teacher's own, Canvas's gradebook export, or Moodle's grading worksheet.

mod headings;
mod matching;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use battleship_lang::{Text, text};
use battleship_protocol::name_key;
use serde::{Deserialize, Serialize};

use self::headings::Columns;
pub use self::matching::Doubt;
use self::matching::team_key;
pub(crate) use self::matching::{is_the_same_person, squashed};
use crate::Error;

/// A title and notes may stand above the headings.
const MOST_ROWS_ABOVE: usize = 30;
const MOST_STUDENTS: usize = 5000;
/// Canvas's own rows among the students.
const NOT_STUDENTS: [&str; 5] = [
    "pointspossible",
    "puntosposibles",
    "studenttest",
    "teststudent",
    "estudiantedeprueba",
];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub students: Vec<Student>,
    /// `None` for the teacher's own list.
    pub gradebook: Option<Gradebook>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub team: Option<String>,
    /// The gradebook's own number for them.
    pub id: Option<String>,
    /// User names, addresses and other numbers.
    aliases: Vec<String>,
    /// In the gradebook's rows.
    pub row: usize,
}

/// A file that goes back with the marks in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gradebook {
    pub kind: GradebookKind,
    /// Without its ending.
    pub file_name: String,
    /// From the headings on, all of one length. A team column that the teacher has added is left out.
    pub rows: Vec<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GradebookKind {
    Canvas,
    Moodle,
}

/// Where the marks go in a [`Gradebook`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MarkColumn {
    pub index: usize,
    /// What the gradebook's marks are out of.
    pub most: f64,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file_name = path.file_stem().unwrap_or_default().to_string_lossy();
        let best_roster = |tables: Vec<Vec<Vec<String>>>| {
            let rosters = tables
                .into_iter()
                .filter_map(|rows| Self::of_table(&file_name, rows));
            let best = rosters
                .filter(|(_, roster)| !roster.students.is_empty())
                .rev()
                .max_by_key(|(columns, _)| *columns);
            match best.map(|(_, roster)| roster) {
                Some(roster) if roster.students.len() > MOST_STUDENTS => {
                    Err(text!("roster-too-long", most = MOST_STUDENTS))
                }
                found => found.ok_or_else(|| text!("roster-no-headings")),
            }
        };
        table::read(path)
            .and_then(best_roster)
            .map_err(|mistake| Error::Mistake {
                file: path.into(),
                mistake,
            })
    }

    /// With the number of its headings that we know. `None` if there is none.
    fn of_table(file_name: &str, mut rows: Vec<Vec<String>>) -> Option<(usize, Self)> {
        let candidates = rows
            .iter()
            .take(MOST_ROWS_ABOVE)
            .enumerate()
            .filter_map(|(top, row)| Some((top, Columns::of(row)?)));
        // A title such as "Alumnos" looks like a heading too.
        let (top, columns) = candidates
            .rev()
            .max_by_key(|(_, columns)| columns.count())?;
        rows.drain(..top);
        let width = rows[0]
            .iter()
            .rposition(|heading| !heading.trim().is_empty())?
            + 1;
        rows.iter_mut()
            .for_each(|row| row.resize(width, String::new()));
        let headings = rows[0].clone();
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));

        let student = |(row, cells): (usize, &Vec<String>)| {
            let cell = |column: usize| {
                Some(
                    cells[column]
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" "),
                )
                .filter(|text| !text.is_empty())
            };
            let name = columns
                .name
                .iter()
                .filter_map(|&column| cell(column))
                .collect::<Vec<_>>()
                .join(" ");
            let id = columns.id.and_then(cell).map(|id| {
                id.trim_start_matches(|c: char| !c.is_ascii_digit())
                    .to_owned()
            });
            let is_a_student = !name.is_empty()
                && *cells != headings
                && !NOT_STUDENTS.contains(&squashed(&name).as_str())
                && (columns.id.is_none() || id.is_some());
            is_a_student.then(|| Student {
                name,
                team: columns.team.and_then(cell),
                id,
                aliases: columns
                    .aliases
                    .iter()
                    .filter_map(|&column| cell(column))
                    .collect(),
                row,
            })
        };
        let mut students: Vec<Student> = rows.iter().enumerate().filter_map(student).collect();
        if columns.kind.is_none() {
            // A row that was pasted twice is one student.
            let mut seen = HashSet::new();
            students.retain(|student| seen.insert(&rows[student.row]));
        }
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
            columns.count(),
            Self {
                students,
                gradebook,
            },
        ))
    }

    /// For each student, what their team is known by from one reading of the file to the next. One who has none is a team alone.
    pub(crate) fn team_keys(&self) -> Vec<String> {
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        let key = |student: &Student| match (&student.team, &student.id) {
            (Some(team), _) => format!("team {}", team_key(team)),
            (None, Some(id)) => format!("student {id}"),
            (None, None) => {
                let name = name_key(&student.name);
                let count = namesakes.entry(name.clone()).or_default();
                *count += 1;
                format!("student {name} {count}")
            }
        };
        self.students.iter().map(key).collect()
    }

    pub(crate) fn is_of(&self, kind: GradebookKind) -> bool {
        self.gradebook
            .as_ref()
            .is_some_and(|gradebook| gradebook.kind == kind)
    }
}

impl Student {
    pub(crate) fn in_team(name: &str, team: &str) -> Self {
        Self {
            name: name.into(),
            team: Some(team.into()),
            id: None,
            aliases: Vec::new(),
            row: 0,
        }
    }
}

impl Gradebook {
    /// `wanted` is the title of one of Canvas's assignments.
    pub(crate) fn mark_column(&self, wanted: Option<&str>) -> Result<MarkColumn, Error> {
        let number = |cell: &String| {
            cell.trim()
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|most| most.is_finite() && *most > 0.0)
        };
        let column = |names: &[&str]| headings::find(&self.rows[0], names);
        let (index, most) = match self.kind {
            GradebookKind::Moodle => {
                let most = column(headings::MAXIMUM)
                    .and_then(|most| self.rows[1..].iter().find_map(|row| number(&row[most])));
                (column(headings::GRADE).unwrap_or_default(), most)
            }
            GradebookKind::Canvas => {
                let index = self.assignment_column(wanted)?;
                let is_of_points =
                    |row: &&Vec<String>| NOT_STUDENTS[..2].contains(&squashed(&row[0]).as_str());
                (
                    index,
                    self.rows
                        .iter()
                        .find(is_of_points)
                        .and_then(|row| number(&row[index])),
                )
            }
        };
        let no_points = || Error::Mistake {
            file: self.file_name.clone().into(),
            mistake: text!("roster-no-points"),
        };
        Ok(MarkColumn {
            index,
            most: most.ok_or_else(no_points)?,
        })
    }

    /// Canvas heads an assignment's column like `Lab 3 (1234)`.
    fn assignment_column(&self, wanted: Option<&str>) -> Result<usize, Error> {
        let title_of = |heading: &str| {
            let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
            id.parse::<u64>().is_ok().then(|| title.to_owned())
        };
        let all: Vec<(usize, &String)> = self.rows[0]
            .iter()
            .enumerate()
            .filter(|(_, heading)| title_of(heading).is_some())
            .collect();
        let is_wanted = |(_, heading): &&(usize, &String)| {
            wanted.is_none_or(|wanted| {
                squashed(wanted) == squashed(heading)
                    || Some(squashed(wanted)) == title_of(heading).map(|title| squashed(&title))
            })
        };
        match all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [(index, _)] => Ok(*index),
            _ if all.is_empty() => Err(Error::Mistake {
                file: self.file_name.clone().into(),
                mistake: text!("roster-no-points"),
            }),
            _ => Err(Error::WhichAssignment(
                all.into_iter()
                    .map(|(_, heading)| heading.clone())
                    .collect(),
            )),
        }
    }

    /// Whether its assignment is handed in by groups.
    pub fn has_groups(&self) -> bool {
        headings::find(&self.rows[0], headings::GROUP).is_some()
    }

    /// Moodle saves this column's cells as they come back, so they must not be altered.
    pub fn comments_column(&self) -> Option<usize> {
        headings::find(&self.rows[0], headings::COMMENTS)
    }
}

/// The rows of each sheet, or why there are none.
type Tables = Result<Vec<Vec<Vec<String>>>, Text>;
