use battleship_engine::{
    BySide, Coord, Dice, Draft, Fleet, Game, Move, Orientation, Placement, Reason, Reveal, Rules,
    Side, Turns,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::draft;

fn rules() -> impl Strategy<Value = Rules> {
    let turns = select(&[Turns::HitAgain, Turns::Alternate, Turns::Free][..]);
    let reveal = select(&[Reveal::Nothing, Reveal::Name, Reveal::Cells][..]);
    (3..5u8, 3..5u8, any::<[bool; 2]>(), turns, reveal, 0..14u32).prop_map(
        |(columns, rows, [touch, last_shot], turns, reveal, shot_limit)| {
            Draft {
                touch,
                last_shot,
                turns,
                reveal,
                shot_limit,
                ..draft(columns, rows, &[(2, 1), (1, 2)])
            }
            .check()
            .unwrap()
        },
    )
}

fn cell() -> impl Strategy<Value = Coord> {
    (0..5u8, 0..5u8).prop_map(|(column, row)| Coord::new(column, row).unwrap())
}

fn moves() -> impl Strategy<Value = Vec<(Side, Move)>> {
    let action = prop_oneof![20 => cell().prop_map(Move::Shot), 1 => Just(Move::Pass), 1 => cell().prop_map(|cell| Move::Wasted(cell.into()))];
    prop::collection::vec((select(&Side::BOTH[..]), action), 0..300)
}

fn check_invariants(game: &Game) {
    assert_eq!(
        game.ending().is_none(),
        game.turn().is_some(),
        "someone can move until the end"
    );
    for side in Side::BOTH {
        let report = game.report(side);
        let target = game.board(side.other());
        assert_eq!(report.hits as usize + target.intact_cells(), 4);
        assert_eq!(target.is_sunk(), report.sunk.len() == 3);
        assert!(!target.is_sunk() || game.ending().is_some() || game.awaits_last_shot());
        assert_eq!(game.view(side).shots(), target.shots());
        let limit = Draft::of(game.rules()).shot_limit;
        assert!(limit == 0 || report.shots <= limit);
        if game
            .ending()
            .is_some_and(|ending| ending.winner == Some(side) && ending.reason == Reason::Sunk)
        {
            assert!(target.is_sunk() && !game.board(side).is_sunk());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_moves_keep_the_invariants(rules in rules(), seed: u64, moves in moves()) {
        let mut dice = Dice::seeded(seed);
        let mut game = Game::new(BySide::default(), BySide::from_fn(|_| Fleet::random(&rules, &mut dice))).unwrap();
        for (side, action) in moves {
            let before = game.clone();
            if game.play(side, action).is_err() {
                prop_assert_eq!(&game, &before);
            }
            check_invariants(&game);
        }
        game.forfeit(Side::First, Reason::Surrender);
        prop_assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    }

    #[test]
    fn any_placements_leave_a_legal_fleet(rules in rules(), tries in prop::collection::vec((select(&['A', 'B', 'C'][..]), cell(), any::<bool>()), 0..40)) {
        let mut fleet = Fleet::empty(&rules);
        for (letter, origin, across) in tries {
            let before = fleet.clone();
            let way = if across { Orientation::Horizontal } else { Orientation::Vertical };
            if fleet.place(Placement::new(letter, origin, way)).is_err() {
                prop_assert_eq!(&fleet, &before);
            }
        }
        let gap = if rules.ships_may_touch() { 1 } else { 2 };
        for (index, ship) in fleet.ships().iter().enumerate() {
            for a in ship.cells() {
                prop_assert!(rules.grid().contains(a));
                for b in fleet.ships()[..index].iter().flat_map(|other| other.cells()) {
                    prop_assert!(a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row())) >= gap);
                }
            }
        }
    }
}
