//! What a worker has found, and the records that it becomes.

use battleship_findings::BuildReport;
use battleship_games::MachineFault;
use battleship_ranking::Round;
use battleship_store::{
    Build, BuildId, BuildOutcome, Check, GameResult, Measure, Pairing, PlayedTrial, Purpose,
    Record, StoredGame,
};

use crate::competition::Competition;
use crate::series::SeriesMemories;
use crate::task::{Task, Work};

/// Only this can be stored, and never a [`MachineFault`].
pub enum Product {
    Build {
        toolchain: Option<String>,
        report: Box<BuildReport>,
        outcome: BuildOutcome,
    },
    Check(Check),
    Measure(Measure),
    Game {
        pairing: Pairing,
        stored: Box<StoredGame>,
        ended_in_a_crash: bool,
        memories: Option<SeriesMemories>,
    },
    Trial {
        played: Box<PlayedTrial>,
        stored: Option<Box<StoredGame>>,
    },
    Round(Round),
}

/// A task that has ended.
pub type Done = (Task, Result<Product, MachineFault>);

impl Product {
    /// A scheduler ends a job by signalling all its processes, so such a failure may be none of the program's.
    pub(crate) fn may_be_a_signals_doing(&self) -> bool {
        match self {
            Self::Build { .. } | Self::Check(_) | Self::Trial { .. } => true,
            Self::Measure(measure) => measure.has_forfeited,
            Self::Game {
                ended_in_a_crash, ..
            } => *ended_in_a_crash,
            Self::Round(_) => false,
        }
    }

    pub(crate) fn result(&self) -> Option<(GameResult, &Pairing)> {
        let Self::Game {
            pairing, stored, ..
        } = self
        else {
            return None;
        };
        Some((
            GameResult {
                id: pairing.game,
                teams: pairing.teams,
                ending: stored.game.ending()?,
            },
            pairing,
        ))
    }

    /// A build takes the id in `next_build`, and moves that on.
    pub(crate) fn records(
        &self,
        work: Work,
        competition: &Competition,
        next_build: &mut BuildId,
    ) -> Vec<Record> {
        match (self, work) {
            (
                Self::Build {
                    toolchain,
                    report,
                    outcome,
                },
                Work::Build {
                    submission,
                    remakes,
                },
            ) => {
                let id = std::mem::replace(next_build, BuildId(next_build.0 + 1));
                let (toolchain, report, outcome) = (
                    toolchain.clone(),
                    BuildReport::clone(report),
                    outcome.clone(),
                );
                vec![Record::Build(
                    Build {
                        id,
                        submission,
                        toolchain,
                        report,
                        outcome,
                        remakes,
                    }
                    .into(),
                )]
            }
            (Self::Check(check), _) => vec![Record::Check(check.clone())],
            (Self::Measure(measure), _) => vec![Record::Measure(
                competition.without_needless_remarks(measure.clone()),
            )],
            (
                Self::Game {
                    pairing, stored, ..
                },
                _,
            ) => {
                let ending = stored
                    .game
                    .ending()
                    .filter(|_| pairing.purpose == Purpose::Ladder);
                let on_the_ladder = ending.map(|ending| Record::LadderGame(*pairing, ending));
                [Record::Pairing(*pairing), Record::Game(stored.clone())]
                    .into_iter()
                    .chain(on_the_ladder)
                    .collect()
            }
            (Self::Trial { played, stored }, _) => stored
                .clone()
                .map(Record::Game)
                .into_iter()
                .chain([Record::Trial(played.clone())])
                .collect(),
            (Self::Build { .. } | Self::Round(_), _) => Vec::new(),
        }
    }
}
