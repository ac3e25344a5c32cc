//! A milestone's marks as the staff see them, and setting one by hand.

use std::path::PathBuf;

use battleship_competition::write_result;
use battleship_lang::{Decimal, Explain, Lang, Text, text};
use battleship_protocol::search_key;
use battleship_ranking::MarkScheme;
use battleship_reports::{MARKS_FILE, NoteSection, marks_sheet};
use battleship_store::{StudentId, TeamId};
use battleship_tournament::{Adjustments, MarkRow, Milestone, Override};

use crate::class::Class;
use crate::marked_work::{adjustments, marked_version};
use crate::marks_records::Outcome;
use crate::records::{Deed, Edit, MilestoneId, Visitor};
use crate::refusal::Refusal;
use crate::team_acts::as_a_reason;

/// Of the latest marking that is done, with what the staff have added since.
#[derive(Default)]
pub struct Marks {
    /// `None` if it has no `[marks]`, or has not been marked.
    pub scheme: Option<MarkScheme>,
    pub rows: Vec<MarkRow>,
    pub adjustments: Adjustments,
    pub notes: Vec<NoteSection>,
}

pub struct MarkingLine {
    /// `None` for one of format 1.
    pub began: Option<u64>,
    pub folder: PathBuf,
}

/// Each in the order of their deadlines.
pub fn milestones(class: &Class) -> Vec<(MilestoneId, Milestone)> {
    class
        .register
        .milestones()
        .map(|(id, milestone)| (id, milestone.clone()))
        .collect()
}

/// The one that is `wanted`, or else the latest whose deadline has passed, or else the first.
pub fn milestone_or_the_latest(
    class: &Class,
    wanted: Option<usize>,
) -> Result<(MilestoneId, Milestone), Refusal> {
    let register = &class.register;
    let passed = register
        .milestones()
        .filter(|(_, milestone)| milestone.time().is_some_and(|time| time < class.now));
    let usual = passed
        .last()
        .or(register.milestones().next())
        .map(|(id, _)| id);
    let id = wanted.map(MilestoneId).or(usual).unwrap_or_default();
    Ok((id, register.milestone(id)?.clone()))
}

/// The markings that are done, the oldest first.
pub fn markings(class: &Class, id: MilestoneId) -> Vec<MarkingLine> {
    let all = class
        .register
        .marks
        .get(&id)
        .into_iter()
        .flat_map(|record| &record.markings);
    let done = all.filter(|marking| marking.basis.is_some());
    done.map(|marking| MarkingLine {
        began: Some(marking.began).filter(|&time| time > 0),
        folder: class.dir().join(&marking.folder),
    })
    .collect()
}

pub(crate) fn latest_outcome(class: &Class, id: MilestoneId) -> Option<Outcome> {
    Outcome::read(&markings(class, id).pop()?.folder)
}

/// An assistant of some sections gets only their students' rows.
pub fn marks(class: &Class, visitor: Visitor, id: MilestoneId) -> Marks {
    let (
        Some(sections),
        Some(Outcome {
            scheme,
            mut rows,
            notes,
            ..
        }),
    ) = (
        class.register.sections_of_staff(visitor),
        latest_outcome(class, id),
    )
    else {
        return Marks::default();
    };
    rows.retain(|row| {
        row.student
            .is_some_and(|student| looks_after(class, visitor, student))
    });
    rows.sort_by_cached_key(|row| search_key(&row.name));
    Marks {
        scheme,
        rows,
        adjustments: adjustments(&class.register, class.competition(), id),
        notes: if sections.is_empty() {
            notes
        } else {
            Vec::new()
        },
    }
}

pub(crate) fn looks_after(class: &Class, visitor: Visitor, student: StudentId) -> bool {
    let found = class
        .register
        .sections_of_staff(visitor)
        .zip(class.register.people.students().get(student.0));
    found.is_some_and(|(sections, student)| {
        sections.is_empty()
            || student
                .section
                .as_ref()
                .is_some_and(|own| sections.contains(own))
    })
}

impl Marks {
    /// `None` if there are no marks.
    pub fn workbook(&self, lang: Lang) -> Option<std::io::Result<Vec<u8>>> {
        Some(marks_sheet(lang, &self.rows, &self.scheme?, &self.adjustments).to_xlsx())
    }
}

/// Keeps the latest marking's own file as the page has it.
pub(crate) fn write_marks_file(class: &mut Class, id: MilestoneId) {
    let record = class.marks_record(id);
    let (Some((_, marking)), Some(Outcome { scheme, rows, .. })) =
        (record.latest_done(), latest_outcome(class, id))
    else {
        return;
    };
    let marks = Marks {
        scheme,
        rows,
        adjustments: adjustments(&class.register, class.competition(), id),
        notes: Vec::new(),
    };
    let path = class.dir().join(&marking.folder).join(MARKS_FILE);
    if let Some(Err(fault)) = marks
        .workbook(Lang::of_code(&marking.lang).unwrap_or(Lang::ENGLISH))
        .map(|content| write_result(&path, content))
    {
        class.note_fault(fault.to_text());
    }
}

/// The number of the version that the team is marked on.
pub fn version_that_counts(class: &Class, team: TeamId, id: MilestoneId) -> Option<usize> {
    marked_version(&class.register, class.competition(), team, id)
        .map(|version| class.register.number_of(team, version))
}

/// `None` if nothing is typed. A comma will do for the point.
pub(crate) fn points_typed(typed: &str, most: f64) -> Result<Option<f64>, Text> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let points = typed
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|points| (0.0..=most).contains(points));
    points
        .map(|points| Some((points.abs() * 100.0).round() / 100.0))
        .ok_or_else(|| text!("marks-bad-points", most = Decimal::brief(most)))
}

/// With no `total` typed, the student has their team's mark again.
pub fn set_mark(
    class: &mut Class,
    by: Visitor,
    id: MilestoneId,
    student: StudentId,
    total: &str,
    reason: &str,
) -> Result<(), Refusal> {
    let scheme = class
        .register
        .milestone(id)?
        .marks
        .filter(|_| looks_after(class, by, student))
        .ok_or(Refusal::NoSuchThing)?;
    let set = points_typed(total, scheme.out_of)?
        .map(|total| {
            Ok::<_, Refusal>(Override {
                total,
                reason: as_a_reason(reason)?,
            })
        })
        .transpose()?;
    let mut record = class.marks_record(id);
    if record.overrides.get(&student) == set.as_ref() {
        return Ok(());
    }
    let (name, team) = (
        class.register.people[student].name.clone(),
        class.register.people[student].team(),
    );
    let deed = if let Some(set) = set {
        record.overrides.insert(student, set.clone());
        Deed::SetMark {
            student: name,
            total: set.total.to_string(),
            reason: set.reason,
        }
    } else {
        record.overrides.remove(&student);
        Deed::UnsetMark { student: name }
    };
    class.commit(vec![Edit::Marks(record), class.act_in(id, by, team, deed)])?;
    write_marks_file(class, id);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_as_people_type_them() {
        let read = ["3,5", " 5 ", "", "-0", "5.01", "-1", "NaN", "tres"]
            .map(|typed| points_typed(typed, 5.0).ok());
        assert_eq!(
            read,
            [
                Some(Some(3.5)),
                Some(Some(5.0)),
                Some(None),
                Some(Some(0.0)),
                None,
                None,
                None,
                None
            ]
        );
    }
}
