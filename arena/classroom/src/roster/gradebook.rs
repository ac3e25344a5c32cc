//! Canvas's export or Moodle's worksheet: where the marks go, and what it says already.

use serde::{Deserialize, Serialize};

use super::headings::{assignment_title, find};
use super::placeholders::{is_no_value_or_zero, is_the_points_row, number_in};
use crate::names::squashed;

const IDENTIFIER: &[&str] = &["identifier", "identificador"];
const GRADE: &[&str] = &["grade", "calificacion"];
const MAXIMUM: &[&str] = &["maximumgrade", "calificacionmaxima"];
const SCALE: &[&str] = &["scale", "escala"];
const STATUS: &[&str] = &["status", "estado", "estatus"];
const GROUP: &[&str] = &[
    "group",
    "grupo",
    "groupname",
    "nombredelgrupo",
    "groups",
    "grupos",
];
const COMMENTS: &[&str] = &["feedbackcomments", "comentariosderetroalimentacion"];

/// Canvas writes `EX`, and takes it in any case. The others are what a teacher might type.
const EXCUSED: &[&str] = &["ex", "excused", "excusado", "excusada", "exento", "exenta"];
/// How Moodle's status begins. Notes follow it, such as that of an extension.
const SUBMITTED: &[&str] = &["submitted", "enviado"];
const DRAFT: &[&str] = &["draft", "borrador"];
const REOPENED: &[&str] = &["reopened", "reabierto"];
const EXTENSION: &[&str] = &["extension", "plazoampliado", "ampliacion", "prorroga"];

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

/// Why a [`Gradebook`] cannot take the marks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ColumnFault {
    NoPoints,
    /// The headings to choose from.
    WhichAssignment(Vec<String>),
}

/// What the gradebook already says of one student in this assignment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GradebookEntry {
    pub is_excused: bool,
    /// Never a zero, which a gradebook may give by itself to whoever is late.
    pub mark: Option<String>,
    pub has_submitted: bool,
    pub has_a_draft: bool,
    /// A reopened attempt counts, as the teacher has allowed more work.
    pub has_an_extension: bool,
}

impl GradebookEntry {
    /// Whether a 0 for handing in nothing could be wrong.
    pub fn speaks_of_work(&self) -> bool {
        self.mark.is_some() || self.has_submitted || self.has_an_extension
    }
}

/// `None` for the teacher's own list.
pub(super) fn kind_and_id_column(headings: &[String]) -> Option<(GradebookKind, usize)> {
    let has = |names| find(headings, names).is_some();
    let is_of_moodle = has(GRADE) && (has(MAXIMUM) || has(SCALE));
    let has_an_assignment = headings
        .iter()
        .any(|heading| assignment_title(heading).is_some());
    // Canvas does not translate its headings, so `ID, Sección, Nota (20)` is a teacher's list.
    let is_of_canvas = (has(&["section", "seccion"]) && has(&["sisloginid", "sisuserid"]))
        || (has(&["section"]) && has_an_assignment);
    match (find(headings, IDENTIFIER), find(headings, &["id"])) {
        (Some(id), _) if is_of_moodle => Some((GradebookKind::Moodle, id)),
        (_, Some(id)) if is_of_canvas => Some((GradebookKind::Canvas, id)),
        _ => None,
    }
}

impl Gradebook {
    /// `wanted` is the title of one of Canvas's assignments.
    pub fn mark_column(&self, wanted: Option<&str>) -> Result<MarkColumn, ColumnFault> {
        let points = |row: &Vec<String>, column: usize| {
            number_in(row.get(column)?).filter(|most| *most > 0.0)
        };
        let (index, most) = match self.kind {
            GradebookKind::Moodle => (
                self.column(GRADE).ok_or(ColumnFault::NoPoints)?,
                self.column(MAXIMUM)
                    .and_then(|most| self.rows.iter().find_map(|row| points(row, most))),
            ),
            GradebookKind::Canvas => {
                let index = self.assignment_column(wanted)?;
                let of_points = self
                    .rows
                    .iter()
                    .find(|row| row.iter().any(|cell| is_the_points_row(cell)));
                (index, of_points.and_then(|row| points(row, index)))
            }
        };
        Ok(MarkColumn {
            index,
            most: most.ok_or(ColumnFault::NoPoints)?,
        })
    }

    /// The place and the heading of each of Canvas's assignments. Moodle's worksheet is of one, and names none.
    pub fn assignments(&self) -> Vec<(usize, &String)> {
        let headings = self.headings().iter().enumerate();
        let is_one = |(_, heading): &(usize, &String)| {
            self.kind == GradebookKind::Canvas && assignment_title(heading).is_some()
        };
        headings.filter(is_one).collect()
    }

    fn assignment_column(&self, wanted: Option<&str>) -> Result<usize, ColumnFault> {
        let all = self.assignments();
        let is_wanted = |(_, heading): &&(usize, &String)| {
            wanted.map(squashed).is_none_or(|wanted| {
                wanted == squashed(heading)
                    || Some(wanted) == assignment_title(heading).map(squashed)
            })
        };
        match all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [(index, _)] => Ok(*index),
            _ if all.is_empty() => Err(ColumnFault::NoPoints),
            _ => Err(ColumnFault::WhichAssignment(
                all.into_iter()
                    .map(|(_, heading)| heading.clone())
                    .collect(),
            )),
        }
    }

    /// Without a `column`, it says nothing of a mark or an excuse.
    pub fn standing(&self, row: usize, column: Option<MarkColumn>) -> GradebookEntry {
        let cell = |column: Option<usize>| Some(self.rows.get(row)?.get(column?)?.trim());
        let mark = cell(column.map(|column| column.index)).unwrap_or_default();
        let is_excused = EXCUSED.contains(&squashed(mark).as_str());
        let status = cell(
            self.column(STATUS)
                .filter(|_| self.kind == GradebookKind::Moodle),
        );
        let status = squashed(status.unwrap_or_default());
        let begins_with = |words: &[&str]| words.iter().any(|word| status.starts_with(word));
        GradebookEntry {
            is_excused,
            mark: (!is_excused && !is_no_value_or_zero(mark)).then(|| mark.into()),
            has_submitted: begins_with(SUBMITTED),
            has_a_draft: begins_with(DRAFT),
            has_an_extension: begins_with(REOPENED)
                || EXTENSION.iter().any(|word| status.contains(word)),
        }
    }

    /// Whether its assignment is handed in by groups.
    pub fn has_groups(&self) -> bool {
        self.column(GROUP).is_some()
    }

    /// Moodle saves this column's cells as they come back, so they must not be altered.
    pub fn comments_column(&self) -> Option<usize> {
        self.column(COMMENTS)
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        find(self.headings(), names)
    }

    fn headings(&self) -> &[String] {
        self.rows.first().map_or(&[], Vec::as_slice)
    }
}
