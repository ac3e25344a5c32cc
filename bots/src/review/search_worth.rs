//! How much a miss does toward ending a game. The game ends with the ship that is found last, so that ship counts most.

use crate::weighing::{BitGrid, Bits};

/// Late in a search, even the best shot rules out less than now. So a cell with this share of the best chance is as good.
const AS_GOOD: f32 = 0.9;
/// A ship of one cell has to be looked for on almost every cell where it may lie, so its chance there counts less than in
/// proportion. This was fitted to games.
const POWER_FOR_ONE_CELL: f32 = 0.42;

/// For each bit, from 0 to 1. `unseen` has, for each class and bit, the chance that an unseen ship lies there.
pub(super) fn search_worth<B: Bits>(bits: &BitGrid<B>, unseen: &[Vec<f32>]) -> Vec<f32> {
    let mut worth = vec![0.0; BitGrid::<B>::BITS];
    let searches: Vec<Search> = unseen
        .iter()
        .zip(&bits.classes)
        .map(|(cover, class)| Search::of(cover, class.length))
        .collect();
    for ((cover, class), chance_of_last) in unseen
        .iter()
        .zip(&bits.classes)
        .zip(chances_of_being_last(&searches))
    {
        let power = if class.length == 1 {
            POWER_FOR_ONE_CELL
        } else {
            1.0
        };
        let as_good = AS_GOOD * cover.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        for bit in bits.fresh.ones() {
            worth[bit] += chance_of_last * (cover[bit] / as_good).min(1.0).powf(power);
        }
    }
    worth
}

/// The search for one class of ships.
struct Search {
    /// How many are expected to be unseen.
    ships: f32,
    /// About how many shots would find them all for sure.
    longest: f32,
}

impl Search {
    fn of(cover: &[f32], length: usize) -> Self {
        let cells: f32 = cover.iter().sum();
        let squares: f32 = cover.iter().map(|chance| chance * chance).sum();
        let cells_to_search = cells * cells / squares.max(f32::MIN_POSITIVE);
        Self {
            ships: cells / length as f32,
            longest: cells_to_search / length as f32,
        }
    }

    /// The chance that so many shots find them all.
    fn is_over_after(&self, shots: f32) -> f32 {
        let of_one = (shots / self.longest).min(1.0);
        let fraction = self.ships.fract();
        of_one.powi(self.ships as i32) * (1.0 - fraction + fraction * of_one)
    }
}

/// They add up to less than 1 if there may be no unseen ship at all.
fn chances_of_being_last(searches: &[Search]) -> Vec<f32> {
    const STEPS: u16 = 40;
    let step = searches
        .iter()
        .map(|search| search.longest)
        .fold(0.0, f32::max)
        / f32::from(STEPS);
    let mut chances = vec![0.0; searches.len()];
    for shots in (0..STEPS).map(|number| f32::from(number) * step) {
        let halfway = |search: &Search| search.is_over_after(shots + step / 2.0);
        let all_over: f32 = searches.iter().map(halfway).product();
        for (chance, search) in chances.iter_mut().zip(searches).filter(|_| all_over > 0.0) {
            let ends_now = search.is_over_after(shots + step) - search.is_over_after(shots);
            *chance += ends_now * all_over / halfway(search);
        }
    }
    chances
}
