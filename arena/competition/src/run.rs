//! One run of `tournament`: take in the teams, and then turn the loop until the competition lacks nothing.

mod opening;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use battleship_files::ScratchFolder;
use battleship_games::{Capacity, MachineFault, Pool};
use battleship_lang::{Text, text};
use battleship_ranking::{Shard, Standings};
use battleship_store::{Build, GameResult, Record};

pub(crate) use self::opening::own_paths;
use crate::plan::{Plan, Played, Progress, Task};
use crate::worker::{Product, Workers};
use crate::{Error, TournamentFolder};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// What the command line says about a run.
#[derive(Debug, Clone, Default)]
pub struct RunOptions {
    /// Play only this share of the games.
    pub shard: Option<Shard>,
    /// How many games at a time, if not as many as the machine can carry.
    pub jobs: Option<NonZero<usize>>,
    /// Take in changed, new and withdrawn teams, and more games.
    pub update: bool,
    /// Build and play these teams anew, though their files are the same.
    pub again: Vec<String>,
    /// Only build and check, in a temporary folder.
    pub dry_run: bool,
    /// Show each team's change from these.
    pub since: Option<Standings>,
}

pub enum Event {
    /// A line that the teacher should read.
    Warning(Text),
    Progress(Progress),
}

pub struct Run {
    folder: TournamentFolder,
    plan: Plan,
    workers: Workers,
    capacity: Option<Capacity>,
    warnings: Vec<Text>,
    /// The folder of a dry run. It is dropped last.
    _scratch: Option<ScratchFolder>,
}

type Done = (Task, Result<Product, MachineFault>);

impl Run {
    pub fn folder(&self) -> &TournamentFolder {
        &self.folder
    }

    /// How many games of the league and the playoff it has played.
    pub fn games_played(&self) -> u64 {
        self.plan.games_played()
    }

    /// Does whatever the competition lacks. Once `stop` is set, or the machine has failed, running tasks end and no other begins.
    pub fn finish(&mut self, stop: &AtomicBool, tell: &mut dyn FnMut(Event)) -> Result<(), Error> {
        self.warnings
            .drain(..)
            .for_each(|line| tell(Event::Warning(line)));
        let Some(capacity) = self.capacity.take() else {
            return Ok(());
        };
        Pool::with(capacity, |mut pool| {
            let mut first_fault: Option<Error> = None;
            let mut next_progress = Instant::now();
            loop {
                if first_fault.is_none() && !stop.load(SeqCst) {
                    first_fault = self.start_what_is_missing(&mut pool, tell).err();
                }
                if pool.is_idle() {
                    return first_fault.map_or(Ok(()), Err);
                }
                let done = pool.wait();
                first_fault =
                    first_fault.or(self.store(done, stop.load(SeqCst))?.map(Error::Machine));
                if Instant::now() >= next_progress {
                    next_progress = Instant::now() + PROGRESS_EVERY;
                    self.plan
                        .progress(&self.folder.results.competition, Instant::now())
                        .into_iter()
                        .for_each(|progress| tell(Event::Progress(progress)));
                }
            }
        })?;
        if !stop.load(SeqCst) && self.plan.options.shard.is_none() {
            self.folder.complete_scale()?;
        }
        Ok(())
    }

    fn start_what_is_missing(
        &mut self,
        pool: &mut Pool<Done>,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        if self.plan.can_schedule(&self.folder.results.competition) {
            self.schedule(tell)?;
        }
        while pool.has_room()
            && let Some(task) = self.plan.next(
                &self.folder.results.competition,
                pool.size(),
                Instant::now(),
            )
        {
            let job = self.workers.job(task, &self.plan, &self.folder)?;
            pool.start(move || (task, job()));
        }
        Ok(())
    }

    fn schedule(&mut self, tell: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let (changes, mended) = self
            .folder
            .competition_mut()
            .schedule(&self.plan.options.second_chances);
        if !changes.is_empty() {
            self.folder
                .write(&[changes, self.folder.marks()?].concat())?;
        }
        mended
            .iter()
            .for_each(|name| tell(Event::Warning(text!("team-mended", name))));
        let results = self.folder.results();
        let mut played = Played::new(&results.competition);
        results.visit_results(|result| played.add(&result))?;
        self.plan.begin_games(&results.competition, played);
        Ok(())
    }

    /// Stores what the workers have found, in one transaction. Returns the first fault of the machine that one of them met.
    fn store(&mut self, done: Vec<Done>, is_stopping: bool) -> Result<Option<MachineFault>, Error> {
        let mut first_fault = None;
        let mut changes = Vec::new();
        let mut series = Vec::new();
        for (task, product) in done {
            let competition = self.folder.competition_mut();
            let mut result = None;
            let mut own_memories = None;
            match product {
                Err(fault) => {
                    first_fault.get_or_insert(fault);
                    continue;
                }
                // A scheduler ends a job by signalling all its processes, so such a failure may be none of the program's.
                Ok(product) if is_stopping && product.may_be_a_signals_doing() => continue,
                Ok(Product::Build {
                    submission,
                    toolchain,
                    report,
                    outcome,
                }) => {
                    let id = competition.records.next_build_id();
                    changes.push(competition.apply(Record::Build(Box::new(Build {
                        id,
                        submission,
                        toolchain,
                        report: *report,
                        outcome,
                    }))));
                }
                Ok(Product::Check(check)) => changes.push(competition.apply(Record::Check(check))),
                Ok(Product::Measure(measure)) => {
                    let measure = competition.without_needless_remarks(measure);
                    changes.push(competition.apply(Record::Measure(measure)))
                }
                Ok(Product::Game {
                    pairing,
                    outcome,
                    memories,
                }) => {
                    result = outcome.stored.game.ending().map(|ending| GameResult {
                        id: pairing.game,
                        teams: pairing.teams,
                        ending,
                    });
                    changes.extend([
                        Record::Pairing(pairing),
                        Record::Game(outcome.stored.into()),
                    ]);
                    own_memories = memories;
                }
            }
            let goes_on = self.plan.finish(
                &self.folder.results.competition,
                task,
                result.as_ref(),
                Instant::now(),
            );
            series.extend(own_memories.map(|memories| (task, memories, goes_on)));
        }
        self.folder.write(&changes)?;
        for (task, memories, goes_on) in series {
            memories.prune()?;
            if let Task::Game(game) = task
                && goes_on
            {
                self.workers.keep_memories(game, memories);
            }
        }
        Ok(first_fault)
    }
}
