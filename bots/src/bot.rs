//! What a team implements.

use battleship_engine::{Coord, Dice, Fate, Fleet, Game, PlayerView, Rules, Shot, Side};

/// A player. Take every random choice from `dice`, and a seed will repeat the game.
pub trait Bot {
    /// Places a whole fleet. By default every legal layout is equally likely.
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        Fleet::random(rules, dice)
    }

    /// Chooses a cell for which [`PlayerView::is_fresh`] holds.
    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord;

    /// Is told how a game went, for a bot that plays the same opponent again. By default it forgets.
    fn remember(&mut self, game: &PastGame) {
        let _ = game;
    }
}

/// All that a player knows of a game once it is over.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PastGame {
    /// Its own fleet, and its shots with their answers.
    pub view: PlayerView,
    /// The opponent's shots, in order.
    pub incoming: Vec<Shot>,
    pub fate: Fate,
}

impl PastGame {
    /// For trying out a bot's [`remember`](Bot::remember).
    pub fn new(view: PlayerView, incoming: Vec<Shot>, fate: Fate) -> Self {
        Self {
            view,
            incoming,
            fate,
        }
    }
}

/// What `side` knows of `game`.
pub fn past_game(game: &Game, side: Side) -> PastGame {
    let fate = game.ending().map_or(Fate::Draw, |ending| ending.fate(side));
    PastGame::new(game.view(side), game.board(side).shots().into(), fate)
}
