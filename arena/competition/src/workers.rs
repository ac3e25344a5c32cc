//! Who does the driver's tasks, and tells it the time. Tests pass in made-up workers, and all else has threads.

use std::collections::HashSet;
use std::time::Instant;

use battleship_games::{Capacity, MachineFault, Pool, cores};
use battleship_running::{Interruption, is_interrupted};
use battleship_store::BuildId;

use crate::error::Error;
use crate::folder::Folder;
use crate::jobs::Jobs;
use crate::plan::{Plan, Room};
use crate::product::Done;
use crate::task::Task;

pub trait Workers {
    fn now(&self) -> Instant;

    fn room(&self) -> Room;

    /// Changes whenever a compiler or a runtime does.
    fn toolchain(&self) -> &str;

    fn start(&mut self, task: Task, plan: &mut Plan, folder: &Folder) -> Result<(), Error>;

    /// Has a running task end soon, with [`MachineFault::Interrupted`] unless it was just ending anyway.
    fn abandon(&mut self, task: Task);

    /// The tasks that have ended. It waits a moment for the first, or until its thread is unparked.
    fn wait(&mut self) -> Vec<Done>;

    /// Call this before the other builds are removed.
    fn keep_only(&mut self, builds: &HashSet<BuildId>);
}

struct Threads<'scope, 'env> {
    pool: Pool<'scope, 'env, Done>,
    jobs: Jobs,
    cores: usize,
    running: Vec<(Task, Interruption)>,
}

/// Lends `drive` workers that do these `jobs` on threads. Returns only when all that it has started has ended.
pub fn with_workers<R>(
    jobs: Jobs,
    capacity: Capacity,
    drive: impl FnOnce(&mut dyn Workers) -> R,
) -> R {
    Pool::with(capacity, |pool| {
        drive(&mut Threads {
            pool,
            jobs,
            cores: cores(),
            running: Vec::new(),
        })
    })
}

impl Workers for Threads<'_, '_> {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn room(&self) -> Room {
        Room {
            workers: self.pool.size(),
            most_workers: self.pool.largest_size(),
            cores: self.cores,
        }
    }

    fn toolchain(&self) -> &str {
        &self.jobs.toolchain
    }

    fn start(&mut self, task: Task, plan: &mut Plan, folder: &Folder) -> Result<(), Error> {
        let job = self.jobs.of(task.work, plan, folder)?;
        let interruption = Interruption::default();
        self.running.push((task, interruption.clone()));
        let job = || {
            job().map_err(|fault| {
                if is_interrupted() {
                    MachineFault::Interrupted
                } else {
                    fault
                }
            })
        };
        self.pool
            .start(move || (task, interruption.allow_during(job)));
        Ok(())
    }

    fn abandon(&mut self, task: Task) {
        self.running
            .iter()
            .filter(|(running, _)| *running == task)
            .for_each(|(_, interruption)| interruption.request());
    }

    fn wait(&mut self) -> Vec<Done> {
        let done = self.pool.wait();
        self.running
            .retain(|(running, _)| done.iter().all(|(task, _)| task != running));
        done
    }

    fn keep_only(&mut self, builds: &HashSet<BuildId>) {
        self.jobs.keep_only(builds);
    }
}
