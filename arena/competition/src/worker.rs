//! Turning the plan's tasks into jobs, which build and play on any thread and write no record.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use battleship_building::{BuildPurpose, Builder, HandIn, toolchain_fingerprint};
use battleship_engine::{BySide, Game};
use battleship_findings::{BuildReport, Finding, ProgramFailure};
use battleship_games::{
    BotProgram, CheckOutcome, Conditions, Contestant, GameOutcome, GameSetup, Installer,
    MachineFault, TimeToStop, build_hand_in, check_game, measure_fleet, run_check,
};
use battleship_lang::{Explain, Text, text};
use battleship_protocol::Conventions;
use battleship_ranking::luck;
use battleship_running::{Home, Program};
use battleship_store::{
    Build, BuildId, BuildOutcome, Check, Entry, Found, Measure, Pairing, STATE_FOLDER, Source,
    StoreReader, StoredGame, SubmissionId, Team, TeamId,
};

use crate::plan::{GameTask, Plan, Task, measured_build};
use crate::series::{SeriesMemories, series_key};
use crate::{Error, Results, TournamentFolder};

/// All the programs' output that a tournament keeps, in equal shares. Its transcripts take as much again.
const OUTPUT_KEPT_IN_ALL: u64 = 256 << 20;

/// What a job has found. Only this can be stored, and never a [`MachineFault`].
pub(crate) enum Product {
    Build {
        submission: SubmissionId,
        toolchain: Option<String>,
        report: Box<BuildReport>,
        outcome: BuildOutcome,
    },
    Check(Check),
    Measure(Measure),
    Game {
        pairing: Pairing,
        outcome: Box<GameOutcome>,
        memories: Option<SeriesMemories>,
    },
}

impl Product {
    pub(crate) fn may_be_a_signals_doing(&self) -> bool {
        match self {
            Self::Build { .. } | Self::Check(_) => true,
            Self::Measure(measure) => measure.has_forfeited,
            Self::Game { outcome, .. } => outcome.ended_in_a_crash,
        }
    }
}

pub(crate) type Job = Box<dyn FnOnce() -> Result<Product, MachineFault> + Send>;

pub(crate) struct Workers {
    conditions: Arc<Conditions>,
    /// What hand-ins may read.
    readable: Vec<PathBuf>,
    /// By the team's name.
    commands: HashMap<String, BotProgram>,
    pub(crate) toolchain: String,
    installer: Option<Installer>,
    builder: Option<Arc<Builder>>,
    contestants: HashMap<TeamId, Arc<Contestant>>,
    /// Of the series that are between two games.
    memories: HashMap<String, SeriesMemories>,
    /// For each program in each game.
    output_bytes: Option<usize>,
}

impl Workers {
    pub(crate) fn new(
        conditions: Conditions,
        readable: Vec<PathBuf>,
        commands: HashMap<String, BotProgram>,
    ) -> Self {
        Self {
            conditions: conditions.into(),
            readable,
            commands,
            toolchain: toolchain_fingerprint(),
            installer: None,
            builder: None,
            contestants: HashMap::new(),
            memories: HashMap::new(),
            output_bytes: None,
        }
    }

    /// Installs the commands now, so that a folder which is moved later is known to have been there. Returns what the teacher
    /// should know before the first game, one line each.
    pub(crate) fn prepare(&mut self, results: &Results) -> Result<Vec<Text>, Error> {
        let records = &results.competition.records;
        if records
            .present_teams()
            .all(|team| records.submission_of(team).is_none())
        {
            return Ok(Vec::new());
        }
        let installer = self.installer()?;
        let mut warnings = installer.warnings(&self.conditions);
        for team in records.present_teams() {
            let Some(program) = self.commands.get(&team.name) else {
                continue;
            };
            let contestant = installer.install(&team.name, program.clone());
            if let Some(failure) = contestant.start_fault().map(ProgramFailure::NotStarted) {
                let cause = Finding::Forfeit {
                    failure,
                    last_request: None,
                };
                warnings.push(text!("in-file", file = team.name, cause));
            }
            self.contestants.insert(team.id, contestant.into());
        }
        Ok(warnings)
    }

    pub(crate) fn job(
        &mut self,
        task: Task,
        plan: &Plan,
        folder: &TournamentFolder,
    ) -> Result<Job, Error> {
        let results = folder.results();
        let records = &results.competition.records;
        match task {
            Task::Build { team, submission } => {
                let has_built_before = measured_build(&records[team])
                    .is_some_and(|build| records[build].submission == submission);
                self.build(results, &records[team], submission, has_built_before)
            }
            Task::Check { team, build } => self.check(results, &records[team], build),
            Task::Game(game) => self.game(folder, plan, game),
            Task::Measure { team, build, fleet } => {
                let contestant = self.contestant(results, &records[team])?;
                Ok(self.measure(results, contestant, build, fleet))
            }
        }
    }

    /// For a build that need not be the one that its team plays with.
    pub(crate) fn measure_any(
        &mut self,
        results: &Results,
        team: &Team,
        build: BuildId,
        fleet: u64,
    ) -> Result<Job, Error> {
        let program = self.program(results, team, Some(&results.competition.records[build]))?;
        let contestant = self.installer()?.install(&team.name, program);
        Ok(self.measure(results, contestant.into(), build, fleet))
    }

    fn measure(
        &self,
        results: &Results,
        contestant: Arc<Contestant>,
        build: BuildId,
        fleet: u64,
    ) -> Job {
        let mut conditions = Conditions::clone(&self.conditions).for_a_target();
        conditions.transcripts = conditions.transcripts.only_of_forfeits();
        let seed = results.competition.seed_of_fleets(build);
        Box::new(move || {
            play_measure(&conditions, &contestant, build, seed, fleet).map(Product::Measure)
        })
    }

    /// Nobody remembers anything there, and nobody watches it live.
    pub(crate) fn ladder_game(
        &mut self,
        results: &Results,
        pairing: Pairing,
    ) -> Result<Job, Error> {
        let first = self.contestant(results, &results.competition.records[pairing.teams.first])?;
        let second =
            self.contestant(results, &results.competition.records[pairing.teams.second])?;
        let conditions = self.conditions.clone();
        Ok(Box::new(move || {
            let outcome = GameSetup::new(
                &conditions,
                pairing.game,
                BySide::new(&first, &second),
                pairing.seed,
            )
            .play(&|_, _| ())?;
            Ok(Product::Game {
                pairing,
                outcome: outcome.into(),
                memories: None,
            })
        }))
    }

    /// Call this when a team is to play with another build, or under another name.
    pub(crate) fn forget(&mut self, team: TeamId) {
        self.contestants.remove(&team);
    }

    /// For the next game of its series.
    pub(crate) fn keep_memories(&mut self, game: GameTask, memories: SeriesMemories) {
        self.memories.insert(series_key(game), memories);
    }

    pub(crate) fn build(
        &mut self,
        results: &Results,
        team: &Team,
        id: SubmissionId,
        has_built_before: bool,
    ) -> Result<Job, Error> {
        let records = &results.competition.records;
        let submission = records[id].clone();
        let (Source::Class | Source::Program(_), Some(fingerprint)) =
            (submission.source, submission.fingerprint)
        else {
            let outcome = BuildOutcome::RunsInPlace;
            return Ok(Box::new(move || {
                Ok(Product::Build {
                    submission: id,
                    toolchain: None,
                    report: Box::default(),
                    outcome,
                })
            }));
        };
        let name = team.name.clone();
        let copy = results.copy_of(&fingerprint);
        if !copy.is_dir() {
            return Err(Error::NeedsUpdate {
                folder: results.dir.clone(),
                what: text!("difference-version", name),
            });
        }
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
                submission: id,
                toolchain,
                report: built.report.into(),
                outcome,
            })
        }))
    }

    /// A hand-in that names no dialect, and plays only in the other one, is given that.
    pub(crate) fn check(
        &mut self,
        results: &Results,
        team: &Team,
        build: BuildId,
    ) -> Result<Job, Error> {
        let program = self.program(results, team, Some(&results.competition.records[build]))?;
        let may_change_dialect = matches!(
            results.competition.records[build].outcome,
            BuildOutcome::Built { dialect: None, .. }
        );
        let conditions = self.conditions.clone();
        let installer = self.installer()?;
        Ok(Box::new(move || {
            let mut check = play_check(&conditions, &installer, build, program.clone())?;
            if may_change_dialect
                && check
                    .findings
                    .iter()
                    .any(|finding| matches!(finding, Finding::WrongDialect { .. }))
            {
                let conventions = program.conventions.in_other_dialect();
                check = play_check(
                    &conditions,
                    &installer,
                    build,
                    BotProgram {
                        conventions,
                        ..program
                    },
                )?;
            }
            Ok(Product::Check(check))
        }))
    }

    fn game(
        &mut self,
        folder: &TournamentFolder,
        plan: &Plan,
        game: GameTask,
    ) -> Result<Job, Error> {
        let results = folder.results();
        let competition = &results.competition;
        let pairing = competition.pairing(game.fixture, game.purpose());
        let first = self.contestant(results, &competition.records[pairing.teams.first])?;
        let second = self.contestant(results, &competition.records[pairing.teams.second])?;
        let output_bytes = *self.output_bytes.get_or_insert_with(|| {
            (OUTPUT_KEPT_IN_ALL / (2 * competition.league.schedule().game_count()).max(1)) as usize
        });
        let mut memories = self.memories.remove(&series_key(game));
        let mut games_to_recall = Vec::new();
        if competition.settings.series && memories.is_none() {
            memories = Some(SeriesMemories::new(
                &results.memories(),
                game,
                BySide::new(&first, &second),
            ));
            games_to_recall = plan.games_before(game);
        }
        let state = results.dir.join(STATE_FOLDER);
        let mut conditions = Conditions::clone(&self.conditions);
        conditions.transcripts.usual = conditions.transcripts.usual.min(output_bytes);
        let store = folder.store.clone();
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
            let outcome = setup.play(&|started, battle: &Game| {
                // Only spectators depend on this, and a disk that fails it fails the result too.
                let _ = store.lock().expect("a panic ends the process").show(
                    pairing.game,
                    started,
                    battle,
                );
            })?;
            if let Some(memories) = &mut memories {
                memories.flush(pairing.game)?;
                memories.add(game.fixture, &outcome.stored);
            }
            Ok(Product::Game {
                pairing,
                outcome: outcome.into(),
                memories,
            })
        }))
    }

    /// The team must have its build and its check by now.
    fn contestant(&mut self, results: &Results, team: &Team) -> Result<Arc<Contestant>, Error> {
        if !self.contestants.contains_key(&team.id) {
            let contestant = match team.entry {
                Entry::BuiltIn(level) => Contestant::built_in(&team.name, level),
                Entry::Submission(_) | Entry::Nothing => {
                    let program =
                        self.program(results, team, results.competition.records.build_of(team))?;
                    self.installer()?.install(&team.name, program)
                }
            };
            self.contestants.insert(team.id, contestant.into());
        }
        Ok(self.contestants[&team.id].clone())
    }

    fn program(
        &self,
        results: &Results,
        team: &Team,
        build: Option<&Build>,
    ) -> Result<BotProgram, Error> {
        let records = &results.competition.records;
        let built = build.map(|build| (build, &build.outcome));
        let Some((
            build,
            BuildOutcome::Built {
                folder,
                dialect,
                tokens,
            },
        )) = built
        else {
            let other_version = || Error::NeedsUpdate {
                folder: results.dir.clone(),
                what: text!("difference-version", name = team.name),
            };
            return self
                .commands
                .get(&team.name)
                .cloned()
                .ok_or_else(other_version);
        };
        let folder = results.builds().join(folder);
        let home = Home::Own(dunce::canonicalize(&folder).map_err(MachineFault::at(&folder))?);
        Ok(BotProgram {
            launch: Program {
                command: build.report.command.clone(),
                home,
                readable: self.readable.clone(),
                is_trusted: false,
            },
            conventions: records
                .check_of(build.id)
                .map_or(Conventions::chosen(*dialect, *tokens), |check| {
                    check.conventions
                }),
        })
    }

    fn installer(&mut self) -> Result<Installer, MachineFault> {
        let installer = self
            .installer
            .take()
            .map_or_else(|| Installer::new(&self.conditions), Ok)?;
        Ok(self.installer.insert(installer).clone())
    }

    fn builder(&mut self, results: &Results) -> Result<Arc<Builder>, MachineFault> {
        let Conditions { guard, secrets, .. } = &*self.conditions;
        let new = || {
            Builder::new(
                results.builds(),
                usize::MAX,
                *guard,
                self.readable.clone(),
                secrets.clone(),
            )
            .map(Arc::new)
        };
        let builder = self
            .builder
            .take()
            .map_or_else(new, Ok)
            .map_err(MachineFault::in_temporary_folder)?;
        Ok(self.builder.insert(builder).clone())
    }
}

/// To give up is to forfeit here, as the fleet is not sunk.
fn play_measure(
    conditions: &Conditions,
    contestant: &Contestant,
    build: BuildId,
    seed: u64,
    fleet: u64,
) -> Result<Measure, MachineFault> {
    let measured = measure_fleet(conditions, contestant, seed, fleet, None)?;
    let luck = measured
        .board_for_luck()
        .map_or(0.0, |board| luck(board.fleet(), board.shots()));
    let StoredGame { game, remarks, .. } = measured.outcome.stored;
    let has_failed = remarks.first.forfeit.is_some();
    Ok(Measure {
        build,
        fleet,
        shots: measured.shots,
        luck,
        time: measured.time,
        has_forfeited: !measured.is_sunk,
        game: has_failed.then(|| game.into()),
        remarks: has_failed.then(|| remarks.first.into()),
    })
}

/// One game from each side, or until it forfeits.
fn play_check(
    conditions: &Conditions,
    installer: &Installer,
    build: BuildId,
    program: BotProgram,
) -> Result<Check, MachineFault> {
    let conventions = program.conventions;
    let contestant = installer.install("Program", program);
    let play = |number| check_game(conditions, &contestant, number, number, false, &|_, _| ());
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
