//! What a competition lacks, the most urgent first. A league and a ladder are only different lists of wanted games. It does no
//! I/O, and is told the time.

mod ladder_games;
mod league_games;
mod league_queue;
mod measuring;
mod pace;
mod preparing;
mod progress;
mod slowness;
mod trials;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use battleship_ranking::{Fixture, Shard};
use battleship_store::{BuildId, Purpose, SubmissionId, Team, TeamId};

use self::ladder_games::LadderGames;
use self::league_games::LeagueGames;
pub(crate) use self::league_games::Played;
pub(crate) use self::league_queue::GameSet;
pub use self::measuring::MeasureSummary;
use self::measuring::Measuring;
use self::pace::Paces;
pub(crate) use self::preparing::UNDISTURBED_FOR;
pub use self::progress::Progress;
use self::slowness::Slowness;
pub use self::trials::TrialStage;
use self::trials::builds_in;
use crate::competition::{Competition, measured_build};
use crate::product::Product;
use crate::scheduling::Retries;
use crate::series::{SeriesMemories, series_key};
use crate::task::{Meeting, Priority, Stage, Task, Work};
use crate::trial::WantedTrial;

const REST_AFTER_A_FAULT: Duration = Duration::from_secs(10);

/// What is wanted for one team, apart from its games.
#[derive(Debug, Clone, Default)]
pub struct Wanted {
    /// The submissions that somebody awaits a verdict on, the most urgent first.
    pub verdicts: Vec<SubmissionId>,
    pub measures: Vec<(BuildId, Priority)>,
    pub trials: Vec<WantedTrial>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct LeagueOptions {
    pub shard: Option<Shard>,
    /// Only build and check, and check the teams with a command too.
    pub is_dry_run: bool,
    /// Try again what failed for a lack of the machine's. One shard alone must not change the schedule that all share.
    pub may_retry: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Room {
    /// How many tasks may run at once.
    pub workers: usize,
    /// How many it may grow to, if they sleep.
    pub most_workers: usize,
    pub cores: usize,
}

enum Games {
    /// A league waits until it is known who plays.
    Unscheduled,
    League(Box<LeagueGames>),
    Ladder(Box<LadderGames>),
}

struct Running {
    task: Task,
    since: Instant,
    /// Those that it runs, which its teams may have replaced meanwhile.
    builds: Vec<BuildId>,
    is_abandoned: bool,
}

pub struct Plan {
    options: LeagueOptions,
    retries: Retries,
    awaited: BTreeMap<TeamId, Vec<SubmissionId>>,
    /// Each team's place in the line for verdicts.
    turns: HashMap<TeamId, u64>,
    turns_given: u64,
    slowness: Slowness,
    measures: BTreeMap<BuildId, Measuring>,
    /// In the order in which they were first wanted.
    trials: Vec<WantedTrial>,
    games: Games,
    /// Of the series that are between two games.
    memories: HashMap<String, SeriesMemories>,
    running: Vec<Running>,
    /// The machine has failed at something of these teams, which is not tried again before then.
    resting: HashMap<TeamId, Instant>,
    paces: Paces,
}

impl Plan {
    pub(crate) fn of_a_league(options: LeagueOptions, retries: Retries) -> Self {
        Self {
            options,
            retries,
            awaited: BTreeMap::new(),
            turns: HashMap::new(),
            turns_given: 0,
            slowness: Slowness::default(),
            measures: BTreeMap::new(),
            trials: Vec::new(),
            games: Games::Unscheduled,
            memories: HashMap::new(),
            running: Vec::new(),
            resting: HashMap::new(),
            paces: Paces::default(),
        }
    }

    pub(crate) fn of_a_ladder(next_game: u64) -> Self {
        Self {
            games: Games::Ladder(LadderGames::new(next_game).into()),
            ..Self::of_a_league(LeagueOptions::default(), Retries::default())
        }
    }

    pub(crate) fn want(
        &mut self,
        competition: &Competition,
        team: TeamId,
        Wanted {
            verdicts,
            measures,
            trials,
        }: Wanted,
    ) {
        self.await_verdicts(team, verdicts);
        self.want_trials(team, trials);
        self.measures.retain(|build, measuring| {
            measuring.team != team || measures.iter().any(|(wanted, _)| wanted == build)
        });
        for (build, priority) in measures {
            self.measures
                .entry(build)
                .or_insert_with(|| Measuring::new(competition, build, priority))
                .priority = priority;
        }
    }

    /// The most urgent task that can start now. It counts as running from `now`.
    pub(crate) fn next(
        &mut self,
        competition: &Competition,
        room: Room,
        only_the_awaited: bool,
        now: Instant,
    ) -> Option<Task> {
        if self.resting.extract_if(|_, until| *until <= now).count() > 0 {
            self.ladder_mut()
                .into_iter()
                .for_each(LadderGames::want_a_round);
        }
        let busy = self
            .running()
            .filter(|task| task.work != Work::Rate)
            .count();
        let has_room = busy < room.workers && !only_the_awaited;
        let waiting = self.waiting_preparations(competition);
        let may_play = has_room && !self.is_quiet(&waiting, room, now);
        let task = (self.next_preparation(&waiting, room, has_room, now))
            .or_else(|| self.rating(competition, room, now))
            .or_else(|| may_play.then(|| self.game_of_a_challenge(competition, room))?)
            .or_else(|| may_play.then(|| self.game_or_measure(competition, room))?);
        let running = task.map(|task| Running {
            task,
            since: now,
            builds: self.builds_run_by(task, competition),
            is_abandoned: false,
        });
        self.running.extend(running);
        self.paces.busy_workers = self.running.len();
        task
    }

    /// The tasks whose workers should give them up: all that are left once a stop `is_overdue`, and otherwise one that is overtaken,
    /// and the trials that are no longer wanted.
    pub(crate) fn abandon(
        &mut self,
        competition: &Competition,
        room: Room,
        is_overdue: bool,
        now: Instant,
    ) -> Vec<Task> {
        let overtaken = self.overtaken(competition, room, now);
        let is_withdrawn = |ticket| {
            self.trials
                .iter()
                .all(|wanted| wanted.trial.ticket != ticket)
        };
        let unwanted = self.running.iter_mut().filter(|running| {
            !running.is_abandoned
                && (is_overdue
                    || overtaken == Some(running.task)
                    || running.task.work.ticket().is_some_and(is_withdrawn))
        });
        let abandon = |running: &mut Running| {
            running.is_abandoned = true;
            running.task
        };
        unwanted.map(abandon).collect()
    }

    /// A league has to finish everything, so only a ladder keeps workers free for those who may come.
    fn has_room_for(&self, build: BuildId, room: Room) -> bool {
        let playing = self
            .running
            .iter()
            .filter(|running| !running.task.work.is_a_preparation());
        self.ladder().is_none()
            || self.slowness.has_room_for(
                build,
                playing.map(|running| &running.builds[..]),
                room.most_workers,
            )
    }

    /// The [loads](Self::loads) of the teams that may begin a ladder's game.
    fn ladder_loads(&self, competition: &Competition, room: Room) -> Vec<Option<usize>> {
        let has_room = |team: &Team| {
            competition
                .records
                .build_of(team)
                .is_none_or(|build| self.has_room_for(build.id, room))
        };
        let loads = self.loads(competition).into_iter().zip(competition.teams());
        loads
            .map(|(load, team)| load.filter(|_| has_room(team)))
            .collect()
    }

    /// For each team, how many tasks it has running. `None` if it cannot play now.
    fn loads(&self, competition: &Competition) -> Vec<Option<usize>> {
        let can_play = |team: &Team| {
            !self.resting.contains_key(&team.id)
                && self.step_before_playing(competition, team).is_none()
        };
        let mut loads: Vec<Option<usize>> = competition
            .teams()
            .iter()
            .map(|team| can_play(team).then_some(0))
            .collect();
        for task in self.running() {
            let is_of_the_playoff = task.work.stage() == Stage::Playoff;
            task.owners().for_each(|team| {
                loads[team.0] = loads[team.0]
                    .filter(|_| !is_of_the_playoff)
                    .map(|load| load + 1)
            });
        }
        loads
    }

    fn rating(&mut self, competition: &Competition, room: Room, now: Instant) -> Option<Task> {
        self.ladder()?
            .round_due()
            .filter(|due| due.is_none_or(|due| due <= now))?;
        let loads = self.ladder_loads(competition, room);
        let task = Task {
            work: Work::Rate,
            owners: [None; 2],
            priority: Priority::Usual,
        };
        self.ladder_mut()?.begin_round(&loads).then_some(task)
    }

    fn game_or_measure(&mut self, competition: &Competition, room: Room) -> Option<Task> {
        let loads = self.loads(competition);
        let measure_of = |measuring: &Measuring| {
            let submission = competition.records[measuring.build].submission;
            competition.current_build(submission).filter(|build| {
                competition.runnable_builds.contains(&build.id) && self.has_room_for(build.id, room)
            })?;
            Some((
                measuring.priority,
                loads[measuring.team.0]?,
                measuring.build,
                measuring.next_fleet(competition)?,
            ))
        };
        let measure = self.measures.values().filter_map(measure_of).min();
        let game = match &self.games {
            Games::Unscheduled => None,
            Games::League(league) => league.fairest(&loads),
            Games::Ladder(ladder) => ladder.fairest(&self.ladder_loads(competition, room)),
        };
        let running = |stage: Stage| {
            self.running()
                .filter(|task| task.work.stage() == stage)
                .count()
        };
        let goes_first = |game: &Task| {
            let Some((priority, load, ..)) = measure else {
                return true;
            };
            // A team that holds half the workers must not keep the others from being measured.
            let busiest = game
                .owners()
                .filter_map(|team| loads[team.0])
                .max()
                .unwrap_or_default();
            let is_hogging = 2 * busiest >= room.workers && load < busiest;
            if game.priority == priority {
                running(Stage::League) < running(Stage::Measuring)
            } else {
                game.priority < priority && !is_hogging
            }
        };
        if let Some(
            game @ Task {
                work: Work::Game(meeting),
                ..
            },
        ) = game.filter(goes_first)
        {
            match &mut self.games {
                Games::Unscheduled => {}
                Games::League(league) => league.start(meeting),
                Games::Ladder(ladder) => ladder.start(meeting.fixture),
            }
            return Some(game);
        }
        let (priority, _, build, fleet) = measure?;
        let measuring = self.measures.get_mut(&build)?;
        measuring.start(competition);
        Some(Task::of_team(
            measuring.team,
            Work::Measure { build, fleet },
            priority,
        ))
    }

    /// Whether it is known by now who plays, and who plays anew. Most checks change nothing of that, so none waits for them.
    pub(crate) fn can_schedule(&self, competition: &Competition) -> bool {
        let is_undecided = |team: &Team| match self.step_before_playing(competition, team) {
            Some(Work::Check(_)) => self.retries.has_played_lacking(competition, team),
            other => other.is_some(),
        };
        matches!(self.games, Games::Unscheduled)
            && !self.options.is_dry_run
            && !competition.teams().iter().any(is_undecided)
    }

    /// Call this once the competition's games are scheduled.
    pub(crate) fn begin_league(&mut self, competition: &Competition, played: Played) {
        let shard = self.options.shard;
        self.games = Games::League(LeagueGames::new(competition, played, shard).into());
        let own_teams = competition
            .teams()
            .iter()
            .filter(|team| shard.is_none_or(|shard| shard.plays(team.id.0 as u64 + 1)));
        for build in own_teams.filter_map(|team| competition.build_to_measure(team)) {
            self.measures
                .insert(build, Measuring::new(competition, build, Priority::Usual));
        }
    }

    /// The task's records must have been applied to the competition.
    pub(crate) fn finish(
        &mut self,
        competition: &Competition,
        task: Task,
        product: Product,
        now: Instant,
    ) {
        let Some(Running { since, builds, .. }) = self.take_off(task) else {
            return;
        };
        let took = now - since;
        self.paces.note(task, took);
        self.slowness.note(task, &builds, took);
        self.trials
            .retain(|wanted| Some(wanted.trial.ticket) != task.work.ticket());
        match (task.work, &mut self.games, product) {
            (Work::Measure { build, .. }, games, _) => {
                self.measures
                    .entry(build)
                    .and_modify(|measuring| measuring.catch_up(competition));
                // The last round may have passed over a team for want of room.
                if let Games::Ladder(ladder) = games {
                    ladder.want_a_round_if_any_was_passed_over();
                }
            }
            (Work::Game(meeting), Games::League(league), product) => {
                let goes_on = product
                    .result()
                    .is_some_and(|(result, _)| league.finish(meeting, &result));
                if let Product::Game {
                    memories: Some(memories),
                    ..
                } = product
                    && goes_on
                {
                    self.memories.insert(series_key(meeting), memories);
                }
            }
            (Work::Game(meeting), Games::Ladder(ladder), product) => {
                ladder.finish(meeting.fixture, product.result())
            }
            (_, Games::Ladder(ladder), Product::Round(round)) => {
                ladder.finish_round(round, took, now)
            }
            (_, Games::Ladder(ladder), _) => ladder.want_a_round(),
            _ => {}
        }
    }

    /// For a task that has left nothing to store. A league's game is not tried again, as a league stops at a fault.
    pub(crate) fn put_off(&mut self, competition: &Competition, task: Task, now: Instant) {
        match self.take_off(task).filter(|running| running.is_abandoned) {
            Some(running) if now - running.since >= UNDISTURBED_FOR => {
                self.slowness.note_abandoned(task)
            }
            Some(_) => {}
            None => self
                .resting
                .extend(task.owners().map(|team| (team, now + REST_AFTER_A_FAULT))),
        }
        match (task.work, &mut self.games) {
            (Work::Measure { build, .. }, _) => {
                self.measures.entry(build).and_modify(|measuring| {
                    *measuring = Measuring::new(competition, build, measuring.priority)
                });
            }
            (Work::Game(meeting), Games::Ladder(ladder)) => ladder.finish(meeting.fixture, None),
            (Work::Rate, Games::Ladder(ladder)) => ladder.drop_round(),
            _ => {}
        }
    }

    fn take_off(&mut self, task: Task) -> Option<Running> {
        let place = self
            .running
            .iter()
            .position(|running| running.task == task)?;
        if let Work::Run { .. } = task.work {
            task.owners().for_each(|team| self.send_to_the_back(team));
        }
        Some(self.running.remove(place))
    }

    pub(crate) fn take_finished_measures(&mut self) -> impl Iterator<Item = MeasureSummary> {
        self.measures
            .extract_if(.., |_, measuring| measuring.is_over())
            .map(|(_, measuring)| measuring.summary())
    }

    /// What its two teams remember, if the last game of their series was played just now. Otherwise the games to recall.
    pub(crate) fn take_memories(
        &mut self,
        meeting: Meeting,
    ) -> Result<SeriesMemories, Vec<Fixture>> {
        self.memories
            .remove(&series_key(meeting))
            .ok_or_else(|| match &self.games {
                Games::League(league) => league.games_before(meeting),
                _ => Vec::new(),
            })
    }

    pub(crate) fn builds_in_use(&self, competition: &Competition) -> HashSet<BuildId> {
        let entered = competition
            .teams()
            .iter()
            .filter_map(|team| competition.records.build_of(team));
        let awaited = self
            .awaited
            .values()
            .flatten()
            .filter_map(|&submission| competition.current_build(submission));
        let running = self.running.iter().flat_map(|running| &running.builds);
        entered
            .chain(awaited)
            .map(|build| build.id)
            .chain(running.chain(self.measures.keys()).copied())
            .chain(
                self.trials
                    .iter()
                    .flat_map(|wanted| builds_in(competition, &wanted.trial)),
            )
            .collect()
    }

    /// When a rest ends, or the ladder may be rated again.
    pub(crate) fn next_due(&self) -> Option<Instant> {
        self.resting
            .values()
            .copied()
            .chain(self.ladder().and_then(|ladder| ladder.round_due()?))
            .min()
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = Task> {
        self.running.iter().map(|running| running.task)
    }

    pub(crate) fn retries(&self) -> &Retries {
        &self.retries
    }

    pub(crate) fn ladder(&self) -> Option<&LadderGames> {
        if let Games::Ladder(ladder) = &self.games {
            Some(ladder)
        } else {
            None
        }
    }

    pub(crate) fn ladder_mut(&mut self) -> Option<&mut LadderGames> {
        if let Games::Ladder(ladder) = &mut self.games {
            Some(ladder)
        } else {
            None
        }
    }

    pub(crate) fn games_played(&self) -> u64 {
        self.paces.done(Stage::League) + self.paces.done(Stage::Playoff)
    }

    /// `None` once nothing is left.
    pub(crate) fn progress(&self, competition: &Competition, now: Instant) -> Option<Progress> {
        let left = |stage: Stage| {
            Vec::from_iter(
                competition
                    .teams()
                    .iter()
                    .map(|team| self.tasks_left(competition, stage, team)),
            )
        };
        let running = self
            .running
            .iter()
            .map(|running| (running.task, now - running.since));
        Progress::of(competition, &self.paces, &left, running)
    }

    /// Running or not. The playoff's games are known only one at a time.
    fn tasks_left(&self, competition: &Competition, stage: Stage, team: &Team) -> u64 {
        match (stage, &self.games) {
            (Stage::Building | Stage::Checking, _) => self
                .step_before_playing(competition, team)
                .is_some_and(|work| work.stage() == stage)
                .into(),
            (Stage::League, Games::League(league)) => league.games_left[team.id.0],
            (Stage::Playoff, Games::League(league)) => league
                .playoff_games()
                .iter()
                .any(|game| game.is_of(team.id))
                .into(),
            (Stage::Measuring, _) => {
                let running = self
                    .running()
                    .filter(|task| task.work.stage() == stage && task.is_of(team.id));
                let measuring = measured_build(team).and_then(|build| self.measures.get(&build));
                measuring.map_or(0, Measuring::fleets_left) + running.count() as u64
            }
            _ => 0,
        }
    }

    fn builds_run_by(&self, task: Task, competition: &Competition) -> Vec<BuildId> {
        match task.work {
            Work::Run { ticket } | Work::Challenge { ticket } => self
                .trial(ticket)
                .map(|wanted| builds_in(competition, &wanted.trial))
                .unwrap_or_default(),
            Work::Check(build) | Work::Measure { build, .. } => vec![build],
            Work::Game(Meeting {
                purpose: Purpose::Ladder,
                ..
            }) => task
                .owners()
                .filter_map(|team| {
                    Some(competition.records.build_of(&competition.records[team])?.id)
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}
