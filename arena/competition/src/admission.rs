//! The one way in which files become a submission: a download's, a `[[bot]]`'s and an upload's alike.

use std::path::{Path, PathBuf};

use battleship_building::{HandIn, Unusable};
use battleship_findings::{BuildFault, BuildReport, HandInFault};
use battleship_games::MachineFault;
use battleship_lang::Explain;
use battleship_store::{Build, BuildOutcome, Corrections, Record, Source, Submission, TeamId};
use serde::{Deserialize, Serialize};

use crate::competition::Competition;
use crate::folder::copy_of;

/// What would become a [`Submission`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Files {
    pub source: Source,
    /// `None` for a command whose files are not known.
    pub fingerprint: Option<String>,
    pub lone_file: Option<PathBuf>,
    pub corrections: Corrections,
    /// Why they could not even be opened.
    pub fault: Option<HandInFault>,
}

/// A hand-in that has been hashed, and has yet to be copied.
#[derive(Debug)]
pub struct OpenedHandIn {
    pub files: Files,
    /// `None` if it could not be opened.
    pub hand_in: Option<HandIn>,
    /// Its team or its file, for the message of a fault.
    name: String,
}

impl OpenedHandIn {
    pub fn of(
        opened: Result<HandIn, Unusable>,
        source: Source,
        corrections: Corrections,
        name: &str,
    ) -> Result<Self, MachineFault> {
        let (fingerprint, hand_in, fault) =
            match opened.and_then(|hand_in| Ok((hand_in.fingerprint()?, hand_in))) {
                Ok((fingerprint, hand_in)) => (fingerprint, Some(hand_in), None),
                Err(Unusable::HandIn(fault)) => (
                    blake3::hash(format!("{fault:?}").as_bytes()).to_hex()[..32].into(),
                    None,
                    Some(fault),
                ),
                Err(Unusable::Machine(cause)) => {
                    return Err(MachineFault::Build {
                        team: name.into(),
                        cause,
                    });
                }
            };
        let lone_file = hand_in.as_ref().and_then(|hand_in| hand_in.entry.clone());
        Ok(Self {
            files: Files {
                source,
                fingerprint: Some(fingerprint),
                lone_file,
                corrections,
                fault,
            },
            hand_in,
            name: name.into(),
        })
    }

    /// For a run. It has a copy of its own, whose entry is the one that would start a version.
    pub fn detached(self) -> Result<Self, MachineFault> {
        let files = self.hand_in.as_ref().zip(self.files.fingerprint.as_ref());
        let copy = files.map(|(hand_in, fingerprint)| hand_in.temporary_copy(fingerprint));
        let mut hand_in = copy
            .transpose()
            .map_err(MachineFault::in_temporary_folder)?;
        if let Some((hand_in, entry)) = hand_in.as_mut().zip(self.files.corrections.entry.clone()) {
            hand_in.entry = Some(entry);
        }
        Ok(Self { hand_in, ..self })
    }

    /// Copies it into the competition's folder `dir`, unless it is there. This must come before its submission is stored.
    pub fn keep_copy(&self, dir: &Path) -> Result<(), MachineFault> {
        let Some((hand_in, fingerprint)) =
            self.hand_in.as_ref().zip(self.files.fingerprint.as_ref())
        else {
            return Ok(());
        };
        let copy = copy_of(dir, fingerprint);
        match (!copy.is_dir()).then(|| hand_in.keep_copy(fingerprint, &copy)) {
            // Another team may have sent the same files meanwhile.
            Some(Err(error)) if !copy.is_dir() => Err(MachineFault::Build {
                team: self.name.clone(),
                cause: error.to_text(),
            }),
            _ => Ok(()),
        }
    }
}

impl Files {
    /// A fingerprint that is not known differs from none.
    pub fn are_those_of(&self, submission: &Submission) -> bool {
        let fingerprints = self
            .fingerprint
            .as_ref()
            .zip(submission.fingerprint.as_ref());
        self.have_the_table_of(submission) && fingerprints.is_none_or(|(own, other)| own == other)
    }

    /// Whether the teacher's file says the same of both.
    pub fn have_the_table_of(&self, submission: &Submission) -> bool {
        self.source == submission.source && self.corrections == submission.corrections
    }
}

impl Competition {
    /// The records that make these `files` the next submission. Those that are not to be built get their failed build at once.
    pub fn admit(&self, team: TeamId, files: &Files, received: u64) -> Vec<Record> {
        let Files {
            source,
            fingerprint,
            lone_file,
            corrections,
            fault,
        } = files.clone();
        let submission = self.records.next_submission_id();
        let fault = corrections
            .exclusion
            .clone()
            .map(BuildFault::Excluded)
            .or(fault.map(BuildFault::HandIn));
        let refused = fault.map(|fault| Build {
            id: self.records.next_build_id(),
            submission,
            toolchain: None,
            report: BuildReport::refused(fault),
            outcome: BuildOutcome::Failed,
            remakes: None,
        });
        let submission = Submission {
            id: submission,
            team,
            received: Some(received),
            source,
            fingerprint,
            lone_file,
            corrections,
        };
        [Record::Submission(submission)]
            .into_iter()
            .chain(refused.map(|build| Record::Build(build.into())))
            .collect()
    }
}
