//! Workers that start no program, and a clock that jumps, so that tests can turn the real loop.

use std::collections::HashSet;
use std::fs;
use std::time::{Duration, Instant};

use battleship_building::HandIn;
use battleship_engine::{BySide, Ending, Game, Reason, Side};
use battleship_engine::{Dice, Fleet, Rules};
use battleship_findings::{Cause, Finding};
use battleship_games::MachineFault;
use battleship_protocol::Conventions;
use battleship_store::{BuildId, BuildOutcome, Check, Measure, StoredGame, SubmissionId};
use battleship_store::{Forfeit, Remarks};

use crate::error::Error;
use crate::folder::{Folder, Results};
use crate::plan::{Plan, Room};
use crate::product::{Done, Product};
use crate::task::{Task, Work};
use crate::trial::product_of;
use crate::workers::Workers;

/// A made-up program is a file with such words in it. It plays, unless they say otherwise.
pub mod habit {
    pub const DOES_NOT_BUILD: &str = "broken";
    /// It forfeits every game, until the workers [have the library](super::MadeUpWorkers::has_the_library).
    pub const NEEDS_A_LIBRARY: &str = "numpy";
    /// Each of its games takes a hundred times as long.
    pub const SLEEPS: &str = "sleeps";
    /// Its build takes three minutes, and then fails.
    pub const BUILDS_FOR_EVER: &str = "endless";
    /// It passes its check, and then forfeits against every second fleet.
    pub const OFTEN_CRASHES: &str = "shaky";
    /// It passes its check, and then forfeits against every fifth fleet.
    pub const SELDOM_CRASHES: &str = "unsteady";
    /// It places its fleet, and then ends.
    pub const ONLY_PLACES: &str = "places";
    /// It shakes hands, and then ends.
    pub const ONLY_SHAKES_HANDS: &str = "greets";
    /// It needs half as many shots, which is better than any built-in bot.
    pub const IS_SHARP: &str = "sharp";
    /// Its shots vary by ten each way.
    pub const IS_ERRATIC: &str = "erratic";
}

pub struct MadeUpWorkers {
    pub room: Room,
    pub toolchain: String,
    pub has_the_library: bool,
    /// Every task ends in a fault of the machine.
    pub is_out_of_order: bool,
    /// Each task, with the second at which it began.
    pub started: Vec<(u64, Task)>,
    pub second: u64,
    /// The second at which each wait ended.
    pub waits: Vec<u64>,
    /// In seconds. With 0, no task that takes time ever ends.
    pub longest_wait: u64,
    start: Instant,
    /// Each with the second at which it ends.
    running: Vec<(u64, Done)>,
}

impl MadeUpWorkers {
    pub fn new(workers: usize) -> Self {
        Self {
            room: Room {
                workers,
                most_workers: workers,
                cores: 2,
            },
            toolchain: String::new(),
            has_the_library: false,
            is_out_of_order: false,
            started: Vec::new(),
            second: 0,
            waits: Vec::new(),
            longest_wait: 1000,
            start: Instant::now(),
            running: Vec::new(),
        }
    }

    fn product(&self, work: Work, source: &str, plan: &mut Plan, results: &Results) -> Product {
        let competition = &results.competition;
        let lacks_a_library = source.contains(habit::NEEDS_A_LIBRARY) && !self.has_the_library;
        let left_early = game_left_early(source, &competition.settings.rules);
        let has_forfeited = lacks_a_library || left_early.is_some();
        match work {
            Work::Build { submission, .. } => {
                let folder = format!("{}/files", submission.0);
                let outcome = if source.contains(habit::DOES_NOT_BUILD)
                    || source.contains(habit::BUILDS_FOR_EVER)
                {
                    BuildOutcome::Failed
                } else {
                    fs::create_dir_all(results.builds().join(&folder)).expect("tests have room");
                    BuildOutcome::Built {
                        folder: folder.into(),
                        dialect: None,
                        tokens: None,
                    }
                };
                Product::Build {
                    toolchain: Some(self.toolchain.clone()),
                    report: Box::default(),
                    outcome,
                }
            }
            Work::Check(build) => Product::Check(Check {
                build,
                conventions: Conventions::chosen(None, None),
                findings: Vec::from_iter(
                    lacks_a_library.then(|| Finding::MissingModule("numpy".into())),
                ),
                forfeit_output: has_forfeited.then(String::new),
                forfeited_game: left_early.map(Box::new),
            }),
            Work::Measure { build, fleet } => {
                let shots = if source.contains(habit::IS_ERRATIC) {
                    80 + 20 * (fleet % 2) as u32
                } else if source.contains(habit::IS_SHARP) {
                    40
                } else {
                    90
                };
                Product::Measure(Measure {
                    build,
                    fleet,
                    shots,
                    luck: 0.0,
                    time: Duration::from_millis(1),
                    has_forfeited: has_forfeited
                        || (source.contains(habit::OFTEN_CRASHES) && fleet % 2 == 1)
                        || (source.contains(habit::SELDOM_CRASHES) && fleet % 5 == 4),
                    remarks: None,
                    game: None,
                })
            }
            Work::Game(game) => {
                let names = game
                    .fixture
                    .teams
                    .map(|team| competition.records[team].name.clone());
                let stored = won_by_the_first(game.fixture.id, names, &competition.settings.rules);
                Product::Game {
                    pairing: competition.pairing(game.fixture, game.purpose),
                    stored: stored.into(),
                    ended_in_a_crash: false,
                    memories: None,
                }
            }
            Work::Run { ticket } | Work::Challenge { ticket } => {
                let (wanted, id) = plan.begin_trial(ticket);
                let stored = (!source.contains(habit::DOES_NOT_BUILD))
                    .then(|| won_by_the_first(id, BySide::default(), &competition.settings.rules));
                product_of(wanted.trial, Default::default(), stored, None)
            }
            Work::Rate => {
                Product::Round(plan.ladder().expect("only a ladder is rated").rating_job()())
            }
        }
    }
}

fn won_by_the_first(id: u64, names: BySide<String>, rules: &Rules) -> StoredGame {
    let ending = Ending {
        winner: Some(Side::First),
        reason: Reason::Sunk,
    };
    StoredGame {
        id,
        started: 0,
        ended: 0,
        game: Game::unplayed(names, rules, ending),
        remarks: BySide::default(),
    }
}

/// `None` unless that is its habit.
fn game_left_early(source: &str, rules: &Rules) -> Option<StoredGame> {
    let game = if source.contains(habit::ONLY_PLACES) {
        let fleets = BySide::from_fn(|_| Fleet::random(rules, &mut Dice::seeded(0)));
        Game::new(BySide::default(), fleets).ok()?
    } else {
        let ending = Ending {
            winner: Some(Side::Second),
            reason: Reason::Forfeit,
        };
        source
            .contains(habit::ONLY_SHAKES_HANDS)
            .then(|| Game::unplayed(BySide::default(), rules, ending))?
    };
    let mut remarks = BySide::<Remarks>::default();
    remarks.first.forfeit = Some(Forfeit {
        cause: Cause::LeftEarly,
        detail: None,
        had_shaken_hands: true,
        output: String::new(),
    });
    Some(StoredGame {
        id: 1,
        started: 0,
        ended: 0,
        game,
        remarks,
    })
}

/// All of its files together.
pub fn source_of(results: &Results, submission: SubmissionId) -> String {
    text_of(
        results
            .files_of(submission)
            .expect("tests keep their copies")
            .as_ref(),
    )
}

fn text_of(files: Option<&HandIn>) -> String {
    files
        .into_iter()
        .flat_map(|files| files.paths())
        .filter_map(|(_, path)| fs::read_to_string(path).ok())
        .collect()
}

impl Workers for MadeUpWorkers {
    fn now(&self) -> Instant {
        self.start + Duration::from_secs(self.second)
    }

    fn room(&self) -> Room {
        self.room
    }

    fn toolchain(&self) -> &str {
        &self.toolchain
    }

    fn start(&mut self, task: Task, plan: &mut Plan, folder: &Folder) -> Result<(), Error> {
        let results = folder.results();
        let records = &results.competition.records;
        let source: String = match task.work {
            Work::Build { submission, .. } => source_of(results, submission),
            Work::Check(build) | Work::Measure { build, .. } => {
                source_of(results, records[build].submission)
            }
            Work::Run { ticket } => text_of(
                plan.trial(ticket)
                    .and_then(|run| run.files.as_ref()?.hand_in.as_ref()),
            ),
            _ => task
                .owners()
                .filter_map(|team| {
                    Some(source_of(
                        results,
                        records.submission_of(&records[team])?.id,
                    ))
                })
                .collect(),
        };
        let seconds = match task.work {
            Work::Rate => 0,
            Work::Build { .. } if source.contains(habit::BUILDS_FOR_EVER) => 180,
            Work::Build { .. } => 1,
            _ if source.contains(habit::SLEEPS) => 100,
            _ => 1,
        };
        let product = if self.is_out_of_order && task.work != Work::Rate {
            Err(MachineFault::in_temporary_folder(
                std::io::ErrorKind::StorageFull.into(),
            ))
        } else {
            Ok(self.product(task.work, &source, plan, results))
        };
        self.started.push((self.second, task));
        self.running.push((self.second + seconds, (task, product)));
        Ok(())
    }

    fn abandon(&mut self, task: Task) {
        for running in self
            .running
            .iter_mut()
            .filter(|(_, (running, _))| *running == task)
        {
            *running = (self.second, (task, Err(MachineFault::Interrupted)));
        }
    }

    fn wait(&mut self) -> Vec<Done> {
        let first_end = self
            .running
            .iter()
            .map(|(end, _)| *end)
            .min()
            .unwrap_or_default();
        self.second = first_end.clamp(self.second, self.second + self.longest_wait);
        self.waits.push(self.second);
        self.running
            .extract_if(.., |(end, _)| *end <= self.second)
            .map(|(_, done)| done)
            .collect()
    }

    fn keep_only(&mut self, _: &HashSet<BuildId>) {}
}
