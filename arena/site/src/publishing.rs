//! Showing a milestone's marks to the students. They see a copy, which changes only when the teacher publishes again.

use std::path::PathBuf;

use battleship_lang::text;
use battleship_ranking::MarkScheme;
use battleship_reports::REPORT_FILE;
use battleship_tournament::{Floor, MarkRow, Milestone, Withheld};
use serde_json::json;

use crate::class::Class;
use crate::marked_work::adjustments;
use crate::marks::{latest_outcome, write_marks_file};
use crate::marks_records::Publication;
pub use crate::marks_records::PublishedMark;
use crate::records::{Deed, Edit, MilestoneId, Visitor, hash};
use crate::refusal::Refusal;

pub struct PublicationView {
    /// Stands for the marks as they are, so that no others are published by a page that is out of date. `None` if there are none.
    pub stamp: Option<String>,
    /// `None` unless some are published. Otherwise, how many students would see something else.
    pub changes: Option<usize>,
}

/// One milestone, on a student's page of marks.
pub struct OwnMark {
    pub id: MilestoneId,
    pub milestone: Milestone,
    pub is_published: bool,
    pub scheme: Option<MarkScheme>,
    /// `None` until it is published, and for whoever was not in the class then.
    pub mark: Option<PublishedMark>,
    pub has_games: bool,
    pub has_a_final: bool,
}

/// What publishing now would show.
fn draft(class: &Class, id: MilestoneId) -> Option<Publication> {
    let (place, marking) = class.register.marks.get(&id)?.latest_done()?;
    let outcome = latest_outcome(class, id)?;
    let adjustments = adjustments(&class.register, class.competition(), id);
    let scheme = outcome.scheme.unwrap_or_default();
    let published = class.register.marks[&id].publication.as_ref();
    let mark = |row: &MarkRow| {
        let (student, settled) = (row.student?, row.settled(&scheme, &adjustments));
        let has_moved = adjustments.movers.contains_key(&student);
        let before = published
            .and_then(|published| published.marks.get(&student))
            .filter(|_| has_moved && settled.mark.is_ok());
        // Nothing is shown of work that may not be theirs.
        let own = Some(row).filter(|_| {
            !has_moved && !matches!(row.played, Err(Withheld::InDoubt | Withheld::Excluded))
        });
        let remark = match (settled.set_by_the_staff, settled.mark) {
            (None, Err(Withheld::Excluded)) => Some(text!("site-you-are-excluded")),
            (None, Err(why)) if why != Withheld::Excused => Some(text!("marks-none-yet")),
            _ => settled.remark(),
        };
        let mark = PublishedMark {
            hand_in: own.and_then(|row| row.hand_in.clone()),
            parts: settled.mark.ok().filter(|_| outcome.scheme.is_some()),
            total: settled.total().filter(|_| outcome.scheme.is_some()),
            lateness: own.and_then(|row| row.lateness),
            comment: own.map_or("", |_| settled.comment).into(),
            remarks: remark
                .into_iter()
                .chain(own.into_iter().flat_map(|row| row.problems.clone()))
                .collect(),
            page: own.filter(|_| has_a_league(class, id)).and_then(|row| {
                Some(format!(
                    "{}/{}",
                    marking.folder,
                    outcome.pages.get(&row.team?)?
                ))
            }),
        };
        Some((
            student,
            match before {
                Some(before) => PublishedMark {
                    total: mark.total,
                    remarks: mark.remarks,
                    ..before.clone()
                },
                None => mark,
            },
        ))
    };
    let floor = |row: &MarkRow| {
        let (team, hand_in) = (row.team?, row.hand_in.clone()?);
        let mark = adjustments.with_its_floor(team, Some(&hand_in), row.played.ok()?);
        Some((team, Floor { hand_in, mark }))
    };
    Some(Publication {
        marking: place,
        scheme: outcome.scheme,
        marks: outcome.rows.iter().filter_map(mark).collect(),
        floors: adjustments
            .floors
            .clone()
            .into_iter()
            .chain(outcome.rows.iter().filter_map(floor))
            .collect(),
    })
}

fn stamp_of(publication: &Publication) -> String {
    hash(&json!(publication).to_string())
}

pub fn view(class: &Class, id: MilestoneId) -> PublicationView {
    let draft = draft(class, id);
    let published = class
        .register
        .marks
        .get(&id)
        .and_then(|record| record.publication.as_ref());
    // Each marking has pages of its own, which is no news to anybody.
    let in_sight = |mark: &PublishedMark| PublishedMark {
        page: None,
        ..mark.clone()
    };
    let changes = |published: &Publication| {
        let marks = draft.iter().flat_map(|draft| &draft.marks);
        marks
            .filter(|(student, mark)| {
                published.marks.get(student).map(in_sight) != Some(in_sight(mark))
            })
            .count()
    };
    PublicationView {
        stamp: draft.as_ref().map(stamp_of),
        changes: published.map(changes),
    }
}

pub fn publish(class: &mut Class, id: MilestoneId, stamp: &str) -> Result<(), Refusal> {
    let draft = draft(class, id)
        .filter(|draft| stamp_of(draft) == stamp)
        .ok_or_else(|| text!("marks-have-changed"))?;
    set_publication(class, id, Some(draft), Deed::Published)
}

pub fn withdraw(class: &mut Class, id: MilestoneId) -> Result<(), Refusal> {
    set_publication(class, id, None, Deed::Unpublished)
}

fn set_publication(
    class: &mut Class,
    id: MilestoneId,
    publication: Option<Publication>,
    deed: Deed,
) -> Result<(), Refusal> {
    let mut record = class.marks_record(id);
    if record.publication != publication {
        record.publication = publication;
        class.commit(vec![
            Edit::Marks(record),
            class.act_in(id, Visitor::Teacher, None, deed),
        ])?;
        write_marks_file(class, id);
    }
    Ok(())
}

/// A link that a whole team shares is nobody's own, and gets no mark.
fn own_mark(class: &Class, visitor: Visitor, id: MilestoneId) -> Option<&PublishedMark> {
    let Visitor::Student(student) = visitor else {
        return None;
    };
    class
        .register
        .marks
        .get(&id)?
        .publication
        .as_ref()?
        .marks
        .get(&student)
}

pub fn own_marks(class: &Class, visitor: Visitor) -> Vec<OwnMark> {
    let line = |(id, milestone): (MilestoneId, &Milestone)| {
        let published = class
            .register
            .marks
            .get(&id)
            .and_then(|record| record.publication.as_ref());
        OwnMark {
            id,
            milestone: milestone.clone(),
            is_published: published.is_some(),
            scheme: published.and_then(|published| published.scheme),
            mark: own_mark(class, visitor, id).cloned(),
            has_games: page_of_games(class, visitor, id).is_some(),
            has_a_final: report(class, id).is_some(),
        }
    };
    class.register.milestones().map(line).collect()
}

/// The page of the games behind this visitor's own mark.
pub fn page_of_games(class: &Class, visitor: Visitor, id: MilestoneId) -> Option<PathBuf> {
    Some(
        class
            .dir()
            .join(own_mark(class, visitor, id)?.page.as_ref()?),
    )
}

/// The standings and the final of the published marking. `None` where no league was played.
pub fn report(class: &Class, id: MilestoneId) -> Option<PathBuf> {
    let record = class.register.marks.get(&id)?;
    let marking = record.markings.get(record.publication.as_ref()?.marking)?;
    has_a_league(class, id).then(|| class.dir().join(&marking.folder).join(REPORT_FILE))
}

pub fn has_a_league(class: &Class, id: MilestoneId) -> bool {
    class.register.place_of(id).is_ok_and(|place| {
        class
            .settings
            .for_milestone(place)
            .settings(0)
            .games_per_pair
            > 0
    })
}
