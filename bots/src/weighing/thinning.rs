//! Keeping a sample of the assignments, where there are too many. Most of them are very unlikely, as they spend several
//! ships on hits that one could explain.

use battleship_engine::Dice;

use super::assignment::HitAssignment;
use super::bit_grid::BitGrid;
use super::bits::Bits;

/// Keeps about `most`. The promising ones all stay, and each of the others that stays stands for several.
pub(super) fn thin_out<B: Bits>(
    all: &mut Vec<HitAssignment<B>>,
    most: usize,
    grid: &BitGrid<B>,
    dice: &mut Dice,
) {
    let promises = promises(all, grid);
    let certain_from = threshold(&promises, most);
    let mut promises = promises.into_iter();
    let mut credit = dice.fraction();
    all.retain_mut(|assignment| {
        let chance = (promises.next().unwrap_or_default() / certain_from).min(1.0);
        assignment.log_copies -= chance.ln() as f32;
        credit += chance;
        let stays = credit >= 1.0;
        credit = credit.fract();
        stays
    });
}

/// A guess at how many fleets each one will lead to. A poor guess makes the sample noisier, and never biased.
fn promises<B: Bits>(all: &[HitAssignment<B>], grid: &BitGrid<B>) -> Vec<f64> {
    let log_places: Vec<f64> = (0..grid.classes.len())
        .map(|class| {
            grid.origins(class, grid.fresh)
                .map(|origins| origins.count() as f64)
        })
        .map(|[across, down]| (1.0 + across + down).ln())
        .collect();
    let cells: usize = grid.classes.iter().map(|class| class.length).sum();
    // Each hit that is explained already saves a part of a ship.
    let for_a_hit = log_places.iter().sum::<f64>() / cells as f64;
    // For each class, and each number of its ships that may be unseen: the logarithm of the ways to place them.
    let log_ways: Vec<Vec<f64>> = log_places
        .iter()
        .zip(&grid.classes)
        .map(|(log_places, class)| {
            let mut ways = vec![0.0];
            for nth in 1..=class.count {
                ways.push(ways[ways.len() - 1] + log_places - f64::from(nth).ln());
            }
            ways
        })
        .collect();
    let log_promise = |assignment: &HitAssignment<B>| {
        let classes = log_ways.iter().zip(assignment.unseen);
        let of_unseen_ships: f64 = classes
            .map(|(ways, unseen)| ways[usize::from(unseen)])
            .sum();
        f64::from(assignment.log_copies)
            + of_unseen_ships
            + for_a_hit * (assignment.cells & !grid.fresh).count() as f64
    };
    let logs: Vec<f64> = all.iter().map(log_promise).collect();
    let largest = logs.iter().copied().fold(f64::MIN, f64::max);
    logs.iter()
        .map(|log| (log - largest).exp().max(f64::MIN_POSITIVE))
        .collect()
}

/// The promise at which the chances of staying add up to `most`.
fn threshold(promises: &[f64], most: usize) -> f64 {
    let mut threshold = f64::INFINITY;
    loop {
        let certain = promises
            .iter()
            .filter(|&&promise| promise >= threshold)
            .count();
        let of_the_rest: f64 = promises
            .iter()
            .filter(|&&promise| promise < threshold)
            .sum();
        let lower = of_the_rest / most.saturating_sub(certain).max(1) as f64;
        if lower >= 0.99 * threshold || certain >= most {
            return threshold;
        }
        threshold = lower;
    }
}
