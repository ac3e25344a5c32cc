//! The one loop: ask the plan what is missing, give that to a worker, and store what it found. A tournament turns it until
//! nothing is missing, and a class's site for as long as it is open.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use battleship_games::MachineFault;
use battleship_ranking::Row;
use battleship_store::{
    BuildId, BuildOutcome, Entry, PlayedTrial, Record, StoreError, SubmissionId, Team, TeamId,
};

use crate::error::Error;
use crate::folder::Folder;
use crate::plan::{
    LeagueOptions, MeasureSummary, Plan, Played, Progress, TrialStage, UNDISTURBED_FOR, Wanted,
};
use crate::product::{Done, Product};
use crate::task::{Task, Work};
use crate::workers::Workers;

/// Which tasks may begin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intake {
    Everything,
    OnlyTheAwaited,
    Nothing,
}

pub enum Event {
    /// It is nobody's result. The teams of its task rest a while, and it is then tried again.
    Fault(Error),
    /// One of this team's submissions has been built or checked.
    Judged(TeamId),
    Measured(MeasureSummary),
    Tried(Box<PlayedTrial>),
    /// The team of this name has found what it lacked, and plays its games anew.
    Mended(String),
}

pub struct Driver {
    plan: Plan,
    /// On a ladder, the builds that were in use when the others were last removed. `None` if one has been made since.
    kept_builds: Option<HashSet<BuildId>>,
    has_news: bool,
    stopping_since: Option<Instant>,
}

impl Driver {
    /// For a tournament, all of whose teams are wanted as they have entered.
    pub fn of_a_league(
        folder: &mut Folder,
        toolchain: &str,
        options: LeagueOptions,
    ) -> Result<Self, StoreError> {
        let retries = folder.review_builds(toolchain, options.may_retry)?;
        Ok(Self::new(Plan::of_a_league(options, retries)))
    }

    /// For a class's site, which says what it [wants](Self::want) for each team.
    pub fn of_a_ladder(folder: &mut Folder, toolchain: &str) -> Result<Self, StoreError> {
        folder.review_builds(toolchain, true)?;
        Ok(Self::new(Plan::of_a_ladder(folder.next_game_id()?)))
    }

    fn new(plan: Plan) -> Self {
        Self {
            plan,
            kept_builds: None,
            has_news: true,
            stopping_since: None,
        }
    }

    /// Puts a team on the ladder with this `entry`, or takes it off. Call this whenever that, or its name, may have changed.
    pub fn want(
        &mut self,
        folder: &mut Folder,
        team: TeamId,
        entry: Entry,
        wanted: Wanted,
    ) -> Result<(), StoreError> {
        let competition = folder.competition_mut();
        competition.apply(Record::Team(Team {
            entry,
            ..competition.records[team].clone()
        }));
        let results = &folder.results;
        self.has_news = true;
        self.plan.want(&results.competition, team, wanted);
        let team = &results.competition.records[team];
        let contestant = results.competition.contestant_id_of(team);
        self.plan.ladder_mut().map_or(Ok(()), |ladder| {
            ladder.follow(team, contestant, |build| {
                results.reader().ladder_games(team.id, build, usize::MAX)
            })
        })
    }

    /// Lets each version on the ladder rest after so many games.
    pub fn limit_the_ladder(&mut self, most_games: u64) {
        if let Some(ladder) = self.plan.ladder_mut() {
            ladder.limit(most_games);
        }
    }

    /// Starts what is missing, waits a moment for what is running, and stores what has ended. `None` if there was nothing to do.
    ///
    /// Once `stop` is set, nothing begins, and what has not ended within a few seconds is abandoned. The signal that set it may have
    /// reached the programs too, so their failures are not stored.
    pub fn turn(
        &mut self,
        folder: &mut Folder,
        workers: &mut dyn Workers,
        intake: Intake,
        stop: &AtomicBool,
    ) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        if intake != Intake::Nothing && !stop.load(SeqCst) {
            match self.schedule(folder) {
                Ok(mended) => events.extend(mended.into_iter().map(Event::Mended)),
                Err(error) => return Some(vec![Event::Fault(error.into())]),
            }
            self.remove_needless_builds(folder, workers);
            let only_the_awaited = intake == Intake::OnlyTheAwaited;
            while let Some(task) = self.plan.next(
                &folder.results.competition,
                workers.room(),
                only_the_awaited,
                workers.now(),
            ) {
                if let Err(error) = workers.start(task, &mut self.plan, folder) {
                    self.plan
                        .put_off(&folder.results.competition, task, workers.now());
                    events.push(Event::Fault(error));
                    break;
                }
            }
        }
        let is_busy = !self.is_idle();
        if is_busy {
            let now = workers.now();
            let is_overdue = stop.load(SeqCst)
                && now - *self.stopping_since.get_or_insert(now) >= UNDISTURBED_FOR;
            for task in
                self.plan
                    .abandon(&folder.results.competition, workers.room(), is_overdue, now)
            {
                workers.abandon(task);
            }
            let done = workers.wait();
            self.store(folder, done, stop.load(SeqCst), workers.now(), &mut events);
        }
        events.extend(self.plan.take_finished_measures().map(Event::Measured));
        self.has_news |= !events.is_empty();
        (is_busy || !events.is_empty()).then_some(events)
    }

    /// Whether no task is running.
    fn is_idle(&self) -> bool {
        self.plan.running().next().is_none()
    }

    /// If it is idle, how soon it has something to start by itself.
    pub fn time_to_next_task(&self, now: Instant) -> Option<Duration> {
        self.plan
            .next_due()
            .map(|due| due.saturating_duration_since(now))
    }

    pub fn is_building(&self, wanted: SubmissionId) -> bool {
        self.plan
            .running()
            .any(|task| matches!(task.work, Work::Build { submission, .. } if submission == wanted))
    }

    /// `None` unless it is wanted, and has yet to end.
    pub fn stage_of_a_trial(&self, folder: &Folder, ticket: u64) -> Option<TrialStage> {
        self.plan
            .stage_of_a_trial(&folder.results.competition, ticket)
    }

    /// The ladder's standings, as they were last worked out.
    pub fn ladder_rows(&self) -> &[Row] {
        self.plan.ladder().map_or(&[], |ladder| ladder.rows())
    }

    /// Whether nothing more will happen until something changes.
    pub fn is_resting(&self) -> bool {
        self.is_idle() && self.plan.ladder().is_none_or(|ladder| ladder.is_settled())
    }

    /// Of a league. `None` once nothing is left.
    pub fn progress(&self, folder: &Folder, now: Instant) -> Option<Progress> {
        self.plan.progress(&folder.results.competition, now)
    }

    /// How many games it has played, apart from checks and measures.
    pub fn games_played(&self) -> u64 {
        self.plan.games_played()
    }

    /// Gives a league its games, once it is known who plays. Returns the names of the teams that have found what they lacked.
    fn schedule(&mut self, folder: &mut Folder) -> Result<Vec<String>, StoreError> {
        if !self.plan.can_schedule(&folder.results.competition) {
            return Ok(Vec::new());
        }
        let (changes, mended) = folder.competition_mut().schedule(self.plan.retries());
        if !changes.is_empty() {
            folder.write(&[changes, folder.marks()?].concat())?;
        }
        let results = &folder.results;
        let mut played = Played::new(&results.competition);
        results.visit_results(|result| played.add(&result))?;
        self.plan.begin_league(&results.competition, played);
        Ok(mended)
    }

    /// All that has ended shares one transaction and one flush. It is on the disk before it is in memory.
    fn store(
        &mut self,
        folder: &mut Folder,
        done: Vec<Done>,
        is_stopping: bool,
        now: Instant,
        events: &mut Vec<Event>,
    ) {
        let competition = &folder.results.competition;
        let mut next_build = competition.records.next_build_id();
        let mut records = Vec::new();
        let mut products: Vec<(Task, Product)> = Vec::new();
        for (task, product) in done {
            self.has_news = true;
            match product {
                Ok(product) if !(is_stopping && product.may_be_a_signals_doing()) => {
                    records.extend(product.records(task.work, competition, &mut next_build));
                    products.push((task, product));
                }
                other => {
                    self.plan.put_off(competition, task, now);
                    let fault = other
                        .err()
                        .filter(|fault| !matches!(fault, MachineFault::Interrupted));
                    events.extend(fault.map(|fault| Event::Fault(fault.into())));
                }
            }
        }
        if let Err(error) = folder.commit(&records) {
            products
                .iter()
                .for_each(|(task, _)| self.plan.put_off(&folder.results.competition, *task, now));
            return events.push(Event::Fault(error.into()));
        }
        for record in records {
            if let Record::Build(build) = record {
                self.kept_builds = None;
                let runnable = (build.outcome != BuildOutcome::Failed)
                    .then_some(build.remakes.unwrap_or(build.id));
                folder.competition_mut().runnable_builds.extend(runnable);
            }
        }
        for (task, product) in products {
            if let Product::Trial { played, .. } = &product {
                events.push(Event::Tried(played.clone()));
            } else if task.work.is_a_preparation() {
                events.extend(task.owners().map(Event::Judged));
            }
            if let Product::Game {
                memories: Some(memories),
                ..
            } = &product
            {
                events.extend(
                    memories
                        .prune()
                        .err()
                        .map(|fault| Event::Fault(fault.into())),
                );
            }
            self.plan
                .finish(&folder.results.competition, task, product, now);
        }
    }

    fn remove_needless_builds(&mut self, folder: &mut Folder, workers: &mut dyn Workers) {
        let is_compiling = || {
            self.plan
                .running()
                .any(|task| matches!(task.work, Work::Build { .. }))
        };
        if self.plan.ladder().is_none() || !self.has_news || is_compiling() {
            return;
        }
        self.has_news = false;
        let in_use = self.plan.builds_in_use(&folder.results.competition);
        if self.kept_builds.as_ref() != Some(&in_use) {
            workers.keep_only(&in_use);
            folder.keep_only(&in_use);
            self.kept_builds = Some(in_use);
        }
    }
}
