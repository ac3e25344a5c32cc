//! What is done to a team and its versions. Each act goes into the log in the same transaction.

use battleship_classroom::Deadline;
use battleship_engine::printable;
use battleship_lang::text;
use battleship_store::TeamId;

use crate::choice::is_built;
use crate::class::Class;
use crate::records::{Deed, Edit, Enrolment, MilestoneId, Version, Visitor};
use crate::refusal::Refusal;
use crate::uploads::check_open;

/// Reading the same thing again within so many seconds is one act.
const ONE_READING: u64 = 600;

/// With `None`, it goes back to the one that takes over by itself. No deadline holds for the staff.
pub fn pick(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    milestone: MilestoneId,
    number: Option<usize>,
) -> Result<(), Refusal> {
    let register = &class.register;
    register.milestone(milestone)?;
    let enrolment = register.enrolment(team)?;
    if !register.is_staff_of(by, team) {
        register
            .own_team(by)
            .filter(|&own| own == team)
            .ok_or(Refusal::NoSuchThing)?;
        check_open(class, enrolment, class.now)?;
    }
    let picked = number
        .map(|number| register.version_of(team, number))
        .transpose()?;
    let counts =
        picked.is_none_or(|picked| register.counts_for(picked, milestone, class.records()));
    if !(register.is_staff_of(by, team) || counts && may_pick(class, team, milestone)) {
        return Err(Refusal::Closed(text!("site-pick-too-late")));
    }
    if picked.is_some_and(|picked| {
        (class.competition().plays(picked).is_some() && !is_built(class.competition(), picked))
            || !register.versions[picked.0].may_play()
            || register
                .forbidden_language(picked, class.competition())
                .is_some()
    }) {
        return Err(text!("site-pick-does-not-play").into());
    }
    if picked == enrolment.picked(milestone) {
        return Ok(());
    }
    Ok(class.commit(vec![
        Edit::Enrolment(enrolment.with_terms(milestone, |terms| terms.picked = picked)),
        class.act_in(milestone, by, Some(team), Deed::Picked(number)),
    ])?)
}

/// After the deadline, only a team that has handed in late can still choose, so that it can go back to what came on time.
pub(crate) fn may_pick(class: &Class, team: TeamId, milestone: MilestoneId) -> bool {
    let register = &class.register;
    let is_late = |&version| {
        register
            .lateness_of(version, milestone, class.records())
            .is_some()
    };
    register.is_open(team, milestone, class.now)
        || (register
            .price_of_being_late(team, milestone, class.now)
            .is_some()
            && register.history(team).iter().any(is_late))
}

/// A version that is withdrawn is kept, and can be restored.
pub fn set_withdrawn(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    number: usize,
    is_withdrawn: bool,
) -> Result<(), Refusal> {
    let submission = class.register.version_of(team, number)?;
    let version = Version {
        is_withdrawn,
        ..class.register.versions[submission.0].clone()
    };
    let deed = if is_withdrawn {
        Deed::Withdrew { version: number }
    } else {
        Deed::Restored { version: number }
    };
    let mut edits = amended(class, by, team, deed, |enrolment| {
        for terms in enrolment.terms.values_mut() {
            terms
                .picked
                .take_if(|picked| is_withdrawn && *picked == submission);
        }
    })?;
    edits.push(Edit::Version(version));
    Ok(class.commit(edits)?)
}

/// Settles whether what a version lacks is a file that its team forgot. Until then, it holds back the team's mark.
pub fn set_own_fault(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    number: usize,
    is_own_fault: bool,
) -> Result<(), Refusal> {
    let submission = class.register.version_of(team, number)?;
    let version = Version {
        is_own_fault,
        ..class.register.versions[submission.0].clone()
    };
    let mut edits = amended(
        class,
        by,
        team,
        Deed::SettledLack {
            version: number,
            is_own_fault,
        },
        |_| (),
    )?;
    edits.push(Edit::Version(version));
    Ok(class.commit(edits)?)
}

pub fn exclude(class: &mut Class, by: Visitor, team: TeamId, reason: &str) -> Result<(), Refusal> {
    let reason = as_a_reason(reason)?;
    if exclusion_of(class, by, team)?.as_ref() == Some(&reason) {
        return Ok(());
    }
    amend(
        class,
        by,
        team,
        Deed::Excluded(reason.clone()),
        |enrolment| enrolment.exclusion = Some(reason),
    )
}

/// Why the team is excluded, if it is.
pub fn exclusion_of(class: &Class, by: Visitor, team: TeamId) -> Result<Option<String>, Refusal> {
    Ok(enrolment_for_the_staff(class, by, team)?.exclusion.clone())
}

pub(crate) fn as_a_reason(typed: &str) -> Result<String, Refusal> {
    let reason = Some(printable(&format!("{:.300}", typed.trim())));
    reason
        .filter(|reason| !reason.is_empty())
        .ok_or_else(|| text!("site-needs-a-reason").into())
}

pub fn readmit(class: &mut Class, by: Visitor, team: TeamId) -> Result<(), Refusal> {
    if exclusion_of(class, by, team)?.is_none() {
        return Ok(());
    }
    amend(class, by, team, Deed::Readmitted, |enrolment| {
        enrolment.exclusion = None
    })
}

/// With nothing typed, it has the class's deadline again.
pub fn extend(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    milestone: MilestoneId,
    typed: &str,
) -> Result<(), Refusal> {
    let keys = &class.settings.class_keys;
    let own = (!typed.trim().is_empty())
        .then(|| Deadline::parse(typed, Some(&keys.zone())))
        .transpose()
        .map_err(|cause| text!("form-not-saved", cause))?;
    let time = own.map(|own| own.time());
    let usual = class
        .register
        .usual_deadline_of(team, class.register.milestone(milestone)?);
    if time.is_some_and(|time| usual.is_none_or(|usual| time <= usual)) {
        return Err(text!("site-extension-not-later").into());
    }
    let extended = enrolment_for_the_staff(class, by, team)?
        .with_terms(milestone, |terms| terms.extension = time);
    Ok(class.commit(vec![
        Edit::Enrolment(extended),
        class.act_in(milestone, by, Some(team), Deed::Extended(time)),
    ])?)
}

/// Its files are built, checked and measured anew, and begin again on the ladder.
pub fn play_again(class: &mut Class, by: Visitor, team: TeamId) -> Result<(), Refusal> {
    let first_build = class.records().next_build_id();
    amend(class, by, team, Deed::PlayedAgain, |enrolment| {
        enrolment.first_build = first_build
    })
}

/// That one of the staff has read a team's source or its logs.
pub fn log_reading(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    deed: Deed,
) -> Result<(), Refusal> {
    let mut recent = class
        .register
        .acts
        .iter()
        .rev()
        .take_while(|act| act.time + ONE_READING > class.now);
    if !class.register.is_staff_of(by, team)
        || recent.any(|act| act.by == Some(by) && act.team == Some(team) && act.deed == deed)
    {
        return Ok(());
    }
    Ok(class.commit(vec![class.act(by, Some(team), deed)])?)
}

pub(crate) fn enrolment_for_the_staff(
    class: &Class,
    by: Visitor,
    team: TeamId,
) -> Result<&Enrolment, Refusal> {
    let enrolment = class.register.enrolments.get(&team);
    enrolment
        .filter(|_| class.register.is_staff_of(by, team))
        .ok_or(Refusal::NoSuchThing)
}

fn amend(
    class: &mut Class,
    by: Visitor,
    team: TeamId,
    deed: Deed,
    change: impl FnOnce(&mut Enrolment),
) -> Result<(), Refusal> {
    Ok(class.commit(amended(class, by, team, deed, change)?)?)
}

fn amended(
    class: &Class,
    by: Visitor,
    team: TeamId,
    deed: Deed,
    change: impl FnOnce(&mut Enrolment),
) -> Result<Vec<Edit>, Refusal> {
    let mut enrolment = enrolment_for_the_staff(class, by, team)?.clone();
    change(&mut enrolment);
    Ok(vec![
        Edit::Enrolment(enrolment),
        class.act(by, Some(team), deed),
    ])
}
