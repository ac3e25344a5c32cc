//! Turning the plan's tasks into jobs, which build and play on any thread and write no record.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use battleship_bots::{MeasureLimits, Measured, Measurement};
use battleship_building::{BuildPurpose, Builder, HandIn, toolchain_fingerprint};
use battleship_engine::{BySide, Dice, Game};
use battleship_files::ScratchFolder;
use battleship_findings::{Finding, ProgramFailure};
use battleship_games::{
    BotProgram, CheckOutcome, Conditions, Contestant, GameOutcome, GameSetup, Installer,
    MachineFault, TimeToStop, TranscriptLimits, build_hand_in, check_game, cores, measure_fleet,
    run_check,
};
use battleship_lang::{Explain, Text, text};
use battleship_store::{
    BuildId, BuildOutcome, Check, Entry, Found, Measure, Purpose, Rival, STATE_FOLDER, Source,
    StoreReader, StoredGame, SubmissionId, Team, TeamId,
};

use crate::competition::measured_build;
use crate::error::Error;
use crate::folder::{Folder, Results};
use crate::plan::Plan;
use crate::product::Product;
use crate::series::SeriesMemories;
use crate::task::{Meeting, Work};
use crate::trial::{RunTools, TrialGame, WantedTrial};

/// All the programs' output that a tournament keeps, in equal shares. Its transcripts take as much again.
const OUTPUT_KEPT_IN_ALL: u64 = 256 << 20;

/// For each core. That is several times as many as can be in use at once.
const BUILDS_OF_RUNS_KEPT: usize = 20;

type Job = Box<dyn FnOnce() -> Result<Product, MachineFault> + Send>;

pub struct Jobs {
    conditions: Arc<Conditions>,
    /// What hand-ins may read.
    readable: Vec<PathBuf>,
    /// The programs of the `[[bot]]` tables that have a command, by their teams' names.
    commands: HashMap<String, (BotProgram, Arc<Contestant>)>,
    pub toolchain: String,
    installer: Option<Installer>,
    builder: Option<Arc<Builder>>,
    /// With the folder of its builds, which are no version's.
    builder_of_runs: Option<(Arc<Builder>, ScratchFolder)>,
    /// For each build, as it was last made and under its team's name.
    contestants: HashMap<BuildId, (BuildId, String, Arc<Contestant>)>,
    /// How much output is kept for each program in each game.
    output_bytes: Option<usize>,
}

impl Jobs {
    pub fn new(conditions: Conditions, readable: Vec<PathBuf>) -> Self {
        Self {
            conditions: conditions.into(),
            readable,
            commands: HashMap::new(),
            toolchain: toolchain_fingerprint(),
            installer: None,
            builder: None,
            builder_of_runs: None,
            contestants: HashMap::new(),
            output_bytes: None,
        }
    }

    /// Installs the teams' commands now, so that a folder which is moved later is known to have been there. Returns what the
    /// teacher should know before the first game, one line each.
    pub fn prepare(
        &mut self,
        commands: Vec<(String, BotProgram)>,
    ) -> Result<Vec<Text>, MachineFault> {
        let installer = self.installer()?;
        let mut warnings = installer.warnings(&self.conditions);
        for (name, program) in commands {
            let contestant = installer.install(&name, program.clone());
            if let Some(failure) = contestant.start_fault().map(ProgramFailure::NotStarted) {
                let cause = Finding::Forfeit {
                    failure,
                    last_request: None,
                };
                warnings.push(text!("in-file", file = name, cause));
            }
            self.commands.insert(name, (program, contestant.into()));
        }
        Ok(warnings)
    }

    pub(crate) fn of(
        &mut self,
        work: Work,
        plan: &mut Plan,
        folder: &Folder,
    ) -> Result<Job, Error> {
        let results = folder.results();
        match work {
            Work::Build {
                submission,
                remakes,
            } => self.build(results, submission, remakes),
            Work::Check(build) => self.check(results, build),
            Work::Measure { build, fleet } => self.measure(results, build, fleet),
            Work::Game(game) => self.game(folder, plan, game),
            Work::Run { ticket } | Work::Challenge { ticket } => {
                self.trial(results, plan.begin_trial(ticket))
            }
            Work::Rate => {
                let rate = plan.ladder().expect("only a ladder is rated").rating_job();
                Ok(Box::new(move || Ok(Product::Round(rate()))))
            }
        }
    }

    pub(crate) fn keep_only(&mut self, builds: &HashSet<BuildId>) {
        self.contestants.retain(|build, _| builds.contains(build));
    }

    fn build(
        &mut self,
        results: &Results,
        id: SubmissionId,
        remakes: Option<BuildId>,
    ) -> Result<Job, Error> {
        let records = &results.competition.records;
        let submission = records[id].clone();
        let team = &records[submission.team];
        let (Source::Class | Source::Program(_), Some(fingerprint)) =
            (submission.source, submission.fingerprint)
        else {
            return Ok(Box::new(|| {
                Ok(Product::Build {
                    toolchain: None,
                    report: Box::default(),
                    outcome: BuildOutcome::RunsInPlace,
                })
            }));
        };
        let name = team.name.clone();
        let copy = results
            .copy_of(id)
            .ok_or_else(|| other_version(results, &name))?;
        let has_built_before = remakes.is_some()
            || measured_build(team).is_some_and(|build| records[build].submission == id);
        let toolchain = Some(self.toolchain.clone());
        let builds = results.builds();
        let builder = self.builder(results)?;
        Ok(Box::new(move || {
            let entry = submission
                .corrections
                .entry
                .clone()
                .or(submission.lone_file);
            let hand_in = HandIn::of_copy(&copy, entry).map_err(MachineFault::at(&copy))?;
            let (built, settings) = build_hand_in(
                &builder,
                &name,
                &hand_in,
                &fingerprint,
                &submission.corrections,
                BuildPurpose::Playing,
            )?;
            let outcome = match (built.folder, &built.report.fault) {
                (Some(folder), _) => {
                    let builds = dunce::canonicalize(&builds).map_err(MachineFault::at(&builds))?;
                    let folder = folder.strip_prefix(builds).unwrap_or(&folder).into();
                    BuildOutcome::Built {
                        folder,
                        dialect: settings.dialect(),
                        tokens: settings.tokens(),
                    }
                }
                // The files are the same, so the machine has changed.
                (None, Some(fault)) if has_built_before => {
                    return Err(MachineFault::NoLongerBuilds {
                        team: name,
                        cause: fault.to_text(),
                    });
                }
                (None, _) => BuildOutcome::Failed,
            };
            Ok(Product::Build {
                toolchain,
                report: built.report.into(),
                outcome,
            })
        }))
    }

    /// A hand-in that names no dialect, and plays only in the other one, is given that.
    fn check(&mut self, results: &Results, build: BuildId) -> Result<Job, Error> {
        let program = self.program(results, build)?;
        let may_change_dialect = matches!(
            results.competition.records.made_for(build).outcome,
            BuildOutcome::Built { dialect: None, .. }
        );
        let conditions = self.conditions.clone();
        let installer = self.installer()?;
        let seed = results.competition.seed_of_check(build);
        Ok(Box::new(move || {
            let mut check = play_check(&conditions, &installer, build, seed, program.clone())?;
            if may_change_dialect && check.findings.iter().any(Finding::is_a_wrong_dialect) {
                check = play_check(
                    &conditions,
                    &installer,
                    build,
                    seed,
                    program.in_other_dialect(),
                )?;
            }
            Ok(Product::Check(check))
        }))
    }

    fn measure(&mut self, results: &Results, build: BuildId, fleet: u64) -> Result<Job, Error> {
        let contestant = self.contestant(results, results.competition.records[build].submission)?;
        let mut conditions = Conditions::clone(&self.conditions).for_a_target();
        conditions.transcripts = conditions.transcripts.only_of_forfeits();
        let seed = results.competition.seed_of_fleets(build);
        Ok(Box::new(move || {
            play_measure(&conditions, &contestant, build, seed, fleet).map(Product::Measure)
        }))
    }

    fn game(&mut self, folder: &Folder, plan: &mut Plan, game: Meeting) -> Result<Job, Error> {
        let results = folder.results();
        let competition = &results.competition;
        let pairing = competition.pairing(game.fixture, game.purpose);
        let (first, second) = (
            self.player(results, pairing.teams.first)?,
            self.player(results, pairing.teams.second)?,
        );
        let output_bytes = *(self.output_bytes).get_or_insert_with(|| {
            (OUTPUT_KEPT_IN_ALL / (2 * competition.league.schedule().game_count()).max(1)) as usize
        });
        let (mut memories, games_to_recall) = match competition
            .settings
            .series
            .then(|| plan.take_memories(game))
        {
            None => (None, Vec::new()),
            Some(Ok(memories)) => (Some(memories), Vec::new()),
            Some(Err(earlier)) => (
                Some(SeriesMemories::new(
                    &results.memories(),
                    game,
                    BySide::new(&first, &second),
                )),
                earlier,
            ),
        };
        let state = results.dir.join(STATE_FOLDER);
        let mut conditions = Conditions::clone(&self.conditions);
        conditions.transcripts.usual = conditions.transcripts.usual.min(output_bytes);
        // Nobody watches a ladder live.
        let store = (game.purpose != Purpose::Ladder).then(|| folder.store.clone());
        Ok(Box::new(move || {
            let mut setup = GameSetup::new(
                &conditions,
                pairing.game,
                BySide::new(&first, &second),
                pairing.seed,
            );
            setup.output_bytes = setup.output_bytes.min(output_bytes);
            if let Some(memories) = &mut memories {
                let reader = (!games_to_recall.is_empty())
                    .then(|| StoreReader::open(&state))
                    .transpose()?;
                for (earlier, reader) in games_to_recall.into_iter().zip(reader.iter().cycle()) {
                    if let Some(Found::Finished(stored)) = reader.find(earlier.id)? {
                        memories.add(earlier, &stored);
                    }
                }
                setup.memories = Some(memories.for_game(game.fixture));
                setup.time_to_stop = TimeToStop::Ample;
            }
            let GameOutcome {
                stored,
                ended_in_a_crash,
                ..
            } = setup.play(&|started, battle: &Game| {
                // Only spectators depend on this, and a disk that fails it fails the result too.
                let _ = store.as_ref().map(|store| {
                    store.lock().expect("a panic ends the process").show(
                        pairing.game,
                        started,
                        battle,
                    )
                });
            })?;
            if let Some(memories) = &mut memories {
                memories.flush(pairing.game)?;
                memories.add(game.fixture, &stored);
            }
            Ok(Product::Game {
                pairing,
                stored: stored.into(),
                ended_in_a_crash,
                memories,
            })
        }))
    }

    fn trial(
        &mut self,
        results: &Results,
        (WantedTrial { trial, files }, id): (WantedTrial, u64),
    ) -> Result<Job, Error> {
        let rival = match trial.rival {
            Rival::BuiltIn(level) => Contestant::built_in(level.name(), level).into(),
            Rival::Team(team) => self.player(results, team)?,
            Rival::OwnVersion(version) => self.contestant(results, version)?,
        };
        let name = results.competition.records[trial.team].name.clone();
        let own = trial
            .version
            .map(|version| self.contestant(results, version))
            .transpose()?;
        let mut game = TrialGame {
            trial,
            id,
            conditions: Conditions::clone(&self.conditions),
            rival,
        };
        if let Some(own) = own {
            return Ok(Box::new(move || game.play_a_version(&own)));
        }
        game.conditions.transcripts = TranscriptLimits::AMPLE;
        let files = files.expect("a trial has a version or files");
        let tools = RunTools {
            builder: self.builder_of_runs()?,
            installer: self.installer()?,
            readable: self.readable.clone(),
            name,
        };
        Ok(Box::new(move || game.run(&tools, &files)))
    }

    /// What a team has entered.
    fn player(&mut self, results: &Results, team: TeamId) -> Result<Arc<Contestant>, Error> {
        let Team { entry, name, .. } = &results.competition.records[team];
        match *entry {
            Entry::BuiltIn(level) => Ok(Contestant::built_in(name, level).into()),
            Entry::Submission(submission) => self.contestant(results, submission),
            Entry::Nothing => Err(other_version(results, name)),
        }
    }

    /// The submission must have its build and its check by now.
    fn contestant(
        &mut self,
        results: &Results,
        submission: SubmissionId,
    ) -> Result<Arc<Contestant>, Error> {
        let records = &results.competition.records;
        let name = &records[records[submission].team].name;
        if let (Source::Command(_), Some((_, contestant))) =
            (&records[submission].source, self.commands.get(name))
        {
            return Ok(contestant.clone());
        }
        let build = records
            .latest_build(submission)
            .ok_or_else(|| other_version(results, name))?
            .id;
        let made = records.made_for(build).id;
        if self
            .contestants
            .get(&build)
            .is_none_or(|known| (known.0, &known.1) != (made, name))
        {
            let contestant = self
                .installer()?
                .install(name, self.program(results, build)?);
            self.contestants
                .insert(build, (made, name.clone(), contestant.into()));
        }
        Ok(self.contestants[&build].2.clone())
    }

    fn program(&self, results: &Results, build: BuildId) -> Result<BotProgram, Error> {
        let records = &results.competition.records;
        let name = &records[records.team_of(build)].name;
        let command = || self.commands.get(name).map(|(program, _)| program.clone());
        (results
            .built_program(build, &self.readable)?
            .or_else(command))
        .ok_or_else(|| other_version(results, name))
    }

    fn installer(&mut self) -> Result<Installer, MachineFault> {
        let installer = self
            .installer
            .take()
            .map_or_else(|| Installer::new(&self.conditions), Ok)?;
        Ok(self.installer.insert(installer).clone())
    }

    fn builder(&mut self, results: &Results) -> Result<Arc<Builder>, MachineFault> {
        let builder = self
            .builder
            .take()
            .map_or_else(|| self.new_builder(results.builds(), usize::MAX), Ok)?;
        Ok(self.builder.insert(builder).clone())
    }

    fn builder_of_runs(&mut self) -> Result<Arc<Builder>, MachineFault> {
        if let Some((builder, _)) = &self.builder_of_runs {
            return Ok(builder.clone());
        }
        let folder = ScratchFolder::new().map_err(MachineFault::in_temporary_folder)?;
        let builder = self.new_builder(folder.path().into(), BUILDS_OF_RUNS_KEPT * cores())?;
        Ok(self.builder_of_runs.insert((builder, folder)).0.clone())
    }

    fn new_builder(
        &self,
        cache: PathBuf,
        most_builds: usize,
    ) -> Result<Arc<Builder>, MachineFault> {
        let Conditions { guard, secrets, .. } = &*self.conditions;
        let builder = Builder::new(
            cache,
            most_builds,
            *guard,
            self.readable.clone(),
            secrets.clone(),
        );
        builder
            .map(Arc::new)
            .map_err(MachineFault::in_temporary_folder)
    }
}

/// The folder knows the team by other files than those that are there now.
fn other_version(results: &Results, name: &str) -> Error {
    Error::needs_update(&results.dir, text!("difference-version", name))
}

/// Measures one program as a site would, on this thread. `tell` gets how many fleets it has met, and how many it is expected to.
pub fn measure_alone(
    conditions: &Conditions,
    contestant: &Contestant,
    limits: MeasureLimits,
    seed: u64,
    tell: &dyn Fn(u64, u64),
) -> Result<Measured, MachineFault> {
    let conditions = conditions.clone().for_a_target();
    let mut measurement = Measurement::new(limits);
    while !measurement.is_over() {
        let fleet = measurement.fleets();
        tell(fleet, measurement.fleets_expected());
        measurement.add(measure_fleet(&conditions, contestant, seed, fleet, None)?.attempt());
    }
    Ok(measurement.measured())
}

fn play_measure(
    conditions: &Conditions,
    contestant: &Contestant,
    build: BuildId,
    seed: u64,
    fleet: u64,
) -> Result<Measure, MachineFault> {
    let measured = measure_fleet(conditions, contestant, seed, fleet, None)?;
    let measure = measured.measure(build);
    let StoredGame { game, remarks, .. } = measured.outcome.stored;
    let has_failed = remarks.first.forfeit.is_some();
    Ok(Measure {
        game: has_failed.then(|| game.into()),
        remarks: has_failed.then(|| remarks.first.into()),
        ..measure
    })
}

/// One game from each side, or until it forfeits.
fn play_check(
    conditions: &Conditions,
    installer: &Installer,
    build: BuildId,
    seed: u64,
    program: BotProgram,
) -> Result<Check, MachineFault> {
    let conventions = program.conventions;
    let contestant = installer.install("Program", program);
    let play = |number| {
        check_game(
            conditions,
            &contestant,
            number,
            Dice::numbered(seed, number).seed(),
            false,
            &|_, _| (),
        )
    };
    let CheckOutcome {
        findings,
        forfeited,
    } = run_check(2, play, |_, _, _, _| ())?;
    Ok(Check {
        build,
        conventions,
        findings,
        forfeit_output: forfeited.as_ref().and_then(|(stored, side)| {
            Some(stored.remarks[*side].forfeit.as_ref()?.output.clone())
        }),
        forfeited_game: forfeited.map(|(stored, _)| stored.into()),
    })
}
