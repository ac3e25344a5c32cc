//! What a class stores beside a competition's records. These are JSON, so a change here changes the folder's format.

use battleship_ranking::Shots;
use battleship_store::{Author, BuildId, ClassRow, Record, SubmissionId, TeamId};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub(super) const SITE: &str = "site";
pub(super) const ENROLMENT: &str = "enrolment";
pub(super) const VERSION: &str = "version";
pub(super) const ACT: &str = "act";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Site {
    /// Names its cookie, as a browser shares cookies between all the ports of a machine.
    pub(super) id: String,
    pub(super) teacher: Access,
    /// `None` while no team can register.
    pub(super) registration: Option<Access>,
    pub(super) address: Option<Address>,
    /// Builds before this one were judged under other rules or limits.
    pub(super) first_build: BuildId,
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
pub(super) struct Access {
    pub(super) secret: String,
    /// The hash of each one's cookie, the oldest first.
    pub(super) sessions: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Enrolment {
    pub(super) team: TeamId,
    pub(super) access: Access,
    pub(super) members: Vec<Author>,
    /// What the roster calls it, whatever it has been renamed to.
    pub(super) roster_key: Option<String>,
    /// The version that it wants instead of its newest.
    pub(super) picked: Option<SubmissionId>,
    /// Its own deadline, in seconds since 1970.
    pub(super) extension: Option<u64>,
    pub(super) exclusion: Option<String>,
    /// The teacher has asked for its builds before this one to be made and played again.
    pub(super) first_build: BuildId,
}

/// What the site knows of a submission.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Version {
    pub(super) submission: SubmissionId,
    /// Of its file or folder, as it came.
    pub(super) name: String,
    pub(super) bytes: u64,
    /// Those of the gradebook's download that it came in. Empty for an upload.
    pub(super) authors: Vec<Author>,
    pub(super) measured: Option<Measured>,
    /// When it last left the ladder.
    pub(super) rating: Option<f64>,
}

/// Stands for a build's measures once they are over, as a term has a million of those.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Measured {
    pub(super) build: BuildId,
    pub(super) fleets: u64,
    pub(super) forfeits: u64,
    pub(super) shots: Option<Shots>,
}

/// A line of the teacher's log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    pub time: u64,
    pub team: Option<TeamId>,
    pub deed: Deed,
}

/// A `version` is its number in its team's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    AddedTeam,
    Renamed { from: String, to: String },
    SetMembers(Vec<String>),
    Excluded(String),
    Readmitted,
    ReplacedLink,
    Extended(Option<u64>),
    PlayedAgain,
    ReadSource { version: usize },
    ReadLogs { version: usize },
    Imported { file: String, versions: usize },
    OpenedRegistration,
    ClosedRegistration,
    BeganTheFinal,
}

#[derive(Debug, Clone)]
pub(super) enum Change {
    Record(Record),
    Site(Site),
    Enrolment(Enrolment),
    Version(Version),
    /// With its place in the log.
    Act(usize, Act),
}

impl Change {
    pub(super) fn to_record(&self) -> Record {
        let (kind, id, state) = match self {
            Self::Record(record) => return record.clone(),
            Self::Site(site) => (SITE, 0, json!(site)),
            Self::Enrolment(enrolment) => (ENROLMENT, enrolment.team.0, json!(enrolment)),
            Self::Version(version) => (VERSION, version.submission.0, json!(version)),
            Self::Act(place, act) => (ACT, *place, json!(act)),
        };
        Record::Class(ClassRow { kind, id, state })
    }
}
