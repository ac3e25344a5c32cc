//! How far a run has come, whom it is waiting for, and how long is left.

use std::collections::HashMap;
use std::time::Duration;

use battleship_lang::{Explain, Lang, tr};
use battleship_store::TeamId;

use super::pace::Paces;
use crate::competition::Competition;
use crate::task::{Stage, Task};

/// Nobody is waiting for a task that has taken less.
const LONG_TASK: Duration = Duration::from_secs(2);
const MOST_NAMED: usize = 3;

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

impl Progress {
    /// `left` gives each team's tasks of a stage, and `running` has each task's age. `None` once nothing is left.
    pub(super) fn of(
        competition: &Competition,
        paces: &Paces,
        left: &dyn Fn(Stage) -> Vec<u64>,
        running: impl Iterator<Item = (Task, Duration)>,
    ) -> Option<Self> {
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
        let done = paces.done(stage);

        let mut longest: HashMap<TeamId, Duration> = HashMap::new();
        let mut held_for: HashMap<TeamId, Duration> = HashMap::new();
        for (task, age) in running {
            for team in task.owners() {
                longest
                    .entry(team)
                    .and_modify(|longest| *longest = age.max(*longest))
                    .or_insert(age);
                if task.work.stage() == stage && age >= LONG_TASK {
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
                let usual = paces.of(stage).mean(TeamId(team))?;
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
        Some(Self {
            stage,
            done,
            total: done + of_the_stage.iter().sum::<u64>() / teams_per_task,
            waiting_for: worst
                .map(|&(_, team)| competition.records[team].name.clone())
                .collect(),
            time_left: work.map(|seconds| {
                Duration::from_secs((seconds / paces.busy_workers.max(1) as f64).ceil() as u64)
            }),
        })
    }
}

impl Explain for Progress {
    fn explain(&self, lang: Lang) -> String {
        let Self {
            stage,
            done,
            total,
            waiting_for,
            time_left,
        } = self;
        let mut sentences = vec![match stage {
            Stage::Building => tr!(lang, "progress-built", done, total),
            Stage::Checking => tr!(lang, "progress-checked", done, total),
            Stage::League => tr!(lang, "progress-played", done, total),
            Stage::Playoff => tr!(lang, "progress-playoff", done),
            Stage::Measuring => tr!(lang, "progress-measured", done, total),
        }];
        sentences
            .extend(time_left.map(|time| tr!(lang, "progress-time-left", time = roughly(time))));
        sentences.extend(
            (!waiting_for.is_empty())
                .then(|| tr!(lang, "progress-waiting", teams = waiting_for.join(", "))),
        );
        sentences.join(" ")
    }
}

fn roughly(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{seconds} s"),
        seconds @ ..6000 => format!("{} min", (seconds + 30) / 60),
        seconds => format!("{} h", (seconds + 1800) / 3600),
    }
}
