//! Simulations with real games, which show that the figures mean what they say.

use std::time::Duration;

use battleship_bots::{Attempt, HOPELESS_AFTER, MeasureLimits, Measurement, Moments};

use super::*;

/// The presets' own figures come from games with lower numbers.
const OTHER_GAMES: u64 = 1 << 32;

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

fn measured(limits: MeasureLimits, game: impl Fn(u64) -> Option<(u32, f64)>) -> Measurement {
    let mut measurement = Measurement::new(limits);
    while !measurement.is_over() {
        let fleet = measurement.fleets();
        let finished = game(fleet);
        let (shots, luck) = finished.unwrap_or((3, 0.0));
        measurement.add(Attempt {
            shots,
            luck,
            time: Duration::from_millis(100),
            has_forfeited: finished.is_none(),
        });
    }
    measurement
}

#[test]
fn the_bounds_hold_the_true_level_and_a_copy_of_the_starter_is_seldom_called_better() {
    const RUNS: u64 = 100;
    for (name, level) in [
        ("course", Level::Starter),
        ("classic", Level::Starter),
        ("course", Level::Hunter),
    ] {
        let rules = preset(name);
        let scale = Scale::of(&rules);
        let rank = |level: Option<Level>| {
            scale
                .levels()
                .iter()
                .position(|(known, _)| Some(*known) == level)
        };
        let run = |run: u64| {
            let game = |fleet| Some(play(level, &rules, OTHER_GAMES + 1000 * run + fleet));
            measured(MeasureLimits::default(), game).shots().unwrap()
        };
        let runs: Vec<Shots> = (0..RUNS).into_par_iter().map(run).collect();
        let count =
            |holds: &dyn Fn(Shots) -> bool| runs.iter().filter(|&&shots| holds(shots)).count();
        let called_better = count(&|shots| rank(scale.bounds(shots).low) > rank(Some(level)));
        let called_worse = count(&|shots| rank(scale.bounds(shots).high) < rank(Some(level)));
        let missed = count(&|shots| (shots.mean - scale.mean_of(level)).abs() > shots.reach);
        println!(
            "{name}, {level}: of {RUNS}, {called_better} better, {called_worse} worse, {missed} intervals missed"
        );
        assert!(called_better + called_worse <= 5 && missed <= 12);
        assert!(runs.iter().all(|shots| shots.reach <= 1.0));
    }
}

#[test]
fn luck_has_a_mean_of_zero_and_explains_most_of_the_starters_spread() {
    for name in ["course", "classic", "kata"] {
        let rules = preset(name);
        let mut plain = Moments::default();
        let mut luck = Moments::default();
        let mut adjusted = Moments::default();
        for number in 0..2000 {
            let (shots, own_luck) = play(Level::Starter, &rules, OTHER_GAMES + number);
            plain.add(shots.into(), 1);
            luck.add(own_luck, 1);
            adjusted.add(f64::from(shots) + own_luck, 1);
        }
        assert!(luck.mean().abs() < 3.0 * luck.error(), "{name}: {luck:?}");
        assert!(adjusted.deviation() < plain.deviation() / 3.0, "{name}");
    }
}

#[test]
fn the_presets_figures_are_those_of_todays_bots() {
    for (name, _) in PRESETS {
        let rules = preset(name);
        for &(level, listed) in Scale::of(&rules).levels() {
            let games = if level == Level::Expert { 30 } else { 150 };
            let limits = MeasureLimits {
                fleets: games,
                ..MeasureLimits::default()
            };
            let found = measured(limits, |fleet| {
                Some(play(level, &rules, OTHER_GAMES + fleet))
            });
            let found = found.shots().unwrap();
            assert!(
                (found.mean - listed.mean).abs() < 2.0 * found.reach.hypot(listed.reach),
                "{name}, {level}: {found:?}"
            );
        }
    }
}

#[test]
#[ignore = "it takes minutes"]
fn the_presets_figures_can_be_measured_again() {
    let measured = PRESETS.map(|(name, _)| {
        let figures = LEVELS.map(|level| measure(level, &preset(name), 100_000, 0.1));
        (name, figures.map(|shots| (shots.mean, shots.reach)))
    });
    assert_eq!(format!("{measured:.2?}"), format!("{PRESETS:.2?}"));
}

#[test]
fn under_course_each_level_is_clearly_stronger_than_the_one_before_but_there_is_little_room() {
    let scale = Scale::of(&preset("course"));
    assert_eq!(
        scale
            .levels()
            .iter()
            .map(|(level, _)| *level)
            .collect::<Vec<_>>(),
        LEVELS
    );
    for pair in scale.levels().windows(2) {
        assert!(
            pair[0].1.mean - pair[1].1.mean > pair[0].1.reach.hypot(pair[1].1.reach),
            "{pair:?}"
        );
    }
    assert!(scale.has_little_room() && !Scale::of(&preset("classic")).has_little_room());
}

#[test]
fn a_level_is_named_only_where_both_bounds_agree() {
    let scale = Scale::of(&preset("classic"));
    for (mean, reach, expected) in [
        (100.0, 0.0, ["none", "none"]),
        (80.0, 1.0, ["random", "random"]),
        (64.0, 1.0, ["starter", "starter"]),
        (56.0, 4.0, ["starter", "hunter"]),
        (44.0, 1.0, ["density", "expert"]),
        (40.0, 1.0, ["expert", "expert"]),
    ] {
        assert_eq!(scale.bounds(Shots { mean, reach }).names(), expected);
    }
}

#[test]
fn forfeits_are_counted_apart_and_each_limit_ends_a_measurement() {
    let usual = MeasureLimits::default();
    let crashing = measured(usual, |fleet| (fleet % 2 == 1).then_some((50, 0.0)));
    assert_eq!(
        (
            crashing.fleets(),
            crashing.forfeits(),
            crashing.shots().unwrap().mean
        ),
        (200, 100, 50.0)
    );
    let hopeless = measured(usual, |_| None);
    assert_eq!(
        (hopeless.fleets(), hopeless.shots()),
        (HOPELESS_AFTER, None)
    );

    let erratic = |fleet: u64| Some((20 + 80 * (fleet % 2) as u32, 0.0));
    assert_eq!(measured(usual, erratic).fleets(), 1000);
    let time = Duration::from_secs(3);
    assert_eq!(
        measured(MeasureLimits { time, ..usual }, erratic).fleets(),
        30
    );
    assert_eq!(
        measured(MeasureLimits { fleets: 0, ..usual }, erratic).shots(),
        None
    );
}
