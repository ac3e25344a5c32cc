//! From a tournament's file and its folder to a run that is ready to play.

use std::collections::{HashMap, HashSet};
use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use battleship_lang::{Text, text};
use battleship_programs::{WantedGuard, sandbox_obstacle};

use super::inspection::{Inspector, TeamCheck};
use super::roster::{Candidate, Roster, Source};
use super::runner::Runner;
use super::second_chance::teams_that_lacked_something;
use crate::common_fleets::{COMMON_FLEETS, CommonFleets};
use crate::folder::{HandInRecord, Listed, LockedFolder, Manifest, Records};
use crate::pool::{cores, jobs_to_fill_the_cores, lock, work_through};
use crate::{Entrant, Error, EvalPlan, Evaluator, Player, Shard, Submission, Tournament};

/// A night's work for a cluster with a few hundred cores.
const MAX_TOTAL_GAMES: u64 = 100_000_000;

/// What the command line says about a run.
#[derive(Debug, Clone, Default)]
pub struct RunOptions {
    /// Play only this share of the games.
    pub shard: Option<Shard>,
    /// How many games at a time, if not one for each core.
    pub jobs: Option<NonZero<usize>>,
    /// Take in changed, new and withdrawn teams, and more games.
    pub update: bool,
    /// Build and play these teams anew, though their files are the same.
    pub again: Vec<String>,
    /// Only build and check.
    pub dry_run: bool,
}

/// A run before its first game. Its steps are [`build`](Self::build), [`check`](Self::check) and
/// [`measure`](Self::measure), and each keeps what it finds, so a later run need not repeat it.
pub struct Setup<'a> {
    tournament: &'a Tournament,
    options: RunOptions,
    folder: LockedFolder,
    /// With no teams yet, for a new tournament.
    manifest: Manifest,
    roster: Roster,
    inspector: Inspector,
    /// By fingerprint.
    records: Mutex<HashMap<String, HandInRecord>>,
    /// Those that have been built in this run, and not checked yet.
    unchecked: Mutex<Vec<String>>,
    /// What an earlier run found of the hand-ins that are built and checked again, by fingerprint. That stays on the disk
    /// until the schedule has their new games, so that a kill in between loses nothing.
    replaced: HashMap<String, HandInRecord>,
    /// The teams that play all their games again, though their files are the same.
    anew: Vec<String>,
    done: AtomicU64,
}

impl<'a> Setup<'a> {
    /// Checks all that can be checked before anything is built.
    pub fn new(tournament: &'a Tournament, out: &Path, options: RunOptions) -> Result<Self, Error> {
        if options.shard.is_some() && tournament.seed.is_none() {
            return Err(Error::ShardWithoutSeed);
        }
        // Earlier releases let such mistakes in, and a tournament that they began must go on.
        if let Some((file, mistake)) = tournament.newly_refused.clone()
            && Manifest::read(out)?.is_none()
        {
            return Err(Error::Mistake { file, mistake });
        }
        let roster = Roster::find(tournament, out)?;
        check_total_games(tournament, &roster, out)?;
        if roster.has_programs()
            && tournament.conditions.guard == WantedGuard::Sandbox
            && let Some(obstacle) = sandbox_obstacle()
        {
            return Err(Error::NoSandbox(obstacle));
        }
        let anew = options
            .again
            .iter()
            .map(|name| Ok(roster.called(name)?.listed.name.clone()))
            .collect::<Result<_, Error>>()?;
        let folder = LockedFolder::open(out)?;
        let wanted = Manifest::of(tournament, folder.earlier.as_ref());
        if let Some(earlier) = folder.earlier.as_ref().filter(|_| !options.dry_run) {
            check_goes_on(earlier, &wanted, &roster, options.update, out)?;
        }
        let mut conditions = tournament.conditions.clone();
        conditions.secrets.extend(roster.secrets.iter().cloned().chain([out.into()]));
        let inspector =
            Inspector { conditions, readable: tournament.readable.clone(), records: Records::of(out) };
        let manifest = folder.earlier.clone().unwrap_or(wanted);
        let mut setup = Self {
            tournament,
            options,
            folder,
            manifest,
            roster,
            inspector,
            records: Mutex::default(),
            unchecked: Mutex::default(),
            replaced: HashMap::new(),
            anew,
            done: 0.into(),
        };
        setup.read_records()?;
        Ok(setup)
    }

    fn read_records(&mut self) -> Result<(), Error> {
        for fingerprint in self.fingerprints() {
            let Some(record) = self.inspector.usable_record(&fingerprint) else { continue };
            let is_asked_for = self.owners(&fingerprint).any(|team| self.anew.contains(team));
            let has_a_second_chance = record.lacked_something()
                && self.gives_second_chances()
                && self.submission(&fingerprint).is_some();
            if is_asked_for && !self.options.dry_run {
                self.inspector.remove_build(&record)?;
            }
            if is_asked_for || has_a_second_chance {
                self.replaced.insert(fingerprint, record);
            } else {
                lock(&self.records).insert(fingerprint, record);
            }
        }
        Ok(())
    }

    /// One shard alone must not change the schedule that they all share.
    fn gives_second_chances(&self) -> bool {
        self.options.shard.is_none() || self.takes_in_changes()
    }

    /// What the teacher should know about who takes part, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        let mut lines = self.roster.warnings.clone();
        if self.folder.earlier.is_some() && !self.options.dry_run {
            lines.extend(self.roster.changes_since(&self.manifest, self.options.update));
            let asked_for = |name: &String| text!("team-anew", name);
            lines.extend(self.anew.iter().map(asked_for));
        }
        lines
    }

    /// How many hand-ins the present step has dealt with.
    pub fn progress(&self) -> u64 {
        self.done.load(SeqCst)
    }

    /// How many hand-ins have to be built, and then checked.
    pub fn to_build(&self) -> u64 {
        self.unbuilt().len() as u64
    }

    /// Builds them side by side.
    pub fn build(&self, stop: &AtomicBool) -> Result<(), Error> {
        let unbuilt = self.unbuilt();
        let Some(workshop) = (!unbuilt.is_empty()).then(|| self.inspector.workshop()).transpose()? else {
            return Ok(());
        };
        self.each(unbuilt, cores(), stop, |(fingerprint, submission)| {
            let team = || self.owners(&fingerprint).next().cloned().unwrap_or_default();
            let mut record = self
                .inspector
                .build(&workshop, submission)
                .map_err(|cause| Error::CannotBuild { team: team(), cause })?;
            if !self.replaced.contains_key(&fingerprint) {
                // A joined folder has the measurements of its shards, and none of their builds.
                record.shots =
                    self.inspector.records.find(&fingerprint).map(|old| old.shots).unwrap_or_default();
            }
            lock(&self.records).insert(fingerprint.clone(), record);
            lock(&self.unchecked).push(fingerprint);
            Ok(())
        })
    }

    /// Gives each that was just built a short check.
    pub fn check(&self, stop: &AtomicBool) -> Result<(), Error> {
        let unchecked = std::mem::take(&mut *lock(&self.unchecked));
        self.each(unchecked, self.jobs(), stop, |fingerprint| {
            let mut record = lock(&self.records)[&fingerprint].clone();
            let may_change_dialect = self.submission(&fingerprint).is_some_and(|it| it.dialect().is_none());
            self.inspector.check_hand_in(&mut record, may_change_dialect)?;
            if self.replaced.contains_key(&fingerprint) {
                lock(&self.records).insert(fingerprint, record);
                return Ok(());
            }
            self.keep(fingerprint, record, stop)
        })
    }

    /// How each entrant stands. Programs that a `[[bot]]` starts are checked now.
    pub fn team_checks(&self, stop: &AtomicBool) -> Result<Vec<TeamCheck>, Error> {
        let checks = Mutex::new(Vec::new());
        self.each(self.roster.candidates.iter().collect(), self.jobs(), stop, |candidate: &Candidate| {
            let mut record = self.record_of(&candidate.listed.state.fingerprint);
            let dialect = match &candidate.source {
                Source::Ready(Player::Builtin(_)) => return Ok(()),
                Source::Ready(Player::Program(program)) => {
                    self.inspector.check(program.clone(), &mut record).map(|()| Some(program.dialect))?
                }
                Source::HandIn(_) => record.program.as_ref().map(|program| program.dialect),
            };
            lock(&checks).push(TeamCheck::of(&candidate.listed.name, &record, dialect));
            Ok(())
        })?;
        let mut checks = checks.into_inner().expect("a panic ends the process");
        checks.sort_by_key(|check| check.name.to_lowercase());
        Ok(checks)
    }

    /// How many hand-ins have to be measured on the common fleets.
    pub fn to_measure(&self) -> u64 {
        self.unmeasured().len() as u64
    }

    /// Begins the tournament in its folder, or updates it there. Nothing of a tournament has changed before this.
    /// Returns a line for each team that plays again because the machine now has what it lacked.
    pub fn commit(&mut self) -> Result<Vec<Text>, Error> {
        let mended = self.mended_teams()?;
        let anew = [&self.anew[..], &mended].concat();
        let as_before = self.manifest.listed();
        let listed: Vec<&Listed> = if self.takes_in_changes() {
            self.roster.candidates.iter().map(|candidate| &candidate.listed).collect()
        } else {
            as_before.iter().collect()
        };
        if self.takes_in_changes() || !anew.is_empty() {
            let can_play = |team: &Listed| {
                !team.state.is_hand_in || self.record_of(&team.state.fingerprint).program.is_some()
            };
            let entrants: Vec<_> = listed.into_iter().map(|team| (team, can_play(team))).collect();
            self.manifest.update(&entrants, &anew, self.tournament.games_per_pair);
        }
        self.manifest.set_playoff(self.tournament.playoff);
        self.folder.write_manifest(&self.manifest)?;

        for (fingerprint, old) in std::mem::take(&mut self.replaced) {
            let mut record = self.record_of(&Some(fingerprint.clone()));
            if record.fails_as(&old) {
                record.shots = old.shots;
            }
            self.inspector.records.keep(&fingerprint, &record)?;
            lock(&self.records).insert(fingerprint, record);
        }
        let line = |name: &String| text!("team-mended", name);
        Ok(mended.iter().map(line).collect())
    }

    /// Those that failed for want of a compiler or a library, and no longer do.
    fn mended_teams(&self) -> Result<Vec<String>, Error> {
        let Some(earlier) = self.folder.earlier.as_ref().filter(|_| self.gives_second_chances()) else {
            return Ok(Vec::new());
        };
        let has_commands = self
            .roster
            .candidates
            .iter()
            .any(|candidate| matches!(candidate.source, Source::Ready(Player::Program(_))));
        let lacked = if has_commands {
            teams_that_lacked_something(&self.folder.dir, earlier)?
        } else {
            HashSet::new()
        };
        let mut mended = Vec::new();
        for Candidate { listed, source } in &self.roster.candidates {
            if earlier.has_changed(listed) || self.anew.contains(&listed.name) {
                continue;
            }
            let is_mended = match source {
                Source::HandIn(_) => {
                    let old = listed
                        .state
                        .fingerprint
                        .as_ref()
                        .and_then(|fingerprint| self.replaced.get(fingerprint));
                    old.is_some_and(|old| {
                        old.lacked_something() && !self.record_of(&listed.state.fingerprint).fails_as(old)
                    })
                }
                Source::Ready(Player::Program(program)) if lacked.contains(&listed.name) => {
                    let mut record = HandInRecord::default();
                    self.inspector.check(program.clone(), &mut record)?;
                    !record.lacked_something()
                }
                Source::Ready(_) => false,
            };
            if is_mended {
                mended.push(listed.name.clone());
            }
        }
        Ok(mended)
    }

    /// Measures them, for the grades.
    pub fn measure(&self, stop: &AtomicBool) -> Result<(), Error> {
        let seed = CommonFleets::new(&self.manifest.rules, self.manifest.seed).seed;
        self.each(self.unmeasured(), 1, stop, |(fingerprint, mut record)| {
            let Some(built) = &record.program else { return Ok(()) };
            let subject =
                Entrant { name: "Program".into(), player: Player::Program(self.inspector.program(built)?) };
            let (games, jobs) = (COMMON_FLEETS, Some(self.jobs()));
            let plan = EvalPlan {
                subject,
                baseline: None,
                against: None,
                games,
                is_sequential: false,
                series_length: 1,
                seed,
                jobs,
            };
            record.shots =
                Evaluator::new(plan, self.inspector.conditions.clone(), None)?.run(stop)?.own.shots;
            self.keep(fingerprint, record, stop)
        })
    }

    /// Makes every entrant ready to play.
    pub fn into_runner(self) -> Result<Runner, Error> {
        let entrant = |team: usize| {
            let (name, state) = (self.manifest.names[team].clone(), &self.manifest.teams[team]);
            let player = match (
                self.roster.named(&name).map(|it| &it.source),
                self.record_of(&state.fingerprint).program,
            ) {
                _ if !self.manifest.schedule.plays(team) => return Ok(None),
                (_, Some(built)) if state.is_hand_in => Player::Program(self.inspector.program(&built)?),
                (Some(Source::Ready(player)), _) => player.clone(),
                _ => {
                    return Err(needs_update(&self.folder.dir, text!("difference-version", name)));
                }
            };
            Ok(Some(Entrant { name, player }))
        };
        let entrants: Vec<Option<Entrant>> =
            (0..self.manifest.names.len()).map(entrant).collect::<Result<_, _>>()?;
        let (shard, jobs) = (self.options.shard, self.options.jobs.map_or(cores(), NonZero::get));
        Runner::new(
            self.folder.commit(self.manifest)?,
            &entrants,
            self.inspector.conditions.for_jobs(jobs),
            shard,
            jobs,
        )
    }

    fn takes_in_changes(&self) -> bool {
        self.options.update || self.options.dry_run || self.folder.earlier.is_none()
    }

    /// Of the hand-ins that are to play: those that are there now, or else those that the tournament has.
    fn fingerprints(&self) -> Vec<String> {
        let states: Vec<_> = match self.takes_in_changes() {
            true => self.roster.candidates.iter().map(|candidate| &candidate.listed.state).collect(),
            false => self.manifest.present().map(|team| &self.manifest.teams[team]).collect(),
        };
        let mut fingerprints: Vec<String> =
            states.iter().filter(|it| it.is_hand_in).filter_map(|it| it.fingerprint.clone()).collect();
        fingerprints.sort();
        fingerprints.dedup();
        fingerprints
    }

    /// The names of the teams that have handed in these files.
    fn owners(&self, fingerprint: &str) -> impl Iterator<Item = &String> {
        let listed = self.roster.candidates.iter().map(|candidate| &candidate.listed);
        listed
            .filter(move |team| {
                team.state.is_hand_in && team.state.fingerprint.as_deref() == Some(fingerprint)
            })
            .map(|team| &team.name)
    }

    fn submission(&self, fingerprint: &str) -> Option<&Submission> {
        self.roster.candidates.iter().find_map(|candidate| match &candidate.source {
            Source::HandIn(submission)
                if candidate.listed.state.fingerprint.as_deref() == Some(fingerprint) =>
            {
                Some(&**submission)
            }
            _ => None,
        })
    }

    fn unbuilt(&self) -> Vec<(String, &Submission)> {
        let missing = self.fingerprints().into_iter().filter(|it| !lock(&self.records).contains_key(it));
        let mut unbuilt: Vec<_> =
            missing.filter_map(|it| self.submission(&it).map(|submission| (it, submission))).collect();
        unbuilt.sort_by_cached_key(|(fingerprint, _)| self.owners(fingerprint).next().cloned());
        unbuilt
    }

    /// Each shard measures its share.
    fn unmeasured(&self) -> Vec<(String, HandInRecord)> {
        let own = self
            .fingerprints()
            .into_iter()
            .zip(1..)
            .filter(|&(_, number)| self.options.shard.is_none_or(|it| it.plays(number)));
        let records = own.filter_map(|(it, _)| Some((it.clone(), lock(&self.records).get(&it)?.clone())));
        records.filter(|(_, record)| record.program.is_some() && record.shots.is_empty()).collect()
    }

    fn record_of(&self, fingerprint: &Option<String>) -> HandInRecord {
        fingerprint.as_ref().and_then(|it| lock(&self.records).get(it).cloned()).unwrap_or_default()
    }

    /// A signal may have reached the program too, so what ends after one is not kept.
    fn keep(&self, fingerprint: String, record: HandInRecord, stop: &AtomicBool) -> Result<(), Error> {
        if !stop.load(SeqCst) {
            self.inspector.records.keep(&fingerprint, &record)?;
            lock(&self.records).insert(fingerprint, record);
        }
        Ok(())
    }

    /// Where waiting for a core is charged to a program, no more run at once than there are cores.
    fn jobs(&self) -> usize {
        let usual =
            if battleship_programs::CAN_MEASURE_CORE_WAITS { jobs_to_fill_the_cores() } else { cores() };
        self.options.jobs.map_or(usual, NonZero::get)
    }

    fn each<T: Send>(
        &self,
        tasks: Vec<T>,
        workers: usize,
        stop: &AtomicBool,
        work: impl Fn(T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        self.done.store(0, SeqCst);
        let workers = workers.min(tasks.len());
        work_through(tasks.into_iter(), workers, stop, |task| {
            work(task).map(|()| _ = self.done.fetch_add(1, SeqCst))
        })
    }
}

fn check_total_games(tournament: &Tournament, roster: &Roster, out: &Path) -> Result<(), Error> {
    let total = |entrants: usize, games_per_pair: u64| {
        (entrants * entrants.saturating_sub(1) / 2) as u64 * games_per_pair
    };
    let found = total(roster.candidates.len(), tournament.games_per_pair);
    // An earlier release may have begun a larger one, which must go on.
    let is_begun = |earlier: Manifest| found <= total(earlier.names.len(), earlier.games_per_pair);
    if found > MAX_TOTAL_GAMES && !Manifest::read(out)?.is_some_and(is_begun) {
        return Err(Error::TooManyGames { found, most: MAX_TOTAL_GAMES });
    }
    Ok(())
}

fn check_goes_on(
    earlier: &Manifest,
    wanted: &Manifest,
    roster: &Roster,
    is_update: bool,
    out: &Path,
) -> Result<(), Error> {
    let has_fewer_games = wanted.games_per_pair < earlier.games_per_pair;
    let fewer_games = has_fewer_games.then(|| text!("difference-more-games"));
    match earlier.other_setting(wanted).or(fewer_games) {
        Some(what) => Err(Error::Changed { folder: out.into(), what }),
        None if is_update => Ok(()),
        None if wanted.games_per_pair > earlier.games_per_pair => {
            Err(needs_update(out, text!("difference-fewer-games")))
        }
        None if roster.has_other_tables(earlier) => Err(needs_update(out, text!("difference-bots"))),
        None => Ok(()),
    }
}

fn needs_update(out: &Path, what: Text) -> Error {
    Error::NeedsUpdate { folder: out.into(), what }
}
