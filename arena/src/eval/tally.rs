//! The games of a measurement, counted in the order of their numbers, so that short ones do not come first.

use std::collections::BTreeMap;
use std::time::Duration;

use battleship_bots::{DuelTally, Duels, Shooting, Stopwatch, shooting_figures};
use battleship_engine::{Fate, Rules};
use battleship_server::StoredFinding;

use super::comparison::Comparison;
use crate::findings::new_findings;

/// A program that has forfeited so many games and finished none is not worth waiting for.
const HOPELESS_AFTER: u64 = 4;

/// How one player did in one game.
#[derive(Default)]
pub(super) struct Score {
    /// A fleet that it did not sink counts as the whole board.
    pub(super) shots: usize,
    pub(super) fate: Option<Fate>,
    pub(super) has_forfeited: bool,
    pub(super) findings: Vec<StoredFinding>,
    pub(super) move_times: Vec<Duration>,
    /// Of a forfeited game.
    pub(super) output: String,
}

/// One series, or one game. The baseline has met the same fleets.
pub(super) struct Batch {
    pub(super) own: Vec<Score>,
    pub(super) baseline: Vec<Score>,
}

/// What was measured of one player.
pub struct Figures {
    /// How quickly it sinks a fleet.
    pub shooting: Shooting,
    /// How it fares in whole games, if it played those.
    pub duels: Duels,
    /// The shots of each game, in order.
    pub shots: Vec<u32>,
    /// How many games it forfeited.
    pub forfeits: u64,
    /// The first finding of each kind.
    pub findings: Vec<StoredFinding>,
    /// The end of what it printed in its first forfeit.
    pub output: String,
}

/// What a measurement found.
pub struct EvalFigures {
    /// How many games count.
    pub games: u64,
    /// Of the program.
    pub own: Figures,
    /// Of the baseline, if there is one.
    pub baseline: Option<(Figures, Comparison)>,
}

struct PlayerTally {
    histogram: Vec<u64>,
    shots: Vec<u32>,
    duels: DuelTally,
    stopwatch: Stopwatch,
    forfeits: u64,
    findings: Vec<StoredFinding>,
    output: Option<String>,
}

pub(super) struct Tally {
    own: PlayerTally,
    baseline: Option<(PlayerTally, Comparison)>,
    games: u64,
    next_batch: u64,
    early: BTreeMap<u64, Batch>,
}

impl Tally {
    pub(super) fn new(rules: &Rules, series_length: u64, comparison: Option<Comparison>) -> Self {
        let player = || PlayerTally {
            histogram: vec![0; rules.grid().area() + 1],
            shots: Vec::new(),
            duels: DuelTally::new(series_length),
            stopwatch: Stopwatch::default(),
            forfeits: 0,
            findings: Vec::new(),
            output: None,
        };
        Self {
            own: player(),
            baseline: comparison.map(|it| (player(), it)),
            games: 0,
            next_batch: 0,
            early: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, number: u64, batch: Batch) {
        self.early.insert(number, batch);
        while !self.is_settled()
            && let Some(Batch { own, baseline }) = self.early.remove(&self.next_batch)
        {
            self.next_batch += 1;
            self.games += own.len() as u64;
            self.own.add(&own);
            if let Some((tally, comparison)) = &mut self.baseline {
                tally.add(&baseline);
                for (own, baseline) in own.iter().zip(&baseline) {
                    comparison.add(own.shots as f64 - baseline.shots as f64);
                }
            }
        }
    }

    /// Whether more games would add nothing.
    pub(super) fn is_settled(&self) -> bool {
        let is_hopeless =
            |player: &PlayerTally| self.games >= HOPELESS_AFTER && player.forfeits == self.games;
        is_hopeless(&self.own)
            || self
                .baseline
                .as_ref()
                .is_some_and(|(player, comparison)| is_hopeless(player) || comparison.is_settled())
    }

    pub(super) fn figures(self, rules: &Rules) -> EvalFigures {
        let baseline = self.baseline.map(|(player, comparison)| (player.figures(rules), comparison));
        EvalFigures { games: self.games, own: self.own.figures(rules), baseline }
    }
}

impl PlayerTally {
    fn add(&mut self, series: &[Score]) {
        self.duels.add_series(&series.iter().filter_map(|score| score.fate).collect::<Vec<_>>());
        for score in series {
            // One dialect lets a program waste shots, so it can need more than there are cells.
            self.histogram.resize(self.histogram.len().max(score.shots + 1), 0);
            self.histogram[score.shots] += 1;
            self.shots.push(score.shots as u32);
            self.findings.extend(new_findings(&self.findings, &score.findings));
            if score.has_forfeited {
                self.forfeits += 1;
                self.output.get_or_insert_with(|| score.output.clone());
            }
            for &time in &score.move_times {
                self.stopwatch.note(time);
            }
        }
    }

    fn figures(self, rules: &Rules) -> Figures {
        let (time, output) = (self.stopwatch.times(), self.output.unwrap_or_default());
        let (shooting, duels) = (shooting_figures(self.histogram, rules, time), self.duels.duels(time));
        Figures {
            shooting,
            duels,
            shots: self.shots,
            forfeits: self.forfeits,
            findings: self.findings,
            output,
        }
    }
}
