//! An open class: its records, and the driver that judges its versions. It has one owner, and is told the time.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use battleship_classroom::{Evidence, Form, Reconciled, Roster};
use battleship_competition::{
    Competition, Driver, Error, Event, Folder, Intake, Priority, Results, Wanted, Workers,
};
use battleship_lang::{Explain, Text, text};
use battleship_ranking::Rating;
use battleship_store::{
    Entry, Record, Records, STATE_FOLDER, StoreError, SubmissionId, TeamId, TournamentStore,
};
use battleship_tournament::{Tournament, read_roster};

use crate::choice::measure_of;
use crate::loading::{Loaded, check_format, load, write_format};
use crate::marking::Marker;
use crate::people_edits::{edits_for, weigh};
use crate::records::{Act, Deed, Edit, MilestoneId, SiteRecord, Version, Visitor, as_records};
use crate::refusal::Refusal;
use crate::register::Register;
use crate::settings::{ParseSettings, SettingsFile};
use crate::storage::Tidying;
use crate::trials::Runs;

const FAULTS_KEPT: usize = 20;

pub struct Class {
    /// The settings that are in force.
    pub(crate) settings: Arc<Tournament>,
    pub(crate) settings_file: SettingsFile,
    pub(crate) register: Register,
    pub(crate) folder: Folder,
    pub(crate) driver: Driver,
    /// In seconds since 1970. Its owner sets it before each command.
    pub now: u64,
    /// The driver has yet to hear what these teams want.
    unannounced: BTreeSet<TeamId>,
    teams_with_work_when_weighed: BTreeSet<TeamId>,
    /// Each with when it last happened, the newest last.
    pub(crate) faults: Vec<(u64, Text)>,
    pub(crate) marker: Marker,
    /// Rosters that have been uploaded, and wait to be confirmed.
    pub(crate) proposed_rosters: VecDeque<ProposedRoster>,
    pub(crate) tidying: Tidying,
    pub(crate) runs: Runs,
}

#[derive(Clone)]
pub(crate) struct ProposedRoster {
    pub(crate) key: String,
    pub(crate) file_name: String,
    pub(crate) content: Vec<u8>,
    pub(crate) roster: Roster,
}

/// A way to a [`Class`], for work that does its slow parts elsewhere.
pub trait Ask {
    fn dir(&self) -> &Path;

    /// Has the class's owner carry out the `command`, and waits for that.
    fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Class) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal>;
}

impl Class {
    /// Locks the folder, and takes in what has changed in its `class.toml` and in its roster. Returns what the teacher should read
    /// of that too.
    pub fn open(
        dir: &Path,
        parse: ParseSettings,
        toolchain: &str,
        now: u64,
    ) -> Result<(Self, Vec<Text>), Error> {
        let dir = dunce::canonicalize(dir).map_err(|_| text!("class-not-there", folder = dir))?;
        check_format(&dir)?;
        let mut settings_file = SettingsFile::new(parse, toolchain);
        let settings = settings_file.read(&dir)?;
        let mut store = TournamentStore::open(&dir.join(STATE_FOLDER))?;
        let roster = settings.roster.as_deref().map(read_roster).transpose()?;
        let Loaded {
            results,
            register,
            conversion,
        } = load(&dir, roster.as_ref())?;
        store.add_class_tables()?;
        let mut folder = Folder::holding(store, results);
        if !conversion.is_empty() {
            write_format(&dir)?;
            folder.write(&as_records(&conversion, register.acts.len()))?;
        }
        let mut class = Self {
            driver: Driver::of_a_ladder(&mut folder, toolchain)?,
            settings: settings.clone().into(),
            settings_file,
            register,
            folder,
            now,
            unannounced: BTreeSet::new(),
            teams_with_work_when_weighed: BTreeSet::new(),
            faults: Vec::new(),
            marker: Marker::default(),
            proposed_rosters: VecDeque::new(),
            tidying: Tidying::default(),
            runs: Runs::default(),
        };
        class.remove_leftovers();
        let notes = class.take_in_settings(settings)?;
        class.adopt_markings_of_format_1()?;
        Ok((class, notes))
    }

    pub fn settings(&self) -> &Arc<Tournament> {
        &self.settings
    }

    pub fn dir(&self) -> &Path {
        self.results().dir()
    }

    pub(crate) fn results(&self) -> &Results {
        self.folder.results()
    }

    pub(crate) fn competition(&self) -> &Competition {
        self.results().competition()
    }

    pub(crate) fn records(&self) -> &Records {
        &self.competition().records
    }

    /// Stores the edits in one transaction, and only then applies them.
    pub(crate) fn commit(&mut self, edits: Vec<Edit>) -> Result<(), StoreError> {
        self.folder
            .commit(&as_records(&edits, self.register.acts.len()))?;
        self.apply(edits);
        Ok(())
    }

    /// Makes the edits in memory, and stores nothing.
    pub(crate) fn apply(&mut self, edits: Vec<Edit>) {
        let touched = self
            .register
            .apply(edits, &self.folder.results().competition().records);
        self.reconsider(touched);
    }

    pub(crate) fn act(&self, by: Visitor, team: Option<TeamId>, deed: Deed) -> Edit {
        Edit::Act(Act {
            time: self.now,
            by: Some(by),
            team,
            deed,
            milestone: String::new(),
        })
    }

    pub(crate) fn act_in(
        &self,
        milestone: MilestoneId,
        by: Visitor,
        team: Option<TeamId>,
        deed: Deed,
    ) -> Edit {
        let milestone = self
            .register
            .milestone(milestone)
            .map(|milestone| milestone.name.clone())
            .unwrap_or_default();
        Edit::Act(Act {
            time: self.now,
            by: Some(by),
            team,
            deed,
            milestone,
        })
    }

    pub(crate) fn site_with(&self, amend: impl FnOnce(&mut SiteRecord)) -> Edit {
        let mut site = self.register.site.clone();
        amend(&mut site);
        Edit::Site(site)
    }

    /// With no `roster`, everybody stays as they are.
    pub(crate) fn take_in_roster(
        &mut self,
        roster: Option<Roster>,
        by: Option<Visitor>,
    ) -> Result<Reconciled, Error> {
        let reconciled = self.weigh_roster(roster.as_ref())?;
        self.commit_people(&reconciled, by, Vec::new())?;
        self.register.roster = roster;
        Ok(reconciled)
    }

    pub(crate) fn weigh_roster(&self, roster: Option<&Roster>) -> Result<Reconciled, Text> {
        weigh(&self.register, Evidence { form: None, roster }, self.now)
    }

    pub(crate) fn weigh(&self, form: Option<&Form>) -> Result<Reconciled, Text> {
        weigh(
            &self.register,
            Evidence {
                form,
                roster: self.register.roster.as_ref(),
            },
            self.now,
        )
    }

    /// The `more` edits go into the same transaction, and have the last word.
    pub(crate) fn commit_people(
        &mut self,
        reconciled: &Reconciled,
        by: Option<Visitor>,
        more: Vec<Edit>,
    ) -> Result<(), StoreError> {
        self.commit(
            [
                edits_for(&self.register, self.records(), reconciled, by, self.now),
                more,
            ]
            .concat(),
        )?;
        self.register.doubts.clone_from(&reconciled.doubts);
        self.teams_with_work_when_weighed = self.register.situation(self.now).teams_with_work;
        Ok(())
    }

    /// Some doubts hang on who has handed in, so call this before they are shown.
    pub(crate) fn refresh_doubts(&mut self) -> Result<(), Refusal> {
        if self.teams_with_work_when_weighed != self.register.situation(self.now).teams_with_work {
            self.commit_people(&self.weigh(None)?, None, Vec::new())?;
        }
        Ok(())
    }

    /// Works out what these teams play with now. The driver hears of it at its next turn.
    pub(crate) fn reconsider(&mut self, teams: BTreeSet<TeamId>) {
        for &team in &teams {
            void_outdated_builds(&self.register, self.folder.results_mut(), team);
            self.register
                .choose_anew(team, self.folder.results().competition());
        }
        self.unannounced.extend(teams);
    }

    /// One turn of the driver. Returns the faults of the machine that are new, or `None` if there was nothing to do.
    pub fn turn(&mut self, workers: &mut dyn Workers, stop: &AtomicBool) -> Option<Vec<Text>> {
        let announced = self.announce().map_err(Error::from);
        let mut faults = Vec::from_iter(announced.and_then(|()| self.tidy()).err());
        // The ladder gives way to a marking.
        let intake = if self.marker.is_running() {
            Intake::OnlyTheAwaited
        } else {
            Intake::Everything
        };
        self.driver
            .limit_the_ladder(self.settings.class_keys.ladder_games);
        let events = self.driver.turn(&mut self.folder, workers, intake, stop);
        let had_work = events.is_some();
        for event in events.into_iter().flatten() {
            match event {
                Event::Fault(fault) => faults.push(fault),
                Event::Judged(team) => self.reconsider([team].into()),
                Event::Measured(summary) => {
                    let version =
                        self.register.versions[self.records()[summary.build].submission.0].clone();
                    let edits = vec![
                        Edit::Version(Version {
                            measured: Some(summary),
                            ..version
                        }),
                        Edit::Record(Record::ForgetMeasures(summary.build)),
                    ];
                    faults.extend(self.commit(edits).err().map(Error::from));
                }
                Event::Tried(played) => {
                    faults.extend(self.note_trial(&played).err().map(Error::from))
                }
                Event::Mended(_) => {}
            }
        }
        let new_faults: Vec<Text> = faults
            .iter()
            .map(Explain::to_text)
            .filter(|fault| self.note_fault(fault.clone()))
            .collect();
        (had_work || !new_faults.is_empty()).then_some(new_faults)
    }

    /// Tells the driver what each team that has changed plays with, and wants judged and measured.
    fn announce(&mut self) -> Result<(), StoreError> {
        while let Some(&team) = self.unannounced.first() {
            let old_entry = self.records()[team].entry;
            let chosen = self.register.chosen(team);
            let entry = match self.register.listed_bots.get(&team) {
                Some(&Some(level)) => Entry::BuiltIn(level),
                _ if self.register.enrolments.contains_key(&team) => {
                    chosen.map_or(Entry::Nothing, Entry::Submission)
                }
                _ => old_entry,
            };
            let rating = self
                .driver
                .ladder_rows()
                .iter()
                .find(|row| row.team == team)
                .and_then(Rating::of);
            if let (Entry::Submission(leaving), Some(rating), true) =
                (old_entry, rating, entry != old_entry)
            {
                self.commit(vec![Edit::Version(Version {
                    rating: Some(rating.value),
                    rating_reach: Some(rating.reach),
                    ..self.register.versions[leaving.0].clone()
                })])?;
            }
            let wanted = Wanted {
                // A contender's build may have to be made again before it can be measured.
                verdicts: self
                    .register
                    .unjudged(team)
                    .iter()
                    .copied()
                    .chain(self.register.contenders(team))
                    .collect(),
                measures: self.wanted_measures(team, chosen),
                trials: self.wanted_trials(team),
            };
            self.driver.want(&mut self.folder, team, entry, wanted)?;
            self.unannounced.remove(&team);
        }
        Ok(())
    }

    /// A team waits for those of its newest version, its chosen one and its contenders. One that plays with nothing has no others.
    fn wanted_measures(
        &self,
        team: TeamId,
        chosen: Option<SubmissionId>,
    ) -> Vec<(battleship_store::BuildId, Priority)> {
        let competition = self.competition();
        let contenders = Vec::from_iter(self.register.contenders(team));
        let newest = self.register.newest(team);
        let wanted = |&version: &SubmissionId| {
            let stored = &self.register.versions[version.0];
            let plays = competition.plays(version) == Some(true) || chosen == Some(version);
            let build = competition.current_build(version).filter(|_| {
                plays
                    && stored.may_play()
                    && self
                        .register
                        .forbidden_language(version, competition)
                        .is_none()
            })?;
            let priority =
                if [chosen, newest].contains(&Some(version)) || contenders.contains(&version) {
                    Priority::Usual
                } else {
                    Priority::Spare
                };
            measure_of(stored, competition)
                .is_none()
                .then_some((build.id, priority))
        };
        let history = self.register.history(team).iter().filter(|version| {
            (chosen.is_some() || contenders.contains(version)) && competition.settings.fleets > 0
        });
        history.filter_map(wanted).collect()
    }

    /// Whether nothing more will happen until something changes.
    pub fn is_resting(&self) -> bool {
        self.unannounced.is_empty() && self.driver.is_resting()
    }

    /// Puts a fault of the machine on the teacher's page. Returns `false` if it was there already.
    pub fn note_fault(&mut self, fault: Text) -> bool {
        let was_known = self
            .faults
            .extract_if(.., |(_, known)| *known == fault)
            .count()
            > 0;
        self.faults.push((self.now, fault));
        self.faults
            .drain(..self.faults.len().saturating_sub(FAULTS_KEPT));
        !was_known
    }
}

/// Those from before a change of rules, or before the teacher had the team played again.
pub(crate) fn void_outdated_builds(register: &Register, results: &mut Results, team: TeamId) {
    if let Some(enrolment) = register.enrolments.get(&team) {
        let first = register.site.first_build.max(enrolment.first_build);
        register
            .history(team)
            .iter()
            .for_each(|&version| results.void_build_before(version, first));
    }
}
