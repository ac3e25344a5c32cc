//! Putting a milestone's marks into an export of Canvas or Moodle that the teacher has just uploaded. It changes nobody in the class.

use std::collections::HashMap;

use battleship_classroom::{ColumnFault, Gradebook, MarkColumn, Roster};
use battleship_games::MachineFault;
use battleship_lang::{Text, text};
use battleship_mailbox::safe_name;
use battleship_reports::filled_in;
use battleship_tournament::Milestone;

use crate::class::Class;
use crate::marks::marks;
use crate::records::{MilestoneId, Visitor};
use crate::refusal::Refusal;
use crate::rosters::proposed;
use crate::settings::text_in;
use crate::settings_edits::save;
use crate::settings_forms::with_assignment;

pub struct Export {
    /// The headings of Canvas's assignments. Moodle's worksheet has only one place for the marks.
    pub columns: Vec<String>,
    /// `None` until the teacher has said which.
    pub column: Option<MarkColumn>,
    pub heading: Option<String>,
    /// Each mark with its row. `None` if the milestone has not been marked, or the column is not known.
    totals: Option<Vec<(usize, f64)>>,
    /// Those who get no mark in it, and why.
    pub left_out: Vec<Text>,
}

impl Export {
    pub fn marks_entered(&self) -> Option<usize> {
        self.totals.as_ref().map(Vec::len)
    }
}

fn uploaded<'a>(class: &'a Class, key: &str) -> Result<(&'a Roster, &'a Gradebook), Text> {
    let roster = &proposed(class, key)?.roster;
    Ok((
        roster,
        roster
            .gradebook
            .as_ref()
            .ok_or_else(|| text!("export-is-no-gradebooks"))?,
    ))
}

/// `key` is what [`propose`](crate::rosters::propose) gave.
pub fn examine(class: &Class, id: MilestoneId, key: &str) -> Result<Export, Refusal> {
    let (roster, gradebook) = uploaded(class, key)?;
    let assignment = class
        .settings
        .for_milestone(class.register.place_of(id)?)
        .assignment;
    let columns = gradebook.assignments();
    let column = match gradebook.mark_column(assignment.as_deref()) {
        Err(ColumnFault::NoPoints) if columns.len() < 2 => {
            return Err(text!("roster-no-points").into());
        }
        found => found.ok(),
    };
    let mut export = Export {
        heading: column.and_then(|column| {
            Some(
                columns
                    .iter()
                    .find(|(index, _)| *index == column.index)?
                    .1
                    .clone(),
            )
        }),
        columns: columns
            .into_iter()
            .map(|(_, heading)| heading.clone())
            .collect(),
        column,
        totals: None,
        left_out: Vec::new(),
    };
    let marks = marks(class, Visitor::Teacher, id);
    let Some(scheme) = marks.scheme.filter(|_| column.is_some()) else {
        return Ok(export);
    };
    let students = class.weigh_roster(Some(roster))?.students_of_rows;
    let by_student = HashMap::<_, _>::from_iter(
        marks
            .rows
            .iter()
            .filter_map(|row| Some((row.student?, row))),
    );
    let mut totals = Vec::new();
    for (listed, student) in roster.students.iter().zip(&students) {
        let (name, standing) = (&listed.name, gradebook.standing(listed.row, column));
        let Some(row) = student.and_then(|student| by_student.get(&student)) else {
            export.left_out.push(text!("export-unknown-student", name));
            continue;
        };
        let settled = row.settled(&scheme, &marks.adjustments);
        match settled.total() {
            _ if standing.is_excused => export.left_out.push(text!("export-excused", name)),
            Some(_)
                if standing.speaks_of_work()
                    && row.hand_in.is_none()
                    && settled.set_by_the_staff.is_none() =>
            {
                export.left_out.push(text!("export-has-more", name));
            }
            Some(total) => totals.push((listed.row, total)),
            None => export.left_out.extend(
                settled
                    .remark()
                    .map(|cause| text!("in-file", file = name, cause)),
            ),
        }
    }
    let missing = marks
        .rows
        .iter()
        .filter(|row| !students.contains(&row.student));
    export
        .left_out
        .extend(missing.map(|row| text!("export-lacks-student", name = row.name)));
    export.totals = Some(totals);
    Ok(export)
}

/// Writes it into `class.toml`, so that it is asked only once.
pub fn choose_column(
    class: &mut Class,
    id: MilestoneId,
    key: &str,
    heading: &str,
) -> Result<(), Refusal> {
    uploaded(class, key)?
        .1
        .mark_column(Some(heading))
        .map_err(|_| text!("roster-no-points"))?;
    let has_it = |(other, milestone): &(MilestoneId, &Milestone)| {
        *other != id && milestone.assignment.as_deref() == Some(heading)
    };
    if let Some((_, other)) = class.register.milestones().find(has_it) {
        return Err(text!("export-column-taken", heading, name = other.name).into());
    }
    let settings = with_assignment(
        &text_in(class.dir())?,
        &class.register.milestone(id)?.name,
        heading,
    )?;
    save(class, &settings)
}

/// The file to import, with its name.
pub fn filled(class: &Class, id: MilestoneId, key: &str) -> Result<(String, Vec<u8>), Refusal> {
    let (export, (_, gradebook)) = (examine(class, id, key)?, uploaded(class, key)?);
    let (Some(column), Some(totals), Some(scheme)) = (
        export.column,
        export.totals,
        marks(class, Visitor::Teacher, id).scheme,
    ) else {
        return Err(text!("export-has-no-marks").into());
    };
    let content = filled_in(gradebook, column, totals.into_iter(), &scheme)
        .map_err(MachineFault::at(class.dir()))?;
    Ok((format!("{}.csv", safe_name(&gradebook.file_name)), content))
}
