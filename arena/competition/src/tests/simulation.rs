//! The loop of `run.rs` with made-up workers and a made-up clock, so that no program is started.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use battleship_engine::{Ending, Reason, Side};
use battleship_findings::{BuildReport, Finding};
use battleship_protocol::Conventions;
use battleship_ranking::Shard;
use battleship_store::{Build, BuildOutcome, Check, GameResult, Measure, Record, Source, TeamId};

use crate::intake::{Entrant, Files, Offer};
use crate::plan::{Plan, PlanOptions, Played, Task};
use crate::scheduling::SecondChances;
use crate::settings::Settings;
use crate::{Competition, Progress, Tournament};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Habit {
    Plays,
    DoesNotBuild,
    /// It forfeits every game, for want of a library.
    LacksALibrary,
    /// Each of its games takes a hundred times as long.
    Sleeps,
    /// Its shots vary by ten each way.
    IsErratic,
}

pub(super) struct Simulation {
    pub(super) competition: Competition,
    pub(super) habits: HashMap<&'static str, Habit>,
    pub(super) workers: usize,
    pub(super) shard: Option<Shard>,
    pub(super) results: Vec<GameResult>,
    /// The tasks of the latest run, each with the second at which it began.
    pub(super) started: Vec<(u64, Task)>,
    /// Its progress at each moment when a task ended.
    pub(super) progress: Vec<(u64, Progress)>,
    pub(super) mended: Vec<String>,
}

/// Each is a team's name, and after it any version of its files, as in `ana:2`.
pub(super) fn entrants(hand_ins: &str) -> Vec<Entrant> {
    let entrant = |hand_in: &str| {
        let files = Files {
            source: Source::Class,
            fingerprint: Some(hand_in.into()),
            lone_file: None,
            corrections: Default::default(),
            fault: None,
        };
        Entrant {
            name: hand_in.split(':').next().unwrap().into(),
            offer: Offer::Files(files),
            owner: Default::default(),
        }
    };
    hand_ins.split(' ').map(entrant).collect()
}

impl Simulation {
    pub(super) fn new(hand_ins: &str, games_per_pair: u64) -> Self {
        let tournament = Tournament {
            games_per_pair,
            seed: Some(1),
            fleets: 60,
            ..Tournament::of_hand_ins(Path::new(""))
        };
        let mut competition = Competition::new(Settings::of(&tournament, None));
        competition.take_in(&entrants(hand_ins), &[], 0);
        Self {
            competition,
            habits: HashMap::new(),
            workers: 4,
            shard: None,
            results: Vec::new(),
            started: Vec::new(),
            progress: Vec::new(),
            mended: Vec::new(),
        }
    }

    pub(super) fn name(&self, team: TeamId) -> &str {
        &self.competition.records[team].name
    }

    fn habit(&self, team: TeamId) -> Habit {
        self.habits
            .get(self.name(team))
            .copied()
            .unwrap_or(Habit::Plays)
    }

    pub(super) fn run(&mut self) {
        let records = &self.competition.records;
        let builds = records
            .present_teams()
            .filter_map(|team| Some(records.build_of(team)?.id));
        let stale: HashSet<_> = builds
            .filter(|&build| self.competition.lacks_something(build))
            .collect();
        let second_chances = SecondChances {
            are_given: true,
            ..SecondChances::default()
        };
        let mut plan = Plan::new(PlanOptions {
            shard: self.shard,
            is_dry_run: false,
            most_builds: 2,
            stale,
            second_chances,
        });
        let start = Instant::now();
        let at = |second| start + Duration::from_secs(second);
        let mut now = 0;
        let mut running: Vec<(u64, Task)> = Vec::new();
        self.started.clear();
        self.progress.clear();
        loop {
            if plan.can_schedule(&self.competition) {
                self.mended = self.competition.schedule(&plan.options.second_chances).1;
                let mut played = Played::new(&self.competition);
                self.results.iter().for_each(|result| played.add(result));
                plan.begin_games(&self.competition, played);
            }
            while running.len() < self.workers
                && let Some(task) = plan.next(&self.competition, self.workers, at(now))
            {
                let sleeps = task
                    .teams()
                    .iter()
                    .any(|&team| self.habit(team) == Habit::Sleeps);
                let seconds = if sleeps && !matches!(task, Task::Build { .. }) {
                    100
                } else {
                    1
                };
                running.push((now + seconds, task));
                self.started.push((now, task));
            }
            let Some(first) = (0..running.len()).min_by_key(|&index| running[index].0) else {
                return;
            };
            let task;
            (now, task) = running.remove(first);
            let result = self.carry_out(task);
            plan.finish(&self.competition, task, result.as_ref(), at(now));
            self.results.extend(result);
            self.progress.extend(
                plan.progress(&self.competition, at(now))
                    .map(|progress| (now, progress)),
            );
        }
    }

    fn carry_out(&mut self, task: Task) -> Option<GameResult> {
        let habit = self.habit(task.teams()[0]);
        let has_forfeited = habit == Habit::LacksALibrary;
        let record = match task {
            Task::Build { submission, .. } => Record::Build(Box::new(Build {
                id: self.competition.records.next_build_id(),
                submission,
                toolchain: None,
                report: BuildReport::default(),
                outcome: match habit {
                    Habit::DoesNotBuild => BuildOutcome::Failed,
                    _ => BuildOutcome::Built {
                        folder: "files".into(),
                        dialect: None,
                        tokens: None,
                    },
                },
            })),
            Task::Check { build, .. } => Record::Check(Check {
                build,
                conventions: Conventions::chosen(None, None),
                findings: Vec::from_iter(
                    has_forfeited.then(|| Finding::MissingModule("numpy".into())),
                ),
                forfeit_output: has_forfeited.then(String::new),
                forfeited_game: None,
            }),
            Task::Measure { build, fleet, .. } => Record::Measure(Measure {
                build,
                fleet,
                shots: if habit == Habit::IsErratic {
                    80 + 20 * (fleet % 2) as u32
                } else {
                    90
                },
                luck: 0.0,
                time: Duration::ZERO,
                has_forfeited,
                remarks: None,
                game: None,
            }),
            Task::Game(game) => {
                let ending = Ending {
                    winner: Some(Side::First),
                    reason: Reason::Sunk,
                };
                return Some(GameResult {
                    id: game.fixture.id,
                    teams: game.fixture.teams,
                    ending,
                });
            }
        };
        self.competition.apply(record);
        None
    }

    /// Each game's number and teams, with `!` for one that is superseded.
    pub(super) fn games(&self) -> String {
        let mut results = self.results.clone();
        results.sort_by_key(|result| result.id);
        let describe = |result: &GameResult| {
            let mut names = [
                self.name(result.teams.first),
                self.name(result.teams.second),
            ];
            names.sort_unstable();
            let mark = if self.competition.league.purpose(result).is_none() {
                "!"
            } else {
                ""
            };
            format!("{}{}{mark}", result.id, names.concat())
        };
        results.iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    /// The teams of the latest run's tasks of one kind, with the second at which each began.
    pub(super) fn starts(&self, is_wanted: fn(&Task) -> bool) -> Vec<(u64, Vec<&str>)> {
        let wanted = self.started.iter().filter(|(_, task)| is_wanted(task));
        wanted
            .map(|(second, task)| {
                (
                    *second,
                    task.teams()
                        .into_iter()
                        .map(|team| self.name(team))
                        .collect(),
                )
            })
            .collect()
    }
}
