//! All that is known of a competition, but its games.

use battleship_findings::Finding;
use battleship_ranking::{EarlierRow, League, Scale};
use battleship_store::{
    Build, BuildId, BuildOutcome, Contender, Entry, Measure, Record, Records, Source, Team,
};
use serde::{Deserialize, Serialize};

use crate::Marking;
use crate::settings::Settings;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Competition {
    pub(crate) settings: Settings,
    pub(crate) league: League,
    /// The standings of the tournament that `--since` named.
    pub(crate) earlier_rows: Option<Vec<EarlierRow>>,
    /// What the built-in bots need under its rules. `None` until that has been found.
    pub(crate) scale: Option<Scale>,
    #[serde(default)]
    pub(crate) marking: Marking,
    /// The teacher's own, which no team's page may show.
    #[serde(default)]
    pub(crate) own_paths: Vec<String>,
    /// These have rows of their own.
    #[serde(skip)]
    pub(crate) records: Records,
}

impl Competition {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            league: League::default(),
            earlier_rows: None,
            scale: None,
            marking: Marking::default(),
            own_paths: Vec::new(),
            records: Records::default(),
        }
    }

    /// Every team that it has had, by id.
    pub fn teams(&self) -> &[Team] {
        self.records.teams()
    }

    /// No game has a higher number. `None` until the games are scheduled.
    pub fn last_game_id(&self) -> Option<u64> {
        self.league
            .is_scheduled()
            .then(|| self.league.playoff_ids().end - 1)
    }

    pub fn marking(&self) -> &Marking {
        &self.marking
    }

    pub(crate) fn own_paths(&self) -> &[String] {
        &self.own_paths
    }

    /// `None` unless a program is measured against it.
    pub fn scale(&self) -> Option<&Scale> {
        let is_a_hand_in = |team: &Team| {
            self.records
                .submission_of(team)
                .is_some_and(|submission| !matches!(submission.source, Source::Command(_)))
        };
        let is_used =
            self.marking.scheme.is_some() || self.records.present_teams().any(is_a_hand_in);
        self.scale
            .as_ref()
            .filter(|_| is_used && self.settings.fleets > 0)
    }

    pub fn has_a_playoff(&self) -> bool {
        self.settings.playoff.is_some()
    }

    /// Applies a change in memory, and returns it for the store.
    pub(crate) fn apply(&mut self, record: Record) -> Record {
        self.records.apply(&record);
        record
    }

    /// The change that stores the settings and the league as they are now.
    pub(crate) fn own_record(&mut self) -> Record {
        self.apply(Record::Competition(serde_json::json!(self)))
    }

    pub(crate) fn team_named(&self, name: &str) -> Option<&Team> {
        self.teams().iter().find(|team| team.name == name)
    }

    /// What would play for a team now. `None` while it has no build that runs.
    pub(crate) fn contender_of(&self, team: &Team) -> Option<Contender> {
        match team.entry {
            Entry::BuiltIn(level) => Some(Contender::BuiltIn(level)),
            Entry::Nothing => None,
            Entry::Submission(_) => {
                let build = self
                    .records
                    .build_of(team)
                    .filter(|build| build.outcome != BuildOutcome::Failed)?;
                Some(Contender::Build(build.id))
            }
        }
    }

    /// Those of a build and of its check, the likeliest cause of a forfeit first.
    pub(crate) fn findings_of(&self, build: &Build) -> Vec<Finding> {
        let check = self.records.check_of(build.id);
        let of_the_check = check.map_or(&[][..], |check| &check.findings);
        build
            .report
            .findings_with(of_the_check, self.has_forfeited_its_check(build.id))
    }

    /// Only a build's first forfeit needs them.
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
    pub(crate) fn lacks_something(&self, build: BuildId) -> bool {
        let has_failed = self.records[build].outcome == BuildOutcome::Failed
            || self.has_forfeited_its_check(build);
        has_failed
            && self
                .findings_of(&self.records[build])
                .iter()
                .any(Finding::is_a_lack_of_the_machine)
    }
}
