//! Handing in a version, within the deadline and the allowances.

use std::collections::HashSet;
use std::path::Path;

use battleship_building::{HandIn, Unusable};
use battleship_classroom::as_a_name;
use battleship_competition::OpenedHandIn;
use battleship_games::MachineFault;
use battleship_lang::text;
use battleship_store::{Corrections, Source, TeamId};

use crate::class::{Ask, Class};
use crate::copies::CopiesInUse;
use crate::records::{Deed, Edit, Enrolment, Incoming, Version, Visitor};
use crate::refusal::Refusal;

/// For all of a team's versions together, unpacked.
const MOST_TEAM_BYTES: u64 = 500 << 20;
/// A file takes at least so much of a disk.
const BLOCK_BYTES: u64 = 4096;

pub struct Upload<'a> {
    /// A file, a folder or a zip.
    pub path: &'a Path,
    /// What its author calls it.
    pub name: &'a str,
    /// The file that starts the program, if its author has named one.
    pub entry: Option<&'a str>,
    /// When its last byte came, in seconds since 1970.
    pub arrived: u64,
}

/// Returns the version's number once it is on the disk. The same files twice running are one version.
pub fn receive(
    class: &impl Ask,
    by: Visitor,
    team: TeamId,
    upload: &Upload,
) -> Result<usize, Refusal> {
    let hand_in = HandIn::open(upload.path);
    let entry = upload.entry.filter(|entry| {
        hand_in
            .as_ref()
            .is_ok_and(|files| files.names().any(|name| name == *entry))
    });
    let (opened, incoming) = open(
        hand_in,
        upload.name,
        Corrections {
            entry: entry.map(Into::into),
            ..Corrections::default()
        },
    )?;
    let arrived = upload.arrived;
    // What will be refused is not copied. It is weighed again afterwards, as the class has gone on meanwhile.
    let early = incoming.clone();
    if let Some(repeated) = class.ask(move |class| weigh(class, by, team, &early, arrived))? {
        return Ok(repeated);
    }
    let _in_use = CopiesInUse::of(class.dir());
    opened.keep_copy(class.dir())?;
    class.ask(
        move |class| match weigh(class, by, team, &incoming, arrived)? {
            Some(repeated) => Ok(repeated),
            None => {
                class.commit(new_version(class, by, team, &incoming, arrived))?;
                Ok(class.register.history(team).len())
            }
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
        submission,
        name,
        bytes,
        by: Some(by),
        authors,
        is_withdrawn: false,
        is_own_fault: false,
        are_files_deleted: false,
        measured: None,
        rating: None,
    };
    let act = class.act(
        by,
        Some(team),
        Deed::HandedIn {
            version: class.register.history(team).len() + 1,
        },
    );
    class
        .competition()
        .admit(team, &files, time)
        .into_iter()
        .map(Edit::Record)
        .chain([Edit::Version(version), act])
        .collect()
}

/// `Some` has the number of the version that it repeats.
fn weigh(
    class: &Class,
    by: Visitor,
    team: TeamId,
    incoming: &Incoming,
    arrived: u64,
) -> Result<Option<usize>, Refusal> {
    let register = &class.register;
    if register.own_team(by) != Some(team) {
        return Err(Refusal::Closed(text!("site-not-your-team")));
    }
    check_open(class, register.enrolment(team)?, arrived)?;
    let history = register.history(team);
    let newest = history
        .last()
        .filter(|newest| register.versions[newest.0].may_play())
        .map(|&newest| &class.records()[newest]);
    if newest
        .is_some_and(|newest| newest.fingerprint.is_some() && incoming.files.are_those_of(newest))
    {
        return Ok(Some(history.len()));
    }
    if uploads_left(class, team, arrived) == 0 {
        return Err(Refusal::OverALimit(text!(
            "site-too-many-today",
            most = class.settings.class_keys.submissions_per_day
        )));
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
    Ok(None)
}

/// A team's own deadline is never earlier than the class's.
pub(crate) fn deadline_of(class: &Class, enrolment: &Enrolment) -> Option<u64> {
    Some(
        class
            .settings
            .class_keys
            .deadline
            .as_ref()?
            .time()
            .max(enrolment.extension.unwrap_or(0)),
    )
}

pub(crate) fn check_open(class: &Class, enrolment: &Enrolment, now: u64) -> Result<(), Refusal> {
    match deadline_of(class, enrolment) {
        _ if enrolment.exclusion.is_some() => Err(Refusal::Closed(text!("site-you-are-excluded"))),
        Some(deadline) if now > deadline => Err(Refusal::Closed(text!(
            "site-too-late",
            deadline = class.settings.class_keys.spelled(deadline)
        ))),
        _ => Ok(()),
    }
}

/// What the teacher has taken in does not count, nor what the machine could not play.
pub(crate) fn uploads_left(class: &Class, team: TeamId, now: u64) -> usize {
    let keys = &class.settings.class_keys;
    let midnight = keys
        .local(now)
        .start_of_day()
        .map_or(0, |midnight| midnight.timestamp().as_second() as u64);
    let of_today = (class.register.history(team).iter()).filter(|&&version| {
        class.records()[version].received >= Some(midnight)
            && class.register.versions[version.0].authors.is_empty()
            && !class.register.versions[version.0].waits_for_the_machine(class.competition())
    });
    keys.submissions_per_day.saturating_sub(of_today.count())
}
