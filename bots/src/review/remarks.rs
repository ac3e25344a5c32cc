//! A player's costliest habits, each with its plainest example.

use battleship_engine::{Aim, Coord};

use super::habits::{Habit, Mistake};
use super::lesson::Lesson;
use super::search_style::searches_on_one_colour;
use super::shot::ReviewedShot;

/// In shots a game. A cheaper habit is not worth a remark.
const LEAST_COST_OF_A_HABIT: f32 = 1.0;
const MOST_REMARKS: usize = 3;

/// One habit, with its worst example.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Remark {
    pub habit: Habit,
    pub lesson: Lesson,
    /// How many shots show it.
    pub shots: usize,
    /// What the habit costs, in shots a game.
    pub cost: f32,
    /// The example's game, where several are summed up.
    pub game: Option<u64>,
    /// The example's move, from 1.
    pub move_number: usize,
    /// Where it went, and its chance.
    pub shot: (Aim, f32),
    /// The best cell, and its chance.
    pub best: (Coord, f32),
}

/// Each game comes with its number, if there are several.
pub(super) fn costliest(games: &[(Option<u64>, &[ReviewedShot])]) -> Vec<Remark> {
    let uses_parity = searches_on_one_colour(games.iter().map(|(_, shots)| *shots));
    let sum_up = |habit: Habit| {
        let lesson = match habit {
            Habit::WoundedLeftAlone | Habit::PoorFollowUp => Lesson::Finishing,
            Habit::WastefulSearch if !uses_parity => Lesson::Parity,
            Habit::WastefulSearch | Habit::Impossible => Lesson::Counting,
        };
        let shots = games
            .iter()
            .flat_map(|(game, shots)| shots.iter().map(move |shot| (*game, shot)));
        let remarks: Vec<Remark> = shots
            .filter_map(|(game, shot)| remark_on(game, shot, lesson))
            .filter(|remark| remark.habit == habit)
            .collect();
        let plainness = |remark: &Remark| remark.cost * (remark.best.1 - remark.shot.1);
        let example = remarks
            .iter()
            .rev()
            .max_by(|one, other| plainness(one).total_cmp(&plainness(other)))?;
        let cost = remarks.iter().map(|remark| remark.cost).sum::<f32>() / games.len() as f32;
        (cost >= LEAST_COST_OF_A_HABIT).then_some(Remark {
            shots: remarks.len(),
            cost,
            ..*example
        })
    };
    let mut habits: Vec<Remark> = Habit::ALL.into_iter().filter_map(sum_up).collect();
    habits.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    habits.truncate(MOST_REMARKS);
    habits
}

fn remark_on(game: Option<u64>, shot: &ReviewedShot, lesson: Lesson) -> Option<Remark> {
    let Mistake { habit, cost } = shot.mistake?;
    Some(Remark {
        habit,
        lesson,
        shots: 1,
        cost,
        game,
        move_number: shot.move_number,
        shot: (shot.aim, shot.chance()?),
        best: shot.best()?,
    })
}
