//! Why a milestone's marks are out of date, or may yet change.

use std::collections::BTreeSet;

use battleship_lang::{Text, text};

use crate::class::Class;
use crate::marked_work::{basis, names_of_the_undecided};
use crate::marks::{latest_outcome, looks_after, version_that_counts};
use crate::marks_records::Basis;
use crate::records::{MilestoneId, Visitor};
use crate::refusal::Refusal;

const MOST_REASONS: usize = 12;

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
