//! What a class's site gives to a marking: its teams' chosen versions and its people, as they are at one moment.

use std::collections::BTreeSet;
use std::path::PathBuf;

use battleship_classroom::{Doubt, People, Roster};
use battleship_findings::HandInFault;
use battleship_lang::Text;
use battleship_store::{Corrections, Owner, TeamId};
use serde::{Deserialize, Serialize};

use crate::adjustments::Adjustments;
use crate::milestone::Lateness;

pub struct ClassEntries {
    /// Shards cannot draw a seed together, so they take this one. It is secret, and changes with any team's files.
    pub seed_of_shards: u64,
    pub teams: Vec<ClassEntry>,
    pub people: People,
    pub roster: Option<Roster>,
    pub teams_with_work: BTreeSet<TeamId>,
    /// About the hand-ins of a download that wait for the teacher.
    pub doubts: Vec<Doubt>,
    pub adjustments: Adjustments,
    /// The site plays it. Its marks may yet be adjusted there, so the teams' pages have none, and it needs no gradebook's column.
    pub is_for_the_site: bool,
}

pub struct ClassEntry {
    pub name: String,
    pub owner: Owner,
    /// The folder of its copy.
    pub copy: Result<PathBuf, HandInFault>,
    pub lone_file: Option<PathBuf>,
    pub corrections: Corrections,
    pub standing: TeamStanding,
}

/// What the site knows of the version that a team enters. Its verdict on the goal is the one that the team was told, and stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamStanding {
    pub meets_the_goal: bool,
    /// What it lacks, where the class names its goals or its languages.
    pub shortfall: Option<Text>,
    /// It is in a language that is not allowed, and plays no game.
    pub is_refused: bool,
    pub lateness: Option<Lateness>,
}
