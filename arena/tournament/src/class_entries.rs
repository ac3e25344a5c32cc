//! What a class's site gives to a marking: its teams' chosen versions and its people, as they are at one moment.

use std::collections::BTreeSet;
use std::path::PathBuf;

use battleship_classroom::{Doubt, People, Roster};
use battleship_findings::HandInFault;
use battleship_store::{Corrections, Owner, TeamId};

pub struct ClassEntries {
    /// The same for every shard. It counts unless `class.toml` has one.
    pub seed: u64,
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
