//! What the teacher, or a team that registers, says about people on the site.

use battleship_store::{StudentId, TeamId};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    /// Each text is as it was typed, and only the name is needed. With no `team`, they work alone.
    AddStudent {
        name: String,
        address: String,
        section: String,
        team: Option<TeamId>,
    },
    /// With no `team`, they work alone. It also brings back somebody who was dropped.
    Move {
        student: StudentId,
        team: Option<TeamId>,
    },
    Drop(Vec<StudentId>),
    /// They stay, though the roster does not have them.
    Keep(Vec<StudentId>),
    /// `members` has a name, an address or both on each line, or between semicolons.
    AddTeam {
        name: String,
        members: String,
    },
    /// Like `AddTeam`, but it takes nobody out of another team.
    Register {
        name: String,
        members: String,
    },
    Rename {
        team: TeamId,
        name: String,
    },
    /// The `team` takes over the versions of a dormant one, by going on as that.
    GoOnAs {
        team: TeamId,
        earlier: TeamId,
    },
    /// The student who was `typed` is the `listed` one, who takes their place in their team.
    Merge {
        typed: StudentId,
        listed: StudentId,
    },
    /// Settles the doubt with this subject.
    Rule {
        subject: String,
        ruling: Ruling,
    },
}

/// What a form has added.
#[derive(Debug, Clone, Default)]
pub struct Added {
    pub team: Option<TeamId>,
    /// In the order in which they were typed. Some may have been in the class before.
    pub students: Vec<StudentId>,
}

/// The teacher's answer to a doubt about the roster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    /// Who a row is. `None` for somebody new.
    Student(Option<StudentId>),
    /// Whose work a team of the roster goes on with. `None` for nobody's.
    Team(Option<TeamId>),
    AreOneTeam(bool),
    /// Which of a student's rows counts, by its team.
    ListedIn(String),
}
