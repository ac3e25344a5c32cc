//! A milestone's marks as the staff see them, why they may be out of date, and what the staff add to them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use battleship_competition::write_result;
use battleship_engine::printable;
use battleship_lang::{Decimal, Explain, Lang, Text, text};
use battleship_protocol::search_key;
use battleship_ranking::MarkScheme;
use battleship_reports::{MARKS_FILE, NoteSection, marks_sheet};
use battleship_store::{StudentId, TeamId};
use battleship_tournament::{Adjustments, MarkRow, Milestone, Override, Review};

use crate::class::Class;
use crate::marked_work::{adjustments, basis, marked_version, names_of_the_undecided};
use crate::marks_records::{Basis, Outcome};
use crate::records::{Deed, Edit, MilestoneId, Visitor, hash};
use crate::refusal::Refusal;
use crate::team_acts::{as_a_reason, enrolment_for_the_staff};

const MOST_COMMENT_CHARACTERS: usize = 4000;
const MOST_REASONS: usize = 12;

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

/// What the page on which a team's source is read needs.
pub struct ReviewView {
    pub milestone: Milestone,
    /// The number of the version that counts.
    pub version: Option<usize>,
    pub review: Option<Review>,
    /// It changes with the review, so that nobody overwrites one that they have not seen.
    pub stamp: String,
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

/// Those that are done, the oldest first.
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

fn looks_after(class: &Class, visitor: Visitor, student: StudentId) -> bool {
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

/// What has changed since the latest marking. It names only teams that this `visitor` looks after.
pub fn why_out_of_date(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
) -> Result<Vec<Text>, Refusal> {
    let register = &class.register;
    let Some(then) = register
        .marks
        .get(&id)
        .and_then(|record| record.latest_done()?.1.basis.as_ref())
    else {
        return Ok(Vec::new());
    };
    if *then == Basis::default() || latest_outcome(class, id).is_none() {
        return Ok(vec![text!("stale-has-no-rows")]);
    }
    let now = basis(
        register,
        class.competition(),
        &class.settings.for_milestone(register.place_of(id)?),
        id,
    );
    let mut reasons =
        Vec::from_iter((now.settings != then.settings).then(|| text!("stale-settings")));
    let undecided = BTreeSet::from_iter(register.undecided(id));
    let teams = now
        .teams
        .iter()
        .filter(|(team, _)| register.is_staff_of(visitor, **team) && !undecided.contains(team));
    for (&team, work) in teams {
        let (name, marked) = (
            &class.records()[team].name,
            then.teams.get(&team).cloned().unwrap_or_default(),
        );
        let version = work
            .version
            .map_or(0, |version| register.number_of(team, version));
        reasons.extend(match (work.is_excluded, marked.is_excluded) {
            (true, true) => None,
            (true, false) => Some(text!("stale-excluded", name)),
            (false, true) => Some(text!("stale-readmitted", name)),
            _ if *work == marked => None,
            _ if work.version.is_none() => Some(text!("stale-no-version", name)),
            _ if work.version != marked.version && work.standing.lateness.is_some() => {
                Some(text!("stale-late-version", name, version))
            }
            _ if work.version != marked.version => {
                Some(text!("stale-other-version", name, version))
            }
            _ => Some(text!("stale-other-verdict", name, version)),
        });
    }
    let students = BTreeSet::from_iter(now.students.keys().chain(then.students.keys()).copied());
    let moved = Vec::from_iter(
        students
            .into_iter()
            .filter(|student| now.students.get(student) != then.students.get(student)),
    );
    let seen = moved
        .iter()
        .filter(|&&student| looks_after(class, visitor, student));
    reasons
        .extend(seen.map(|&student| text!("stale-student", name = register.people[student].name)));
    reasons.extend((moved.is_empty() && now.people != then.people).then(|| text!("stale-people")));
    if register
        .sections_of_staff(visitor)
        .is_some_and(<[String]>::is_empty)
    {
        reasons.extend(
            names_of_the_undecided(register, class.results(), id)
                .map(|teams| text!("stale-being-judged", teams)),
        );
    }
    Ok(at_most_a_screenful(reasons))
}

/// Why the marks may yet change, though they are up to date.
pub fn why_not_final(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
) -> Result<Vec<Text>, Refusal> {
    let (register, now) = (&class.register, class.now);
    let milestone = register.milestone(id)?;
    let spelled = |time| register.keys.spelled(time);
    let teams = Vec::from_iter(
        register
            .members
            .keys()
            .copied()
            .filter(|&team| register.is_staff_of(visitor, team)),
    );
    let usual = teams
        .iter()
        .filter_map(|&team| register.usual_deadline_of(team, milestone))
        .max()
        .or(milestone.time());
    let mut reasons = Vec::from_iter(usual.and_then(|usual| match milestone.last_chance(usual) {
        _ if now <= usual => Some(text!("open-deadline", deadline = spelled(usual))),
        last => (now <= last).then(|| text!("open-for-late-work", deadline = spelled(last))),
    }));
    for team in teams {
        let (name, enrolment) = (&class.records()[team].name, &register.enrolments[&team]);
        let extension = enrolment.extension(id).filter(|&own| Some(own) > usual);
        reasons.extend(extension.and_then(|own| match milestone.last_chance(own) {
            _ if now <= own => Some(text!("open-extension", name, deadline = spelled(own))),
            last => (now <= last).then(|| {
                text!(
                    "open-extension-for-late-work",
                    name,
                    deadline = spelled(last)
                )
            }),
        }));
        let read = enrolment
            .review(id)
            .map(|review| review.version)
            .zip(version_that_counts(class, team, id));
        reasons.extend(
            read.filter(|(read, version)| read != version)
                .map(|(read, version)| text!("open-review", name, read, version)),
        );
    }
    Ok(at_most_a_screenful(reasons))
}

fn at_most_a_screenful(mut reasons: Vec<Text>) -> Vec<Text> {
    if reasons.len() > MOST_REASONS {
        let count = reasons.drain(MOST_REASONS - 1..).count();
        reasons.push(text!("stale-and-more", count));
    }
    reasons
}

/// Its number.
pub fn version_that_counts(class: &Class, team: TeamId, id: MilestoneId) -> Option<usize> {
    marked_version(&class.register, class.competition(), team, id)
        .map(|version| class.register.number_of(team, version))
}

/// The teams that this `visitor` looks after, and that have a version to read, by name. Each says whether it has its review.
fn teams_to_review(class: &Class, visitor: Visitor, id: MilestoneId) -> Vec<(TeamId, bool)> {
    let register = &class.register;
    let needs_points = register
        .milestone(id)
        .is_ok_and(|milestone| milestone.marks.is_some_and(|marks| marks.by_hand > 0.0));
    let with_its_state = |&team: &TeamId| {
        let enrolment = enrolment_for_the_staff(class, visitor, team)
            .ok()
            .filter(|enrolment| enrolment.exclusion.is_none())?;
        let version = version_that_counts(class, team, id)?;
        Some((
            team,
            enrolment.review(id).is_some_and(|review| {
                review.version == version && (review.points.is_some() || !needs_points)
            }),
        ))
    };
    let mut teams = Vec::from_iter(register.members.keys().filter_map(with_its_state));
    teams.sort_by_cached_key(|&(team, _)| search_key(&class.records()[team].name));
    teams
}

/// The first that has no review, going round from the one `after`. With the number of its version.
pub fn next_to_review(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
    after: Option<TeamId>,
) -> Option<(TeamId, usize)> {
    let mut teams = teams_to_review(class, visitor, id);
    let first = teams
        .iter()
        .position(|&(team, _)| Some(team) == after)
        .map_or(0, |place| place + 1);
    teams.rotate_left(first);
    let (team, _) = teams
        .into_iter()
        .find(|&(team, is_reviewed)| !is_reviewed && Some(team) != after)?;
    Some((team, version_that_counts(class, team, id)?))
}

pub fn review_of(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
    team: TeamId,
) -> Result<ReviewView, Refusal> {
    let review = enrolment_for_the_staff(class, visitor, team)?
        .review(id)
        .cloned();
    Ok(ReviewView {
        milestone: class.register.milestone(id)?.clone(),
        version: version_that_counts(class, team, id),
        stamp: hash(&format!("{review:?}")),
        review,
    })
}

/// Of the teams that this `visitor` looks after, how many have their review, and how many have something to read.
pub fn reviews_done(class: &Class, visitor: Visitor, id: MilestoneId) -> (usize, usize) {
    let teams = teams_to_review(class, visitor, id);
    (
        teams.iter().filter(|(_, is_reviewed)| *is_reviewed).count(),
        teams.len(),
    )
}

/// `None` if nothing is typed. A comma will do for the point.
fn points_typed(typed: &str, most: f64) -> Result<Option<f64>, Text> {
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

/// What is typed on the page of a team's source.
pub struct TypedReview<'a> {
    pub version: usize,
    pub points: &'a str,
    pub comment: &'a str,
    /// Of the review that the page showed.
    pub stamp: &'a str,
}

pub fn review(
    class: &mut Class,
    by: Visitor,
    id: MilestoneId,
    team: TeamId,
    typed: &TypedReview,
) -> Result<(), Refusal> {
    let shown = review_of(class, by, id, team)?;
    class.register.version_of(team, typed.version)?;
    let comment = Vec::from_iter(typed.comment.trim().lines().map(printable)).join("\n");
    if comment.chars().count() > MOST_COMMENT_CHARACTERS {
        return Err(text!("marks-comment-too-long", most = MOST_COMMENT_CHARACTERS).into());
    }
    let out_of = shown.milestone.marks.map_or(0.0, |marks| marks.by_hand);
    let points = points_typed(typed.points, out_of)?;
    let review = Some(Review {
        points,
        out_of,
        comment,
        version: typed.version,
    })
    .filter(|review| points.is_some() || !review.comment.is_empty());
    if review == shown.review {
        return Ok(());
    } else if typed.stamp != shown.stamp {
        return Err(text!("marks-review-has-changed").into());
    }
    let deed = Deed::Reviewed {
        version: typed.version,
        points: points.map(|points| points.to_string()),
    };
    let enrolment = class.register.enrolments[&team].with_terms(id, |terms| terms.review = review);
    class.commit(vec![
        Edit::Enrolment(enrolment),
        class.act_in(id, by, Some(team), deed),
    ])?;
    write_marks_file(class, id);
    Ok(())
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
