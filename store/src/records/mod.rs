//! The records of a competition. Every change is a [`Record`], which is written to the database and applied in memory.

pub(crate) mod class;
mod tables;
pub(crate) mod trials;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;

use battleship_engine::Ending;
use serde_json::Value;

pub use self::class::{ClassRow, LadderGame};
pub(crate) use self::tables::{load, visit_results, write};
pub use self::trials::{PlayedTrial, Rival, TRIALS_KEPT, Trial, WhichTrial};
pub use self::types::*;
use crate::{GameMark, StoredGame};

/// One change. A record replaces the one with the same id.
#[derive(Debug, Clone, PartialEq)]
pub enum Record {
    /// The settings and the schedule.
    Competition(Value),
    Team(Team),
    Submission(Submission),
    Build(Box<Build>),
    Check(Check),
    Measure(Measure),
    Pairing(Pairing),
    Game(Box<StoredGame>),
    /// These games need not have been played yet.
    Marks(Vec<u64>, GameMark),
    Class(ClassRow),
    LadderGame(Pairing, Ending),
    /// It comes after its game. Its team's oldest one makes room.
    Trial(Box<PlayedTrial>),
    /// Forgets the games that are not between two of these `players`, apart from each team's newest `kept` of them.
    ForgetLadderGames {
        players: Vec<(TeamId, Option<BuildId>)>,
        kept: usize,
    },
    /// Forgets a build's measures, apart from those with remarks.
    ForgetMeasures(BuildId),
    /// Forgets the teams and all that was found of them, before any game is scheduled.
    StartOver,
}

/// All the records but the games, of which there can be millions.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Records {
    competition: Option<Value>,
    teams: Vec<Team>,
    submissions: Vec<Submission>,
    builds: Vec<Build>,
    latest_builds: HashMap<SubmissionId, BuildId>,
    /// For each build that has been made again, the latest that did so.
    remakes: HashMap<BuildId, BuildId>,
    checks: HashMap<BuildId, Check>,
    measures: BTreeMap<(BuildId, u64), Measure>,
}

impl Records {
    /// A new team, submission or build must have the next id of its kind.
    pub fn apply(&mut self, record: &Record) {
        match record {
            Record::Competition(value) => self.competition = Some(value.clone()),
            Record::Team(team) => put(&mut self.teams, team.id.0, team),
            Record::Submission(submission) => {
                put(&mut self.submissions, submission.id.0, submission)
            }
            Record::Build(build) => {
                put(&mut self.builds, build.id.0, &**build);
                let latest = match build.remakes {
                    Some(original) => self.remakes.entry(original).or_insert(build.id),
                    None => self
                        .latest_builds
                        .entry(build.submission)
                        .or_insert(build.id),
                };
                *latest = build.id.max(*latest);
            }
            Record::Check(check) => _ = self.checks.insert(check.build, check.clone()),
            Record::Measure(measure) => {
                _ = self
                    .measures
                    .insert((measure.build, measure.fleet), measure.clone())
            }
            Record::StartOver => *self = Self::default(),
            Record::ForgetMeasures(build) => {
                let of_the_build = (*build, 0)..=(*build, u64::MAX);
                self.measures
                    .extract_if(of_the_build, |_, measure| measure.remarks.is_none())
                    .for_each(drop);
            }
            Record::Pairing(_)
            | Record::Game(_)
            | Record::Marks(..)
            | Record::Class(_)
            | Record::Trial(_)
            | Record::ForgetLadderGames { .. }
            | Record::LadderGame(..) => {}
        }
    }

    /// The changes that would make them again.
    pub fn all(&self) -> Vec<Record> {
        let mut all = Vec::from_iter(self.competition.clone().map(Record::Competition));
        all.extend(self.teams.iter().cloned().map(Record::Team));
        all.extend(self.submissions.iter().cloned().map(Record::Submission));
        all.extend(self.builds.iter().cloned().map(Box::new).map(Record::Build));
        all.extend(self.checks.values().cloned().map(Record::Check));
        all.extend(self.measures.values().cloned().map(Record::Measure));
        all
    }

    pub fn competition(&self) -> Option<&Value> {
        self.competition.as_ref()
    }

    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    /// The teams that have not withdrawn.
    pub fn present_teams(&self) -> impl Iterator<Item = &Team> {
        self.teams.iter().filter(|team| !team.is_withdrawn)
    }

    pub fn next_submission_id(&self) -> SubmissionId {
        SubmissionId(self.submissions.len())
    }

    pub fn next_build_id(&self) -> BuildId {
        BuildId(self.builds.len())
    }

    /// `None` for a built-in bot.
    pub fn submission_of(&self, team: &Team) -> Option<&Submission> {
        match team.entry {
            Entry::BuiltIn(_) | Entry::Nothing => None,
            Entry::Submission(id) => Some(&self[id]),
        }
    }

    /// The latest build of the team's latest submission.
    pub fn build_of(&self, team: &Team) -> Option<&Build> {
        self.latest_build(self.submission_of(team)?.id)
    }

    /// The build that has the files with which this one runs: itself, unless it has been made again.
    pub fn made_for(&self, build: BuildId) -> &Build {
        &self[*self.remakes.get(&build).unwrap_or(&build)]
    }

    pub fn team_of(&self, build: BuildId) -> TeamId {
        self[self[build].submission].team
    }

    pub fn submissions(&self) -> &[Submission] {
        &self.submissions
    }

    /// Apart from those that only remake another.
    pub fn latest_build(&self, submission: SubmissionId) -> Option<&Build> {
        Some(&self[*self.latest_builds.get(&submission)?])
    }

    pub fn check_of(&self, build: BuildId) -> Option<&Check> {
        self.checks.get(&build)
    }

    pub fn measure(&self, build: BuildId, fleet: u64) -> Option<&Measure> {
        self.measures.get(&(build, fleet))
    }

    /// In the order of their fleets.
    pub fn measures_of(&self, build: BuildId) -> impl Iterator<Item = &Measure> {
        self.measures
            .range((build, 0)..=(build, u64::MAX))
            .map(|(_, measure)| measure)
    }

    /// Whether every id is its record's place, and leads to a record. The database may have been edited.
    fn are_consistent(&self) -> bool {
        let is_a_submission = |id: SubmissionId| id.0 < self.submissions.len();
        let is_sound = |team: &Team| {
            !matches!(team.entry, Entry::Submission(id) if !is_a_submission(id))
                && !matches!(team.scheduled, Some(ContestantId::Build(id)) if id.0 >= self.builds.len())
        };
        self.teams
            .iter()
            .zip(0..)
            .all(|(team, place)| team.id.0 == place && is_sound(team))
            && self.submissions.iter().zip(0..).all(|(submission, place)| {
                submission.id.0 == place && submission.team.0 < self.teams.len()
            })
            && self
                .builds
                .iter()
                .zip(0..)
                .all(|(build, place)| build.id.0 == place && is_a_submission(build.submission))
    }
}

fn put<T: Clone>(records: &mut Vec<T>, place: usize, record: &T) {
    match records.get_mut(place) {
        Some(old) => *old = record.clone(),
        None => records.push(record.clone()),
    }
}

macro_rules! index_by {
    ($($id:ty => $record:ty: $field:ident),*) => {
        $(impl Index<$id> for Records {
            type Output = $record;

            fn index(&self, id: $id) -> &$record {
                &self.$field[id.0]
            }
        })*
    };
}

index_by!(TeamId => Team: teams, SubmissionId => Submission: submissions, BuildId => Build: builds);
