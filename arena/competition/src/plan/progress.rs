//! How far a run has come, whom it is waiting for, and how long is left.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use battleship_store::TeamId;

use super::{Plan, Task};
use crate::Competition;

/// Nobody is waiting for a task that has taken less.
const LONG_TASK: Duration = Duration::from_secs(2);
const MOST_NAMED: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Building,
    Checking,
    League,
    Playoff,
    Measuring,
}

/// Of the earliest stage that is not over. Later ones fill the workers that it leaves free.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
    /// The teams that hold it up most.
    pub waiting_for: Vec<String>,
    /// Until the last build, the last check, or the last game of any kind. `None` until there is something to go by.
    pub time_left: Option<Duration>,
}

impl Plan {
    /// `None` once nothing is left.
    pub(crate) fn progress(&self, competition: &Competition, now: Instant) -> Option<Progress> {
        let left = |stage: Stage| -> Vec<u64> {
            competition
                .teams()
                .iter()
                .map(|team| self.tasks_left(competition, stage, team))
                .collect()
        };
        let stages = [
            Stage::Building,
            Stage::Checking,
            Stage::League,
            Stage::Playoff,
            Stage::Measuring,
        ];
        let (stage, of_the_stage) = stages
            .into_iter()
            .map(|stage| (stage, left(stage)))
            .find(|(_, left)| left.iter().any(|&tasks| tasks > 0))?;
        let teams_per_task = if matches!(stage, Stage::League | Stage::Playoff) {
            2
        } else {
            1
        };
        let done = self.done[stage as usize];

        let mut longest: HashMap<TeamId, Duration> = HashMap::new();
        let mut held_for: HashMap<TeamId, Duration> = HashMap::new();
        for (task, since) in &self.running {
            for team in task.teams() {
                let age = now - *since;
                longest
                    .entry(team)
                    .and_modify(|longest| *longest = age.max(*longest))
                    .or_insert(age);
                if task.stage() == stage && age >= LONG_TASK {
                    *held_for.entry(team).or_default() += age;
                }
            }
        }
        let mut holding: Vec<(Duration, TeamId)> = held_for
            .into_iter()
            .map(|(team, time)| (time, team))
            .collect();
        holding.sort_by(|one, other| other.cmp(one));
        // A slow team's opponents share its games out between them.
        let worst = holding
            .iter()
            .take_while(|(time, _)| *time * 2 > holding[0].0)
            .take(MOST_NAMED);

        let seconds_for = |stage: Stage, left: &[u64]| -> Option<Vec<f64>> {
            let of_team = |(team, &tasks): (usize, &u64)| {
                let usual = self.paces[Task::pace_of(stage)].mean(TeamId(team))?;
                Some(
                    tasks as f64
                        * usual.max(
                            longest
                                .get(&TeamId(team))
                                .map_or(0.0, Duration::as_secs_f64),
                        ),
                )
            };
            left.iter().enumerate().map(of_team).collect()
        };
        let work = seconds_for(stage, &of_the_stage).map(|of_teams| {
            // A game takes as long as its slower team, so the slowest has the whole of its own.
            let shared = of_teams.iter().sum::<f64>() / teams_per_task as f64;
            let later = seconds_for(Stage::Measuring, &left(Stage::Measuring))
                .filter(|_| teams_per_task == 2);
            of_teams.into_iter().fold(shared, f64::max) + later.iter().flatten().sum::<f64>()
        });
        Some(Progress {
            stage,
            done,
            total: done + of_the_stage.iter().sum::<u64>() / teams_per_task,
            waiting_for: worst
                .map(|&(_, team)| competition.records[team].name.clone())
                .collect(),
            time_left: work.map(|seconds| {
                Duration::from_secs((seconds / self.busy_workers.max(1) as f64).ceil() as u64)
            }),
        })
    }
}
