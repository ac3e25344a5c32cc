//! Who has been slow, so that their work takes turns among itself and nobody else waits for it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use battleship_store::{BuildId, TeamId};

use crate::task::{Task, Work};

/// Far longer than a usual build, check or game.
const SLOW: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Speed {
    Quick,
    Slow,
}

#[derive(Default)]
pub(super) struct Slowness {
    /// A build, a check or a run of theirs has been slow, and no check or run has been quick since.
    teams: HashSet<TeamId>,
    /// Of those that have played since the competition was opened.
    builds: HashMap<BuildId, Speed>,
}

impl Slowness {
    /// For a `task` that has run these `builds` to its end.
    pub(super) fn note(&mut self, task: Task, builds: &[BuildId], took: Duration) {
        let speed = if took < SLOW {
            Speed::Quick
        } else {
            Speed::Slow
        };
        match (task.work, speed) {
            (Work::Build { .. } | Work::Check(_) | Work::Run { .. }, Speed::Slow) => {
                self.teams.extend(task.owners())
            }
            (Work::Check(_) | Work::Run { .. }, Speed::Quick) => {
                self.teams.retain(|&team| !task.is_of(team))
            }
            _ => {}
        }
        // A slow game does not say which of its two programs was slow. In a run, one of them has no build here.
        if speed == Speed::Quick || (builds.len() == 1 && !matches!(task.work, Work::Run { .. })) {
            self.builds
                .extend(builds.iter().map(|&build| (build, speed)));
        }
    }

    pub(super) fn note_abandoned(&mut self, task: Task) {
        self.teams.extend(task.owners());
    }

    pub(super) fn is_of_a_slow_team(&self, task: Task) -> bool {
        task.owners().any(|team| self.teams.contains(&team))
    }

    /// Whether a `build` may begin one more game on a class's site. `running` has the builds of each task that is running.
    ///
    /// Half of the `most_workers` are for any one quick build, or for all the slow ones together.
    pub(super) fn has_room_for<'a>(
        &self,
        build: BuildId,
        running: impl Iterator<Item = &'a [BuildId]> + Clone,
        most_workers: usize,
    ) -> bool {
        let share = |parts: usize| (most_workers / parts).max(1);
        let is_slow = |build: &BuildId| self.builds.get(build) == Some(&Speed::Slow);
        let own = running
            .clone()
            .filter(|builds| builds.contains(&build))
            .count();
        match self.builds.get(&build) {
            None => own == 0,
            Some(Speed::Quick) => own < share(2),
            Some(Speed::Slow) => {
                own < share(8)
                    && running.filter(|builds| builds.iter().any(is_slow)).count() < share(2)
            }
        }
    }
}
