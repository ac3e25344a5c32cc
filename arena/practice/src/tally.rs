//! The games of a measurement, counted in the order of their numbers, so that short ones do not come first.

use std::collections::BTreeMap;
use std::time::Duration;

use battleship_bots::{
    Attempt, DuelTally, Duels, HOPELESS_AFTER, MeasureLimits, Measured, Measurement, Shooting,
    Shots, Stopwatch, Z_95, shooting_figures,
};
use battleship_engine::{BySide, Fate, Rules, Side};
use battleship_findings::{Finding, new_findings};
use battleship_games::GameOutcome;
use battleship_ranking::Comparison;

use crate::KeptGame;

/// What two players are compared by.
#[derive(Clone, Copy)]
pub(crate) enum Yardstick {
    Shots,
    /// The percentage of the points that a player drops, where a draw is half a win.
    Points,
}

impl Yardstick {
    pub(crate) fn negligible(self) -> f64 {
        match self {
            Self::Shots => 0.1,
            Self::Points => 1.0,
        }
    }

    /// The mean of a series, whose games are not independent. Less is better.
    fn of(self, series: &[Score]) -> f64 {
        let of_a_game = |score: &Score| match (self, score.fate) {
            (Self::Shots, _) => score.shots as f64,
            (Self::Points, Some(Fate::Win)) => 0.0,
            (Self::Points, Some(Fate::Draw)) => 50.0,
            (Self::Points, _) => 100.0,
        };
        series.iter().map(of_a_game).sum::<f64>() / series.len() as f64
    }
}

/// The games that a program has forfeited.
#[derive(Debug, Clone, Default)]
pub struct Forfeits {
    pub count: u64,
    /// The end of what it printed in the first.
    pub output: String,
    pub kept: Vec<KeptGame>,
}

impl Forfeits {
    fn add(&mut self, more: &Self) {
        if self.count == 0 {
            self.output.clone_from(&more.output);
        }
        self.count += more.count;
        self.kept.extend_from_slice(&more.kept);
    }
}

/// How one player did in one game.
#[derive(Default)]
pub(crate) struct Score {
    /// A fleet that it did not sink counts as the whole board.
    pub(crate) shots: usize,
    /// `None` in a whole game.
    pub(crate) attempt: Option<Attempt>,
    pub(crate) fate: Option<Fate>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) move_times: Vec<Duration>,
    pub(crate) forfeit: Option<Forfeits>,
    pub(crate) opponents_forfeit: Option<Forfeits>,
    pub(crate) opponents_shots: (u32, bool),
}

impl Score {
    pub(crate) fn of(
        mut outcome: GameOutcome,
        side: Side,
        mut kept: BySide<Option<KeptGame>>,
    ) -> Self {
        let mut forfeit_of = |side: Side| {
            let output = outcome.stored.remarks[side].forfeit.take()?.output;
            Some(Forfeits {
                count: 1,
                output,
                kept: kept[side].take().into_iter().collect(),
            })
        };
        let forfeit = forfeit_of(side);
        let opponents_forfeit = forfeit_of(side.other());
        let remarks = std::mem::take(&mut outcome.stored.remarks[side]);
        Self {
            shots: outcome.shots_to_sink(side) as usize,
            attempt: None,
            fate: outcome.stored.game.ending().map(|ending| ending.fate(side)),
            findings: remarks.findings,
            move_times: std::mem::take(&mut outcome.move_times[side]),
            forfeit,
            opponents_forfeit,
            opponents_shots: DuelTally::shots_in(&outcome.stored.game, side.other()),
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
    /// How quickly it sinks a fleet, where it does. `None` if it has sunk none, or has played whole games.
    pub shooting: Option<Shooting>,
    /// The same, as a class would mark it.
    pub measured: Measured,
    /// How it fares in whole games, if it played those.
    pub duels: Duels,
    pub forfeits: Forfeits,
    pub opponents_forfeits: Forfeits,
    /// The first finding of each kind.
    pub findings: Vec<Finding>,
}

pub struct EvalFigures {
    /// How many games count.
    pub games: u64,
    pub own: Figures,
    pub baseline: Option<(Figures, Comparison)>,
}

struct PlayerTally {
    /// How many of the sunk fleets took each number of shots.
    histogram: Vec<u64>,
    measurement: Measurement,
    duels: DuelTally,
    stopwatch: Stopwatch,
    forfeits: Forfeits,
    opponents_forfeits: Forfeits,
    findings: Vec<Finding>,
}

pub(crate) struct Tally {
    own: PlayerTally,
    baseline: Option<(PlayerTally, Comparison)>,
    yardstick: Yardstick,
    ends_with_its_measure: bool,
    games: u64,
    next_batch: u64,
    early: BTreeMap<u64, Batch>,
}

impl Tally {
    pub(crate) fn new(
        rules: &Rules,
        series_length: u64,
        yardstick: Yardstick,
        comparison: Option<Comparison>,
        measure_limits: Option<MeasureLimits>,
    ) -> Self {
        let player = || PlayerTally {
            histogram: vec![0; rules.grid().area() + 1],
            measurement: Measurement::new(measure_limits.unwrap_or_default()),
            duels: DuelTally::new(series_length),
            stopwatch: Stopwatch::default(),
            forfeits: Forfeits::default(),
            opponents_forfeits: Forfeits::default(),
            findings: Vec::new(),
        };
        Self {
            own: player(),
            baseline: comparison.map(|comparison| (player(), comparison)),
            yardstick,
            ends_with_its_measure: measure_limits.is_some(),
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
                let both = own.len().min(baseline.len());
                comparison
                    .add(self.yardstick.of(&own[..both]) - self.yardstick.of(&baseline[..both]));
            }
        }
    }

    /// `None` unless its measure says when it ends.
    pub(crate) fn fleets_expected(&self) -> Option<u64> {
        self.ends_with_its_measure
            .then(|| self.own.measurement.fleets_expected())
    }

    /// Whether more games would add nothing.
    pub(crate) fn is_settled(&self) -> bool {
        let is_hopeless = |player: &PlayerTally| {
            self.games >= HOPELESS_AFTER
                && player.forfeits.count.max(player.opponents_forfeits.count) == self.games
        };
        is_hopeless(&self.own)
            || (self.ends_with_its_measure && self.own.measurement.is_over())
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
            if let Some(attempt) = score.attempt {
                self.measurement.add(attempt);
                // One dialect lets a program waste shots, so it can need more than there are cells.
                self.histogram
                    .resize(self.histogram.len().max(score.shots + 1), 0);
                self.histogram[score.shots] += u64::from(!attempt.has_forfeited);
            }
            self.findings
                .extend(new_findings(&self.findings, &score.findings));
            self.forfeits
                .add(&score.forfeit.clone().unwrap_or_default());
            self.opponents_forfeits
                .add(&score.opponents_forfeit.clone().unwrap_or_default());
            self.duels.add_opponents_shots(score.opponents_shots);
            for &time in &score.move_times {
                self.stopwatch.note(time);
            }
        }
    }

    fn figures(self, rules: &Rules) -> Figures {
        let time = self.stopwatch.times();
        let measured = self.measurement.measured();
        let shooting = (measured.fleets > measured.forfeits).then(|| {
            let mut shooting = shooting_figures(self.histogram, rules, time);
            if let Some(Shots { mean, reach }) = measured.shots {
                shooting.misses.mean += mean - shooting.shots.mean;
                shooting.shots.mean = mean;
                // So that its 95% interval is the measure's own.
                shooting.shots.error = reach / Z_95;
                shooting.misses.error = shooting.shots.error;
            }
            shooting
        });
        let duels = self.duels.duels(time);
        Figures {
            shooting,
            measured,
            duels,
            forfeits: self.forfeits,
            opponents_forfeits: self.opponents_forfeits,
            findings: self.findings,
        }
    }
}
