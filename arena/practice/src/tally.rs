//! The games of a measurement, counted in the order of their numbers, so that short ones do not come first.

use std::collections::BTreeMap;
use std::time::Duration;

use battleship_bots::{DuelTally, Duels, Shooting, Stopwatch, shooting_figures};
use battleship_engine::{Fate, Rules, Side};
use battleship_findings::{Finding, new_findings};
use battleship_games::GameOutcome;
use battleship_ranking::{Comparison, HOPELESS_AFTER};

/// How one player did in one game.
#[derive(Default)]
pub(crate) struct Score {
    /// A fleet that it did not sink counts as the whole board.
    pub(crate) shots: usize,
    pub(crate) fate: Option<Fate>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) move_times: Vec<Duration>,
    /// The end of what it printed, if it forfeited.
    pub(crate) forfeit_output: Option<String>,
}

impl Score {
    pub(crate) fn of(mut outcome: GameOutcome, side: Side) -> Self {
        let remarks = std::mem::take(&mut outcome.stored.remarks[side]);
        Self {
            shots: outcome.shots_to_sink(side) as usize,
            fate: outcome.stored.game.ending().map(|ending| ending.fate(side)),
            findings: remarks.findings,
            move_times: std::mem::take(&mut outcome.move_times[side]),
            forfeit_output: remarks.forfeit.map(|forfeit| forfeit.output),
        }
    }
}

/// One series, or one game. The baseline has met the same fleets.
pub(crate) struct Batch {
    pub(crate) own: Vec<Score>,
    pub(crate) baseline: Vec<Score>,
}

/// What was measured of one player.
pub struct Figures {
    /// How quickly it sinks a fleet.
    pub shooting: Shooting,
    /// How it fares in whole games, if it played those.
    pub duels: Duels,
    pub forfeits: u64,
    /// The first finding of each kind.
    pub findings: Vec<Finding>,
    /// The end of what it printed in its first forfeit.
    pub output: String,
}

pub struct EvalFigures {
    /// How many games count.
    pub games: u64,
    pub own: Figures,
    pub baseline: Option<(Figures, Comparison)>,
}

struct PlayerTally {
    histogram: Vec<u64>,
    duels: DuelTally,
    stopwatch: Stopwatch,
    forfeits: u64,
    findings: Vec<Finding>,
    output: Option<String>,
}

pub(crate) struct Tally {
    own: PlayerTally,
    baseline: Option<(PlayerTally, Comparison)>,
    games: u64,
    next_batch: u64,
    early: BTreeMap<u64, Batch>,
}

impl Tally {
    pub(crate) fn new(rules: &Rules, series_length: u64, comparison: Option<Comparison>) -> Self {
        let player = || PlayerTally {
            histogram: vec![0; rules.grid().area() + 1],
            duels: DuelTally::new(series_length),
            stopwatch: Stopwatch::default(),
            forfeits: 0,
            findings: Vec::new(),
            output: None,
        };
        Self {
            own: player(),
            baseline: comparison.map(|comparison| (player(), comparison)),
            games: 0,
            next_batch: 0,
            early: BTreeMap::new(),
        }
    }

    pub(crate) fn add(&mut self, number: u64, batch: Batch) {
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
    pub(crate) fn is_settled(&self) -> bool {
        let is_hopeless =
            |player: &PlayerTally| self.games >= HOPELESS_AFTER && player.forfeits == self.games;
        is_hopeless(&self.own)
            || self
                .baseline
                .as_ref()
                .is_some_and(|(player, comparison)| is_hopeless(player) || comparison.is_settled())
    }

    pub(crate) fn figures(self, rules: &Rules) -> EvalFigures {
        let baseline = self
            .baseline
            .map(|(player, comparison)| (player.figures(rules), comparison));
        EvalFigures {
            games: self.games,
            own: self.own.figures(rules),
            baseline,
        }
    }
}

impl PlayerTally {
    fn add(&mut self, series: &[Score]) {
        self.duels.add_series(
            &series
                .iter()
                .filter_map(|score| score.fate)
                .collect::<Vec<_>>(),
        );
        for score in series {
            // One dialect lets a program waste shots, so it can need more than there are cells.
            self.histogram
                .resize(self.histogram.len().max(score.shots + 1), 0);
            self.histogram[score.shots] += 1;
            self.findings
                .extend(new_findings(&self.findings, &score.findings));
            if let Some(output) = &score.forfeit_output {
                self.forfeits += 1;
                self.output.get_or_insert_with(|| output.clone());
            }
            for &time in &score.move_times {
                self.stopwatch.note(time);
            }
        }
    }

    fn figures(self, rules: &Rules) -> Figures {
        let time = self.stopwatch.times();
        let output = self.output.unwrap_or_default();
        let shooting = shooting_figures(self.histogram, rules, time);
        let duels = self.duels.duels(time);
        Figures {
            shooting,
            duels,
            forfeits: self.forfeits,
            findings: self.findings,
            output,
        }
    }
}
