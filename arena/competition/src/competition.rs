//! All that is known of a competition, but its games.

use std::collections::HashSet;

use battleship_findings::Finding;
use battleship_ranking::{EarlierRow, League, Reach, Scale};
use battleship_store::{
    Build, BuildId, BuildOutcome, ContestantId, Entry, Measure, Record, Records, SubmissionId, Team,
};
use serde::{Deserialize, Serialize};

use crate::settings::Settings;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Competition {
    pub settings: Settings,
    pub(crate) league: League,
    /// The standings of the tournament that `--since` named.
    pub earlier_rows: Option<Vec<EarlierRow>>,
    /// What the built-in bots need under its rules. `None` until that has been found.
    pub scale: Option<Scale>,
    /// A tournament's students and its scheme of marks, which are only kept here.
    #[serde(default)]
    pub marking: serde_json::Value,
    /// The teacher's own, which no team's page may show.
    #[serde(default)]
    pub own_paths: Vec<String>,
    /// The hash of the code that the teacher gives their class to begin with.
    #[serde(default)]
    pub teachers_starter: Option<[u8; 32]>,
    /// These have rows of their own.
    #[serde(skip)]
    pub records: Records,
    /// The builds whose verdicts no longer count, so that their submissions are built and checked anew.
    #[serde(skip)]
    pub(crate) void_builds: HashSet<BuildId>,
    /// The builds whose files are there, and were made by today's compilers.
    #[serde(skip)]
    pub(crate) runnable_builds: HashSet<BuildId>,
}

impl Competition {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            league: League::default(),
            earlier_rows: None,
            scale: None,
            marking: serde_json::Value::Null,
            own_paths: Vec::new(),
            teachers_starter: None,
            records: Records::default(),
            void_builds: HashSet::new(),
            runnable_builds: HashSet::new(),
        }
    }

    /// Every team that it has had, by id.
    pub fn teams(&self) -> &[Team] {
        self.records.teams()
    }

    pub fn league(&self) -> &League {
        &self.league
    }

    /// No game has a higher number. `None` until the games are scheduled.
    pub fn last_game_id(&self) -> Option<u64> {
        self.league
            .is_scheduled()
            .then(|| self.league.playoff_ids().end - 1)
    }

    pub fn has_a_playoff(&self) -> bool {
        self.settings.playoff.is_some()
    }

    /// Applies a change in memory, and returns it for the store.
    pub fn apply(&mut self, record: Record) -> Record {
        self.records.apply(&record);
        record
    }

    /// The change that stores the settings and the league as they are now.
    pub fn own_record(&mut self) -> Record {
        self.apply(Record::Competition(serde_json::json!(self)))
    }

    /// `None` if it has no build, or one that no longer counts.
    pub fn current_build(&self, submission: SubmissionId) -> Option<&Build> {
        self.records
            .latest_build(submission)
            .filter(|build| !self.void_builds.contains(&build.id))
    }

    /// Whether it has been built and has passed its check. `None` until that is known.
    pub fn plays(&self, submission: SubmissionId) -> Option<bool> {
        let build = self.current_build(submission)?;
        if build.outcome == BuildOutcome::Failed {
            return Some(false);
        }
        Some(self.records.check_of(build.id)?.forfeit_output.is_none())
    }

    /// How far it has come in its check. `None` until that is known.
    pub fn reach(&self, submission: SubmissionId) -> Option<Reach> {
        if self.plays(submission)? {
            return Some(Reach::Game);
        }
        let check = self.records.check_of(self.current_build(submission)?.id);
        let forfeited = check.and_then(|check| check.forfeited_game.as_deref());
        Some(forfeited.map_or(Reach::Nothing, Reach::in_a_forfeit))
    }

    /// What would play for a team now. `None` while it has no build that runs.
    pub fn contestant_id_of(&self, team: &Team) -> Option<ContestantId> {
        match team.entry {
            Entry::BuiltIn(level) => Some(ContestantId::BuiltIn(level)),
            Entry::Nothing => None,
            Entry::Submission(_) => {
                let build = self
                    .records
                    .build_of(team)
                    .filter(|build| build.outcome != BuildOutcome::Failed)?;
                Some(ContestantId::Build(build.id))
            }
        }
    }

    /// Those of a build and of its check, the likeliest cause of a forfeit first.
    pub fn findings_of(&self, build: &Build) -> Vec<Finding> {
        let check = self.records.check_of(build.id);
        let of_the_check = check.map_or(&[][..], |check| &check.findings);
        build
            .report
            .findings_with(of_the_check, self.has_forfeited_its_check(build.id))
    }

    /// Remarks are kept only for a build's first forfeit.
    pub(crate) fn without_needless_remarks(&self, mut measure: Measure) -> Measure {
        let mut earlier = self
            .records
            .measures_of(measure.build)
            .take_while(|other| other.fleet < measure.fleet);
        let is_needless = measure.remarks.is_some() && earlier.any(|other| other.remarks.is_some());
        drop(earlier);
        if is_needless {
            measure.remarks = None;
            measure.game = None;
        }
        measure
    }

    pub(crate) fn has_forfeited_its_check(&self, build: BuildId) -> bool {
        self.records
            .check_of(build)
            .is_some_and(|check| check.forfeit_output.is_some())
    }

    /// Whether a build or its check has failed for want of a compiler, a runtime or a library.
    pub fn lacks_something(&self, build: BuildId) -> bool {
        let has_failed = self.records[build].outcome == BuildOutcome::Failed
            || self.has_forfeited_its_check(build);
        has_failed
            && self
                .findings_of(&self.records[build])
                .iter()
                .any(Finding::is_a_lack_of_the_machine)
    }
}

/// A team's measures stay with the build that it was scheduled with, even if it has been built anew since.
pub(crate) fn measured_build(team: &Team) -> Option<BuildId> {
    team.scheduled?.build()
}
