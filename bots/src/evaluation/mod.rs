//! Measuring a bot. Each game has its own dice, and the tallies are whole numbers, so a seed gives the same
//! figures on any number of threads.

mod figures;
mod percentile;
mod stopwatch;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use battleship_engine::{Board, BySide, Dice, Fate, Fleet, PlayerView, Rules, Side};
use rayon::prelude::*;

pub use self::figures::{Duels, Mean, Shooting};
pub use self::stopwatch::MoveTimes;
use self::stopwatch::{Stopwatch, Timed};
use crate::{Bot, Foul, Level, play_game};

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
    seed: u64,
    played: Arc<AtomicU64>,
}

impl Evaluation {
    /// 1,000 games from seed 0.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), games: 1000, seed: 0, played: Arc::default() }
    }

    /// How many games to play, at least one.
    pub fn games(self, games: u64) -> Self {
        Self { games: games.max(1), ..self }
    }

    /// Fixes the fleets and the bots' dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many games have been played so far, for another thread to show.
    #[doc(hidden)]
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    /// Has a new bot sink each of so many uniformly drawn fleets.
    pub fn shooting<B: Bot>(&self, new_bot: impl Fn() -> B + Sync) -> Result<Shooting, Foul> {
        let (histogram, time) = self.tally(self.rules.grid().area() + 1, new_bot, |bot, _, mut dice| {
            let mut board = Board::new(Fleet::random(&self.rules, &mut dice));
            let mut view = PlayerView::new(Fleet::empty(&self.rules));
            while !board.is_sunk() {
                let cell = bot.fire(&view, &mut dice);
                view.record(cell, board.fire(cell).map_err(|_| Foul::Shot(cell))?);
            }
            Ok(view.shots().len())
        })?;
        let ship_cells =
            self.rules.ships().iter().map(|kind| f64::from(kind.length) * f64::from(kind.count)).sum();
        Ok(Shooting::of(histogram, ship_cells, time))
    }

    /// Plays whole games against a built-in bot. Each places its own fleet, and they take turns to start.
    pub fn against<B: Bot>(&self, opponent: Level, new_bot: impl Fn() -> B + Sync) -> Result<Duels, Foul> {
        let (counts, time) = self.tally(3, new_bot, |bot, number, mut dice| {
            let (side, mut opponent) = (Side::BOTH[(number % 2) as usize], opponent);
            let game = play_game(
                &self.rules,
                BySide::default(),
                BySide::facing(side, bot, &mut opponent),
                &mut dice,
            )?;
            Ok(match game.ending().map(|ending| ending.fate(side)) {
                Some(Fate::Win) => 0,
                Some(Fate::Loss) => 2,
                _ => 1,
            })
        })?;
        Ok(Duels::of(counts[0], counts[1], counts[2], time))
    }

    /// Counts how often `play` gives each number below `results`.
    fn tally<B: Bot>(
        &self,
        results: usize,
        new_bot: impl Fn() -> B + Sync,
        play: impl Fn(&mut dyn Bot, u64, Dice) -> Result<usize, Foul> + Sync,
    ) -> Result<(Vec<u64>, MoveTimes), Foul> {
        let counts: Vec<AtomicU64> = (0..results).map(|_| AtomicU64::new(0)).collect();
        let stopwatch = Stopwatch::default();
        (0..self.games).into_par_iter().try_for_each(|number| {
            let result = play(
                &mut Timed { bot: new_bot(), stopwatch: &stopwatch },
                number,
                Dice::numbered(self.seed, number),
            )?;
            counts[result].fetch_add(1, Ordering::Relaxed);
            self.played.fetch_add(1, Ordering::Relaxed);
            Ok(())
        })?;
        Ok((counts.into_iter().map(AtomicU64::into_inner).collect(), stopwatch.times()))
    }
}
