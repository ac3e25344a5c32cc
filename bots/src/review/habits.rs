//! Sorting a player's poor shots into habits, and finding the costliest.

use battleship_engine::{Aim, Coord};

use super::game::{PlayerReview, ReviewedShot};

/// A shot with at least this share of the best chance is no mistake, as good search gives up some chance for later.
const GOOD_ENOUGH: f32 = 0.6;
const MOST_REMARKS: usize = 3;

/// A kind of poor shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// No ship could be there.
    Impossible,
    /// A ship was wounded, and the shot went elsewhere.
    WoundedLeftAlone,
    /// It went after a wounded ship, but the wrong way.
    PoorFollowUp,
    /// It searched where few ships fit.
    WastefulSearch,
}

/// One habit, with its worst example.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Remark {
    pub habit: Habit,
    /// How many shots show it.
    pub shots: usize,
    /// What those shots gave up, in shots at the best cell. It only ranks the habits.
    pub(super) cost: f32,
    /// The example's game, where several are summed up.
    pub game: Option<u64>,
    /// The example's move, from 1.
    pub move_number: usize,
    /// Where it went, and its chance.
    pub shot: (Aim, f32),
    /// The best cell, and its chance.
    pub best: (Coord, f32),
}

impl PlayerReview {
    /// The three costliest habits at most, the worst first.
    pub fn remarks(&self) -> Vec<Remark> {
        costliest(self.shots.iter().filter_map(remark_on))
    }
}

pub(super) fn remark_on(shot: &ReviewedShot) -> Option<Remark> {
    let chance = shot.chance();
    let (best_cell, best) = shot.best();
    let is_after_a_wounded_ship =
        |cell| shot.chances.wounded_at(cell) > shot.chances.at(cell) / 4.0;
    // Leaving a wounded ship only loses shots that would have been better placed with its cells known.
    let (habit, cost) = match shot.cell.filter(|_| chance > 0.0) {
        None => (Habit::Impossible, 1.0),
        Some(_) if chance >= GOOD_ENOUGH * best => return None,
        Some(_) if !is_after_a_wounded_ship(best_cell) => {
            (Habit::WastefulSearch, 1.0 - chance / best)
        }
        Some(cell) if is_after_a_wounded_ship(cell) => (Habit::PoorFollowUp, best - chance),
        Some(_) => (Habit::WoundedLeftAlone, best - chance),
    };
    Some(Remark {
        habit,
        shots: 1,
        cost,
        game: None,
        move_number: shot.move_number,
        shot: (shot.aim, chance),
        best: (best_cell, best),
    })
}

/// Sums up remarks on single shots by habit.
pub(super) fn costliest(remarks: impl Iterator<Item = Remark>) -> Vec<Remark> {
    let mut habits: Vec<Remark> = Vec::new();
    let loss = |remark: &Remark| remark.best.1 - remark.shot.1;
    for remark in remarks {
        match habits.iter_mut().find(|known| known.habit == remark.habit) {
            Some(known) => {
                let example = if loss(&remark) > loss(known) {
                    remark
                } else {
                    *known
                };
                *known = Remark {
                    shots: known.shots + 1,
                    cost: known.cost + remark.cost,
                    ..example
                };
            }
            None => habits.push(remark),
        }
    }
    habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    habits.truncate(MOST_REMARKS);
    habits
}
