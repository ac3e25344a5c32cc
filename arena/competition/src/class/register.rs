//! All that is known of a class but its games, and what follows from it: whose turn it is to be judged, and who plays with what.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;

use battleship_games::unix_time;
use battleship_lang::{Text, text};
use battleship_ranking::Row;
use battleship_store::{
    Build, BuildId, BuildOutcome, Entry, Record, Records, STATE_FOLDER, StoreError, StoreReader,
    SubmissionId, Team, TeamId,
};

use super::access::{Visitor, hash};
use super::records::{self, Access, Act, Change, Deed, Enrolment, Site, Version};
use super::{FORMAT, FORMAT_FILE, Refusal};
use crate::migration::damaged;
use crate::{Error, Results};

const FAULTS_KEPT: usize = 20;

pub(super) struct Register {
    /// Each team's `entry` there is the version that it has chosen.
    pub(super) results: Results,
    pub(super) site: Site,
    /// The built-in bots of the ladder have none.
    pub(super) enrolments: BTreeMap<TeamId, Enrolment>,
    /// By submission.
    pub(super) versions: Vec<Version>,
    pub(super) acts: Vec<Act>,
    /// Each team's submissions, the oldest first.
    histories: HashMap<TeamId, Vec<SubmissionId>>,
    /// The versions that lack a build or a check, the oldest first.
    pub(super) unjudged: BTreeSet<SubmissionId>,
    /// By the hash of a link's secret or of a cookie.
    pub(super) visitors: HashMap<String, Visitor>,
    /// These failed for want of something, and get another try now that the site has been opened again.
    pub(super) second_chances: HashSet<BuildId>,
    /// Rises whenever a team may have come to play with another version, or under another name.
    pub(super) line_up: u64,

    // The loop keeps these, and none is stored.
    pub(super) rows: Vec<Row>,
    pub(super) being_judged: HashSet<SubmissionId>,
    pub(super) is_resting: bool,
    /// Each with when it last happened, the newest last.
    pub(super) faults: Vec<(u64, Text)>,
}

pub(super) fn check_format(dir: &Path) -> Result<(), Error> {
    #[derive(serde::Deserialize)]
    struct FormatFile {
        format: i32,
    }
    let path = dir.join(STATE_FOLDER).join(FORMAT_FILE);
    let bytes = fs::read(&path).map_err(|_| Error::NoClass(dir.into()))?;
    match serde_json::from_slice(&bytes).map_err(|error| damaged(&path, &error))? {
        FormatFile { format } if format > FORMAT => Err(StoreError::Newer {
            path,
            version: format,
        }
        .into()),
        _ => Ok(()),
    }
}

impl Register {
    /// It changes nothing, and the site may be open meanwhile.
    pub(super) fn load(dir: &Path) -> Result<Self, Error> {
        check_format(dir)?;
        let state = dir.join(STATE_FOLDER);
        let reader = StoreReader::open(&state)?;
        let (records, mut sites, enrolments, versions, acts) = reader.at_one_moment(|| {
            Ok((
                reader.records()?,
                reader.class_rows::<Site>(records::SITE)?,
                reader.class_rows::<Enrolment>(records::ENROLMENT)?,
                reader.class_rows::<Version>(records::VERSION)?,
                reader.class_rows::<Act>(records::ACT)?,
            ))
        })?;
        let is_a_team = |team: TeamId| team.0 < records.teams().len();
        let is_sound = versions.len() == records.next_submission_id().0
            && enrolments.iter().all(|enrolment| is_a_team(enrolment.team))
            && acts.iter().filter_map(|act| act.team).all(is_a_team);
        let Some(site) = sites.pop().filter(|_| is_sound) else {
            return Err(StoreError::Damaged {
                path: state,
                cause: text!("store-teams-disagree"),
            }
            .into());
        };
        let mut register = Self {
            results: Results::of_records(dir, reader, records)?,
            site: site.clone(),
            enrolments: BTreeMap::new(),
            versions: Vec::new(),
            acts,
            histories: HashMap::new(),
            unjudged: BTreeSet::new(),
            visitors: HashMap::new(),
            second_chances: HashSet::new(),
            line_up: 0,
            rows: Vec::new(),
            being_judged: HashSet::new(),
            is_resting: false,
            faults: Vec::new(),
        };
        let changes = versions
            .into_iter()
            .map(Change::Version)
            .chain(enrolments.into_iter().map(Change::Enrolment));
        register.apply(changes.chain([Change::Site(site)]).collect());
        Ok(register)
    }

    pub(super) fn records(&self) -> &Records {
        &self.results.competition.records
    }

    pub(super) fn apply(&mut self, changes: Vec<Change>) {
        let mut touched = BTreeSet::new();
        for change in changes {
            match change {
                Change::Record(record) => {
                    self.results.competition.records.apply(&record);
                    match record {
                        Record::Team(team) => {
                            touched.insert(team.id);
                            self.line_up += 1;
                        }
                        Record::Build(build) => {
                            _ = touched.insert(self.records()[build.submission].team)
                        }
                        Record::Check(check) => _ = touched.insert(self.team_of(check.build)),
                        _ => {}
                    }
                }
                Change::Site(site) => {
                    touched.extend(
                        self.enrolments
                            .keys()
                            .filter(|_| site.first_build != self.site.first_build),
                    );
                    self.admit(Visitor::Teacher, Some(&site.teacher));
                    self.admit(Visitor::Newcomer, site.registration.as_ref());
                    self.site = site;
                }
                Change::Enrolment(enrolment) => {
                    touched.insert(enrolment.team);
                    self.admit(Visitor::Team(enrolment.team), Some(&enrolment.access));
                    self.enrolments.insert(enrolment.team, enrolment);
                }
                Change::Version(version) if version.submission.0 < self.versions.len() => {
                    let place = version.submission.0;
                    self.versions[place] = version;
                }
                Change::Version(version) => {
                    let team = self.records()[version.submission].team;
                    touched.insert(team);
                    self.histories
                        .entry(team)
                        .or_default()
                        .push(version.submission);
                    self.versions.push(version);
                }
                Change::Act(_, act) => self.acts.push(act),
            }
        }
        touched.into_iter().for_each(|team| self.choose_anew(team));
    }

    /// Lets in those who hold this `access`, and nobody else as that visitor.
    fn admit(&mut self, visitor: Visitor, access: Option<&Access>) {
        self.visitors.retain(|_, other| *other != visitor);
        let keys = access.into_iter().flat_map(|access| {
            access
                .sessions
                .iter()
                .cloned()
                .chain([hash(&access.secret)])
        });
        self.visitors.extend(keys.map(|key| (key, visitor)));
    }

    /// Finds the version that a team plays with, and those that must be judged to know it.
    pub(super) fn choose_anew(&mut self, team: TeamId) {
        let Some(enrolment) = self.enrolments.get(&team) else {
            return;
        };
        let history = self.history(team).to_vec();
        let picked = enrolment.picked.filter(|picked| history.contains(picked));
        let mut chosen = None;
        let mut unjudged = Vec::new();
        for &version in picked.iter().chain(history.iter().rev()) {
            // After a change of rules, only as many of the older versions are judged again as it takes to find one that plays.
            let is_needed =
                Some(&version) == history.last() || (chosen.is_none() && unjudged.is_empty());
            match self.plays(version) {
                None if is_needed || self.has_had_no_verdict(version) => unjudged.push(version),
                Some(true) => chosen = chosen.or(Some(version)),
                _ => {}
            }
        }
        let is_excluded = enrolment.exclusion.is_some();
        history
            .iter()
            .for_each(|version| _ = self.unjudged.remove(version));
        self.unjudged
            .extend(unjudged.into_iter().filter(|_| !is_excluded));
        let entry = chosen
            .filter(|_| !is_excluded)
            .map_or(Entry::Nothing, Entry::Submission);
        if self.records()[team].entry != entry {
            let team = Team {
                entry,
                ..self.records()[team].clone()
            };
            self.results.competition.records.apply(&Record::Team(team));
            self.line_up += 1;
        }
    }

    pub(super) fn history(&self, team: TeamId) -> &[SubmissionId] {
        self.histories.get(&team).map_or(&[], Vec::as_slice)
    }

    /// Its place in its team's history, from 1.
    pub(super) fn number_of(&self, version: SubmissionId) -> usize {
        self.history(self.records()[version].team)
            .partition_point(|&other| other <= version)
    }

    pub(super) fn version_of(&self, team: TeamId, number: usize) -> Result<SubmissionId, Refusal> {
        let version = number
            .checked_sub(1)
            .and_then(|place| self.history(team).get(place));
        version.copied().ok_or(Refusal::NoSuchThing)
    }

    pub(super) fn enrolment(&self, team: TeamId) -> Result<&Enrolment, Refusal> {
        self.enrolments.get(&team).ok_or(Refusal::NoSuchThing)
    }

    pub(super) fn team_of(&self, build: BuildId) -> TeamId {
        self.records()[self.records()[build].submission].team
    }

    pub(super) fn chosen(&self, team: TeamId) -> Option<SubmissionId> {
        self.records()
            .submission_of(&self.records()[team])
            .map(|submission| submission.id)
    }

    /// `None` if it has no build, or one that no longer counts.
    pub(super) fn current_build(&self, version: SubmissionId) -> Option<&Build> {
        let enrolment = self.enrolments.get(&self.records()[version].team)?;
        let first = self.site.first_build.max(enrolment.first_build);
        let build = self.records().latest_build(version)?;
        // Files that could not even be opened have no copy to build again.
        let is_final = self.records()[version].fingerprint.is_none();
        (is_final || (build.id >= first && !self.second_chances.contains(&build.id)))
            .then_some(build)
    }

    /// Whether what it made is still there.
    pub(super) fn has_files_of(&self, build: &Build) -> bool {
        matches!(&build.outcome, BuildOutcome::Built { folder, .. } if self.results.builds().join(folder).is_dir())
    }

    /// `None` until it has been judged.
    pub(super) fn plays(&self, version: SubmissionId) -> Option<bool> {
        let build = self.current_build(version)?;
        if build.outcome == BuildOutcome::Failed {
            return Some(false);
        }
        Some(self.records().check_of(build.id)?.forfeit_output.is_none())
    }

    fn has_had_no_verdict(&self, version: SubmissionId) -> bool {
        self.records().latest_build(version).is_none() || self.current_build(version).is_some()
    }

    pub(super) fn act(&self, team: Option<TeamId>, deed: Deed) -> Change {
        Change::Act(
            self.acts.len(),
            Act {
                time: unix_time(),
                team,
                deed,
            },
        )
    }

    /// Returns whether it is news.
    pub(super) fn note_fault(&mut self, fault: Text) -> bool {
        let was_known = self
            .faults
            .extract_if(.., |(_, known)| *known == fault)
            .count()
            > 0;
        self.faults.push((unix_time(), fault));
        self.faults
            .drain(..self.faults.len().saturating_sub(FAULTS_KEPT));
        !was_known
    }
}
