//! Which build, check or run comes next, and which gives way to it. Teams are taken in turn, one task each.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use battleship_store::{BuildOutcome, SubmissionId, Team, TeamId};

use super::{Plan, Room, Running};
use crate::competition::{Competition, measured_build};
use crate::task::{Priority, Stage, Task, Work};

/// A build or a check has a core to itself for so long. After that it may be asleep, or endless, and the next one begins beside it.
const OWN_CORE_FOR: Duration = Duration::from_secs(2);
/// No game begins beside a verdict's tasks for so long. After that a task may be abandoned, for a more urgent one or for a stop.
pub(crate) const UNDISTURBED_FOR: Duration = Duration::from_secs(5);
/// Each build may take much memory.
const MOST_PREPARATIONS_PER_CORE: usize = 4;

impl Plan {
    /// A team joins the end of the line when it begins to wait, and again after each of its verdicts and runs.
    pub(super) fn await_verdicts(&mut self, team: TeamId, verdicts: Vec<SubmissionId>) {
        let before = self.awaited.get(&team).map_or(&[][..], Vec::as_slice);
        if !before
            .first()
            .map_or_else(|| self.has_a_run(team), |first| verdicts.contains(first))
        {
            self.send_to_the_back(team);
        }
        self.awaited.insert(team, verdicts);
    }

    pub(super) fn send_to_the_back(&mut self, team: TeamId) {
        self.turns_given += 1;
        self.turns.insert(team, self.turns_given);
    }

    /// The first of those `waiting` that can start. Beside games it needs room among the workers, unless it is awaited.
    pub(super) fn next_preparation(
        &self,
        waiting: &[Task],
        room: Room,
        has_room: bool,
        now: Instant,
    ) -> Option<Task> {
        let may_start = |&task: &Task| {
            let is_slow = self.slowness.is_of_a_slow_team(task);
            let on_a_core: Vec<Task> = (self.preparations())
                .filter(|running| now - running.since < OWN_CORE_FOR)
                .map(|running| running.task)
                .filter(|&other| is_slow || !self.slowness.is_of_a_slow_team(other))
                .collect();
            let are_few = |is_counted: fn(&&Task) -> bool| {
                on_a_core.iter().filter(is_counted).count() < room.cores
            };
            let has_a_worker = match task.priority {
                Priority::Awaited => {
                    !self.has_most_preparations(room)
                        && (has_room || are_few(|other| other.priority == Priority::Awaited))
                }
                _ => has_room && !self.is_quiet(waiting, room, now),
            };
            has_a_worker
                && (task.work.stage() != Stage::Building
                    || are_few(|other| other.work.stage() == Stage::Building))
        };
        waiting.iter().copied().find(may_start)
    }

    /// Whether the cores are to be left to verdicts that will come soon.
    pub(super) fn is_quiet(&self, waiting: &[Task], room: Room, now: Instant) -> bool {
        let young = self.preparations().filter(|running| {
            self.comes_soon(running.task) && now - running.since < UNDISTURBED_FOR
        });
        2 * young.count() >= room.cores
            || waiting.first().is_some_and(|&task| self.comes_soon(task))
    }

    /// The running task that should give way: to its own team's newer version, or to a quick team that finds no room.
    pub(super) fn overtaken(
        &self,
        competition: &Competition,
        room: Room,
        now: Instant,
    ) -> Option<Task> {
        if self.running.iter().any(|running| running.is_abandoned) {
            return None;
        }
        let mut long = self.preparations().filter(|running| {
            running.task.priority == Priority::Awaited && now - running.since >= UNDISTURBED_FOR
        });
        let is_outdated = |running: &&Running| {
            let mut wanted = running
                .task
                .owners()
                .map(|team| self.preparation(competition, &competition.records[team]));
            wanted.any(|wanted| wanted.is_none_or(|wanted| wanted.work != running.task.work))
        };
        let is_in_the_way = || {
            let first = self.waiting_preparations(competition).into_iter().next();
            first.is_some_and(|task| self.comes_soon(task))
        };
        let outdated = long.clone().find(is_outdated);
        // It is done again later, so the one that has begun last loses least.
        let crowding = || {
            long.next_back()
                .filter(|_| self.has_most_preparations(room) && is_in_the_way())
        };
        outdated.or_else(crowding).map(|running| running.task)
    }

    fn comes_soon(&self, task: Task) -> bool {
        task.priority == Priority::Awaited && !self.slowness.is_of_a_slow_team(task)
    }

    fn preparations(&self) -> impl DoubleEndedIterator<Item = &Running> + Clone {
        self.running
            .iter()
            .filter(|running| running.task.work.is_a_preparation())
    }

    fn has_most_preparations(&self, room: Room) -> bool {
        self.preparations().count() >= MOST_PREPARATIONS_PER_CORE * room.cores
    }

    /// One for each team that has none running. Of those that are awaited, slow teams come last, and the others in their turn.
    pub(super) fn waiting_preparations(&self, competition: &Competition) -> Vec<Task> {
        let busy: HashSet<TeamId> = self
            .preparations()
            .flat_map(|running| running.task.owners())
            .collect();
        let teams = competition
            .teams()
            .iter()
            .filter(|team| !busy.contains(&team.id) && !self.resting.contains_key(&team.id));
        let mut waiting: Vec<Task> = teams
            .filter_map(|team| self.preparation(competition, team))
            .collect();
        waiting.sort_by_key(
            |&task| match task.owners().find_map(|team| self.turns.get(&team)) {
                Some(&turn) if task.priority == Priority::Awaited => {
                    (task.priority, self.slowness.is_of_a_slow_team(task), turn)
                }
                _ => (task.priority, false, task.work.stage() as u64),
            },
        );
        waiting
    }

    /// The build, the check or the run that a team lacks first, running or not.
    fn preparation(&self, competition: &Competition, team: &Team) -> Option<Task> {
        let mut awaited = self.awaited.get(&team.id).into_iter().flatten();
        let awaited =
            awaited.find_map(|&submission| self.missing_step(competition, team, submission));
        let awaited = awaited
            .or_else(|| self.step_of_a_run(competition, team.id))
            .map(|work| Task::of_team(team.id, work, Priority::Awaited));
        awaited.or_else(|| {
            Some(Task::of_team(
                team.id,
                self.step_before_playing(competition, team)
                    .or_else(|| self.step_before_a_challenge(competition, team.id))?,
                Priority::Preparation,
            ))
        })
    }

    pub(super) fn step_before_playing(
        &self,
        competition: &Competition,
        team: &Team,
    ) -> Option<Work> {
        let entered = competition
            .records
            .submission_of(team)
            .filter(|_| !team.is_withdrawn)?;
        self.missing_step(competition, team, entered.id)
    }

    pub(super) fn missing_step(
        &self,
        competition: &Competition,
        team: &Team,
        submission: SubmissionId,
    ) -> Option<Work> {
        let Some(build) = competition.current_build(submission) else {
            return Some(Work::Build {
                submission,
                remakes: None,
            });
        };
        let is_checked = competition.records.check_of(build.id).is_some();
        let wants_a_check = match build.outcome {
            BuildOutcome::Failed => return None,
            BuildOutcome::Built { .. } => true,
            // It is the teacher's own command, whose games say enough.
            BuildOutcome::RunsInPlace => {
                self.options.is_dry_run || self.retries.lacked_in_games.contains(&team.id)
            }
        };
        if !competition.runnable_builds.contains(&build.id) {
            let has_results = is_checked || measured_build(team) == Some(build.id);
            return Some(Work::Build {
                submission,
                remakes: has_results.then_some(build.id),
            });
        }
        (wants_a_check && !is_checked).then_some(Work::Check(build.id))
    }
}
