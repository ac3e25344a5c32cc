//! From the results of games, alone or in series, to a win rate with its interval.

use std::collections::BTreeMap;

use crate::Z_95;
use battleship_engine::{Fate, Game, Side};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::figures::{Duels, ShotsNeeded};
use super::moments::Moments;
use super::stopwatch::MoveTimes;

/// Whole numbers only, so that the order in which series end changes nothing.
#[derive(Debug, Clone, Default)]
pub struct DuelTally {
    series_length: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    wins_by_series: Moments,
    /// The wins and the games in each tenth of a series.
    tenths: [(u64, u64); 10],
    /// For each number of shots, how many games the opponent ended with so many, and in how many of those it sank the fleet.
    opponents_shots: BTreeMap<u32, (u64, u64)>,
}

impl DuelTally {
    /// For series of this length.
    pub fn new(series_length: u64) -> Self {
        Self {
            series_length,
            ..Self::default()
        }
    }

    /// Counts one series. One that was cut short counts for the rate, and widens the interval.
    pub fn add_series(&mut self, fates: &[Fate]) {
        let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count() as u64;
        self.wins_by_series
            .add(count(Fate::Win) as f64, u64::from(!fates.is_empty()));
        self.wins += count(Fate::Win);
        self.draws += count(Fate::Draw);
        self.losses += count(Fate::Loss);
        for (&fate, number) in fates.iter().zip(0..self.series_length) {
            let (wins, games) = &mut self.tenths[(number * 10 / self.series_length) as usize];
            *wins += u64::from(fate == Fate::Win);
            *games += 1;
        }
    }

    /// Takes what [`shots_in`](Self::shots_in) gives for the opponent.
    pub fn add_opponents_shots(&mut self, (shots, has_sunk_the_fleet): (u32, bool)) {
        let (games, sinkings) = self.opponents_shots.entry(shots).or_default();
        *games += 1;
        *sinkings += u64::from(has_sunk_the_fleet);
    }

    /// How many shots `side` fired, and whether they sank the other fleet.
    pub fn shots_in(game: &Game, side: Side) -> (u32, bool) {
        let shots = game.shots_used(side);
        (shots, shots > 0 && game.board(side.other()).is_sunk())
    }

    /// Kaplan and Meier's median: a game that the opponent lost says only that it needed more shots than it fired.
    fn opponents_median(&self) -> ShotsNeeded {
        const FEWEST_GAMES: u64 = 5;
        let mut still_playing: u64 = self.opponents_shots.values().map(|(games, _)| games).sum();
        let mut afloat = 1.0;
        let mut reached = 0;
        for (&shots, &(games, sinkings)) in &self.opponents_shots {
            if still_playing < FEWEST_GAMES {
                break;
            }
            afloat *= 1.0 - sinkings as f64 / still_playing as f64;
            if afloat <= 0.5 {
                return ShotsNeeded::About(shots);
            }
            still_playing -= games;
            reached = shots;
        }
        ShotsNeeded::MoreThan(reached)
    }

    pub fn duels(&self, time: MoveTimes) -> Duels {
        let Self {
            wins,
            draws,
            losses,
            ..
        } = *self;
        let games = (wins + draws + losses).max(1) as f64;
        let win_rate = wins as f64 / games;
        // Few series can agree by luck, so the interval is never narrower than that of independent games.
        let (mut low, mut high) = wilson_interval(win_rate, games);
        if self.series_length > 1 {
            let reach = self.reach_over_series(games);
            low = low.min(win_rate - reach);
            high = high.max(win_rate + reach);
        }
        let played = self
            .tenths
            .iter()
            .filter(|&&(_, games)| games > 0 && self.series_length >= 10);
        let tenths = played
            .map(|&(wins, games)| wins as f64 / games as f64)
            .collect();
        Duels {
            wins,
            draws,
            losses,
            win_rate,
            interval: (low.max(0.0), high.min(1.0)),
            tenths,
            opponents_shots: self.opponents_median(),
            time,
        }
    }

    /// Student's interval for the mean of the series' win rates. One series alone says nothing of their spread.
    fn reach_over_series(&self, games: f64) -> f64 {
        let series = self.wins_by_series.count() as f64;
        let Ok(student) = StudentsT::new(0.0, 1.0, series - 1.0) else {
            return 1.0;
        };
        student.inverse_cdf(0.975) * self.wins_by_series.error() * series / games
    }
}

fn wilson_interval(rate: f64, games: f64) -> (f64, f64) {
    let scale = games + Z_95 * Z_95;
    let middle = (rate * games + Z_95 * Z_95 / 2.0) / scale;
    let reach = Z_95 * (games * rate * (1.0 - rate) + Z_95 * Z_95 / 4.0).sqrt() / scale;
    (middle - reach, middle + reach)
}

#[cfg(test)]
mod tests {
    use battleship_engine::Dice;

    use super::*;
    use crate::Stopwatch;

    #[test]
    fn the_games_that_an_opponent_lost_do_not_make_it_look_quicker() {
        let mut dice = Dice::seeded(1);
        let mut tally = DuelTally::new(1);
        let mut never = DuelTally::new(1);
        for _ in 0..4000 {
            let [needed, allowed] = [30, 25].map(|fewest| fewest + dice.below(41) as u32);
            tally.add_opponents_shots((needed.min(allowed), needed <= allowed));
            never.add_opponents_shots((allowed, false));
        }
        assert!(matches!(
            tally.opponents_median(),
            ShotsNeeded::About(49..=51)
        ));
        assert_eq!(never.opponents_median(), ShotsNeeded::MoreThan(65));
    }

    #[test]
    fn the_interval_holds_when_each_series_has_a_win_rate_of_its_own() {
        let mut dice = Dice::seeded(1);
        let time = Stopwatch::default().times();
        let holds = |_: &usize| {
            let mut tally = DuelTally::new(50);
            for _ in 0..10 {
                let rate = 0.2 + 0.6 * dice.fraction();
                tally.add_series(&[(); 50].map(|()| {
                    if dice.fraction() < rate {
                        Fate::Win
                    } else {
                        Fate::Loss
                    }
                }));
            }
            let (low, high) = tally.duels(time).interval;
            (low..high).contains(&0.5)
        };
        assert!((925..975).contains(&(0..1000).filter(holds).count()));
    }
}
