//! The fleets that a player is measured against.

use battleship_engine::{Dice, Fleet, Rules, Shot, uniform_fleet};

use super::luck::luck;

/// A fleet that never fires.
#[derive(Debug, Clone)]
pub struct Target {
    pub fleet: Fleet,
    /// For all else that is random in its game.
    pub dice: Dice,
    /// Very crowded rules cannot make every layout as likely.
    is_uniform: bool,
}

impl Target {
    /// The one with this `number`, from 0, of those that the `seed` fixes.
    pub fn numbered(rules: &Rules, seed: u64, number: u64) -> Self {
        let mut dice = Dice::numbered(seed, number);
        let uniform = uniform_fleet(rules, &mut dice);
        let is_uniform = uniform.is_some();
        let fleet = uniform.unwrap_or_else(|| {
            dice = Dice::numbered(seed, number);
            Fleet::random(rules, &mut dice)
        });
        Self {
            fleet,
            dice,
            is_uniform,
        }
    }

    /// About how many shots luck has saved these, which have sunk it. 0 where that cannot be worked out.
    pub fn luck(&self, shots: &[Shot]) -> f64 {
        if self.is_uniform {
            luck(&self.fleet, shots)
        } else {
            0.0
        }
    }
}
