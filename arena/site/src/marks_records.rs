//! What a class stores of each milestone's markings. These are JSON, so a change here changes the folder's format.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use battleship_competition::{Error, write_result};
use battleship_lang::Text;
use battleship_ranking::{Mark, MarkScheme};
use battleship_reports::NoteSection;
use battleship_store::{STATE_FOLDER, StudentId, SubmissionId, TeamId};
use battleship_tournament::{Floor, Lateness, MarkRow, Override, TeamStanding};
use serde::{Deserialize, Serialize};

use crate::records::MilestoneId;

/// This file is in a marking's `.battleship/`.
const OUTCOME_FILE: &str = "outcome.json";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct MarksRecord {
    pub(crate) milestone: MilestoneId,
    pub(crate) overrides: BTreeMap<StudentId, Override>,
    /// The oldest first. Only the last may be unfinished.
    pub(crate) markings: Vec<MarkingRecord>,
    pub(crate) publication: Option<Publication>,
}

/// It is stored when it is asked for, so that it goes on after a restart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct MarkingRecord {
    /// The marking's folder, as a path from the class's.
    pub(crate) folder: String,
    pub(crate) began: u64,
    /// The code of the language that its files are in.
    pub(crate) lang: String,
    /// It keeps no game of the one before it.
    pub(crate) is_afresh: bool,
    /// These teams are built and played anew.
    pub(crate) again: Vec<TeamId>,
    /// `None` until it is done. One of format 1 has an empty one.
    pub(crate) basis: Option<Basis>,
}

/// What a marking was worked out from, to tell what has changed since.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Basis {
    pub(crate) teams: BTreeMap<TeamId, MarkedWork>,
    pub(crate) students: BTreeMap<StudentId, TeamId>,
    /// A hash of the names, the roster and the doubts.
    pub(crate) people: String,
    /// A hash of the settings that decide its games and its marks.
    pub(crate) settings: String,
}

/// What one team is marked on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MarkedWork {
    pub(crate) version: Option<SubmissionId>,
    pub(crate) standing: TeamStanding,
    pub(crate) is_excluded: bool,
    pub(crate) is_own_fault: bool,
}

/// The marks as the students see them. Nothing changes them but publishing again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Publication {
    /// The place of the marking that was published.
    pub(crate) marking: usize,
    pub(crate) scheme: Option<MarkScheme>,
    pub(crate) marks: BTreeMap<StudentId, PublishedMark>,
    pub(crate) floors: BTreeMap<TeamId, Floor>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PublishedMark {
    pub hand_in: Option<String>,
    pub parts: Option<Mark>,
    /// `None` if they have none yet.
    pub total: Option<f64>,
    pub lateness: Option<Lateness>,
    pub comment: String,
    pub remarks: Vec<Text>,
    /// Their team's page of games, from the class's folder.
    pub(crate) page: Option<String>,
}

/// What the site shows of a marking, so that no page has to read its games.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) scheme: Option<MarkScheme>,
    pub(crate) rows: Vec<MarkRow>,
    pub(crate) notes: Vec<NoteSection>,
    /// Each team's page, from the marking's folder.
    pub(crate) pages: BTreeMap<TeamId, String>,
}

impl MarksRecord {
    /// The latest finished marking, and its place among the markings.
    pub(crate) fn latest_done(&self) -> Option<(usize, &MarkingRecord)> {
        self.markings
            .iter()
            .enumerate()
            .rfind(|(_, marking)| marking.basis.is_some())
    }

    pub(crate) fn unfinished(&self) -> Option<&MarkingRecord> {
        self.markings
            .last()
            .filter(|marking| marking.basis.is_none())
    }
}

impl Outcome {
    /// `None` for a marking of format 1, and for one whose folder has been deleted.
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(STATE_FOLDER).join(OUTCOME_FILE)).ok()?).ok()
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        write_result(
            &folder.join(STATE_FOLDER).join(OUTCOME_FILE),
            serde_json::to_vec(self).map_err(Into::into),
        )
    }
}
