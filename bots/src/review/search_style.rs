//! How a player looks for ships, as far as its shots show.

use battleship_engine::Coord;

use super::shot::ReviewedShot;
use crate::Level;

/// Fewer shots show nothing.
const FEWEST_SHOTS: usize = 10;

/// Shots at random have about two thirds of the best chance, and those of a bot that counts nearly all of it.
const AIM_OF_COUNTING: f32 = 0.8;

/// Of its searching shots, the share on one colour of a chessboard.
const SHARE_ON_ONE_COLOUR: f32 = 0.85;

/// Of its shots while a ship is wounded, the share beside a hit.
const SHARE_THAT_FOLLOWS: f32 = 0.7;

/// The built-in bot that these shots of one game are most like. `None` if they are too few.
pub(super) fn likest_level(shots: &[ReviewedShot]) -> Option<Level> {
    let aims = searching(shots).filter_map(|shot| Some(shot.chance()? / shot.best()?.1));
    let judged = shots.iter().filter(|shot| shot.chances.is_some());
    (judged.count() >= FEWEST_SHOTS).then(|| {
        if !follows_its_hits(shots) {
            Level::Random
        } else if mean(aims) >= AIM_OF_COUNTING {
            Level::Density
        } else if share_on_one_colour(shots) >= SHARE_ON_ONE_COLOUR {
            Level::Hunter
        } else {
            Level::Starter
        }
    })
}

pub(super) fn searches_on_one_colour<'a>(games: impl Iterator<Item = &'a [ReviewedShot]>) -> bool {
    mean(games.map(share_on_one_colour)) >= SHARE_ON_ONE_COLOUR
}

fn searching(shots: &[ReviewedShot]) -> impl Iterator<Item = &ReviewedShot> {
    shots.iter().filter(|shot| {
        shot.chances
            .as_ref()
            .is_some_and(|chances| !chances.has_a_wounded_ship)
    })
}

fn share_on_one_colour(shots: &[ReviewedShot]) -> f32 {
    let colours = searching(shots)
        .filter_map(|shot| shot.cell)
        .map(|cell| f32::from((cell.column() + cell.row()) % 2));
    let light = mean(colours);
    light.max(1.0 - light)
}

fn follows_its_hits(shots: &[ReviewedShot]) -> bool {
    let are_neighbours = |one: Coord, other: Coord| {
        one.column().abs_diff(other.column()) + one.row().abs_diff(other.row()) == 1
    };
    let follows = |(number, shot): (usize, &ReviewedShot)| {
        shot.chances
            .as_ref()
            .filter(|chances| chances.has_a_wounded_ship)?;
        let mut hits = shots[..number]
            .iter()
            .filter(|earlier| earlier.is_hit)
            .filter_map(|earlier| earlier.cell);
        let cell = shot.cell?;
        Some(f32::from(hits.any(|hit| are_neighbours(hit, cell))))
    };
    mean(shots.iter().enumerate().filter_map(follows)) >= SHARE_THAT_FOLLOWS
}

/// The mean of no values is 0.
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
