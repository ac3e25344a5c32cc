//! One run of `tournament`: take in the teams, and then turn the driver until the competition lacks nothing.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use battleship_competition::{
    Driver, Error, Event, Folder, Intake, Jobs, LeagueOptions, Progress, Workers, with_workers,
};
use battleship_games::Capacity;
use battleship_lang::{Text, text};

use crate::class_entries::ClassEntries;
use crate::opening::{Opened, RunOptions, open};
use crate::tournament_file::Tournament;

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub enum RunEvent {
    /// A line that the teacher should read.
    Warning(Text),
    Progress(Progress),
}

pub struct Run {
    opened: Opened,
    options: RunOptions,
    games_played: u64,
}

impl Run {
    /// Checks all that can be checked before anything is built, and stores the teams and their submissions.
    pub fn open(
        tournament: &Tournament,
        class: Option<ClassEntries>,
        out: Option<&Path>,
        options: RunOptions,
    ) -> Result<Self, Error> {
        Ok(Self {
            opened: open(tournament, class, out, &options)?,
            options,
            games_played: 0,
        })
    }

    pub fn folder(&self) -> &Folder {
        &self.opened.folder
    }

    /// How many games of the league and the playoff it has played.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }

    /// Does whatever the competition lacks, on this machine. See [`Self::finish_with`].
    pub fn finish(
        &mut self,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(RunEvent),
    ) -> Result<(), Error> {
        let Opened {
            conditions,
            readable,
            commands,
            has_programs,
            warnings,
            ..
        } = &mut self.opened;
        let jobs_at_once = self.options.jobs.map(|jobs| jobs.get());
        let capacity = jobs_at_once.map_or_else(
            || Capacity::for_games(conditions, if *has_programs { 2 } else { 0 }),
            Capacity::fixed,
        );
        let mut jobs = Jobs::new(
            conditions.clone().for_jobs(jobs_at_once.unwrap_or(1)),
            readable.clone(),
        );
        if *has_programs {
            warnings.extend(jobs.prepare(commands.clone())?);
        }
        with_workers(jobs, capacity, |workers| {
            self.finish_with(workers, stop, tell)
        })
    }

    /// Once `stop` is set, or the machine has failed, running tasks end and no other begins.
    pub fn finish_with(
        &mut self,
        workers: &mut dyn Workers,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(RunEvent),
    ) -> Result<(), Error> {
        self.opened
            .warnings
            .drain(..)
            .for_each(|line| tell(RunEvent::Warning(line)));
        let RunOptions {
            shard,
            dry_run,
            update,
            ..
        } = self.options;
        let folder = &mut self.opened.folder;
        let options = LeagueOptions {
            shard,
            is_dry_run: dry_run,
            may_retry: shard.is_none() || update,
        };
        let mut driver = Driver::of_a_league(folder, workers.toolchain(), options)?;
        let mut first_fault = None;
        let mut next_progress = workers.now();
        loop {
            let intake = if first_fault.is_some() {
                Intake::Nothing
            } else {
                Intake::Everything
            };
            let Some(events) = driver.turn(folder, workers, intake, stop) else {
                break;
            };
            for event in events {
                match event {
                    Event::Fault(fault) => _ = first_fault.get_or_insert(fault),
                    Event::Mended(name) => tell(RunEvent::Warning(text!("team-mended", name))),
                    Event::Judged(_) | Event::Tried(_) | Event::Measured(_) => {}
                }
            }
            if workers.now() >= next_progress {
                next_progress = workers.now() + PROGRESS_EVERY;
                driver
                    .progress(folder, workers.now())
                    .into_iter()
                    .for_each(|progress| tell(RunEvent::Progress(progress)));
            }
        }
        self.games_played = driver.games_played();
        first_fault.map_or(Ok(()), Err)?;
        if !stop.load(SeqCst) && shard.is_none() {
            folder.complete_scale()?;
        }
        Ok(())
    }
}
