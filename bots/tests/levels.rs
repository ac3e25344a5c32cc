//! The levels and their measurement, through the public interface.

use std::collections::HashSet;

use battleship_bots::{Bot, Evaluation, Foul, Level, PastGame, SeriesBot};
use battleship_engine::{
    Coord, Dice, Draft, Fate, Fleet, Outcome, PlayerView, Reveal, Revealed, Rules, ShipKind,
};

fn rules(columns: u8, rows: u8, touch: bool, reveal: Reveal, ships: &[(u8, u8)]) -> Rules {
    let ships = ('A'..)
        .zip(ships)
        .map(|(letter, &(length, count))| ShipKind::new(letter, "", length, count))
        .collect();
    Draft {
        columns,
        rows,
        touch,
        reveal,
        ships,
        ..Draft::of(&Rules::default()).clone()
    }
    .check()
    .unwrap()
}

#[test]
fn each_level_beats_the_one_before() {
    let evaluation = Evaluation::new(&Rules::preset("classic").unwrap()).games(300);
    for pair in [Level::Random, Level::Hunter, Level::Density, Level::Expert].windows(2) {
        assert!(
            evaluation.against(pair[0], || pair[1]).unwrap().interval.0 > 0.5,
            "{pair:?}"
        );
    }
}

#[test]
fn every_level_plays_any_rules() {
    for rules in [
        rules(2, 2, true, Reveal::Nothing, &[(2, 2)]),
        rules(26, 2, false, Reveal::Name, &[(13, 1), (2, 3)]),
        rules(3, 26, true, Reveal::Cells, &[(26, 1), (1, 5)]),
        rules(6, 6, true, Reveal::Nothing, &[(4, 4), (3, 3), (2, 4)]),
        rules(
            7,
            7,
            false,
            Reveal::Nothing,
            &[(4, 1), (3, 2), (2, 3), (1, 4)],
        ),
        rules(26, 26, true, Reveal::Nothing, &[(5, 4), (3, 6), (2, 4)]),
    ] {
        for &level in Level::ALL {
            assert!(
                Evaluation::new(&rules)
                    .games(1)
                    .series(1 + u64::from(level.learns()))
                    .against(Level::Hunter, || SeriesBot::new(level))
                    .is_ok(),
                "{level} under {rules:?}"
            );
        }
    }
}

#[test]
fn replies_that_contradict_each_other_still_get_a_fresh_cell() {
    let mut dice = Dice::seeded(1);
    let mut bots: Vec<_> = Level::ALL
        .iter()
        .map(|&level| (level, SeriesBot::new(level)))
        .collect();
    for name in ["course", "no-touch", "classic"] {
        let rules = Rules::preset(name).unwrap();
        let ship = Fleet::random(&rules, &mut dice).ships()[0];
        let sunk = [
            Revealed::Nothing,
            Revealed::Kind('A'),
            Revealed::Kind('Z'),
            Revealed::Ship(ship),
        ]
        .map(Outcome::Sunk);
        for lies in [
            &[Outcome::Miss][..],
            &[Outcome::Hit],
            &sunk,
            &[Outcome::Miss, Outcome::Miss, Outcome::Hit, sunk[0]],
        ] {
            for (level, bot) in &mut bots {
                let mut view = PlayerView::new(Fleet::empty(&rules));
                for _ in 0..100 {
                    let cell = bot.fire(&view, &mut dice);
                    assert!(view.is_fresh(cell), "{level} chose {cell}");
                    view.record(cell, dice.pick(lies).unwrap());
                }
                bot.remember(&PastGame::new(
                    view.clone(),
                    view.shots().into(),
                    Fate::Loss,
                ));
            }
        }
    }
}

#[test]
fn the_experts_fleets_are_varied() {
    let rules = Rules::preset("classic").unwrap();
    let mut dice = Dice::seeded(1);
    let fleets: Vec<Fleet> = (0..500)
        .map(|_| Level::Expert.place(&rules, &mut dice))
        .collect();
    assert!(fleets.iter().all(Fleet::is_complete));
    assert_eq!(
        fleets
            .iter()
            .map(Fleet::ships)
            .collect::<HashSet<_>>()
            .len(),
        500
    );
    for cell in rules.grid().cells() {
        let used = fleets
            .iter()
            .filter(|fleet| fleet.ship_at(cell).is_some())
            .count();
        assert!((1..250).contains(&used), "{cell} is used by {used} of 500");
    }
}

#[test]
fn the_figures_match_what_arithmetic_says_of_random_shots() {
    // The last of 17 cells among 100 comes at 17 * 101 / 18 on average, with a deviation of 4.81.
    let figures = Evaluation::new(&Rules::preset("classic").unwrap())
        .games(2500)
        .shooting(|| Level::Random)
        .unwrap();
    assert!((figures.shots.mean - 17.0 * 101.0 / 18.0).abs() < 4.0 * figures.shots.error);
    assert!((figures.shots.error - 4.81 / 50.0).abs() < 0.01);
    assert_eq!(
        (figures.misses.mean, figures.percentile(99.0)),
        (figures.shots.mean - 17.0, 100)
    );
}

#[test]
fn a_teams_own_bot_is_told_of_its_foul() {
    struct Stubborn;
    impl Bot for Stubborn {
        fn fire(&mut self, _: &PlayerView, _: &mut Dice) -> Coord {
            Coord::ORIGIN
        }
    }
    let evaluation = Evaluation::new(&Rules::default());
    assert_eq!(
        evaluation.shooting(|| Stubborn).unwrap_err(),
        Foul::Shot(Coord::ORIGIN)
    );
    assert_eq!(
        evaluation.against(Level::Random, || Stubborn).unwrap_err(),
        Foul::Shot(Coord::ORIGIN)
    );
}
