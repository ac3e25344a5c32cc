//! Which trial comes next. Somebody is watching a run, so it takes its turn among the verdicts. A challenge's games go before the
//! ladder's, on half of the workers at most.

use battleship_store::{BuildId, Rival, TeamId, Trial};

use super::{Plan, Room};
use crate::competition::Competition;
use crate::task::{Priority, Task, Work};
use crate::trial::WantedTrial;

/// How far a trial that is wanted has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrialStage {
    /// So many teams are to be served before its own.
    Waiting {
        ahead: usize,
    },
    /// The machine has failed at something of its team's, and will try again.
    AfterAFault,
    Playing,
}

impl Plan {
    /// Those that were wanted before keep their places.
    pub(super) fn want_trials(&mut self, team: TeamId, mut wanted: Vec<WantedTrial>) {
        self.trials.retain(|known| {
            known.trial.team != team || wanted.iter().any(|other| other.trial == known.trial)
        });
        wanted.retain(|other| self.trial(other.trial.ticket).is_none());
        self.trials.extend(wanted);
    }

    pub(crate) fn trial(&self, ticket: u64) -> Option<&WantedTrial> {
        self.trials
            .iter()
            .find(|wanted| wanted.trial.ticket == ticket)
    }

    pub(super) fn has_a_run(&self, team: TeamId) -> bool {
        self.trials
            .iter()
            .any(|wanted| wanted.trial.team == team && wanted.files.is_some())
    }

    /// For its worker, with the number that its game gets.
    pub(crate) fn begin_trial(&mut self, ticket: u64) -> (WantedTrial, u64) {
        let wanted = self
            .trial(ticket)
            .expect("its task has just been planned")
            .clone();
        (
            wanted,
            self.ladder_mut()
                .expect("only a class has trials")
                .take_a_game_number(),
        )
    }

    /// A team's first run that can begin, or the build of the older version that this is against.
    pub(super) fn step_of_a_run(&self, competition: &Competition, team: TeamId) -> Option<Work> {
        let mut runs = self
            .trials
            .iter()
            .filter(|wanted| wanted.trial.team == team && wanted.files.is_some());
        let run = &runs
            .find(|run| self.is_rival_there(competition, &run.trial))?
            .trial;
        Some(
            self.step_before_a_trial(competition, run)
                .unwrap_or(Work::Run { ticket: run.ticket }),
        )
    }

    pub(super) fn step_before_a_challenge(
        &self,
        competition: &Competition,
        team: TeamId,
    ) -> Option<Work> {
        self.challenges()
            .filter(|trial| trial.team == team)
            .find_map(|trial| self.step_before_a_trial(competition, trial))
    }

    /// Of the one that has waited longest. A challenge wants one game at a time, so they take turns.
    pub(super) fn game_of_a_challenge(
        &self,
        competition: &Competition,
        room: Room,
    ) -> Option<Task> {
        let running = Vec::from_iter(
            self.running()
                .filter(|task| matches!(task.work, Work::Challenge { .. })),
        );
        let can_begin = |trial: &&Trial| {
            !running.iter().any(|task| task.is_of(trial.team))
                && !self.resting.contains_key(&trial.team)
                && self.is_rival_there(competition, trial)
                && self.step_before_a_trial(competition, trial).is_none()
                && builds_in(competition, trial)
                    .into_iter()
                    .all(|build| self.has_room_for(build, room))
        };
        let trial = self
            .challenges()
            .find(can_begin)
            .filter(|_| running.len() < (room.workers / 2).max(1))?;
        Some(Task::of_team(
            trial.team,
            Work::Challenge {
                ticket: trial.ticket,
            },
            Priority::Scheduled,
        ))
    }

    /// `None` if it is not wanted.
    pub(crate) fn stage_of_a_trial(
        &self,
        competition: &Competition,
        ticket: u64,
    ) -> Option<TrialStage> {
        let team = self.trial(ticket)?.trial.team;
        Some(
            if self
                .running()
                .any(|task| task.work.ticket() == Some(ticket))
            {
                TrialStage::Playing
            } else if self.resting.contains_key(&team) {
                TrialStage::AfterAFault
            } else {
                TrialStage::Waiting {
                    ahead: self
                        .waiting_preparations(competition)
                        .iter()
                        .position(|task| task.is_of(team))
                        .unwrap_or(0),
                }
            },
        )
    }

    fn challenges(&self) -> impl Iterator<Item = &Trial> {
        self.trials
            .iter()
            .map(|wanted| &wanted.trial)
            .filter(|trial| trial.version.is_some())
    }

    /// An older version's build has been removed, and must be made again.
    fn step_before_a_trial(&self, competition: &Competition, trial: &Trial) -> Option<Work> {
        trial.own_versions().find_map(|version| {
            self.missing_step(competition, &competition.records[trial.team], version)
        })
    }

    /// A classmate's version is built by its own team's tasks.
    fn is_rival_there(&self, competition: &Competition, trial: &Trial) -> bool {
        let Rival::Team(rival) = trial.rival else {
            return true;
        };
        let rival = &competition.records[rival];
        competition.contestant_id_of(rival).is_some()
            && self.step_before_playing(competition, rival).is_none()
    }
}

/// Apart from that of a run's own files.
pub(super) fn builds_in(competition: &Competition, trial: &Trial) -> Vec<BuildId> {
    let records = &competition.records;
    let of_a_classmate = if let Rival::Team(team) = trial.rival {
        records.build_of(&records[team])
    } else {
        None
    };
    let own = trial
        .own_versions()
        .filter_map(|version| records.latest_build(version));
    own.chain(of_a_classmate).map(|build| build.id).collect()
}
