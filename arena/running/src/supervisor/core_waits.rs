//! How much time a program loses to other people's load.
//!
//! The system tells how long each thread ran, and how long it waited for a core. On an idle machine the program would
//! have run for both together, but on no more cores than there are. What is missing from that was taken by others.
//! So one thread that waits is excused all of it, and fifty that crowd each other out are excused nothing.

use std::collections::HashMap;
use std::time::Duration;

use crate::system::ThreadTimes;

pub(super) struct CoreWaits {
    cores: u32,
    threads: HashMap<i32, Counted>,
    total: Duration,
}

#[derive(Clone, Copy, Default)]
struct Counted {
    running: Duration,
    /// Can be ahead of the system's figure, which leaves out a wait that is not over.
    waiting: Duration,
    was_runnable: bool,
}

impl CoreWaits {
    pub(super) fn new(cores: u32) -> Self {
        Self {
            cores,
            threads: HashMap::new(),
            total: Duration::ZERO,
        }
    }

    pub(super) fn total(&self) -> Duration {
        self.total
    }

    /// Counts the `interval` that has passed since the last call.
    pub(super) fn count(&mut self, threads: &[ThreadTimes], interval: Duration) {
        let earlier = std::mem::take(&mut self.threads);
        let mut ran = Duration::ZERO;
        let mut waited = Duration::ZERO;
        for thread in threads {
            let before = earlier.get(&thread.id).copied().unwrap_or_default();
            let is_starved =
                before.was_runnable && thread.is_runnable && thread.running == before.running;
            let waiting = thread
                .waiting
                .max(before.waiting + if is_starved { interval } else { Duration::ZERO });
            ran += thread.running.saturating_sub(before.running);
            waited += waiting - before.waiting;
            let counted = Counted {
                running: thread.running,
                waiting,
                was_runnable: thread.is_runnable,
            };
            self.threads.insert(thread.id, counted);
        }
        let runnable_at_once = (ran + waited)
            .div_duration_f64(interval)
            .clamp(1.0, threads.len().max(1) as f64);
        let cores_due = runnable_at_once.min(self.cores.into());
        let due = (ran + waited).as_secs_f64() * cores_due / runnable_at_once;
        self.total +=
            Duration::try_from_secs_f64((due - ran.as_secs_f64()) / cores_due).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// The milliseconds excused in one second on two cores, to threads that each ran and waited so many.
    fn excused(threads: i32, running: u64, waiting: u64) -> u128 {
        let running = Duration::from_millis(running);
        let waiting = Duration::from_millis(waiting);
        let threads: Vec<_> = (0..threads)
            .map(|id| ThreadTimes {
                id,
                running,
                waiting,
                is_runnable: true,
            })
            .collect();
        let mut waits = CoreWaits::new(2);
        waits.count(&threads, SECOND);
        (waits.total() + Duration::from_micros(500)).as_millis()
    }

    #[test]
    fn only_other_peoples_load_is_excused() {
        assert_eq!(excused(1, 1000, 0), 0, "busy, on a free core");
        assert_eq!(excused(1, 0, 0), 0, "asleep");
        assert_eq!(excused(1, 100, 900), 900, "crowded out");
        assert_eq!(excused(1, 100, 300), 300, "crowded out, and then asleep");
        assert_eq!(excused(50, 40, 960), 0, "fifty of its own on both cores");
        assert_eq!(
            excused(50, 20, 980),
            500,
            "fifty of its own, and fifty of another's"
        );
    }

    #[test]
    fn a_wait_that_is_not_over_counts_at_once_and_only_once() {
        let thread = |running, waiting| {
            [ThreadTimes {
                id: 1,
                running,
                waiting,
                is_runnable: true,
            }]
        };
        let mut waits = CoreWaits::new(2);
        waits.count(&thread(SECOND, Duration::ZERO), SECOND);
        waits.count(&thread(SECOND, Duration::ZERO), SECOND);
        assert_eq!(waits.total(), SECOND);
        waits.count(&thread(2 * SECOND, SECOND), SECOND);
        assert_eq!(waits.total(), SECOND);
    }
}
