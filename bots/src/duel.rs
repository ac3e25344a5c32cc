//! A whole game between two bots, with no mailbox between them.

use std::fmt;

use battleship_engine::{Board, BySide, Coord, Dice, Fleet, Game, Move, PlayerView, Rules, Side};
use battleship_lang::{Explain, Lang, tr};

use crate::{Bot, Strategy, past_game};

/// A bot broke the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// It placed a fleet of other rules.
    Fleet,
    /// It fired off the board, or at an old cell.
    Shot(Coord),
}

impl Explain for Foul {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Fleet => tr!(lang, "foul-fleet"),
            Self::Shot(cell) => tr!(lang, "foul-shot", cell),
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.explain(Lang::ENGLISH))
    }
}

impl std::error::Error for Foul {}

/// Plays to the end, and tells both bots how it went.
pub fn play_game(
    rules: &Rules,
    names: BySide<String>,
    bots: BySide<&mut dyn Bot>,
    dice: &mut Dice,
) -> Result<Game, Foul> {
    let game = play_unremembered(
        rules,
        names,
        BySide::new(&mut *bots.first, &mut *bots.second),
        dice,
    )?;
    bots.first.remember(&past_game(&game, Side::First));
    bots.second.remember(&past_game(&game, Side::Second));
    Ok(game)
}

/// Plays to the end. Ships that a bot leaves out are placed at random.
pub fn play_unremembered<S: Strategy + ?Sized>(
    rules: &Rules,
    names: BySide<String>,
    mut bots: BySide<&mut S>,
    dice: &mut Dice,
) -> Result<Game, Foul> {
    let mut fleet = |side: Side| {
        Fleet::of(rules, bots[side].fleet(rules, dice).placements())
            .map(|fleet| fleet.filled(dice))
            .or(Err(Foul::Fleet))
    };
    let mut game = Game::new(
        names,
        BySide::new(fleet(Side::First)?, fleet(Side::Second)?),
    )
    .or(Err(Foul::Fleet))?;
    while let Some(side) = game.turn() {
        let choice = bots[side].choose(&game.view(side), dice);
        game.play(side, choice).map_err(|_| {
            Foul::Shot(if let Move::Shot(cell) = choice {
                cell
            } else {
                Coord::ORIGIN
            })
        })?;
    }
    Ok(game)
}

/// Has a bot fire at a fleet until it is sunk, with nobody firing back. Returns what the bot knows by then.
pub fn sink(fleet: &Fleet, bot: &mut dyn Bot, dice: &mut Dice) -> Result<PlayerView, Foul> {
    let mut board = Board::new(fleet.clone());
    let mut view = PlayerView::new(Fleet::empty(fleet.rules()));
    while !board.is_sunk() {
        let cell = bot.fire(&view, dice);
        view.record(cell, board.fire(cell).map_err(|_| Foul::Shot(cell))?);
    }
    Ok(view)
}
