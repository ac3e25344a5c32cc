//! What the admiral learns over a series.

mod rivals;

use battleship_bots::{Bot, Evaluation, Level, PastGame, SeriesBot, sink};
use battleship_engine::{
    Coord, Dice, Fate, Fleet, PRESETS, PlayerView, Rules, Ship, Shot, rules_file,
};
use battleship_lang::Lang;

use self::rivals::{OpenWater, Pursuer};

/// The shots that the admiral needs for each of the fleets that `place` gives.
fn shots(
    rules: &Rules,
    games: usize,
    mut place: impl FnMut(usize, &mut Dice) -> Fleet,
) -> Vec<f64> {
    let mut admiral = SeriesBot::new(Level::Admiral);
    let mut dice = Dice::seeded(1);
    let play = |game| {
        let view = sink(&place(game, &mut dice), &mut admiral, &mut dice).unwrap();
        admiral.remember(&PastGame::new(view.clone(), Vec::new(), Fate::Win));
        assert_eq!(view.rules(), rules);
        view.shots().len() as f64
    };
    (0..games).map(play).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Of some random fleets, the one furthest to the left or to the right.
fn to_one_side(rules: &Rules, direction: i32, dice: &mut Dice) -> Fleet {
    let columns = |fleet: &Fleet| {
        fleet
            .ships()
            .iter()
            .copied()
            .flat_map(Ship::cells)
            .map(|cell| i32::from(cell.column()))
            .sum::<i32>()
    };
    (0..3000)
        .map(|_| Fleet::random(rules, dice))
        .max_by_key(|fleet| direction * columns(fleet))
        .unwrap()
}

#[test]
fn it_beats_the_expert_over_a_series() {
    for (preset, least) in [("classic", 0.75), ("course", 0.6)] {
        let evaluation = Evaluation::new(&Rules::preset(preset).unwrap())
            .games(120)
            .series(60);
        let duels = evaluation
            .against(Level::Expert, || SeriesBot::new(Level::Admiral))
            .unwrap();
        assert!(duels.win_rate > least, "{preset}: {duels:?}");
    }
}

#[test]
fn it_recognises_three_fleets_in_turn_under_every_preset() {
    for rules in PRESETS.map(|name| Rules::preset(name).unwrap()) {
        let fleet = |game: usize| Fleet::random(&rules, &mut Dice::seeded(game as u64 % 3));
        let ship_cells = fleet(0)
            .ships()
            .iter()
            .map(|ship| f64::from(ship.length()))
            .sum::<f64>();
        assert!(
            mean(&shots(&rules, 15, |game, _| fleet(game))[9..]) < ship_cells + 1.0,
            "{}",
            rules.name()
        );
    }
}

#[test]
fn it_follows_an_opponent_that_changes_sides() {
    let rules = Rules::preset("classic").unwrap();
    let shots = shots(&rules, 100, |game, dice| {
        to_one_side(&rules, if game < 50 { -1 } else { 1 }, dice)
    });
    // Knowing nothing, it needs 44.
    assert!(
        mean(&shots[25..50]) < 38.0 && mean(&shots[75..]) < 38.0,
        "{shots:?}"
    );
}

#[test]
fn it_learns_that_ships_never_touch_where_a_sinking_reveals_nothing() {
    let rules = Rules::preset("course").unwrap();
    let apart = Rules::preset("no-touch").unwrap();
    let shots = shots(&rules, 50, |_, dice| {
        Fleet::of(&rules, Fleet::random(&apart, dice).placements()).unwrap()
    });
    // Knowing nothing, it needs over 80.
    assert!(mean(&shots[20..]) < 65.0, "{shots:?}");
}

/// The mean shots in which the `rival` sinks the admiral's fleets, after the first 100 games.
fn shots_of(rival: &mut dyn Bot, rules: &Rules) -> f64 {
    let mut dice = Dice::seeded(1);
    let mut admiral = SeriesBot::new(Level::Admiral);
    let play = |_| {
        let fleet = admiral.place(rules, &mut dice);
        let search = sink(&fleet, rival, &mut dice).unwrap();
        // In a real game the admiral wins after about 40 shots, so the rival does not see every ship.
        let seen: Vec<Shot> = search.shots().iter().copied().take(40).collect();
        let mut view = search.before_any_shot();
        for shot in &seen {
            view.record(shot.cell, shot.outcome);
        }
        rival.remember(&PastGame::new(view, Vec::new(), Fate::Loss));
        admiral.remember(&PastGame::new(PlayerView::new(fleet), seen, Fate::Win));
        search.shots().len() as f64
    };
    let shots: Vec<f64> = (0..400).map(play).collect();
    mean(&shots[100..])
}

fn classic_with_cells_shown() -> Rules {
    let classic = rules_file(Lang::ENGLISH, &Rules::preset("classic").unwrap());
    Rules::from_toml(&classic.replace("reveal = \"name\"", "reveal = \"cells\"")).unwrap()
}

// Other seeds, or other rounding, move each of these means by about a shot.

#[test]
fn it_keeps_hiding_from_an_opponent_that_fires_where_it_has_hit() {
    let rules = Rules::preset("classic").unwrap();
    let shots = shots_of(&mut SeriesBot::new(Level::Learner), &rules);
    // `density` needs 44.6 for random fleets.
    assert!(shots > 49.5, "{shots}");
}

#[test]
fn it_hides_beside_its_other_ships_from_a_pursuer_that_expects_them_apart() {
    let rules = classic_with_cells_shown();
    let shots = shots_of(&mut Pursuer::new(&rules), &rules);
    assert!(shots > 52.5, "{shots}");
}

#[test]
fn it_hides_in_narrow_water_from_an_opponent_that_searches_the_open() {
    let shots = shots_of(&mut OpenWater, &classic_with_cells_shown());
    assert!(shots > 52.5, "{shots}");
}

/// Fires at the cells in reading order.
struct Sweeper;

impl Bot for Sweeper {
    fn fire(&mut self, view: &PlayerView, _: &mut Dice) -> Coord {
        view.fresh_cells()[0]
    }
}

#[test]
fn it_does_not_go_back_to_where_a_lone_ship_is_found_at_once() {
    let rules =
        Rules::from_toml("columns = 5\nrows = 5\n[[ship]]\nletter = 'S'\nlength = 2\ncount = 1")
            .unwrap();
    for seed in 0..20 {
        let (mut admiral, mut dice) = (SeriesBot::new(Level::Admiral), Dice::seeded(seed));
        let play = |_| {
            let fleet = admiral.place(&rules, &mut dice);
            let search = sink(&fleet, &mut Sweeper, &mut dice).unwrap();
            let seen = search.shots().iter().copied().take(12).collect();
            admiral.remember(&PastGame::new(PlayerView::new(fleet), seen, Fate::Win));
            search.shots().len() as f64
        };
        let shots: Vec<f64> = (0..12).map(play).collect();
        assert!(mean(&shots[6..]) > 13.0, "{seed}: {shots:?}");
    }
}
