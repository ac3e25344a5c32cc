//! The class's loop: ask the plan, give that to a worker, and store what it found. It runs until the site closes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use battleship_engine::BySide;
use battleship_files::remove_tree;
use battleship_games::{Capacity, MachineFault, Pool, cores};
use battleship_lang::{Explain, Text};
use battleship_ranking::{Fixture, Ladder};
use battleship_running::sandbox_obstacle;
use battleship_store::{
    Build, BuildId, BuildOutcome, Contender, GameResult, Purpose, Record, TeamId,
};

use super::Class;
use super::planning::{MOST_GAMES_OF_A_TEAM, Plan, Task};
use super::records::{Change, Measured, Version};
use super::register::Register;
use crate::Error;
use crate::plan::Measuring;
use crate::worker::{Job, Product, Workers};

const LONGEST_NAP: Duration = Duration::from_millis(500);
const REST_AFTER_A_FAULT: Duration = Duration::from_secs(10);
/// Fitting the ratings of a large class takes a while, and gets no more than one part in so many of the loop's time.
const PARTS_OF_ITS_TIME: u32 = 5;

type Done = (Task, Result<Product, MachineFault>);

pub struct Judge<'a> {
    class: &'a Class,
    workers: Workers,
    plan: Plan,
    ladder: Ladder,
    /// Who is on the ladder, with what, and under which name.
    players: HashMap<TeamId, (Contender, String)>,
    line_up: Option<u64>,
    /// When the next round may be worked out. `None` if nothing has happened since the last.
    next_round: Option<Instant>,
    earliest_round: Instant,
    next_game: u64,
    /// Whether a build may have become needless.
    may_prune: bool,
    /// The last pruning had to spare the builds of teams that were busy.
    prunes_when_idle: bool,
}

impl Class {
    /// Fails unless hand-ins can be played in the sandbox.
    pub fn judge(&self) -> Result<Judge<'_>, Error> {
        if let Some(obstacle) = sandbox_obstacle() {
            return Err(Error::SiteNeedsSandbox(obstacle));
        }
        let mut conditions = self.conditions().clone();
        conditions.secrets.push(self.dir.clone());
        let next_game = self.store.lock().expect("nothing has run yet").next_id()?;
        let mut register = self.register();
        for team in Vec::from_iter(register.enrolments.keys().copied()) {
            let newest = register
                .history(team)
                .last()
                .and_then(|&newest| register.current_build(newest));
            let lacked = newest
                .map(|build| build.id)
                .filter(|&build| register.results.competition.lacks_something(build));
            register.second_chances.extend(lacked);
            register.choose_anew(team);
        }
        let mut plan = Plan::default();
        register
            .versions
            .iter()
            .for_each(|version| plan.want_measure(&register, version.submission));
        Ok(Judge {
            class: self,
            workers: Workers::new(conditions, self.tournament.readable.clone(), HashMap::new()),
            plan,
            ladder: Ladder::default(),
            players: HashMap::new(),
            line_up: None,
            next_round: None,
            earliest_round: Instant::now(),
            next_game,
            may_prune: true,
            prunes_when_idle: false,
        })
    }
}

impl Judge<'_> {
    /// Once `stop` is set, running tasks end and no other begins. While `yields` is set, only verdicts begin. `tell` hears of each new
    /// fault of the machine.
    pub fn run(mut self, stop: &AtomicBool, yields: &AtomicBool, tell: &dyn Fn(&Text)) {
        Pool::with(
            Capacity::for_games(self.class.conditions(), 2),
            |mut pool| {
                while !(stop.load(SeqCst) && pool.is_idle()) {
                    let mut faults = Vec::new();
                    if !stop.load(SeqCst) {
                        faults.extend(self.follow_the_line_up().err());
                        self.work_out_a_round();
                        faults.extend(self.start_what_is_missing(&mut pool, yields.load(SeqCst)));
                    }
                    let done = pool.wait_if_busy();
                    faults.extend(self.store(done, stop.load(SeqCst)));
                    for fault in faults.iter().map(Explain::to_text) {
                        if self.class.register().note_fault(fault.clone()) {
                            tell(&fault);
                        }
                    }
                }
            },
        );
    }

    /// Puts each team on the ladder with the version that it has chosen.
    fn follow_the_line_up(&mut self) -> Result<(), Error> {
        let mut register = self.class.register();
        if self.line_up.replace(register.line_up) == Some(register.line_up) {
            return Ok(());
        }
        let competition = &register.results.competition;
        let wanted = |team: TeamId| {
            Some((
                competition.contender_of(&competition.records[team])?,
                competition.records[team].name.clone(),
            ))
        };
        let left: Vec<(TeamId, (Contender, String))> = self
            .players
            .extract_if(|&team, player| wanted(team).as_ref() != Some(player))
            .collect();
        let mut changes = Vec::new();
        for (team, (contender, _)) in left {
            self.ladder.leave(team);
            self.workers.forget(team);
            if let Some(build) = contender.build() {
                if self.plan.rebuilds.remove(&build) {
                    self.plan.measuring.remove(&build);
                }
                let version = &register.versions[competition.records[build].submission.0];
                let rating = register
                    .rows
                    .iter()
                    .find(|row| row.team == team)
                    .and_then(|row| row.rating);
                changes.push(Change::Version(Version {
                    rating: rating.or(version.rating),
                    ..version.clone()
                }));
            }
        }
        self.plan.games.clear();
        self.plan.measuring.retain(|&build, _| {
            let is_current = register
                .current_build(competition.records[build].submission)
                .is_some_and(|current| current.id == build);
            is_current
                && register
                    .enrolment(register.team_of(build))
                    .is_ok_and(|team| team.exclusion.is_none())
        });
        self.next_round = Some(self.earliest_round);
        self.may_prune = true;
        let entered = competition
            .teams()
            .iter()
            .try_for_each(|team| match wanted(team.id) {
                Some(player) if !self.players.contains_key(&team.id) => {
                    self.enter(&register, team.id, player)
                }
                _ => Ok(()),
            });
        self.line_up.take_if(|_| entered.is_err());
        let rerated: HashSet<TeamId> = changes
            .iter()
            .filter_map(|change| match change {
                Change::Version(version) => Some(register.records()[version.submission].team),
                _ => None,
            })
            .collect();
        // Until the next round, a new version must not show its predecessor's rating.
        register.rows.retain(|row| !rerated.contains(&row.team));
        entered.and(
            self.class
                .commit(&mut register, changes)
                .map_err(Error::from),
        )
    }

    fn enter(
        &mut self,
        register: &Register,
        team: TeamId,
        player: (Contender, String),
    ) -> Result<(), Error> {
        let competition = &register.results.competition;
        let games = register
            .results
            .reader()
            .ladder_games(team, player.0.build(), usize::MAX)?;
        let against_players = games.into_iter().filter(|game| {
            let opponent = self.players.get(&game.result.teams[game.side.other()]);
            opponent.is_some_and(|(contender, _)| contender.build() == game.opponents_build)
        });
        self.ladder.enter(
            competition.records[team].clone(),
            against_players.map(|game| game.result),
        );
        if let Some(build) = player.0.build().map(|build| &competition.records[build]) {
            if !register.has_files_of(build)
                || build.toolchain.as_ref() != Some(&self.workers.toolchain)
            {
                self.plan.rebuilds.insert(build.id);
            }
            self.plan.want_measure(register, build.submission);
        }
        self.players.insert(team, player);
        Ok(())
    }

    /// The fit is made without the lock, so that no page waits for it.
    fn work_out_a_round(&mut self) {
        let began = Instant::now();
        let is_busy = |team: TeamId| self.plan.games_of(team) >= MOST_GAMES_OF_A_TEAM;
        // Games that only wait for a slow team must not hold up the others' next round.
        let has_games_to_start = self
            .plan
            .games
            .iter()
            .any(|teams| !is_busy(teams.first) && !is_busy(teams.second));
        if has_games_to_start || self.next_round.is_none_or(|time| time > began) {
            return;
        }
        let cannot_play: HashSet<TeamId> = {
            let register = self.class.register();
            self.players
                .keys()
                .copied()
                .filter(|&team| !self.plan.can_play(&register, team))
                .collect()
        };
        let round = self
            .ladder
            .round(|team| is_busy(team) || cannot_play.contains(&team));
        self.plan.games = round
            .pairs
            .iter()
            .flat_map(|&[one, other]| [BySide::new(one, other), BySide::new(other, one)])
            .collect();
        self.earliest_round = began + began.elapsed() * PARTS_OF_ITS_TIME;
        // Nothing else tells when a team has rested long enough.
        self.next_round = (!self.plan.resting.is_empty()).then(|| began + REST_AFTER_A_FAULT);
        self.class.register().rows = round.rows;
    }

    /// Naps if there is nothing to do, until a request brings something.
    fn start_what_is_missing(&mut self, pool: &mut Pool<Done>, yields: bool) -> Vec<Error> {
        let mut register = self.class.register();
        let mut faults = Vec::new();
        if self
            .line_up
            .is_some_and(|followed| followed != register.line_up)
        {
            return faults;
        }
        if (self.may_prune && !self.plan.is_compiling())
            || (self.prunes_when_idle && pool.is_idle())
        {
            self.may_prune = false;
            self.remove_needless_builds(&register);
        }
        while let Some(task) = self.plan.next(
            &register,
            pool.has_room() && !yields,
            cores(),
            Instant::now(),
        ) {
            match self.job(task, &register) {
                Ok(job) => pool.start(move || (task, job())),
                Err(error) => {
                    self.give_up_for_now(task, &register);
                    faults.push(error);
                }
            }
        }
        let judged = self.plan.running().filter_map(|task| match task {
            Task::Build(version) => Some(version),
            Task::Check(build) => Some(register.records()[build].submission),
            _ => None,
        });
        register.being_judged = judged.collect();
        register.is_resting =
            pool.is_idle() && self.next_round.is_none() && self.plan.games.is_empty();
        if pool.is_idle() && faults.is_empty() {
            let nap = self
                .next_round
                .filter(|_| self.plan.games.is_empty())
                .map_or(LONGEST_NAP, |time| {
                    time.saturating_duration_since(Instant::now())
                });
            drop(self.class.news.wait_timeout(register, nap.min(LONGEST_NAP)));
        }
        faults
    }

    fn job(&mut self, task: Task, register: &Register) -> Result<Job, Error> {
        let results = &register.results;
        let records = register.records();
        let team = &records[task.teams(register)[0]];
        match task {
            Task::Build(version) => self.workers.build(results, team, version, false),
            Task::Rebuild(build) => {
                self.workers
                    .build(results, team, records[build].submission, true)
            }
            Task::Check(build) => self.workers.check(results, team, build),
            Task::Measure { build, fleet } => self.workers.measure_any(results, team, build, fleet),
            Task::Game { teams } => {
                self.next_game += 1;
                let pairing = results.competition.pairing(
                    Fixture {
                        id: self.next_game - 1,
                        teams,
                    },
                    Purpose::Ladder,
                );
                self.workers.ladder_game(results, pairing)
            }
        }
    }

    /// A fault of the machine is nobody's result, so the task is tried again later.
    fn give_up_for_now(&mut self, task: Task, register: &Register) {
        self.plan.finish(task);
        for team in task.teams(register) {
            self.plan
                .resting
                .insert(team, Instant::now() + REST_AFTER_A_FAULT);
            self.plan
                .games
                .retain(|teams| teams.first != team && teams.second != team);
        }
        if let Task::Measure { build, .. } = task {
            self.plan.measuring.entry(build).and_modify(|measuring| {
                *measuring = Measuring::new(&register.results.competition, build)
            });
        }
        self.next_round = Some(self.earliest_round);
    }

    /// Each batch shares one flush. Only builds, which take their ids from the register, are stored under its lock.
    fn store(&mut self, done: Vec<Done>, is_stopping: bool) -> Vec<Error> {
        let mut faults = Vec::new();
        let mut tasks = Vec::new();
        let mut changes = Vec::new();
        for (task, product) in done {
            let stored = match product {
                Ok(product) if is_stopping && product.may_be_a_signals_doing() => Ok(()),
                Ok(product @ Product::Build { .. }) => self
                    .store_build(task, product)
                    .map(|()| self.plan.finish(task)),
                Ok(product) => {
                    changes.extend(
                        records_of(product, &self.class.register())
                            .into_iter()
                            .map(Change::Record),
                    );
                    tasks.push(task);
                    Ok(())
                }
                Err(fault) => Err(fault.into()),
            };
            if let Err(error) = stored {
                self.give_up_for_now(task, &self.class.register());
                faults.push(error);
            }
        }
        if tasks.is_empty() {
            return faults;
        }
        if let Err(error) = self.class.store(&changes) {
            tasks
                .into_iter()
                .for_each(|task| self.give_up_for_now(task, &self.class.register()));
            faults.push(error.into());
            return faults;
        }
        changes
            .iter()
            .for_each(|change| self.count_on_the_ladder(change));
        let mut register = self.class.register();
        register.apply(changes);
        for task in tasks {
            self.plan.finish(task);
            if let Task::Check(build) = task {
                self.plan
                    .want_measure(&register, register.records()[build].submission);
                self.may_prune = true;
            }
            if let Task::Measure { build, .. } = task {
                let summary = self.note_measure(&register, build);
                faults.extend(
                    self.class
                        .commit(&mut register, summary)
                        .err()
                        .map(Error::from),
                );
            }
        }
        faults
    }

    fn store_build(&mut self, task: Task, product: Product) -> Result<(), Error> {
        let Product::Build {
            submission,
            toolchain,
            report,
            outcome,
        } = product
        else {
            return Ok(());
        };
        let mut register = self.class.register();
        let id = if let Task::Rebuild(build) = task {
            build
        } else {
            register.records().next_build_id()
        };
        let build = Build {
            id,
            submission,
            toolchain,
            report: *report,
            outcome,
        };
        self.class.commit(
            &mut register,
            vec![Change::Record(Record::Build(build.into()))],
        )?;
        if self.plan.rebuilds.remove(&id) {
            self.workers.forget(register.team_of(id));
            self.next_round = Some(self.earliest_round);
        }
        Ok(())
    }

    /// A game of a version that has been replaced meanwhile is kept, and does not count.
    fn count_on_the_ladder(&mut self, change: &Change) {
        let Change::Record(Record::LadderGame(pairing, ending)) = change else {
            return;
        };
        let playing = pairing
            .teams
            .map(|team| self.players.get(&team).map(|(contender, _)| *contender));
        if playing == pairing.contenders {
            self.ladder.count(&GameResult {
                id: pairing.game,
                teams: pairing.teams,
                ending: *ending,
            });
        }
        self.next_round = Some(self.earliest_round);
    }

    /// The changes that sum a build's measures up, once they are over.
    fn note_measure(&mut self, register: &Register, build: BuildId) -> Vec<Change> {
        let Some(measuring) = self.plan.measuring.get_mut(&build) else {
            return Vec::new();
        };
        measuring.catch_up(&register.results.competition);
        let measurement = measuring.measurement();
        if !measurement.is_over() {
            return Vec::new();
        }
        let measured = Measured {
            build,
            fleets: measurement.fleets(),
            forfeits: measurement.forfeits(),
            shots: measurement.shots(),
        };
        self.plan.measuring.remove(&build);
        self.may_prune = true;
        let version = register.versions[register.records()[build].submission.0].clone();
        vec![
            Change::Version(Version {
                measured: Some(measured),
                ..version
            }),
            Change::Record(Record::ForgetMeasures(build)),
        ]
    }

    /// A term's builds would fill the disk. One that is chosen again is made again.
    fn remove_needless_builds(&mut self, register: &Register) {
        let records = register.records();
        let in_use = self
            .plan
            .running()
            .flat_map(|task| task.teams(register))
            .collect::<HashSet<_>>();
        self.prunes_when_idle = !in_use.is_empty();
        // A running game may be of a version that has just been replaced.
        let of_busy_teams = in_use
            .iter()
            .flat_map(|&team| register.history(team))
            .filter_map(|&version| records.latest_build(version));
        let playing = self
            .players
            .values()
            .filter_map(|(contender, _)| contender.build())
            .chain(self.plan.measuring.keys().copied())
            .map(|build| &records[build]);
        let unchecked = register
            .unjudged
            .iter()
            .filter_map(|&version| register.current_build(version));
        let hash_of = |build: &Build| match &build.outcome {
            BuildOutcome::Built { folder, .. } => folder
                .parent()
                .and_then(Path::file_name)
                .map(ToOwned::to_owned),
            _ => None,
        };
        let needed: HashSet<_> = of_busy_teams
            .chain(playing)
            .chain(unchecked)
            .filter_map(hash_of)
            .collect();
        let present = std::fs::read_dir(register.results.builds())
            .into_iter()
            .flatten()
            .flatten();
        for needless in present.filter(|entry| !needed.contains(&entry.file_name())) {
            // What stays is tried again next time.
            let _ = remove_tree(&needless.path());
        }
    }
}

fn records_of(product: Product, register: &Register) -> Vec<Record> {
    match product {
        Product::Check(check) => vec![Record::Check(check)],
        Product::Measure(measure) => vec![Record::Measure(
            register
                .results
                .competition
                .without_needless_remarks(measure),
        )],
        Product::Game {
            pairing, outcome, ..
        } => {
            let on_the_ladder = outcome
                .stored
                .game
                .ending()
                .map(|ending| Record::LadderGame(pairing, ending));
            [
                Record::Pairing(pairing),
                Record::Game(outcome.stored.into()),
            ]
            .into_iter()
            .chain(on_the_ladder)
            .collect()
        }
        Product::Build { .. } => Vec::new(),
    }
}
