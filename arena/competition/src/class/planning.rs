//! What the class lacks, the most urgent first: verdicts, then measures and the ladder by turns, and last the measures of replaced versions. It is told the time.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::{Duration, Instant};

use battleship_engine::BySide;
use battleship_store::{BuildId, SubmissionId, TeamId};

use super::register::Register;
use crate::plan::Measuring;

/// A verdict that has run for longer is a slow program's, and no longer has the machine to itself.
const QUIET_FOR_A_VERDICT: Duration = Duration::from_secs(15);
/// So that a slow program holds no more than its share.
pub(super) const MOST_GAMES_OF_A_TEAM: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Build(SubmissionId),
    /// What was made of a version is gone, or its compiler has changed. Its results stand.
    Rebuild(BuildId),
    Check(BuildId),
    Measure {
        build: BuildId,
        fleet: u64,
    },
    Game {
        teams: BySide<TeamId>,
    },
}

#[derive(Default)]
pub(super) struct Plan {
    running: Vec<(Task, Vec<TeamId>, Instant)>,
    /// Of the versions that play, until their measure is over.
    pub(super) measuring: HashMap<BuildId, Measuring>,
    pub(super) games: VecDeque<BySide<TeamId>>,
    /// The chosen versions that must be built again before they can play.
    pub(super) rebuilds: HashSet<BuildId>,
    /// The machine has failed at something of these teams, which is not tried again before then.
    pub(super) resting: HashMap<TeamId, Instant>,
}

impl Task {
    fn is_for_a_verdict(self) -> bool {
        matches!(self, Self::Build(_) | Self::Check(_))
    }

    fn compiles(self) -> bool {
        matches!(self, Self::Build(_) | Self::Rebuild(_))
    }

    pub(super) fn teams(self, register: &Register) -> Vec<TeamId> {
        match self {
            Self::Build(version) => vec![register.records()[version].team],
            Self::Rebuild(build) | Self::Check(build) | Self::Measure { build, .. } => {
                vec![register.team_of(build)]
            }
            Self::Game { teams } => vec![teams.first, teams.second],
        }
    }
}

impl Plan {
    /// It counts as running from `now`. A verdict need not wait for room, as long as there are fewer running than `cores`.
    pub(super) fn next(
        &mut self,
        register: &Register,
        has_room: bool,
        cores: usize,
        now: Instant,
    ) -> Option<Task> {
        self.resting.retain(|_, until| *until > now);
        let verdicts = self.count(Task::is_for_a_verdict);
        let may_compile = self.count(Task::compiles) < cores;
        let waiting = self.waiting_verdicts(register);
        let verdict = waiting
            .iter()
            .copied()
            .find(|task| may_compile || !task.compiles())
            .filter(|_| has_room || verdicts < cores);
        let fresh = self.running.iter().filter(|(task, _, since)| {
            task.is_for_a_verdict() && now - *since < QUIET_FOR_A_VERDICT
        });
        let is_quiet = !waiting.is_empty() || 2 * fresh.count() >= cores;
        let task = match verdict {
            Some(task) => task,
            None if has_room && !is_quiet => self.in_the_background(register, may_compile)?,
            None => return None,
        };
        self.running.push((task, task.teams(register), now));
        Some(task)
    }

    /// One for each team, in the order of arrival. A team's newest goes before its older ones.
    fn waiting_verdicts(&self, register: &Register) -> Vec<Task> {
        let busy = self
            .running
            .iter()
            .filter(|(task, ..)| task.is_for_a_verdict())
            .flat_map(|(_, teams, _)| teams);
        let mut seen: HashSet<TeamId> = busy.chain(self.resting.keys()).copied().collect();
        let teams = register
            .unjudged
            .iter()
            .map(|&version| register.records()[version].team)
            .filter(|&team| seen.insert(team));
        let task_of = |team: TeamId| {
            let version = *register
                .history(team)
                .iter()
                .rfind(|version| register.unjudged.contains(version))?;
            let build = register
                .current_build(version)
                .filter(|build| register.has_files_of(build));
            Some(build.map_or(Task::Build(version), |build| Task::Check(build.id)))
        };
        teams.filter_map(task_of).collect()
    }

    fn in_the_background(&mut self, register: &Register, may_compile: bool) -> Option<Task> {
        let can_start = |team: TeamId| !self.resting.contains_key(&team) && self.load(team) == 0;
        if let Some(&build) = self
            .rebuilds
            .iter()
            .filter(|&&build| may_compile && can_start(register.team_of(build)))
            .min()
        {
            return Some(Task::Rebuild(build));
        }
        let is_the_ladders_turn = self.count(|task| matches!(task, Task::Game { .. }))
            < self.count(|task| matches!(task, Task::Measure { .. }));
        let ladder_first = if is_the_ladders_turn {
            self.game(register)
        } else {
            None
        };
        ladder_first
            .or_else(|| self.measure(register, true))
            .or_else(|| self.game(register))
            .or_else(|| self.measure(register, false))
    }

    /// Teams wait for those of their newest and their chosen versions. The one that has waited longest is finished first.
    fn measure(&mut self, register: &Register, are_waited_for: bool) -> Option<Task> {
        let competition = &register.results.competition;
        let candidate = |(&build, measuring): (&BuildId, &Measuring)| {
            let team = register.team_of(build);
            let version = Some(register.records()[build].submission);
            let is_waited_for = register.chosen(team) == version
                || register.history(team).last().copied() == version;
            let can_start = is_waited_for == are_waited_for
                && !self.resting.contains_key(&team)
                && !self.rebuilds.contains(&build);
            can_start.then(|| Some((self.load(team), build, measuring.next_fleet(competition)?)))?
        };
        let (_, build, fleet) = self.measuring.iter().filter_map(candidate).min()?;
        self.measuring.get_mut(&build)?.start(competition);
        Some(Task::Measure { build, fleet })
    }

    /// Begins to measure a version, if it plays and has not been measured.
    pub(super) fn want_measure(&mut self, register: &Register, version: SubmissionId) {
        let Some(build) = register
            .current_build(version)
            .filter(|_| register.plays(version) == Some(true))
        else {
            return;
        };
        let is_measured = register.versions[version.0]
            .measured
            .is_some_and(|measured| measured.build == build.id);
        let competition = &register.results.competition;
        if !is_measured
            && competition.settings.fleets > 0
            && (register.has_files_of(build) || self.rebuilds.contains(&build.id))
        {
            self.measuring
                .entry(build.id)
                .or_insert_with(|| Measuring::new(competition, build.id));
        }
    }

    fn game(&mut self, register: &Register) -> Option<Task> {
        let can_play = |team: TeamId| {
            self.can_play(register, team) && self.games_of(team) < MOST_GAMES_OF_A_TEAM
        };
        let place = self
            .games
            .iter()
            .position(|teams| can_play(teams.first) && can_play(teams.second))?;
        Some(Task::Game {
            teams: self.games.remove(place)?,
        })
    }

    pub(super) fn can_play(&self, register: &Register, team: TeamId) -> bool {
        let build = register.records().build_of(&register.records()[team]);
        !self.resting.contains_key(&team)
            && build.is_none_or(|build| !self.rebuilds.contains(&build.id))
    }

    pub(super) fn finish(&mut self, task: Task) {
        if let Some(place) = self
            .running
            .iter()
            .position(|(running, ..)| *running == task)
        {
            self.running.remove(place);
        }
    }

    pub(super) fn running(&self) -> impl Iterator<Item = Task> {
        self.running.iter().map(|(task, ..)| *task)
    }

    pub(super) fn is_compiling(&self) -> bool {
        self.count(Task::compiles) > 0
    }

    fn count(&self, is_counted: impl Fn(Task) -> bool) -> usize {
        self.running().filter(|&task| is_counted(task)).count()
    }

    pub(super) fn load(&self, team: TeamId) -> usize {
        self.running
            .iter()
            .filter(|(_, teams, _)| teams.contains(&team))
            .count()
    }

    pub(super) fn games_of(&self, team: TeamId) -> usize {
        self.count(|task| matches!(task, Task::Game { teams } if teams.first == team || teams.second == team))
    }
}
