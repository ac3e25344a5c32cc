//! What a class's site gives to a marking: its teams' chosen versions and its people, as they are at one moment.

use std::collections::BTreeSet;
use std::path::PathBuf;

use battleship_classroom::{Doubt, People, Roster};
use battleship_findings::HandInFault;
use battleship_store::{Corrections, Owner, TeamId};

pub struct ClassEntries {
    /// Shards cannot draw a seed together, so they take this one. It is secret, and changes with any team's files.
    pub seed_of_shards: u64,
    pub teams: Vec<ClassEntry>,
    pub people: People,
    pub roster: Option<Roster>,
    pub teams_with_work: BTreeSet<TeamId>,
    /// About the hand-ins of a download that wait for the teacher.
    pub doubts: Vec<Doubt>,
}

pub struct ClassEntry {
    pub name: String,
    pub owner: Owner,
    /// The folder of its copy.
    pub copy: Result<PathBuf, HandInFault>,
    pub lone_file: Option<PathBuf>,
    pub corrections: Corrections,
}
