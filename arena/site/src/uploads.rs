//! Handing in a version, within the deadline and the allowances.

use std::collections::HashSet;
use std::path::Path;

use battleship_building::{HandIn, Unusable};
use battleship_classroom::as_a_name;
use battleship_competition::OpenedHandIn;
use battleship_games::MachineFault;
use battleship_lang::{Decimal, text};
use battleship_store::{Corrections, Source, TeamId};

use crate::class::{Ask, Class};
use crate::copies::CopiesInUse;
use crate::records::{Deed, Edit, Enrolment, Incoming, MilestoneId, Version, Visitor};
use crate::refusal::Refusal;

/// For all of a team's versions together, unpacked.
const MOST_TEAM_BYTES: u64 = 500 << 20;
/// A file takes at least so much of a disk.
pub(crate) const BLOCK_BYTES: u64 = 4096;

pub struct Upload<'a> {
    /// A file, a folder or a zip.
    pub path: &'a Path,
    /// What its author calls it.
    pub name: &'a str,
    /// The file that starts the program, if its author has named one.
    pub entry: Option<&'a str>,
    /// When its last byte came, in seconds since 1970.
    pub arrived: u64,
    pub timing: Timing,
}

#[derive(Debug, Clone, Default)]
pub enum Timing {
    #[default]
    ForTheNextMilestone,
    Late {
        /// The name of the milestone. It is needed only if several take late work just now.
        milestone: Option<String>,
        /// The percentage that its author has agreed to lose. It is refused if it would cost more.
        price: Option<f64>,
    },
}

/// What a version is taken for.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) milestone: MilestoneId,
    pub(crate) is_late: bool,
}

enum Weighed {
    New(Target),
    /// The version with this number.
    Repeats(usize),
}

/// Returns the version's number once it is on the disk. The same files twice running are one version.
pub fn receive(
    class: &impl Ask,
    by: Visitor,
    team: TeamId,
    upload: &Upload,
) -> Result<usize, Refusal> {
    let (opened, incoming) = open_upload(upload)?;
    let arrived = upload.arrived;
    // What will be refused is not copied. It is weighed again afterwards, as the class has gone on meanwhile.
    let (early, timing) = (incoming.clone(), upload.timing.clone());
    if let Weighed::Repeats(repeated) =
        class.ask(move |class| weigh(class, by, team, &early, &timing, arrived))?
    {
        return Ok(repeated);
    }
    let _in_use = CopiesInUse::of(class.dir());
    opened.keep_copy(class.dir())?;
    let timing = upload.timing.clone();
    class.ask(
        move |class| match weigh(class, by, team, &incoming, &timing, arrived)? {
            Weighed::Repeats(repeated) => Ok(repeated),
            Weighed::New(target) => {
                class.commit(new_version(class, by, team, &incoming, target, arrived))?;
                Ok(class.register.history(team).len())
            }
        },
    )
}

pub(crate) fn open_upload(upload: &Upload) -> Result<(OpenedHandIn, Incoming), MachineFault> {
    let hand_in = HandIn::open(upload.path);
    let entry = upload.entry.filter(|entry| {
        hand_in
            .as_ref()
            .is_ok_and(|files| files.names().any(|name| name == *entry))
    });
    open(
        hand_in,
        upload.name,
        Corrections {
            entry: entry.map(Into::into),
            ..Corrections::default()
        },
    )
}

pub(crate) fn open(
    hand_in: Result<HandIn, Unusable>,
    name: &str,
    corrections: Corrections,
) -> Result<(OpenedHandIn, Incoming), MachineFault> {
    let opened = OpenedHandIn::of(hand_in, Source::Class, corrections, name)?;
    let sizes = opened
        .hand_in
        .iter()
        .flat_map(HandIn::paths)
        .map(|(_, path)| {
            path.metadata()
                .map_or(0, |file| file.len())
                .max(BLOCK_BYTES)
        });
    let incoming = Incoming {
        files: opened.files.clone(),
        name: as_a_name(name),
        bytes: sizes.sum(),
        authors: Vec::new(),
    };
    Ok((opened, incoming))
}

/// Its files must have been copied.
pub(crate) fn new_version(
    class: &Class,
    by: Visitor,
    team: TeamId,
    incoming: &Incoming,
    Target { milestone, is_late }: Target,
    time: u64,
) -> Vec<Edit> {
    let Incoming {
        files,
        name,
        bytes,
        authors,
    } = incoming.clone();
    let submission = class.records().next_submission_id();
    let version = Version {
        milestone,
        is_late,
        by: Some(by),
        authors,
        ..Version::new(submission, name, bytes)
    };
    let number = class.register.history(team).len() + 1;
    let deed = if is_late {
        Deed::HandedInLate { version: number }
    } else {
        Deed::HandedIn { version: number }
    };
    let act = class.act_in(milestone, by, Some(team), deed);
    class
        .competition()
        .admit(team, &files, time)
        .into_iter()
        .map(Edit::Record)
        .chain([Edit::Version(version), act])
        .collect()
}

fn weigh(
    class: &Class,
    by: Visitor,
    team: TeamId,
    incoming: &Incoming,
    timing: &Timing,
    arrived: u64,
) -> Result<Weighed, Refusal> {
    let register = &class.register;
    if register.own_team(by) != Some(team) {
        return Err(Refusal::Closed(text!("site-not-your-team")));
    }
    check_open(class, register.enrolment(team)?, arrived)?;
    let target = target_of(class, team, timing, arrived)?;
    let history = register.history(team);
    let newest = history
        .last()
        .filter(|newest| register.versions[newest.0].may_play())
        // A second press must not cost a day more, and the same files are worth a new verdict for a new goal.
        .filter(|newest| {
            register.or_the_last(register.versions[newest.0].milestone) == target.milestone
        })
        .map(|&newest| &class.records()[newest]);
    if newest
        .is_some_and(|newest| newest.fingerprint.is_some() && incoming.files.are_those_of(newest))
    {
        return Ok(Weighed::Repeats(history.len()));
    }
    if uploads_left(class, team, arrived) == 0 {
        let keys = &class.settings.class_keys;
        let most = keys.submissions_per_day;
        let deadline = register
            .deadline_of(team, target.milestone)
            .filter(|_| !target.is_late);
        let is_the_last_day =
            deadline.is_some_and(|deadline| keys.last_midnight(deadline) <= arrived);
        return Err(Refusal::OverALimit(if is_the_last_day {
            text!("site-none-left-before-the-deadline", most)
        } else {
            text!("site-too-many-today", most)
        }));
    }
    let kept = (history.iter()).filter(|version| register.versions[version.0].has_files());
    let earlier = kept.map(|&version| {
        (
            &class.records()[version].fingerprint,
            register.versions[version.0].bytes,
        )
    });
    let mut seen = HashSet::new();
    let distinct = earlier
        .chain([(&incoming.files.fingerprint, incoming.bytes)])
        .filter(|(fingerprint, _)| seen.insert(*fingerprint));
    if distinct.map(|(_, bytes)| bytes).sum::<u64>() > MOST_TEAM_BYTES {
        return Err(Refusal::OverALimit(text!(
            "site-team-disk-full",
            most = MOST_TEAM_BYTES >> 20
        )));
    }
    Ok(Weighed::New(target))
}

fn target_of(class: &Class, team: TeamId, timing: &Timing, now: u64) -> Result<Target, Refusal> {
    let register = &class.register;
    let Timing::Late {
        milestone: name,
        price,
    } = timing
    else {
        let milestone = register
            .next_milestone(team, now)
            .ok_or(Refusal::OnlyLate)?;
        return Ok(Target {
            milestone,
            is_late: false,
        });
    };
    let named = name
        .as_deref()
        .map(|name| register.keys.milestone_called(Some(name)))
        .transpose()?;
    let chances = register
        .milestones()
        .enumerate()
        .filter(|(place, _)| named.is_none_or(|named| named == *place));
    let chances = Vec::from_iter(chances.filter_map(|(_, (id, milestone))| {
        Some((id, milestone, register.price_of_being_late(team, id, now)?))
    }));
    match &chances[..] {
        [] => Err(Refusal::Closed(text!("site-takes-no-late-work"))),
        [(_, _, lateness)] if price.is_some_and(|agreed| lateness.percent > agreed) => Err(text!(
            "site-late-costs-more",
            percent = Decimal::brief(lateness.percent)
        )
        .into()),
        &[(milestone, ..)] => Ok(Target {
            milestone,
            is_late: true,
        }),
        several => {
            let names = Vec::from_iter(
                several
                    .iter()
                    .map(|(_, milestone, _)| milestone.name.as_str()),
            );
            Err(text!("milestone-which", names = names.join(", ")).into())
        }
    }
}

/// Whether it can still hand in for any milestone, on time or late.
pub(crate) fn check_open(class: &Class, enrolment: &Enrolment, now: u64) -> Result<(), Refusal> {
    let (register, team) = (&class.register, enrolment.team);
    if enrolment.exclusion.is_some() {
        return Err(Refusal::Closed(text!("site-you-are-excluded")));
    }
    let takes_work = |(id, _)| {
        register.is_open(team, id, now) || register.price_of_being_late(team, id, now).is_some()
    };
    match register.deadline_of(team, register.last_milestone()) {
        Some(deadline) if !register.milestones().any(takes_work) => Err(Refusal::Closed(text!(
            "site-too-late",
            deadline = register.keys.spelled(deadline)
        ))),
        _ => Ok(()),
    }
}

/// What the teacher has taken in does not count, nor what the machine could not play.
pub(crate) fn uploads_left(class: &Class, team: TeamId, now: u64) -> usize {
    let keys = &class.settings.class_keys;
    let midnight = keys.last_midnight(now);
    let of_today = (class.register.history(team).iter()).filter(|&&version| {
        class.records()[version].received >= Some(midnight)
            && class.register.versions[version.0].authors.is_empty()
            && !class.register.versions[version.0].waits_for_the_machine(class.competition())
    });
    keys.submissions_per_day.saturating_sub(of_today.count())
}
