//! Points. A miss takes none away but makes later hits cheaper, so accuracy pays and giving up never does.

use battleship_engine::Board;
use battleship_lang::{Lang, tr};

/// No board has this many cells of water, so every hit earns something.
const HIT: usize = 100;
const SUNK_CELL: usize = 20;
const VICTORY: usize = 200;

/// How a solo game ended.
pub struct SoloScore {
    /// Its board and its ships, as in `8x9 AL`. Only games with the same can be compared.
    pub set_up: String,
    pub points: usize,
}

pub(super) fn points(board: &Board) -> usize {
    let hits = board
        .shots()
        .iter()
        .enumerate()
        .filter(|(_, shot)| shot.outcome.is_hit());
    let for_hits: usize = hits
        .enumerate()
        .map(|(earlier_hits, (earlier_shots, _))| HIT.saturating_sub(earlier_shots - earlier_hits))
        .sum();
    let for_ships: usize = board
        .sunk()
        .iter()
        .map(|ship| SUNK_CELL * usize::from(ship.length()))
        .sum();
    for_hits + for_ships + if board.is_sunk() { VICTORY } else { 0 }
}

pub(super) fn explained(lang: Lang) -> Vec<String> {
    vec![
        tr!(lang, "solo-scoring"),
        tr!(lang, "solo-scoring-hit", hit = HIT),
        tr!(lang, "solo-scoring-sunk", sunk_cell = SUNK_CELL),
        tr!(lang, "solo-scoring-victory", victory = VICTORY),
        tr!(lang, "solo-scoring-floor"),
    ]
}

#[cfg(test)]
mod tests {
    use battleship_engine::{Coord, Dice, Fleet};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Choices;

    fn game() -> impl Strategy<Value = (Board, Vec<Coord>)> {
        (
            8..=10u8,
            8..=10u8,
            prop::sample::subsequence(&['P', 'A', 'L'][..], 1..=3),
            any::<u64>(),
        )
            .prop_map(|(rows, columns, ships, seed)| {
                let rules = Choices {
                    rows,
                    columns,
                    ships,
                }
                .rules();
                let mut dice = Dice::seeded(seed);
                let mut shots: Vec<Coord> = rules.grid().cells().collect();
                dice.shuffle(&mut shots);
                (Board::new(Fleet::random(&rules, &mut dice)), shots)
            })
    }

    fn after(board: &Board, shots: &[Coord]) -> usize {
        let mut board = board.clone();
        for &cell in shots.iter() {
            board.fire(cell).unwrap();
        }
        points(&board)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn giving_up_never_scores_better_than_playing_on((board, shots) in game()) {
            let scores: Vec<usize> = (0..=shots.len()).map(|fired| after(&board, &shots[..fired])).collect();
            prop_assert!(scores.is_sorted() && scores[0] < scores[shots.len()]);
        }

        #[test]
        fn a_miss_costs_points_in_the_end((board, shots) in game()) {
            let (hits, water): (Vec<Coord>, Vec<Coord>) = shots.iter().partition(|&&cell| board.fleet().ship_at(cell).is_some());
            let scores = (0..=water.len()).map(|misses| after(&board, &[&water[..misses], &hits].concat()));
            prop_assert!(scores.is_sorted_by(|fewer, more| fewer > more));
        }
    }
}
