//! What a coach would say of a game.

use battleship_bots::{self as bots, Care, Percent, PlayerReview};
use battleship_engine::{BySide, Game, Grid, Side};
use battleship_lang::{Explain, Lang, Text};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Review {
    /// For each move but a pass.
    moves: Vec<Option<ReviewedShot>>,
    players: BySide<Advice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReviewedShot {
    /// Those that its player had. Null where they cannot be estimated.
    chances: Option<Chances>,
    text: Text,
    is_poor: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Advice {
    pub(crate) remarks: Vec<Remark>,
    /// A paragraph each.
    pub(crate) notes: Vec<Text>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Remark {
    text: Text,
    /// As its address on a class's site has it.
    lesson: String,
    game: Option<u64>,
    /// Moves count from 1.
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
        let mut moves: Vec<Option<ReviewedShot>> = game.history().iter().map(|_| None).collect();
        for shot in reviews.first.shots.iter().chain(&reviews.second.shots) {
            moves[shot.move_number - 1] = Some(ReviewedShot {
                chances: shot
                    .chances
                    .as_ref()
                    .map(|chances| Chances::of(chances, game.rules().grid())),
                text: shot.to_text(),
                is_poor: shot.mistake.is_some(),
            });
        }
        let advice = |side: Side| Advice {
            remarks: reviews[side].remarks().iter().map(Remark::of).collect(),
            notes: paragraphs(|lang| reviews[side].notes(lang, &reviews[side.other()])),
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
            lesson: remark.lesson.code().into(),
            game: remark.game,
            move_number: remark.move_number,
        }
    }
}

impl Chances {
    pub(crate) fn of(chances: &bots::Chances, grid: Grid) -> Self {
        Self {
            percents: grid
                .cells()
                .map(|cell| Percent(chances.at(cell)).whole())
                .collect(),
            best: grid.index(chances.best()),
        }
    }
}

pub(crate) fn paragraphs(word: impl Fn(Lang) -> Vec<String>) -> Vec<Text> {
    (0..word(Lang::ENGLISH).len())
        .map(|index| Text::from_fn(|lang| word(lang).swap_remove(index)))
        .collect()
}
