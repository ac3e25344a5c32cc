//! Measuring a program through real files: alone, against a baseline, or in whole games.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use battleship_bots::{Attempt, HOPELESS_AFTER, Level, MeasureLimits, SeriesBot, Target, sink};
use battleship_engine::{BySide, Dice, Side};
use battleship_files::ScratchFolder;
use battleship_games::{
    BotProgram, Capacity, Conditions, Contestant, GameOutcome, GameSetup, MachineFault, Memory,
    Pool, TimeToStop, cores, measure_fleet,
};
use battleship_lang::Text;
use battleship_ranking::Comparison;
use battleship_running::CAN_MEASURE_CORE_WAITS;

use crate::tally::{Batch, Score, Tally, Yardstick};
use crate::{EvalFigures, Practice};

/// Where the load cannot be measured. Most programs sleep most of the time.
const USUAL_JOBS_PER_CORE: usize = 6;

/// Who is measured, or is played against.
pub enum Subject {
    BuiltIn(Level),
    Program { name: String, program: BotProgram },
}

pub struct Players {
    pub subject: Subject,
    /// It meets the same fleets, or the same opponent with the same dice.
    pub baseline: Option<Subject>,
    /// For whole games. Without one, the opponent never fires.
    pub opponent: Option<Subject>,
}

pub struct EvalPlan {
    /// The most games that are played.
    pub games: u64,
    /// Stops as soon as the comparison with the baseline is sure.
    pub is_sequential: bool,
    /// Stops where a class's measure with these limits would.
    pub measure_limits: Option<MeasureLimits>,
    /// 1 for games that stand alone.
    pub series_length: u64,
    /// Fixes the fleets.
    pub seed: u64,
    /// How many games at a time, if not as many as the machine can carry.
    pub jobs: Option<usize>,
}

/// A measurement that is ready to run.
pub struct Evaluator {
    plan: EvalPlan,
    subject: ReadySubject,
    baseline: Option<ReadySubject>,
    opponent: Option<ReadySubject>,
    practice: Practice,
    played: AtomicU64,
    expected: AtomicU64,
}

struct ReadySubject {
    contestant: Contestant,
    /// `None` for a program.
    level: Option<Level>,
}

impl Evaluator {
    /// Games are kept as [`Practice::open`] says.
    pub fn new(
        mut plan: EvalPlan,
        Players {
            subject,
            baseline,
            opponent,
        }: Players,
        conditions: Conditions,
        out: Option<&Path>,
        for_failures: Result<PathBuf, Text>,
    ) -> Result<Self, MachineFault> {
        plan.jobs = plan
            .jobs
            .or((!CAN_MEASURE_CORE_WAITS).then(|| USUAL_JOBS_PER_CORE * cores()));
        let conditions = if opponent.is_some() {
            conditions
        } else {
            conditions.for_a_target()
        };
        let mut practice = Practice::open(
            conditions.for_jobs(plan.jobs.unwrap_or(1)),
            out,
            for_failures,
        )?;
        let mut make_ready = |subject| match subject {
            Subject::BuiltIn(level) => Ok(ReadySubject {
                contestant: Contestant::built_in(level.name(), level),
                level: Some(level),
            }),
            Subject::Program { name, program } => {
                practice
                    .install(&name, program)
                    .map(|contestant| ReadySubject {
                        contestant,
                        level: None,
                    })
            }
        };
        let subject = make_ready(subject)?;
        let baseline = baseline.map(&mut make_ready).transpose()?;
        let opponent = opponent.map(make_ready).transpose()?;
        Ok(Self {
            expected: plan.games.next_multiple_of(plan.series_length).into(),
            plan,
            subject,
            baseline,
            opponent,
            practice,
            played: 0.into(),
        })
    }

    pub fn warnings(&self) -> Vec<Text> {
        self.practice.warnings()
    }

    pub fn why_not_kept(&self) -> Option<Text> {
        self.practice.why_not_kept()
    }

    /// About how many it will have played in the end.
    pub fn games_expected(&self) -> u64 {
        self.expected.load(SeqCst)
    }

    pub fn games_played(&self) -> u64 {
        self.played.load(SeqCst) / if self.baseline.is_some() { 2 } else { 1 }
    }

    /// Once `stop` is set, running games end, and the figures are those so far.
    pub fn run(&self, stop: &AtomicBool) -> Result<EvalFigures, MachineFault> {
        let conditions = &self.practice.conditions;
        let yardstick = if self.opponent.is_some() {
            Yardstick::Points
        } else {
            Yardstick::Shots
        };
        let comparison = self
            .baseline
            .as_ref()
            .map(|_| Comparison::new(self.plan.is_sequential, yardstick.negligible()));
        let mut tally = Tally::new(
            &conditions.rules,
            self.plan.series_length,
            yardstick,
            comparison,
            self.plan.measure_limits,
        );
        let mut numbers = 0..self.plan.games.div_ceil(self.plan.series_length);
        let capacity = self
            .plan
            .jobs
            .map_or_else(|| Capacity::for_games(conditions, 1), Capacity::fixed);
        Pool::with(capacity, |mut pool| {
            loop {
                while pool.has_room()
                    && !(tally.is_settled() || stop.load(SeqCst))
                    && let Some(number) = numbers.next()
                {
                    pool.start(move || (number, self.play_batch(number, stop)));
                }
                if pool.is_idle() {
                    return Ok(tally.figures(&conditions.rules));
                }
                for (number, batch) in pool.wait() {
                    tally.add(number, batch?);
                }
                tally
                    .fleets_expected()
                    .into_iter()
                    .for_each(|fleets| self.expected.store(fleets, SeqCst));
            }
        })
    }

    fn play_batch(&self, number: u64, stop: &AtomicBool) -> Result<Batch, MachineFault> {
        let own = self.play_series(&self.subject, number, stop)?;
        let baseline = self
            .baseline
            .as_ref()
            .map(|baseline| self.play_series(baseline, number, stop))
            .transpose()?;
        Ok(Batch {
            own,
            baseline: baseline.unwrap_or_default(),
        })
    }

    fn play_series(
        &self,
        subject: &ReadySubject,
        series: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Score>, MachineFault> {
        let length = self.plan.series_length;
        let snapshots = (length > 1)
            .then(ScratchFolder::new)
            .transpose()
            .map_err(MachineFault::in_temporary_folder)?;
        let mut memories = Vec::new();
        if let Some(snapshots) = &snapshots {
            let players = [subject]
                .into_iter()
                .chain(&self.opponent)
                .zip(["own", "opponents"]);
            memories.extend(players.map(|(player, whose)| {
                Memory::new(&player.contestant, snapshots.path().join(whose))
            }));
        }
        let mut scores = Vec::<Score>::new();
        for number in series * length..(series + 1) * length {
            let is_hopeless = scores.len() as u64 >= HOPELESS_AFTER
                && scores.iter().all(|score| score.forfeit.is_some());
            if is_hopeless || (!scores.is_empty() && stop.load(SeqCst)) {
                break;
            }
            let opponent = self.opponent.as_ref().map(|opponent| &opponent.contestant);
            scores.push(match subject.level.filter(|_| opponent.is_none()) {
                Some(level) => self.sink_as_built_in(level, number)?,
                None => self.play(&subject.contestant, opponent, number, &mut memories)?,
            });
            self.played.fetch_add(1, SeqCst);
        }
        Ok(scores)
    }

    /// In a series, the `memories` are the program's, and then its opponent's.
    fn play(
        &self,
        program: &Contestant,
        opponent: Option<&Contestant>,
        number: u64,
        memories: &mut [Memory],
    ) -> Result<Score, MachineFault> {
        let side = if opponent.is_some() {
            Side::BOTH[(number % 2) as usize]
        } else {
            Side::First
        };
        let (attempt, mut outcome) = match opponent {
            Some(opponent) => (
                None,
                self.whole_game(
                    BySide::facing(side, program, opponent),
                    side,
                    number,
                    memories,
                )?,
            ),
            None => {
                let measured = measure_fleet(
                    &self.practice.conditions,
                    program,
                    self.plan.seed,
                    number,
                    memories.first(),
                )?;
                (Some(measured.attempt()), measured.outcome)
            }
        };
        for (memory, side) in memories.iter_mut().zip([side, side.other()]) {
            memory.add(outcome.stored.id, &outcome.stored.game, side);
            memory.prune()?;
        }
        let kept = self.practice.keep(&mut outcome.stored)?;
        Ok(Score {
            attempt,
            ..Score::of(outcome, side, kept)
        })
    }

    fn whole_game(
        &self,
        contestants: BySide<&Contestant>,
        side: Side,
        number: u64,
        memories: &[Memory],
    ) -> Result<GameOutcome, MachineFault> {
        let seated = if let [own, other] = memories {
            Some(BySide::facing(side, own.clone(), other.clone()))
        } else {
            None
        };
        let mut game = GameSetup::new(
            &self.practice.conditions,
            number + 1,
            contestants,
            Dice::numbered(self.plan.seed, number).seed(),
        );
        game.memories = seated.as_ref();
        // One game is enough to find out whether it stops by itself.
        if seated.is_some() || number == 0 {
            game.time_to_stop = TimeToStop::Ample;
        }
        game.play(&|_, _| ())
    }

    /// Random fleets teach it nothing, so it needs no memory.
    fn sink_as_built_in(&self, level: Level, number: u64) -> Result<Score, MachineFault> {
        let mut target = Target::numbered(&self.practice.conditions.rules, self.plan.seed, number);
        let began = Instant::now();
        let view = sink(&target.fleet, &mut SeriesBot::new(level), &mut target.dice)?;
        let (shots, time) = (view.shots().len(), began.elapsed());
        Ok(Score {
            attempt: Some(Attempt {
                shots: shots as u32,
                luck: target.luck(view.shots()),
                time,
                has_forfeited: false,
            }),
            shots,
            move_times: vec![time / shots.max(1) as u32; shots],
            ..Score::default()
        })
    }
}
