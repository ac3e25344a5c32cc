//! What a coach would say of a game.

use battleship_bots::{self as bots, Care, PlayerReview};
use battleship_engine::{BySide, Game, Grid, Side};
use battleship_lang::{Explain, Text};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Review {
    /// For each move, the chances that its player had.
    moves: Vec<Option<Chances>>,
    players: BySide<Advice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Advice {
    pub(crate) remarks: Vec<Remark>,
    pub(crate) luck: Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Remark {
    text: Text,
    game: Option<u64>,
    /// From 1.
    #[serde(rename = "move")]
    move_number: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Chances {
    /// For each cell, row by row.
    percents: Vec<u8>,
    /// The index of the best cell.
    best: usize,
}

impl Review {
    pub(crate) fn of(game: &Game, care: Care) -> Self {
        let reviews = BySide::from_fn(|side| PlayerReview::of(game, side, care));
        let mut moves: Vec<Option<Chances>> = game.history().iter().map(|_| None).collect();
        for shot in reviews.first.shots.iter().chain(&reviews.second.shots) {
            moves[shot.move_number - 1] = Some(Chances::of(&shot.chances, game.rules().grid()));
        }
        let advice = |side: Side| Advice {
            remarks: reviews[side].remarks().iter().map(Remark::of).collect(),
            luck: reviews[side].luck().to_text(),
        };
        Self {
            moves,
            players: BySide::from_fn(advice),
        }
    }
}

impl Remark {
    pub(crate) fn of(remark: &bots::Remark) -> Self {
        Self {
            text: remark.to_text(),
            game: remark.game,
            move_number: remark.move_number,
        }
    }
}

impl Chances {
    pub(crate) fn of(chances: &bots::Chances, grid: Grid) -> Self {
        Self {
            percents: grid.cells().map(|cell| percent(chances.at(cell))).collect(),
            best: grid.index(chances.best()),
        }
    }
}

/// A share that is not zero never becomes zero.
pub(crate) fn percent(share: f32) -> u8 {
    if share > 0.0 {
        ((100.0 * share).round() as u8).max(1)
    } else {
        0
    }
}
