//! Measuring a bot. Each game has its own dice, and the tallies are whole numbers, so a seed gives the same
//! figures on any number of threads.

mod duel_tally;
mod figures;
mod moments;
mod stopwatch;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use battleship_engine::{BySide, Dice, Fate, Fleet, Rules, Side};
use rayon::prelude::*;

pub use self::duel_tally::DuelTally;
pub use self::figures::{Duels, Mean, Shooting, ShotsNeeded, shooting_figures};
pub use self::moments::Moments;
use self::stopwatch::Timed;
pub use self::stopwatch::{MoveTimes, Stopwatch};
use crate::{Bot, Foul, Level, PastGame, SeriesBot, play_game, sink};

/// A measurement, which runs on all cores.
///
/// ```
/// # use battleship_bots::{Evaluation, Level};
/// # use battleship_engine::Rules;
/// let figures = Evaluation::new(&Rules::default()).games(100).seed(1).shooting(|| Level::Hunter)?;
/// println!("{:.1} shots, give or take {:.1}", figures.shots.mean, figures.shots.error);
/// # Ok::<(), battleship_bots::Foul>(())
/// ```
#[derive(Debug, Clone)]
pub struct Evaluation {
    rules: Rules,
    games: u64,
    series_length: u64,
    seed: u64,
    played: Arc<AtomicU64>,
}

impl Evaluation {
    /// 1,000 games from seed 0.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            games: 1000,
            series_length: 1,
            seed: 0,
            played: Arc::default(),
        }
    }

    /// How many games to play, at least one.
    pub fn games(self, games: u64) -> Self {
        Self {
            games: games.max(1),
            ..self
        }
    }

    /// Plays the games in series of this length, each by one bot that is [told](Bot::remember) of every game. The number
    /// of games is rounded up to whole series.
    pub fn series(self, length: u64) -> Self {
        Self {
            series_length: length.max(1),
            ..self
        }
    }

    /// Fixes the fleets and the bots' dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many games have been played so far, for another thread to show.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// How many games there are, in whole series.
    pub fn total_games(&self) -> u64 {
        self.games.div_ceil(self.series_length) * self.series_length
    }

    /// Has a new bot sink each of so many uniformly drawn fleets.
    pub fn shooting<B: Bot>(&self, new_bot: impl Fn() -> B + Sync) -> Result<Shooting, Foul> {
        let histogram = counters(self.rules.grid().area() + 1);
        let time = self.for_each_series(new_bot, |bot, numbers| {
            for number in numbers {
                let shots = self.sink_a_fleet(bot, &mut Dice::numbered(self.seed, number))?;
                histogram[shots].fetch_add(1, Relaxed);
                self.played.fetch_add(1, Relaxed);
            }
            Ok(())
        })?;
        Ok(shooting_figures(counts(histogram), &self.rules, time))
    }

    fn sink_a_fleet(&self, bot: &mut dyn Bot, dice: &mut Dice) -> Result<usize, Foul> {
        let view = sink(&Fleet::random(&self.rules, dice), bot, dice)?;
        let shots = view.shots().len();
        bot.remember(&PastGame::new(view, Vec::new(), Fate::Win));
        Ok(shots)
    }

    /// Plays whole games against a built-in bot. Each places its own fleet, and they take turns to start.
    pub fn against<B: Bot>(
        &self,
        opponent: Level,
        new_bot: impl Fn() -> B + Sync,
    ) -> Result<Duels, Foul> {
        let tally = Mutex::new(DuelTally::new(self.series_length));
        let time = self.for_each_series(new_bot, |bot, numbers| {
            let mut opponent = SeriesBot::new(opponent);
            let mut fates = Vec::new();
            for number in numbers {
                let side = Side::BOTH[(number % 2) as usize];
                let mut dice = Dice::numbered(self.seed, number);
                let game = play_game(
                    &self.rules,
                    BySide::default(),
                    BySide::facing(side, &mut *bot, &mut opponent),
                    &mut dice,
                )?;
                tally
                    .lock()
                    .expect("another bot has panicked")
                    .add_opponents_shots(DuelTally::shots_in(&game, side.other()));
                fates.extend(game.ending().map(|ending| ending.fate(side)));
                self.played.fetch_add(1, Relaxed);
            }
            tally
                .lock()
                .expect("another bot has panicked")
                .add_series(&fates);
            Ok(())
        })?;
        Ok(tally
            .into_inner()
            .expect("another bot has panicked")
            .duels(time))
    }

    /// Gives `play` a new bot for each series, with the numbers of its games.
    fn for_each_series<B: Bot>(
        &self,
        new_bot: impl Fn() -> B + Sync,
        play: impl Fn(&mut dyn Bot, Range<u64>) -> Result<(), Foul> + Sync,
    ) -> Result<MoveTimes, Foul> {
        let stopwatch = Stopwatch::default();
        let length = self.series_length;
        (0..self.games.div_ceil(length))
            .into_par_iter()
            .try_for_each(|series| {
                play(
                    &mut Timed {
                        bot: new_bot(),
                        stopwatch: &stopwatch,
                    },
                    series * length..(series + 1) * length,
                )
            })?;
        Ok(stopwatch.times())
    }
}

fn counters(count: usize) -> Vec<AtomicU64> {
    (0..count).map(|_| AtomicU64::new(0)).collect()
}

fn counts(counters: Vec<AtomicU64>) -> Vec<u64> {
    counters.into_iter().map(AtomicU64::into_inner).collect()
}
