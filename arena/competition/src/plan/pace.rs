//! How long each team's tasks take, and so how long the rest will.

use std::time::Duration;

use battleship_store::TeamId;

use crate::task::{Stage, Task, Work};

#[derive(Default)]
pub(super) struct Paces {
    /// The tasks that have ended, by stage.
    done: [u64; 5],
    /// Of builds, of checks, and of games of all kinds, which take about as long.
    paces: [Pace; 3],
    /// How many tasks ran when work was last handed out. The number that is running dips each time that some end.
    pub(super) busy_workers: usize,
}

impl Paces {
    pub(super) fn note(&mut self, task: Task, time: Duration) {
        let stage = task.work.stage();
        self.done[stage as usize] += u64::from(task.work != Work::Rate);
        task.owners()
            .for_each(|team| self.paces[Self::place_of(stage)].note(team, time));
    }

    pub(super) fn done(&self, stage: Stage) -> u64 {
        self.done[stage as usize]
    }

    pub(super) fn of(&self, stage: Stage) -> &Pace {
        &self.paces[Self::place_of(stage)]
    }

    fn place_of(stage: Stage) -> usize {
        (stage as usize).min(Stage::League as usize)
    }
}

#[derive(Default)]
pub(super) struct Pace {
    /// For each team, how many of its tasks have ended, and their time in all.
    of_teams: Vec<(u32, Duration)>,
}

impl Pace {
    fn note(&mut self, team: TeamId, time: Duration) {
        self.of_teams
            .resize(self.of_teams.len().max(team.0 + 1), (0, Duration::ZERO));
        let (count, total) = &mut self.of_teams[team.0];
        *count = count.saturating_add(1);
        *total += time;
    }

    /// In seconds. A team that has ended none is taken for a usual one. `None` until any has ended.
    pub(super) fn mean(&self, team: TeamId) -> Option<f64> {
        let all = || {
            self.of_teams
                .iter()
                .fold((0_u32, Duration::ZERO), |sum, own| {
                    (sum.0.saturating_add(own.0), sum.1 + own.1)
                })
        };
        let (count, total) = self
            .of_teams
            .get(team.0)
            .copied()
            .filter(|&(count, _)| count > 0)
            .unwrap_or_else(all);
        (count > 0).then(|| total.as_secs_f64() / f64::from(count))
    }
}
