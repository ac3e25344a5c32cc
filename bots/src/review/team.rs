//! A team's games summed up: its habits, where it places, where it fires first, and whether that can be predicted.

use battleship_engine::{Coord, Dice, Fleet, Game, Grid, Ship, Side};

use super::chances::Care;
use super::game::PlayerReview;
use super::hiding::Hiding;
use super::luck::Luck;
use super::remarks::{Remark, costliest};
use super::search_style::likest_level;

/// The shots of so many games are weighed. The maps use all games.
const MOST_GAMES_WEIGHED: usize = 30;
const OPENING_SHOTS: usize = 10;
const FEWEST_GAMES_TO_JUDGE: usize = 5;
/// A pattern is tested against so many made by chance, and must beat them all.
const CHANCE_PATTERNS: usize = 99;
const MOST_GAMES_TESTED: usize = 100;
/// A weaker pattern may be real, but would win an opponent little.
const WORTH_EXPLOITING: f32 = 1.25;

/// Which cells a team chooses, over many games.
#[derive(Debug, Clone)]
pub struct Pattern {
    pub grid: Grid,
    /// For each cell in reading order, the share of games in which it was chosen.
    pub shares: Vec<f32>,
    /// The share of its cells that two of its games have in common.
    pub overlap: f32,
    /// The overlap of choices that are made at random.
    pub chance_overlap: f32,
    /// `None` with too few games to tell.
    pub is_predictable: Option<bool>,
}

/// What a team's games have in common.
#[derive(Debug, Clone)]
pub struct TeamReview {
    /// How many games have a battle, and the rules of the first.
    pub games: usize,
    /// How many of them were weighed, for the remarks and the luck.
    pub games_weighed: usize,
    /// Its costliest habits.
    pub remarks: Vec<Remark>,
    /// The team's luck in the games that were weighed.
    pub luck: Luck,
    /// Against its fleets, in the same games.
    pub opponents_luck: Luck,
    /// How many of its shots there have no chances.
    pub shots_not_judged: usize,
    /// How many of them are [free misses](super::ReviewedShot::is_a_free_miss).
    pub free_misses: usize,
    /// `None` with too few games, and on a large board.
    pub hiding: Option<Hiding>,
    /// Where it places.
    pub placing: Pattern,
    /// Where its first ten shots go.
    pub opening: Pattern,
}

impl TeamReview {
    /// Each game comes with its number and the team's side, the newest first. `None` if none has a battle.
    pub fn of(games: &[(u64, Game, Side)]) -> Option<Self> {
        let battles = games
            .iter()
            .filter(|(_, game, side)| !game.board(*side).fleet().ships().is_empty());
        let rules = battles.clone().next()?.1.rules();
        let battles: Vec<_> = battles
            .filter(|(_, game, _)| game.rules() == rules)
            .collect();
        let weighed = &battles[..battles.len().min(MOST_GAMES_WEIGHED)];
        let review = |game: &Game, side| PlayerReview::by_chance_alone(game, side, Care::Quick);
        let mut reviews: Vec<_> = weighed
            .iter()
            .map(|(_, game, side)| review(game, *side))
            .collect();
        let luck: Luck = reviews.iter().map(PlayerReview::luck).sum();
        if luck.is_better_than_chance() {
            reviews.iter_mut().for_each(PlayerReview::trust_its_aim);
        }
        let numbered: Vec<_> = weighed
            .iter()
            .map(|(id, ..)| Some(*id))
            .zip(reviews.iter().map(|review| review.shots.as_slice()))
            .collect();

        let of_the_opponents = weighed
            .iter()
            .map(|(_, game, side)| review(game, side.other()));
        let (opponents_luck, opponents): (Vec<_>, Vec<_>) = of_the_opponents
            .map(|review| (review.luck(), likest_level(&review.shots)))
            .unzip();
        let own_fleets = Vec::from_iter(
            battles
                .iter()
                .take(MOST_GAMES_TESTED)
                .map(|(_, game, side)| game.board(*side).fleet()),
        );
        let grid = rules.grid();
        let mut dice = Dice::seeded(0);
        let cells_of = |fleet: &Fleet| {
            fleet
                .ships()
                .iter()
                .copied()
                .flat_map(Ship::cells)
                .collect::<Vec<Coord>>()
        };
        let fleets: Vec<_> = battles
            .iter()
            .map(|(_, game, side)| cells_of(game.board(*side).fleet()))
            .collect();
        let random_fleets = (0..3 * MOST_GAMES_TESTED)
            .map(|_| cells_of(&Fleet::random(rules, &mut dice)))
            .collect();
        let opening = |(_, game, side): &&(u64, Game, Side)| {
            game.board(side.other())
                .shots()
                .iter()
                .take(OPENING_SHOTS)
                .map(|shot| shot.cell)
                .collect::<Vec<_>>()
        };
        let openings: Vec<_> = battles
            .iter()
            .map(opening)
            .filter(|cells| !cells.is_empty())
            .collect();
        let random_opening = |_| {
            let mut cells: Vec<Coord> = grid.cells().collect();
            dice.shuffle(&mut cells);
            cells.into_iter().take(OPENING_SHOTS).collect()
        };
        let random_openings = (0..3 * MOST_GAMES_TESTED).map(random_opening).collect();
        Some(Self {
            games: battles.len(),
            games_weighed: weighed.len(),
            remarks: costliest(&numbered),
            luck,
            opponents_luck: opponents_luck.into_iter().sum(),
            free_misses: reviews.iter().map(PlayerReview::free_misses).sum(),
            hiding: Hiding::of(
                &own_fleets,
                &Vec::from_iter(opponents.into_iter().flatten()),
            ),
            shots_not_judged: reviews.iter().map(PlayerReview::shots_not_judged).sum(),
            placing: Pattern::of(grid, &fleets, random_fleets),
            opening: Pattern::of(grid, &openings, random_openings),
        })
    }
}

impl Pattern {
    fn of(grid: Grid, choices: &[Vec<Coord>], mut by_chance: Vec<Vec<Coord>>) -> Self {
        let tested = &choices[..choices.len().min(MOST_GAMES_TESTED)];
        let mut dice = Dice::seeded(0);
        let own = overlap(grid, tested);
        let chance_overlap = overlap(grid, &by_chance);
        let beats_chance = (0..CHANCE_PATTERNS).all(|_| {
            dice.shuffle(&mut by_chance);
            own > overlap(grid, &by_chance[..tested.len()])
        });
        Self {
            grid,
            shares: counts(grid, choices)
                .iter()
                .map(|count| count / choices.len().max(1) as f32)
                .collect(),
            overlap: own,
            chance_overlap,
            is_predictable: (choices.len() >= FEWEST_GAMES_TO_JUDGE)
                .then_some(beats_chance && own > WORTH_EXPLOITING * chance_overlap),
        }
    }
}

fn counts(grid: Grid, choices: &[Vec<Coord>]) -> Vec<f32> {
    let mut counts = vec![0.0; grid.area()];
    for &cell in choices.iter().flatten() {
        counts[grid.index(cell)] += 1.0;
    }
    counts
}

/// The chance that a cell of one game is also chosen in another.
fn overlap(grid: Grid, choices: &[Vec<Coord>]) -> f32 {
    let counts = counts(grid, choices);
    let pairs = counts.iter().sum::<f32>() * (choices.len() as f32 - 1.0);
    counts
        .iter()
        .map(|count| count * (count - 1.0))
        .sum::<f32>()
        / pairs.max(1.0)
}
