//! What a competition is made of. These are stored as JSON, so a change here changes the store's format.

use std::path::PathBuf;
use std::time::Duration;

use battleship_bots::{Attempt, Level};
use battleship_engine::{BySide, Ending, Game};
use battleship_findings::{BuildReport, Finding};
use battleship_protocol::{Conventions, Dialect, Tokens};
use serde::{Deserialize, Serialize};

use crate::{Remarks, StoredGame};

macro_rules! ids {
    ($($name:ident),*) => {
        $(
            /// The record's place among those of its kind, from 0.
            #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            pub struct $name(pub usize);
        )*
    };
}

ids!(TeamId, SubmissionId, BuildId, StudentId);

/// One row of the standings. It keeps its id for good, even if it withdraws.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub id: TeamId,
    pub name: String,
    /// What it has entered last.
    pub entry: Entry,
    pub is_withdrawn: bool,
    /// Whom the schedule has its games for. `None` if it has none.
    pub scheduled: Option<ContestantId>,
    #[serde(default)]
    pub owner: Owner,
}

/// Whose a team is. Nothing that its authors can write in their files is here.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    /// The person or the group, as the download names it. Empty for a `[[bot]]`.
    pub student: String,
    /// Its files or folders, as they came.
    pub hand_in: Vec<String>,
    pub authors: Vec<Author>,
    /// The students of the roster to whom the teacher has given it.
    pub assigned: Vec<String>,
    /// Which of a class's teams it is, whatever that is called.
    pub class_team: Option<TeamId>,
}

/// Somebody who has handed in, or a group that did so as one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    pub name: String,
    pub account: Option<Account>,
}

/// How a gradebook knows an author.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub platform: Platform,
    pub id: String,
    /// Canvas takes feedback only under the number of a file that was handed in.
    pub attachment: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Teams,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    BuiltIn(Level),
    Submission(SubmissionId),
    /// On a class's site, a team may have no version that plays.
    Nothing,
}

/// What plays a game for a team.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ContestantId {
    BuiltIn(Level),
    Build(BuildId),
}

impl ContestantId {
    /// `None` for a built-in bot.
    pub fn build(self) -> Option<BuildId> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Build(build) => Some(build),
        }
    }
}

/// A team's files at one moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub id: SubmissionId,
    pub team: TeamId,
    /// In seconds since 1970. A tournament folder of format 1 or 2 does not say.
    pub received: Option<u64>,
    pub source: Source,
    /// The hash of its files, which also names a hand-in's copy. `None` for a command whose files are not known.
    pub fingerprint: Option<String>,
    /// The file that was handed in alone, if one was.
    pub lone_file: Option<PathBuf>,
    #[serde(default)]
    pub corrections: Corrections,
}

/// What the teacher's `[[team]]` table says of a hand-in. It goes before its `bot.toml`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corrections {
    /// The file that starts the program.
    pub entry: Option<PathBuf>,
    pub command: Option<Vec<String>>,
    /// Why it takes no part.
    pub exclusion: Option<String>,
    /// What it lacks is a file that its team forgot, and not the machine's to have.
    #[serde(default)]
    pub is_own_fault: bool,
}

/// How a submission came.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// In the class's folder or download.
    Class,
    /// As this `program` of a `[[bot]]`.
    Program(String),
    /// As the `command` of a `[[bot]]`, which runs from the teacher's own folders.
    Command(CommandTable),
}

/// As the tournament's file spells it, which is the same on every machine.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandTable {
    pub command: Vec<String>,
    pub dir: Option<String>,
    pub read: Vec<String>,
    pub dialect: Option<Dialect>,
    pub tokens: Option<Tokens>,
}

/// What one toolchain made of a submission.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub id: BuildId,
    pub submission: SubmissionId,
    /// Its fingerprint. `None` where it is not known, or makes no difference.
    pub toolchain: Option<String>,
    pub report: BuildReport,
    pub outcome: BuildOutcome,
    /// The build whose files were gone or out of date. This one only makes them again, and that one's results stand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remakes: Option<BuildId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuildOutcome {
    Built {
        /// From the folder of builds, as the whole may be moved.
        folder: PathBuf,
        /// As its `bot.toml` asks.
        dialect: Option<Dialect>,
        tokens: Option<Tokens>,
    },
    /// A command needs no building.
    RunsInPlace,
    Failed,
}

/// How a build behaved in one game from each side, against a built-in bot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub build: BuildId,
    /// How it turned out to want to be spoken to.
    pub conventions: Conventions,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// The end of what it printed, if it forfeited.
    pub forfeit_output: Option<String>,
    /// The game that it forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeited_game: Option<Box<StoredGame>>,
}

/// One game against a fleet that never fires back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub build: BuildId,
    /// A measure's fleets count from 0.
    pub fleet: u64,
    pub shots: u32,
    /// About how many shots luck has saved it.
    #[serde(default)]
    pub luck: f64,
    #[serde(default)]
    pub time: Duration,
    pub has_forfeited: bool,
    /// Kept only for a build's first forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remarks: Option<Box<Remarks>>,
    /// Kept with the remarks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Box<Game>>,
}

impl Measure {
    pub fn attempt(&self) -> Attempt {
        Attempt {
            shots: self.shots,
            luck: self.luck,
            time: self.time,
            has_forfeited: self.has_forfeited,
        }
    }
}

/// What a stored game is to its competition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub game: u64,
    pub purpose: Purpose,
    pub seed: u64,
    pub teams: BySide<TeamId>,
    /// `None` where a game came from another folder, or an older format, after it had been superseded.
    #[serde(rename = "contenders")]
    pub contestants: BySide<Option<ContestantId>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    League,
    Playoff,
    Ladder,
}

/// All that a ranking needs of a finished game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameResult {
    pub id: u64,
    pub teams: BySide<TeamId>,
    pub ending: Ending,
}
