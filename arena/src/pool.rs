//! The one pool of workers, which plays several games at a time.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use crate::Error;

/// More threads than this would only run out of descriptors.
const MAX_WORKERS: usize = 1024;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Most programs sleep while they wait for a reply, so one game keeps far less than a core busy.
pub(crate) fn jobs_to_fill_the_cores() -> usize {
    (6 * cores()).min(64).max(cores())
}

/// Does `work` for each of `tasks`, on `workers` threads. After an error, or once `stop` is set, the tasks in hand
/// end and no other begins.
pub(crate) fn work_through<T>(
    tasks: impl Iterator<Item = T> + Send,
    workers: usize,
    stop: &AtomicBool,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (tasks, failure) = (Mutex::new(tasks), Mutex::new(None));
    let worker = || {
        while !stop.load(SeqCst) && lock(&failure).is_none() {
            let Some(task) = lock(&tasks).next() else { break };
            if let Err(error) = work(task) {
                lock(&failure).get_or_insert(error);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..workers.min(MAX_WORKERS) {
            scope.spawn(worker);
        }
    });
    lock(&failure).take().map_or(Ok(()), Err)
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic ends the process")
}
