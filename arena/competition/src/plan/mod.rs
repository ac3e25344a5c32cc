//! What a competition lacks, the most urgent first: builds, checks, the league, the playoff and measures. It does no I/O, and
//! is told the time.

mod games;
mod league_queue;
mod measuring;
mod pace;
mod progress;

use std::collections::HashSet;
use std::time::Instant;

use battleship_ranking::{Fixture, Shard};
use battleship_store::{BuildId, BuildOutcome, GameResult, Purpose, SubmissionId, Team, TeamId};

use self::games::Games;
pub(crate) use self::games::{Played, measured_build};
pub(crate) use self::league_queue::GameSet;
pub(crate) use self::measuring::Measuring;
use self::pace::Pace;
pub use self::progress::{Progress, Stage};
use crate::Competition;
use crate::scheduling::SecondChances;

/// One worker's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    Build {
        team: TeamId,
        submission: SubmissionId,
    },
    Check {
        team: TeamId,
        build: BuildId,
    },
    Game(GameTask),
    Measure {
        team: TeamId,
        build: BuildId,
        fleet: u64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GameTask {
    pub(crate) fixture: Fixture,
    /// In the playoff, the number of its match's first game.
    pub(crate) match_id: Option<u64>,
}

impl GameTask {
    pub(crate) fn purpose(self) -> Purpose {
        if self.match_id.is_some() {
            Purpose::Playoff
        } else {
            Purpose::League
        }
    }

    fn teams(self) -> [TeamId; 2] {
        [self.fixture.teams.first, self.fixture.teams.second]
    }
}

impl Task {
    pub(crate) fn teams(self) -> Vec<TeamId> {
        match self {
            Self::Build { team, .. } | Self::Check { team, .. } | Self::Measure { team, .. } => {
                vec![team]
            }
            Self::Game(game) => game.teams().into(),
        }
    }

    fn stage(self) -> Stage {
        match self {
            Self::Build { .. } => Stage::Building,
            Self::Check { .. } => Stage::Checking,
            Self::Game(GameTask { match_id: None, .. }) => Stage::League,
            Self::Game(_) => Stage::Playoff,
            Self::Measure { .. } => Stage::Measuring,
        }
    }

    /// Games of all kinds take about as long, and share one pace.
    fn pace_of(stage: Stage) -> usize {
        (stage as usize).min(Stage::League as usize)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct PlanOptions {
    pub(crate) shard: Option<Shard>,
    /// Only build and check, and check the teams with a command too.
    pub(crate) is_dry_run: bool,
    /// Compilers keep a core busy, so no more than this many run at once.
    pub(crate) most_builds: usize,
    /// Builds to make again.
    pub(crate) stale: HashSet<BuildId>,
    pub(crate) second_chances: SecondChances,
}

pub(crate) struct Plan {
    pub(crate) options: PlanOptions,
    running: Vec<(Task, Instant)>,
    /// How many tasks ran when work was last handed out. `running` dips each time that some end.
    busy_workers: usize,
    /// `None` until the games are scheduled.
    games: Option<Games>,
    /// The tasks that have ended, by stage.
    done: [u64; 5],
    paces: [Pace; 3],
}

impl Plan {
    pub(crate) fn new(options: PlanOptions) -> Self {
        Self {
            options,
            running: Vec::new(),
            busy_workers: 0,
            games: None,
            done: [0; 5],
            paces: Default::default(),
        }
    }

    /// The most urgent task that can start now, when there are so many `workers` in all. It counts as running from `now`.
    pub(crate) fn next(
        &mut self,
        competition: &Competition,
        workers: usize,
        now: Instant,
    ) -> Option<Task> {
        let mut loads = vec![0; competition.teams().len()];
        self.running
            .iter()
            .flat_map(|(task, _)| task.teams())
            .for_each(|team| loads[team.0] += 1);
        let builds_running = self
            .running
            .iter()
            .filter(|(task, _)| task.stage() == Stage::Building)
            .count();
        let missing: Vec<Option<Task>> = competition
            .teams()
            .iter()
            .map(|team| self.preparation(competition, team))
            .collect();
        let startable = missing
            .iter()
            .flatten()
            .copied()
            .filter(|task| loads[task.teams()[0].0] == 0);
        let preparation = startable
            .filter(|task| {
                task.stage() != Stage::Building || builds_running < self.options.most_builds
            })
            .min_by_key(|task| task.stage() as usize);

        let in_the_playoff: Vec<TeamId> = self
            .running
            .iter()
            .filter(|(task, _)| task.stage() == Stage::Playoff)
            .flat_map(|(task, _)| task.teams())
            .collect();
        let load = |team: TeamId| {
            (missing[team.0].is_none() && !in_the_playoff.contains(&team)).then_some(loads[team.0])
        };
        let task = preparation.or_else(|| self.games.as_mut()?.next(competition, workers, load));
        self.running.extend(task.map(|task| (task, now)));
        self.busy_workers = self.running.len();
        task
    }

    /// The build or the check that a team lacks, running or not.
    fn preparation(&self, competition: &Competition, team: &Team) -> Option<Task> {
        let submission = competition
            .records
            .submission_of(team)
            .filter(|_| !team.is_withdrawn)?
            .id;
        let Some(build) = competition
            .records
            .build_of(team)
            .filter(|build| !self.options.stale.contains(&build.id))
        else {
            return Some(Task::Build {
                team: team.id,
                submission,
            });
        };
        let wants_a_check = match build.outcome {
            BuildOutcome::Built { .. } => true,
            // It is the teacher's own command, whose games say enough.
            BuildOutcome::RunsInPlace => {
                self.options.is_dry_run
                    || self
                        .options
                        .second_chances
                        .lacked_in_games
                        .contains(&team.id)
            }
            BuildOutcome::Failed => false,
        };
        (wants_a_check && competition.records.check_of(build.id).is_none()).then_some(Task::Check {
            team: team.id,
            build: build.id,
        })
    }

    /// Whether it is known by now who plays, and who plays anew. Most checks change nothing of that, so none waits for them.
    pub(crate) fn can_schedule(&self, competition: &Competition) -> bool {
        let is_undecided = |team: &Team| match self.preparation(competition, team) {
            Some(Task::Check { .. }) => self
                .options
                .second_chances
                .has_played_lacking(competition, team),
            other => other.is_some(),
        };
        self.games.is_none()
            && !self.options.is_dry_run
            && !competition.teams().iter().any(is_undecided)
    }

    /// Call this once the competition's games are scheduled.
    pub(crate) fn begin_games(&mut self, competition: &Competition, played: Played) {
        self.games = Some(Games::new(competition, played, self.options.shard));
    }

    /// The earlier games of its series, or of its match.
    pub(crate) fn games_before(&self, game: GameTask) -> Vec<Fixture> {
        self.games
            .as_ref()
            .map(|games| games.games_before(game))
            .unwrap_or_default()
    }

    /// The task's records must have been applied to the competition. For a game, returns whether its teams have one that
    /// follows on from it.
    pub(crate) fn finish(
        &mut self,
        competition: &Competition,
        task: Task,
        result: Option<&GameResult>,
        now: Instant,
    ) -> bool {
        for (_, since) in self.running.extract_if(.., |(running, _)| *running == task) {
            task.teams()
                .into_iter()
                .for_each(|team| self.paces[Task::pace_of(task.stage())].note(team, now - since));
        }
        self.done[task.stage() as usize] += 1;
        match (task, result, &mut self.games) {
            (Task::Game(game), Some(result), Some(games)) => games.finish(game, result),
            (Task::Measure { team, .. }, _, Some(games)) => {
                games.note_measure(competition, team);
                false
            }
            _ => false,
        }
    }

    /// How many games of the league and the playoff this run has played.
    pub(crate) fn games_played(&self) -> u64 {
        self.done[Stage::League as usize] + self.done[Stage::Playoff as usize]
    }

    /// Running or not. The playoff's games are known only one at a time.
    fn tasks_left(&self, competition: &Competition, stage: Stage, team: &Team) -> u64 {
        match (stage, &self.games) {
            (Stage::Building | Stage::Checking, _) => self
                .preparation(competition, team)
                .is_some_and(|task| task.stage() == stage)
                .into(),
            (_, None) => 0,
            (Stage::League, Some(games)) => games.league_games_left[team.id.0],
            (Stage::Playoff, Some(games)) => games
                .playoff_games()
                .iter()
                .any(|game| game.teams().contains(&team.id))
                .into(),
            (Stage::Measuring, Some(games)) => {
                let running = self
                    .running
                    .iter()
                    .filter(|(task, _)| task.stage() == stage && task.teams() == [team.id]);
                games.fleets_left(team.id) + running.count() as u64
            }
        }
    }
}
