//! What a team implements.

use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules};

/// A player. Take every random choice from `dice`, and a seed will repeat the game.
pub trait Bot {
    /// Places a whole fleet. By default every legal layout is equally likely.
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        Fleet::random(rules, dice)
    }

    /// Chooses a cell for which [`PlayerView::is_fresh`] holds.
    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord;
}
