use battleship_engine::Side::{First, Second};
use battleship_engine::{BySide, Draft, Ending, Fleet, Game, Move, MoveError, Reason, Side, Turns};

use crate::draft;

/// Both players have one ship, on A1 and B1.
fn game(change: impl FnOnce(&mut Draft)) -> Game {
    let mut draft = draft(4, 4, &[(2, 1)]);
    change(&mut draft);
    let fleet = Fleet::of(&draft.check().unwrap(), ["A-A1-H".parse().unwrap()]).unwrap();
    Game::new(BySide::default(), BySide::new(fleet.clone(), fleet)).unwrap()
}

fn after(mut game: Game, shots: &[(Side, &str)]) -> Game {
    for &(side, cell) in shots {
        game.play(side, Move::Shot(cell.parse().unwrap())).unwrap();
    }
    game
}

fn ending(winner: Option<Side>, reason: Reason) -> Option<Ending> {
    Some(Ending { winner, reason })
}

const ONE_CELL_LEFT: [(Side, &str); 5] = [
    (First, "D4"),
    (Second, "A1"),
    (Second, "D4"),
    (First, "A1"),
    (First, "B1"),
];

#[test]
fn a_hit_keeps_the_turn_only_under_hit_again() {
    assert_eq!(after(game(|_| ()), &[(First, "A1")]).turn(), Some(First));
    assert_eq!(
        after(
            game(|rules| rules.turns = Turns::Alternate),
            &[(First, "A1")]
        )
        .turn(),
        Some(Second)
    );
    assert_eq!(
        game(|_| ()).play(Second, Move::Pass),
        Err(MoveError::OutOfTurn)
    );
}

#[test]
fn the_last_shot_is_awaited_only_if_it_could_draw() {
    assert_eq!(
        after(game(|_| ()), &[(First, "A1"), (First, "B1")]).ending(),
        ending(Some(First), Reason::Sunk)
    );
    assert_eq!(
        after(game(|rules| rules.last_shot = false), &ONE_CELL_LEFT).ending(),
        ending(Some(First), Reason::Sunk)
    );
    assert_eq!(
        after(game(|rules| rules.turns = Turns::Free), &ONE_CELL_LEFT).ending(),
        ending(Some(First), Reason::Sunk)
    );

    let mut waiting = after(game(|_| ()), &ONE_CELL_LEFT);
    assert_eq!(
        after(waiting.clone(), &[(Second, "B1")]).ending(),
        ending(None, Reason::LastShot)
    );
    assert_eq!(
        after(waiting.clone(), &[(Second, "C1")]).ending(),
        ending(Some(First), Reason::Sunk)
    );
    waiting.forfeit(First, Reason::Surrender);
    assert_eq!(waiting.ending(), ending(Some(First), Reason::Sunk));
}

#[test]
fn a_player_out_of_shots_waits_and_then_it_is_a_draw() {
    let mut game = after(
        game(|rules| rules.shot_limit = 2),
        &[(First, "A1"), (First, "D4")],
    );
    for _ in 0..2 {
        game.play(Second, Move::Pass).unwrap();
        game.play(Second, Move::Wasted("A0".parse().unwrap()))
            .unwrap();
    }
    assert_eq!(game.ending(), ending(None, Reason::ShotLimit));
}

#[test]
fn a_player_out_of_shots_gets_no_last_shot() {
    let mut game = game(|rules| rules.shot_limit = 2);
    game.play(First, Move::Pass).unwrap();
    assert_eq!(
        after(game, &ONE_CELL_LEFT[1..]).ending(),
        ending(Some(First), Reason::Sunk)
    );
}
