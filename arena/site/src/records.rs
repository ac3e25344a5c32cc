//! What a class stores beside a competition's records. These are JSON, so a change here changes the folder's format.

use std::collections::BTreeMap;

use battleship_classroom::{Change, People};
use battleship_competition::{Competition, Files, MeasureSummary};
use battleship_lang::Text;
use battleship_ranking::Tally;
use battleship_store::{Author, BuildId, ClassRow, Record, Rival, StudentId, SubmissionId, TeamId};
use battleship_tournament::Review;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::marks_records::MarksRecord;

pub(crate) const SITE: &str = "site";
pub(crate) const PEOPLE: &str = "people";
pub(crate) const STUDENT_LINK: &str = "student-link";
pub(crate) const ENROLMENT: &str = "enrolment";
pub(crate) const VERSION: &str = "version";
pub(crate) const MARKS: &str = "marks";
pub(crate) const ACT: &str = "act";

const SECRET_BYTES: usize = 20;

/// Whose a link is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visitor {
    Teacher,
    /// By their place among the assistants.
    Assistant(usize),
    Student(StudentId),
    /// Somebody with a link that the whole team has shared since format 1.
    Team(TeamId),
    /// Holds the link with which teams register.
    Newcomer,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SiteRecord {
    /// Names its cookie, as a browser shares cookies between all the ports of a machine.
    pub(crate) id: String,
    pub(crate) teacher: Access,
    #[serde(default)]
    pub(crate) assistants: Vec<Assistant>,
    /// `None` while no team can register.
    pub(crate) registration: Option<Access>,
    pub(crate) address: Option<Address>,
    /// Builds before this one were judged under other rules or limits.
    pub(crate) first_build: BuildId,
    #[serde(default)]
    pub(crate) held_hand_ins: Vec<HeldHandIn>,
    /// The current ones in their order, and then those that `class.toml` no longer has.
    #[serde(default)]
    pub(crate) milestones: Vec<KnownMilestone>,
}

/// It outlives a milestone's name and its deadline. A class's first is 0, which all that is of format 1 belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MilestoneId(pub usize);

/// What tells a milestone from the others after `class.toml` has changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownMilestone {
    pub(crate) id: MilestoneId,
    pub(crate) name: String,
    pub(crate) deadline: Option<u64>,
    pub(crate) is_gone: bool,
}

/// Where the site was last open.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// Without a `/` at its end.
    pub url: String,
    /// Of its certificate, if that is its own.
    pub fingerprint: Option<String>,
}

/// One link, and the browsers that it has signed in.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Access {
    pub(crate) secret: String,
    /// The hash of each one's cookie, the oldest first.
    pub(crate) sessions: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Assistant {
    pub(crate) name: String,
    /// Empty for an assistant of every section.
    pub(crate) sections: Vec<String>,
    /// `None` once they have been removed. They stay for the log.
    pub(crate) access: Option<Access>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StudentLink {
    pub(crate) student: StudentId,
    pub(crate) access: Access,
    /// The teammate who registered them, and has seen this link. It lasts only while the two are in one team.
    pub(crate) passed_on_by: Option<StudentId>,
}

/// What the site knows of a team.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Enrolment {
    pub(crate) team: TeamId,
    /// From format 1. They last until a member leaves, or the teacher ends them.
    #[serde(default)]
    pub(crate) shared_links: Vec<Access>,
    #[serde(default)]
    pub(crate) terms: BTreeMap<MilestoneId, Terms>,
    /// The name of its `[[bot]]`, if it is no team of students.
    pub(crate) bot: Option<String>,
    pub(crate) exclusion: Option<String>,
    /// The teacher has asked for its builds before this one to be made and played again.
    pub(crate) first_build: BuildId,
    /// Of its hand-in in the latest download. They have the numbers under which a gradebook takes feedback.
    #[serde(default)]
    pub(crate) authors: Vec<Author>,
    pub(crate) registration: Option<Registration>,
    /// The team's latest challenge.
    #[serde(default)]
    pub(crate) challenge: Option<Challenge>,
}

/// Some unrated games that a team has asked for. Those that are left are played after a restart too.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Challenge {
    pub(crate) version: SubmissionId,
    pub(crate) rival: Rival,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// The results of the games that have been played.
    pub(crate) tally: Tally,
}

/// What one team has of its own in one milestone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The version that it wants instead of its newest.
    pub(crate) picked: Option<SubmissionId>,
    /// Its own deadline, in seconds since 1970.
    pub(crate) extension: Option<u64>,
    pub(crate) review: Option<Review>,
}

/// Kept so that a second press gets the same answer as the first.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Registration {
    /// The hash of the browser's cookie.
    pub(crate) session: String,
    /// `None` if they were in the class already, and so have a link of their own.
    pub(crate) student: Option<StudentId>,
}

/// What the site knows of a submission.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) submission: SubmissionId,
    /// Of its file or folder, as it came.
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// The one that it was taken for. It counts there, wherever the deadline is moved to.
    #[serde(default)]
    pub(crate) milestone: MilestoneId,
    /// Its team has handed it in late, on purpose.
    #[serde(default)]
    pub(crate) is_late: bool,
    /// Format 1 does not say.
    pub(crate) by: Option<Visitor>,
    /// Those of the gradebook's download that it came in. Empty for an upload.
    pub(crate) authors: Vec<Author>,
    /// By the staff. It is kept, and never plays.
    #[serde(default)]
    pub(crate) is_withdrawn: bool,
    /// The staff have said that what it lacks is a file that its team forgot, and not the machine's to have.
    #[serde(default)]
    pub(crate) is_own_fault: bool,
    /// To make room. It keeps its results, and never plays.
    #[serde(default)]
    pub(crate) are_files_deleted: bool,
    /// Stands for a build's measures once they are over, as a term has a million of those.
    pub(crate) measured: Option<MeasureSummary>,
    /// When it last left the ladder.
    pub(crate) rating: Option<f64>,
    /// How far that rating's interval reached each way. Format 1 does not say.
    pub(crate) rating_reach: Option<f64>,
}

/// Files that have been copied, and are to become a version.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Incoming {
    pub(crate) files: Files,
    pub(crate) name: String,
    pub(crate) bytes: u64,
    pub(crate) authors: Vec<Author>,
}

/// A hand-in of a download that waits for the teacher.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct HeldHandIn {
    /// The student or the group, as the download names it.
    pub(crate) owner: String,
    pub(crate) incoming: Incoming,
    #[serde(default)]
    pub(crate) milestone: MilestoneId,
    /// Those whose it may be. If that is just one, it has another version, or another hand-in.
    pub(crate) teams: Vec<TeamId>,
}

/// A line of the log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    pub time: u64,
    /// `None` for the roster's file, and in format 1.
    pub by: Option<Visitor>,
    pub team: Option<TeamId>,
    pub deed: Deed,
    /// The name of the milestone that it was about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub milestone: String,
}

/// A `version` is its number in its team's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    People(Change),
    Settled {
        doubt: Text,
        answer: Text,
    },
    TookInRoster {
        file: String,
    },
    HandedIn {
        version: usize,
    },
    HandedInLate {
        version: usize,
    },
    /// `None` for the one that takes over by itself.
    Picked(Option<usize>),
    Withdrew {
        version: usize,
    },
    Restored {
        version: usize,
    },
    /// Whether what the version lacks is its team's own fault.
    SettledLack {
        version: usize,
        is_own_fault: bool,
    },
    DeletedFiles {
        version: usize,
    },
    Excluded(String),
    Readmitted,
    ReplacedLink,
    ReplacedLinkOf(String),
    EndedSharedLink,
    AddedAssistant(String),
    RemovedAssistant(String),
    Extended(Option<u64>),
    PlayedAgain,
    ReadSource {
        version: usize,
    },
    ReadLogs {
        version: usize,
    },
    Imported {
        file: String,
        versions: usize,
    },
    OpenedRegistration,
    ClosedRegistration,
    #[serde(rename = "began-the-final")]
    BeganMarking,
    /// With no points, only the comment was given.
    Reviewed {
        version: usize,
        points: Option<String>,
    },
    SetMark {
        student: String,
        total: String,
        reason: String,
    },
    UnsetMark {
        student: String,
    },
    Published,
    Unpublished,
    ChangedSettings,
    // Only logs of format 1 have these three.
    AddedTeam,
    Renamed {
        from: String,
        to: String,
    },
    SetMembers(Vec<String>),
}

/// One record to store. It replaces the one with the same id.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    Record(Record),
    Site(SiteRecord),
    People(People),
    StudentLink(StudentLink),
    Enrolment(Enrolment),
    Version(Version),
    Marks(MarksRecord),
    Act(Act),
}

pub(crate) fn new_secret() -> String {
    let mut bytes = [0; SECRET_BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Secrets are looked up by this, so that the time it takes tells nothing about them.
pub(crate) fn hash(secret: &str) -> String {
    blake3::hash(secret.as_bytes()).to_hex()[..32].into()
}

impl Visitor {
    /// Stands for them where only text can be stored.
    pub fn key(self) -> String {
        json!(self).to_string()
    }
}

impl Access {
    pub(crate) fn new() -> Self {
        Self {
            secret: new_secret(),
            sessions: Vec::new(),
        }
    }

    /// As long as a new one, and the same for the same `material`.
    pub(crate) fn derived_from(material: &str) -> Self {
        Self {
            secret: blake3::hash(material.as_bytes()).to_hex()[..2 * SECRET_BYTES].into(),
            sessions: Vec::new(),
        }
    }
}

impl Version {
    pub(crate) fn new(submission: SubmissionId, name: String, bytes: u64) -> Self {
        Self {
            submission,
            name,
            bytes,
            milestone: MilestoneId::default(),
            is_late: false,
            by: None,
            authors: Vec::new(),
            is_withdrawn: false,
            is_own_fault: false,
            are_files_deleted: false,
            measured: None,
            rating: None,
            rating_reach: None,
        }
    }

    /// Whether it has failed for want of a compiler, a runtime or a library, and nobody has said that its team is at fault.
    pub(crate) fn waits_for_the_machine(&self, competition: &Competition) -> bool {
        let build = competition
            .current_build(self.submission)
            .filter(|_| !self.is_own_fault);
        build.is_some_and(|build| competition.lacks_something(build.id))
    }

    pub(crate) fn may_play(&self) -> bool {
        !self.is_withdrawn && !self.are_files_deleted
    }

    pub(crate) fn has_files(&self) -> bool {
        self.bytes > 0 && !self.are_files_deleted
    }
}

impl Enrolment {
    pub(crate) fn new(team: TeamId) -> Self {
        Self {
            team,
            shared_links: Vec::new(),
            terms: BTreeMap::new(),
            bot: None,
            exclusion: None,
            first_build: BuildId(0),
            authors: Vec::new(),
            registration: None,
            challenge: None,
        }
    }

    pub(crate) fn picked(&self, milestone: MilestoneId) -> Option<SubmissionId> {
        self.terms.get(&milestone)?.picked
    }

    pub(crate) fn extension(&self, milestone: MilestoneId) -> Option<u64> {
        self.terms.get(&milestone)?.extension
    }

    pub(crate) fn review(&self, milestone: MilestoneId) -> Option<&Review> {
        self.terms.get(&milestone)?.review.as_ref()
    }

    pub(crate) fn with_terms(
        &self,
        milestone: MilestoneId,
        amend: impl FnOnce(&mut Terms),
    ) -> Self {
        let mut amended = self.clone();
        amend(amended.terms.entry(milestone).or_default());
        amended
    }
}

/// The log has so many `acts` before these.
pub(crate) fn as_records(edits: &[Edit], mut acts: usize) -> Vec<Record> {
    let record = |edit: &Edit| {
        let (kind, id, state) = match edit {
            Edit::Record(record) => return record.clone(),
            Edit::Site(site) => (SITE, 0, json!(site)),
            Edit::People(people) => (PEOPLE, 0, json!(people)),
            Edit::StudentLink(link) => (STUDENT_LINK, link.student.0, json!(link)),
            Edit::Enrolment(enrolment) => (ENROLMENT, enrolment.team.0, json!(enrolment)),
            Edit::Version(version) => (VERSION, version.submission.0, json!(version)),
            Edit::Marks(marks) => (MARKS, marks.milestone.0, json!(marks)),
            Edit::Act(act) => {
                acts += 1;
                (ACT, acts - 1, json!(act))
            }
        };
        Record::Class(ClassRow { kind, id, state })
    };
    edits.iter().map(record).collect()
}
