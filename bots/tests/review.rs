//! The review, against what happens in play.

use battleship_bots::{
    Bot, Care, Chances, Habit, Hideout, Lesson, Level, Luck, Percent, PlayerReview, SeriesBot,
    TeamReview, play_game, sink,
};
use battleship_engine::{
    BySide, Coord, Dice, Fleet, Game, Mark, Move, PRESETS, PlayerView, Rules, Side, rules_file,
};
use battleship_lang::{Explain, Lang};
use rayon::prelude::*;

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

fn large_board() -> Rules {
    let kinds = [('A', 5), ('B', 4), ('C', 3), ('D', 2)].map(|(letter, length)| {
        format!("[[ship]]\nletter = '{letter}'\nlength = {length}\ncount = 4\n")
    });
    Rules::from_toml(&format!(
        "columns = 26\nrows = 26\nreveal = 'nothing'\n{}",
        kinds.concat()
    ))
    .unwrap()
}

/// The first side sinks a random fleet, and the second never fires.
fn hunt(rules: &Rules, bot: &mut dyn Bot, number: u64) -> Game {
    let mut dice = Dice::numbered(7, number);
    let fleet = Fleet::random(rules, &mut dice);
    let mut game = Game::new(BySide::default(), BySide::new(fleet.clone(), fleet.clone())).unwrap();
    for shot in sink(&fleet, bot, &mut dice).unwrap().shots() {
        let _ = game.play(Side::Second, Move::Pass);
        let _ = game.play(Side::First, Move::Shot(shot.cell));
    }
    game
}

fn review_of<B: Bot>(
    rules: &Rules,
    new_bot: impl Fn() -> B + Sync,
    games: std::ops::Range<u64>,
) -> TeamReview {
    let games: Vec<_> = games
        .into_par_iter()
        .map(|number| (number, hunt(rules, &mut new_bot(), number), Side::First))
        .collect();
    TeamReview::of(&games).unwrap()
}

/// Returns the share of the shots that had chances.
fn assert_calibrated(rules: &Rules, games: u64) -> f64 {
    // For each fifth: the hits, their expected number, and its variance.
    let mut bins = [(0.0, 0.0, 0.0); 5];
    let mut all = 0;
    let mut judged = 0;
    for number in 0..games {
        let game = hunt(
            rules,
            &mut [Level::Starter, Level::Density][number as usize % 2],
            number,
        );
        let fleet = game.board(Side::Second).fleet();
        let mut fired = Vec::new();
        for shot in PlayerReview::of(&game, Side::First, Care::Quick).shots {
            all += 1;
            if let Some((chances, chance)) = shot.chances.as_ref().zip(shot.chance()) {
                judged += 1;
                for cell in rules
                    .grid()
                    .cells()
                    .filter(|&cell| !fired.contains(&cell.into()))
                {
                    let shown = Percent(chances.at(cell)).whole();
                    assert_ne!(
                        shown,
                        if fleet.ship_at(cell).is_some() {
                            0
                        } else {
                            100
                        },
                        "{} {cell}",
                        rules.name()
                    );
                }
                let (hits, expected, variance) = &mut bins[((5.0 * chance) as usize).min(4)];
                *hits += f32::from(shot.is_hit);
                *expected += chance;
                *variance += chance * (1.0 - chance);
            }
            fired.push(shot.aim);
        }
    }
    for (hits, expected, variance) in bins {
        assert!(
            (hits - expected).abs() <= 3.5 * variance.sqrt() + 0.5,
            "{}: {bins:?}",
            rules.name()
        );
    }
    println!("{}: {judged} of {all}, {bins:?}", rules.name());
    f64::from(judged) / f64::from(all)
}

#[test]
fn chances_are_calibrated_on_each_preset() {
    for name in PRESETS {
        assert!(assert_calibrated(&preset(name), 60) > 0.95, "{name}");
    }
}

#[test]
fn chances_are_calibrated_on_a_large_board_where_sinkings_reveal_nothing() {
    assert!(assert_calibrated(&large_board(), 10) > 0.95);
}

#[test]
fn chances_that_cannot_be_estimated_are_not_given() {
    let rules = Rules::from_toml("columns = 16\nrows = 16\nreveal = 'nothing'\n[[ship]]\nletter = 'A'\nlength = 3\ncount = 20\n[[ship]]\nletter = 'B'\nlength = 5\ncount = 10").unwrap();
    assert!(assert_calibrated(&rules, 2) < 0.95);
    let review = PlayerReview::of(
        &hunt(&rules, &mut Level::Starter, 0),
        Side::First,
        Care::Quick,
    );
    assert!(
        review
            .notes(Lang::ENGLISH, &review)
            .concat()
            .contains("cannot be estimated")
    );
}

#[test]
fn expert_draws_almost_no_remarks() {
    for name in PRESETS {
        let rules = preset(name);
        assert_eq!(
            review_of(&rules, || Level::Expert, 0..10).remarks,
            [],
            "{name}"
        );
        let has_a_remark = |&number: &u64| {
            let game = hunt(&rules, &mut Level::Expert, number);
            !PlayerReview::of(&game, Side::First, Care::Quick)
                .remarks()
                .is_empty()
        };
        let games = (10..40).filter(has_a_remark).count();
        println!("{name}: {games} of 30");
        assert!(games <= 2, "{name}: {games}");
    }
}

/// Plays as `expert` does, apart from one habit.
struct WithAHabit(Habit);

impl Bot for WithAHabit {
    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let good = Level::Expert.fire(view, dice);
        let grid = view.rules().grid();
        let is_beside_a_hit = |cell: Coord| {
            grid.neighbours(cell)
                .any(|next| view.mark(next) == Some(Mark::Hit))
        };
        let is_finishing = grid.cells().any(|cell| view.mark(cell) == Some(Mark::Hit));
        let is_tempted = match self.0 {
            Habit::Impossible => !is_finishing && dice.fraction() < 0.5,
            Habit::WastefulSearch => !is_finishing,
            Habit::WoundedLeftAlone => is_finishing && dice.fraction() < 0.6,
            Habit::PoorFollowUp => is_finishing,
        };
        let Some(chances) = is_tempted.then(|| Chances::of(view, Care::Quick)).flatten() else {
            return good;
        };
        let mut cells = view.fresh_cells();
        cells.retain(|&cell| match self.0 {
            Habit::Impossible => chances.at(cell) == 0.0,
            Habit::WastefulSearch => chances.at(cell) > 0.0,
            Habit::WoundedLeftAlone => chances.at(cell) > 0.0 && !is_beside_a_hit(cell),
            Habit::PoorFollowUp => chances.at(cell) > 0.0 && is_beside_a_hit(cell),
        });
        dice.pick(&cells).unwrap_or(good)
    }
}

#[test]
fn a_planted_habit_is_told_first_and_mending_it_saves_about_what_was_said() {
    const GAMES: u16 = 300;
    // With whole ships shown, the planted bots can tell a wounded ship from a sunk one.
    let classic = rules_file(Lang::ENGLISH, &preset("classic"))
        .replace("reveal = \"name\"", "reveal = \"cells\"");
    let cases = [
        (
            Rules::from_toml(&classic).unwrap(),
            &[
                Habit::Impossible,
                Habit::WoundedLeftAlone,
                Habit::PoorFollowUp,
                Habit::WastefulSearch,
            ][..],
        ),
        (preset("no-touch"), &[Habit::WastefulSearch]),
    ];
    for (rules, habits) in cases {
        let mean_shots = |new_bot: &(dyn Fn() -> Box<dyn Bot> + Sync)| {
            let shots = (0..GAMES.into())
                .into_par_iter()
                .map(|number| hunt(&rules, &mut *new_bot(), number).shots_used(Side::First));
            shots.sum::<u32>() as f32 / f32::from(GAMES)
        };
        let mended = mean_shots(&|| Box::new(Level::Expert));
        for &habit in habits {
            let saved = mean_shots(&|| Box::new(WithAHabit(habit))) - mended;
            let first = review_of(&rules, || WithAHabit(habit), 0..30).remarks[0];
            println!(
                "{} {habit:?}: said {:.1}, saved {saved:.1}",
                rules.name(),
                first.cost
            );
            assert_eq!(first.habit, habit);
            assert!(
                (first.cost - saved).abs() <= 1.0 + 0.2 * saved,
                "{first:?} {saved}"
            );
        }
    }
}

#[test]
fn a_bot_that_has_learnt_where_its_opponent_hides_gets_credit_and_no_advice_to_stop() {
    let rules = preset("classic");
    let mut dice = Dice::seeded(1);
    let mut admiral = SeriesBot::new(Level::Admiral);
    let mut play = |number| {
        let mut expert = Level::Expert;
        let bots = BySide::<&mut dyn Bot>::new(&mut admiral, &mut expert);
        (
            number,
            play_game(&rules, BySide::default(), bots, &mut dice).unwrap(),
            Side::First,
        )
    };
    let games: Vec<_> = (0..70).map(&mut play).skip(40).collect();
    let review = TeamReview::of(&games).unwrap();
    assert_eq!(review.remarks, []);
    let words = review.notes(Lang::ENGLISH).join("\n");
    assert!(
        words.contains("once in 700 times") && words.contains("The ships were well hidden."),
        "{words}"
    );
}

#[test]
fn a_poor_shot_is_a_miss_and_a_ship_that_was_left_alone_is_afloat() {
    let mut left_alone = 0;
    for number in 0..20 {
        let game = hunt(
            &preset("course"),
            &mut [Level::Random, Level::Hunter][number as usize % 2],
            number,
        );
        for shot in PlayerReview::of(&game, Side::First, Care::Quick).shots {
            assert!(shot.mistake.is_none() || !shot.is_hit);
            if shot
                .mistake
                .is_some_and(|mistake| mistake.habit == Habit::WoundedLeftAlone)
            {
                let before = game.record().replay_to(shot.move_number - 1).unwrap();
                assert!(
                    before
                        .board(Side::Second)
                        .shots()
                        .iter()
                        .any(|shot| before.board(Side::Second).mark(shot.cell) == Some(Mark::Hit))
                );
                left_alone += 1;
            }
        }
    }
    assert!(left_alone > 0);
}

#[test]
fn figures_make_sense_at_the_edges() {
    let shown = [0.0, 0.001, 0.5, 0.999, 1.0].map(|chance| Percent(chance).explain(Lang::ENGLISH));
    assert_eq!(shown, ["0%", "<1%", "50%", ">99%", "100%"]);
    let silent = PlayerReview::of(
        &hunt(&preset("classic"), &mut Level::Hunter, 0),
        Side::Second,
        Care::Quick,
    );
    assert_eq!(silent.luck(), Luck::default());
    assert_eq!(
        silent.notes(Lang::ENGLISH, &silent),
        ["There are too few shots to tell luck from aim."]
    );
}

/// Fires as `density` does.
struct Hider(Hideout);

impl Bot for Hider {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        self.0.fleet(rules, dice)
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        Level::Density.fire(view, dice)
    }
}

#[test]
fn hiding_as_the_review_advises_gains_about_what_was_said() {
    let rules = preset("classic");
    let review = |hideout, opponent: Level| {
        let play = |number| {
            let (mut hider, mut opponent) = (Hider(hideout), opponent);
            let bots = BySide::<&mut dyn Bot>::new(&mut hider, &mut opponent);
            (
                number,
                play_game(
                    &rules,
                    BySide::default(),
                    bots,
                    &mut Dice::numbered(3, number),
                )
                .unwrap(),
                Side::First,
            )
        };
        TeamReview::of(&Vec::from_iter((0..36).map(play)))
            .unwrap()
            .hiding
            .unwrap()
    };
    let shots_in_play = |hideout: Hideout, opponent: Level| {
        let shots = |number| {
            let mut dice = Dice::numbered(4, number);
            sink(
                &hideout.fleet(&rules, &mut dice),
                &mut { opponent },
                &mut dice,
            )
            .unwrap()
            .shots()
            .len()
        };
        (0..300).into_par_iter().map(shots).sum::<usize>() as f64 / 300.0
    };
    // The review has no model of `expert`, and must take it for a bot that counts.
    for (opponent, likest) in [
        (Level::Expert, Level::Density),
        (Level::Density, Level::Density),
        (Level::Hunter, Level::Hunter),
        (Level::Starter, Level::Starter),
        (Level::Random, Level::Random),
    ] {
        let hiding = review(Hideout::Anywhere, opponent);
        let [now, mended] = [
            Hideout::Anywhere,
            hiding
                .better
                .map_or(Hideout::AlongTheEdges, |(better, _)| better),
        ]
        .map(|hideout| shots_in_play(hideout, opponent));
        println!("{opponent}: {hiding:?}, in play {now:.1} and {mended:.1}");
        assert!(hiding.opponents[0].0 == likest && hiding.opponents[0].1 >= 0.7);
        assert!((hiding.own - now).abs() < 3.0);
        assert_eq!(hiding.better.is_some(), mended - now > 3.0);
        assert!((hiding.gain().unwrap_or(0.0) - (mended - now).max(0.0)).abs() < 3.0);
    }
    assert_eq!(review(Hideout::AlongTheEdges, Level::Density).better, None);
}

#[test]
fn each_level_is_sent_to_the_lesson_of_the_next() {
    let lessons = |level: Level| {
        Vec::from_iter(
            review_of(&preset("classic"), || level, 0..10)
                .remarks
                .iter()
                .map(|remark| remark.lesson),
        )
    };
    assert_eq!(lessons(Level::Random)[0], Lesson::Finishing);
    assert!(lessons(Level::Starter).contains(&Lesson::Parity));
    let of_hunter = lessons(Level::Hunter);
    assert!(of_hunter.contains(&Lesson::Counting) && !of_hunter.contains(&Lesson::Parity));
}

#[test]
fn a_blind_bot_that_draws_no_remark_is_told_why_its_misses_cost_nothing() {
    let mut without_a_remark = 0;
    for number in 0..20 {
        let (mut blind, mut hunter) = (Level::Random, Level::Hunter);
        let bots = BySide::<&mut dyn Bot>::new(&mut blind, &mut hunter);
        let game = play_game(
            &preset("course"),
            BySide::default(),
            bots,
            &mut Dice::numbered(5, number),
        )
        .unwrap();
        let review = PlayerReview::of(&game, Side::First, Care::Quick);
        if review.remarks().is_empty() {
            without_a_remark += 1;
            assert!(
                review.notes(Lang::ENGLISH, &review)[0].contains("had to be searched anyway"),
                "{number}"
            );
            let free = review
                .shots
                .iter()
                .find(|shot| shot.is_a_free_miss)
                .unwrap();
            assert!(free.explain(Lang::ENGLISH).contains("cost next to nothing"));
        }
    }
    assert!(without_a_remark >= 5);
}
