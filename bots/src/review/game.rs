//! One player's shots in one game, each beside the best that there was.

use battleship_engine::{Game, Move, Side};
use rayon::prelude::*;

use super::chances::{Care, Chances};
use super::habits::{mistake_in, passes_over_a_likely_hit};
use super::luck::Luck;
use super::remarks::{Remark, costliest};
use super::shot::ReviewedShot;

/// One player's game.
#[derive(Debug, Clone)]
pub struct PlayerReview {
    /// In the order in which they were fired.
    pub shots: Vec<ReviewedShot>,
}

impl PlayerReview {
    /// The review of `side`'s shots in `game`.
    pub fn of(game: &Game, side: Side, care: Care) -> Self {
        let mut review = Self::by_chance_alone(game, side, care);
        if review.luck().is_better_than_chance() {
            review.trust_its_aim();
        }
        review
    }

    /// As if the player knew nothing of where its opponent hides.
    pub(super) fn by_chance_alone(game: &Game, side: Side, care: Care) -> Self {
        let mut view = game.view(side).before_any_shot();
        let mut positions = Vec::new();
        for (played, move_number) in game
            .history()
            .iter()
            .zip(1..)
            .filter(|(played, _)| played.by == side)
        {
            positions.push((view.clone(), played, move_number));
            if let Move::Shot(cell) = played.action {
                view.record(cell, played.outcome);
            }
        }
        let shots = positions
            .into_par_iter()
            .filter_map(|(view, played, move_number)| {
                let aim = played.action.aim()?;
                let cell = if let Move::Shot(cell) = played.action {
                    Some(cell)
                } else {
                    None
                };
                let chances = Chances::of(&view, care);
                let is_hit = played.outcome.is_hit();
                // Every cell of every ship takes a shot in the end, so a hit never costs one.
                let mistake = chances
                    .as_ref()
                    .filter(|_| !is_hit)
                    .and_then(|chances| mistake_in(&view, chances, cell));
                let is_a_free_miss = !is_hit
                    && mistake.is_none()
                    && chances
                        .as_ref()
                        .zip(cell)
                        .is_some_and(|(chances, cell)| passes_over_a_likely_hit(chances, cell));
                Some(ReviewedShot {
                    is_a_free_miss,
                    move_number,
                    aim,
                    cell,
                    is_hit,
                    chances,
                    mistake,
                })
            });
        Self {
            shots: shots.collect(),
        }
    }

    /// For a player that knows more than the review does. Only what is wrong against every fleet stays a mistake.
    pub(super) fn trust_its_aim(&mut self) {
        for shot in &mut self.shots {
            let may_hit = shot.chance() != Some(0.0);
            shot.mistake.take_if(|_| may_hit);
        }
    }

    /// The player's luck over the whole game.
    pub fn luck(&self) -> Luck {
        self.shots
            .iter()
            .filter_map(|shot| Some(Luck::of_a_shot(shot.chance()?, shot.is_hit)))
            .sum()
    }

    /// The costliest habits, the worst first.
    pub fn remarks(&self) -> Vec<Remark> {
        costliest(&[(None, &self.shots)])
    }

    pub fn free_misses(&self) -> usize {
        self.shots.iter().filter(|shot| shot.is_a_free_miss).count()
    }

    /// How many shots have no chances.
    pub fn shots_not_judged(&self) -> usize {
        self.shots
            .iter()
            .filter(|shot| shot.chances.is_none())
            .count()
    }
}
