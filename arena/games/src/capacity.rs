//! How many games the machine can carry at once.
//!
//! Most programs sleep while they wait for a reply, and some think flat out, so no fixed number suits both. The limit grows
//! while the cores are idle and shrinks while they are full, which leaves each program a core when it wants one.

use crate::{Conditions, cores};

/// More threads than this would only run out of descriptors.
const MOST_JOBS: usize = 1024;
/// The limit grows while the cores are less busy than this, and shrinks while they are busier than `TOO_BUSY`.
const BUSY_ENOUGH: f64 = 0.9;
const TOO_BUSY: f64 = 0.98;

pub struct Capacity {
    limit: usize,
    least: usize,
    most: usize,
    /// `None` if the limit is fixed.
    meter: Option<system::CoreMeter>,
}

impl Capacity {
    pub fn fixed(jobs: usize) -> Self {
        let limit = jobs.clamp(1, MOST_JOBS);
        Self {
            limit,
            least: limit,
            most: limit,
            meter: None,
        }
    }

    /// For games that each have so many programs. Every one of those could take all the memory that it may.
    pub fn for_games(conditions: &Conditions, programs_per_game: u64) -> Self {
        if programs_per_game == 0 {
            return Self::fixed(cores());
        }
        let most = system::most_games(programs_per_game * conditions.memory_mb).max(1);
        let least = cores().min(most);
        // In a race, the load would decide who wins.
        let meter = system::CoreMeter::new().filter(|_| !conditions.is_a_race());
        Self {
            limit: least,
            least,
            most,
            meter,
        }
    }

    /// Gives up a quarter of its most games, for a pool of their own. Returns how many that is, which is at least one.
    pub fn set_aside_a_quarter(&mut self) -> usize {
        let quarter = self.most / 4;
        self.most -= quarter;
        self.least = self.least.min(self.most);
        self.limit = self.limit.min(self.most);
        quarter.max(1)
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    pub(crate) fn largest_limit(&self) -> usize {
        self.meter.as_ref().map_or(self.limit, |_| self.most)
    }

    /// Call this often, with the number of games in progress.
    pub(crate) fn adjust(&mut self, running: usize) {
        if let Some(busy_cores) = self.meter.as_mut().and_then(system::CoreMeter::busy_cores) {
            self.limit = self.limit_after(running, busy_cores / cores() as f64);
        }
    }

    fn limit_after(&self, running: usize, busy: f64) -> usize {
        let wanted = if busy > TOO_BUSY {
            self.limit.min(running).saturating_sub(1)
        } else if busy < BUSY_ENOUGH && running >= self.limit {
            // At most twice as many, as the games that have just begun do not show yet.
            (self.limit as f64 * (TOO_BUSY / busy).min(2.0)).ceil() as usize
        } else {
            self.limit
        };
        wanted.clamp(self.least, self.most)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::time::Instant;

    use rustix::process::{Resource, getrlimit};
    use rustix::thread::{CpuSet, sched_getaffinity};
    use sysinfo::{MINIMUM_CPU_UPDATE_INTERVAL, System};

    /// Each game has an inotify instance, of which a user usually gets 128.
    const MOST_WATCHED_GAMES: usize = 100;
    const DESCRIPTORS_PER_GAME: u64 = 44;

    pub(super) fn most_games(megabytes_per_game: u64) -> usize {
        let Ok(mut system) = System::new() else {
            return super::cores();
        };
        system.refresh_memory();
        let in_the_container = system
            .cgroup_limits()
            .map(|limits| limits.total_memory.saturating_sub(limits.rss));
        let available = system
            .available_memory()
            .min(in_the_container.unwrap_or(u64::MAX));
        let by_memory = (available >> 20) * 9 / 10 / megabytes_per_game;
        let by_descriptors =
            getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX) / DESCRIPTORS_PER_GAME;
        let by_other_means = (by_descriptors as usize)
            .min(MOST_WATCHED_GAMES)
            .max(super::cores());
        by_other_means.min(by_memory as usize)
    }

    pub(super) struct CoreMeter {
        system: System,
        own_cores: CpuSet,
        last_reading: Instant,
    }

    impl CoreMeter {
        pub(super) fn new() -> Option<Self> {
            let mut system = System::new().ok()?;
            system.refresh_cpu_usage();
            Some(Self {
                system,
                own_cores: sched_getaffinity(None).ok()?,
                last_reading: Instant::now(),
            })
        }

        /// How many cores' worth of work this process's cores have done since the last reading. `None` if that was just now.
        pub(super) fn busy_cores(&mut self) -> Option<f64> {
            if self.last_reading.elapsed() <= MINIMUM_CPU_UPDATE_INTERVAL {
                return None;
            }
            self.system.refresh_cpu_usage();
            self.last_reading = Instant::now();
            let cores = self.system.cpus().iter().take(CpuSet::MAX_CPU).enumerate();
            let own = cores.filter(|&(number, _)| self.own_cores.is_set(number));
            Some(own.map(|(_, core)| f64::from(core.usage()) / 100.0).sum())
        }
    }
}

/// Other systems charge a program for its waits for a core, so each game gets a core of its own.
#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn most_games(_megabytes_per_game: u64) -> usize {
        super::cores()
    }

    pub(super) enum CoreMeter {}

    impl CoreMeter {
        pub(super) fn new() -> Option<Self> {
            None
        }

        pub(super) fn busy_cores(&mut self) -> Option<f64> {
            match *self {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit after a while on four cores, if each game would keep so much of a core busy.
    fn settled_limit(mut capacity: Capacity, cores_per_game: f64) -> Capacity {
        for _ in 0..50 {
            let busy = (capacity.limit as f64 * cores_per_game / 4.0).min(1.0);
            capacity.limit = capacity.limit_after(capacity.limit, busy);
        }
        capacity
    }

    #[test]
    fn the_limit_fills_the_cores_within_what_the_memory_allows() {
        let fresh = || Capacity {
            limit: 4,
            least: 4,
            most: 40,
            meter: None,
        };
        assert_eq!(settled_limit(fresh(), 1.0).limit, 4);
        assert!((14..=16).contains(&settled_limit(fresh(), 0.25).limit));
        let of_sleepers = settled_limit(fresh(), 0.001);
        assert_eq!(of_sleepers.limit, 40);
        assert_eq!(settled_limit(of_sleepers, 1.0).limit, 4);
    }

    #[test]
    fn the_limit_does_not_grow_for_want_of_work() {
        assert_eq!(
            Capacity {
                limit: 4,
                least: 4,
                most: 40,
                meter: None
            }
            .limit_after(1, 0.1),
            4
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn programs_that_may_take_all_the_memory_play_one_game_at_a_time() {
        let conditions = Conditions {
            memory_mb: 1 << 30,
            ..Conditions::new(Default::default())
        };
        assert_eq!(Capacity::for_games(&conditions, 2).most, 1);
    }
}
