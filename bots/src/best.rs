//! Picking the highest score.

use battleship_engine::Dice;

/// One of the items with the highest score, at random so that no bot has a fixed opening. `None` unless some
/// score is above zero.
pub(crate) fn best<T: Copy>(scored: impl Iterator<Item = (T, f64)>, dice: &mut Dice) -> Option<T> {
    let scored: Vec<(T, f64)> = scored.collect();
    let top = scored.iter().map(|&(_, score)| score).fold(0.0, f64::max);
    // Sums of the same terms in another order differ in their last digits.
    let tied = scored
        .iter()
        .filter(|&&(_, score)| score > 0.0 && score >= top * (1.0 - 1e-6));
    dice.pick(&tied.map(|&(item, _)| item).collect::<Vec<T>>())
}
