//! One worker's work: what it is, whose it is, and how urgent.

use battleship_ranking::Fixture;
use battleship_store::{BuildId, Purpose, SubmissionId, TeamId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Task {
    pub work: Work,
    /// The team that it is done for. A game has two, and rating has none.
    pub(crate) owners: [Option<TeamId>; 2],
    pub priority: Priority,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// If it `remakes` a build whose files are gone or out of date, that one's results stand.
    Build {
        submission: SubmissionId,
        remakes: Option<BuildId>,
    },
    Check(BuildId),
    Measure {
        build: BuildId,
        fleet: u64,
    },
    Game(Meeting),
    /// Building files that are no version, and playing one game with them.
    Run {
        ticket: u64,
    },
    /// One game of a challenge.
    Challenge {
        ticket: u64,
    },
    /// Fitting a ladder's ratings, which takes too long for the loop's own thread.
    Rate,
}

/// A game that is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Meeting {
    pub fixture: Fixture,
    pub purpose: Purpose,
    /// In the playoff, the number of its match's first game.
    pub(crate) match_id: Option<u64>,
}

/// The most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Somebody is waiting for it at a screen. It takes a core even if games fill the machine.
    Awaited,
    /// Games wait for it.
    Preparation,
    /// The league and the playoff.
    Scheduled,
    /// Measures and the ladder's games, which take turns.
    Usual,
    /// It gets only workers that nothing else wants.
    Spare,
}

/// The parts of a tournament, as its progress shows them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Building,
    Checking,
    League,
    Playoff,
    Measuring,
}

impl Task {
    pub(crate) fn of_team(team: TeamId, work: Work, priority: Priority) -> Self {
        Self {
            work,
            owners: [Some(team), None],
            priority,
        }
    }

    pub(crate) fn game(fixture: Fixture, purpose: Purpose, match_id: Option<u64>) -> Self {
        Self {
            work: Work::Game(Meeting {
                fixture,
                purpose,
                match_id,
            }),
            owners: [fixture.teams.first, fixture.teams.second].map(Some),
            priority: if purpose == Purpose::Ladder {
                Priority::Usual
            } else {
                Priority::Scheduled
            },
        }
    }

    pub fn owners(self) -> impl Iterator<Item = TeamId> {
        self.owners.into_iter().flatten()
    }

    pub(crate) fn is_of(self, team: TeamId) -> bool {
        self.owners.contains(&Some(team))
    }
}

impl Work {
    pub(crate) fn stage(self) -> Stage {
        match self {
            Self::Build { .. } | Self::Run { .. } => Stage::Building,
            Self::Check(_) => Stage::Checking,
            Self::Game(Meeting {
                purpose: Purpose::Playoff,
                ..
            }) => Stage::Playoff,
            Self::Game(_) | Self::Challenge { .. } | Self::Rate => Stage::League,
            Self::Measure { .. } => Stage::Measuring,
        }
    }

    /// Of these, a team has one at a time.
    pub(crate) fn is_a_preparation(self) -> bool {
        matches!(self, Self::Build { .. } | Self::Check(_) | Self::Run { .. })
    }

    /// `None` unless it is a trial.
    pub(crate) fn ticket(self) -> Option<u64> {
        match self {
            Self::Run { ticket } | Self::Challenge { ticket } => Some(ticket),
            _ => None,
        }
    }
}
