//! The one pool of workers, which builds and plays several things at a time.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};
use std::time::Duration;

use crate::Capacity;

/// [`Pool::wait`] returns at least this often, so that its caller can show progress and start more work.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Its caller gives it work while it [has room](Self::has_room), and takes each result, of type `T`, from [`wait`](Self::wait).
pub struct Pool<'scope, 'env, T> {
    scope: &'scope Scope<'scope, 'env>,
    capacity: Capacity,
    running: usize,
    finished: Sender<T>,
    results: Receiver<T>,
}

impl<'env, T: Send + 'env> Pool<'_, 'env, T> {
    /// Returns only when all work that `drive` has started has ended.
    pub fn with<R>(
        capacity: Capacity,
        drive: impl for<'scope> FnOnce(Pool<'scope, 'env, T>) -> R,
    ) -> R {
        let (finished, results) = channel();
        thread::scope(|scope| {
            drive(Pool {
                scope,
                capacity,
                running: 0,
                finished,
                results,
            })
        })
    }

    /// How much may run at once, just now.
    pub fn size(&self) -> usize {
        self.capacity.limit()
    }

    /// How much it may come to run at once.
    pub fn largest_size(&self) -> usize {
        self.capacity.largest_limit()
    }

    pub fn has_room(&self) -> bool {
        self.running < self.size()
    }

    pub fn is_idle(&self) -> bool {
        self.running == 0
    }

    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'env) {
        let finished = self.finished.clone();
        let waiter = thread::current();
        self.running += 1;
        // Nobody wants the result once the pool has gone.
        self.scope.spawn(move || {
            _ = finished.send(work());
            waiter.unpark();
        });
    }

    /// The results that have come, if any. Whoever unparks this thread cuts the wait short.
    pub fn wait(&mut self) -> Vec<T> {
        let mut results: Vec<T> = self.results.try_iter().collect();
        if results.is_empty() {
            thread::park_timeout(LONGEST_WAIT);
            results.extend(self.results.try_iter());
        }
        self.capacity.adjust(self.running);
        self.running -= results.len();
        results
    }
}
