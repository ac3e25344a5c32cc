//! A team's own requests: handing in a version, and choosing among its versions.

use std::collections::HashSet;
use std::path::Path;

use battleship_building::{HandIn, Unusable};
use battleship_findings::{BuildFault, BuildReport};
use battleship_games::MachineFault;
use battleship_lang::{Explain, text};
use battleship_store::{
    Author, Build, BuildOutcome, Corrections, Record, Source, Submission, TeamId,
};

use super::records::{Change, Enrolment, Version};
use super::register::Register;
use super::{Class, Refusal};
use crate::naming::as_a_name;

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

/// A hand-in that has been opened and hashed.
pub(super) struct Arrival {
    /// With its fingerprint.
    files: Result<(HandIn, String), BuildFault>,
    pub(super) name: String,
    bytes: u64,
    corrections: Corrections,
    time: u64,
    pub(super) authors: Vec<Author>,
}

impl Arrival {
    pub(super) fn new(
        opened: Result<HandIn, Unusable>,
        name: &str,
        time: u64,
    ) -> Result<Self, MachineFault> {
        let files = match opened.and_then(|hand_in| Ok((hand_in.fingerprint()?, hand_in))) {
            Ok((fingerprint, hand_in)) => Ok((hand_in, fingerprint)),
            Err(Unusable::HandIn(fault)) => Err(BuildFault::HandIn(fault)),
            Err(Unusable::Machine(cause)) => {
                return Err(MachineFault::Build {
                    team: name.into(),
                    cause,
                });
            }
        };
        let paths = files.iter().flat_map(|(hand_in, _)| hand_in.paths());
        let bytes = paths
            .map(|(_, path)| {
                path.metadata()
                    .map_or(0, |file| file.len())
                    .max(BLOCK_BYTES)
            })
            .sum();
        Ok(Self {
            files,
            name: as_a_name(name),
            bytes,
            corrections: Corrections::default(),
            time,
            authors: Vec::new(),
        })
    }

    pub(super) fn fingerprint(&self) -> Option<&String> {
        self.files.as_ref().ok().map(|(_, fingerprint)| fingerprint)
    }
}

impl Class {
    /// Whether the team could hand in now. Ask before reading an upload.
    pub fn may_upload(&self, team: TeamId, now: u64) -> Result<(), Refusal> {
        let register = self.register();
        self.check_open(register.enrolment(team)?, now)?;
        self.check_count(&register, team, now)
    }

    /// Returns the version's number once it is on the disk. The same files twice running are one version.
    pub fn receive(&self, team: TeamId, upload: &Upload) -> Result<usize, Refusal> {
        let mut arrival = Arrival::new(HandIn::open(upload.path), upload.name, upload.arrived)
            .map_err(|fault| self.machine_failed(fault))?;
        let is_its_file = |entry: &&str| {
            arrival
                .files
                .as_ref()
                .is_ok_and(|(files, _)| files.names().any(|name| name == *entry))
        };
        arrival.corrections.entry = upload.entry.filter(is_its_file).map(Into::into);
        // `Some` has the number of the version that it repeats.
        let admit = |register: &Register| {
            self.check_open(register.enrolment(team)?, upload.arrived)?;
            let history = register.history(team);
            let newest = history.last().map(|&newest| &register.records()[newest]);
            if newest.is_some_and(|newest| {
                newest.fingerprint.is_some()
                    && newest.fingerprint.as_ref() == arrival.fingerprint()
                    && newest.corrections == arrival.corrections
            }) {
                return Ok(Some(history.len()));
            }
            self.check_count(register, team, upload.arrived)?;
            check_room(register, team, &arrival).map(|()| None)
        };
        if let Some(repeated) = admit(&self.register())? {
            return Ok(repeated);
        }
        self.keep_copy(&arrival)?;
        self.change(|register| match admit(register)? {
            Some(repeated) => Ok((Vec::new(), repeated)),
            None => Ok((
                register.new_version(team, &arrival),
                register.history(team).len() + 1,
            )),
        })
    }

    /// With `None`, it goes back to the newest that plays.
    pub fn pick(&self, team: TeamId, number: Option<usize>, now: u64) -> Result<(), Refusal> {
        self.change(|register| {
            let enrolment = register.enrolment(team)?;
            self.check_open(enrolment, now)?;
            let picked = number
                .map(|number| register.version_of(team, number))
                .transpose()?;
            if picked.is_some_and(|picked| register.plays(picked) == Some(false)) {
                return Err(Refusal::Mistake(text!("site-pick-does-not-play")));
            }
            Ok((
                vec![Change::Enrolment(Enrolment {
                    picked,
                    ..enrolment.clone()
                })],
                (),
            ))
        })
    }

    pub(super) fn keep_copy(&self, arrival: &Arrival) -> Result<(), Refusal> {
        let Ok((files, fingerprint)) = &arrival.files else {
            return Ok(());
        };
        let copy = self.register().results.copy_of(fingerprint);
        if copy.is_dir() {
            return Ok(());
        }
        match files.keep_copy(fingerprint, &copy) {
            // Another team may have sent the same files meanwhile.
            Err(error) if !copy.is_dir() => Err(self.machine_failed(MachineFault::Build {
                team: arrival.name.clone(),
                cause: error.to_text(),
            })),
            _ => Ok(()),
        }
    }

    /// A team's own deadline is never earlier than the class's.
    pub(super) fn deadline_of(&self, enrolment: &Enrolment) -> Option<u64> {
        let deadline = self.keys().deadline.as_ref()?.time();
        Some(deadline.max(enrolment.extension.unwrap_or(0)))
    }

    pub(super) fn check_open(&self, enrolment: &Enrolment, now: u64) -> Result<(), Refusal> {
        match self.deadline_of(enrolment) {
            _ if enrolment.exclusion.is_some() => {
                Err(Refusal::Closed(text!("site-you-are-excluded")))
            }
            Some(deadline) if now > deadline => Err(Refusal::Closed(text!(
                "site-too-late",
                deadline = self.keys().spelled(deadline)
            ))),
            _ => Ok(()),
        }
    }

    /// What the teacher has taken in does not count.
    pub(super) fn uploads_left(&self, register: &Register, team: TeamId, now: u64) -> usize {
        let midnight = self
            .keys()
            .local(now)
            .start_of_day()
            .map_or(0, |midnight| midnight.timestamp().as_second() as u64);
        let of_today = register.history(team).iter().filter(|&&version| {
            register.records()[version].received >= Some(midnight)
                && register.versions[version.0].authors.is_empty()
        });
        self.keys()
            .submissions_per_day
            .saturating_sub(of_today.count())
    }

    fn check_count(&self, register: &Register, team: TeamId, now: u64) -> Result<(), Refusal> {
        match self.uploads_left(register, team, now) {
            0 => Err(Refusal::OverALimit(text!(
                "site-too-many-today",
                most = self.keys().submissions_per_day
            ))),
            _ => Ok(()),
        }
    }
}

fn check_room(register: &Register, team: TeamId, arrival: &Arrival) -> Result<(), Refusal> {
    let earlier = register.history(team).iter().map(|&version| {
        (
            register.records()[version].fingerprint.as_ref(),
            register.versions[version.0].bytes,
        )
    });
    let mut seen = HashSet::new();
    let distinct = earlier
        .chain([(arrival.fingerprint(), arrival.bytes)])
        .filter(|(fingerprint, _)| seen.insert(*fingerprint));
    if distinct.map(|(_, bytes)| bytes).sum::<u64>() > MOST_TEAM_BYTES {
        return Err(Refusal::OverALimit(text!(
            "site-team-disk-full",
            most = MOST_TEAM_BYTES >> 20
        )));
    }
    Ok(())
}

impl Register {
    /// Its files must have been kept.
    pub(super) fn new_version(&self, team: TeamId, arrival: &Arrival) -> Vec<Change> {
        let id = self.records().next_submission_id();
        let submission = Submission {
            id,
            team,
            received: Some(arrival.time),
            source: Source::Class,
            fingerprint: arrival.fingerprint().cloned(),
            lone_file: arrival
                .files
                .as_ref()
                .ok()
                .and_then(|(files, _)| files.entry.clone()),
            corrections: arrival.corrections.clone(),
        };
        let version = Version {
            submission: id,
            name: arrival.name.clone(),
            bytes: arrival.bytes,
            authors: arrival.authors.clone(),
            measured: None,
            rating: None,
        };
        let refused = arrival.files.as_ref().err().map(|fault| Build {
            id: self.records().next_build_id(),
            submission: id,
            toolchain: None,
            report: BuildReport::refused(fault.clone()),
            outcome: BuildOutcome::Failed,
        });
        let records = [Record::Submission(submission)]
            .into_iter()
            .chain(refused.map(|build| Record::Build(build.into())));
        records
            .map(Change::Record)
            .chain([Change::Version(version)])
            .collect()
    }
}
