//! `eval` with a student's program.

use rustix::process::Signal;

use crate::harness::{BINARY, assert_has, wait_until};
use crate::students::{PLAY_TINY, TINY_RULES, codes, command, json_of, program, scratch, start};
use crate::tournaments::finished;

#[test]
fn a_program_meets_the_same_fleets_as_a_built_in_bot_and_gets_the_same_keys() {
    let Some(dir) = scratch() else { return };
    program(&dir, "a", "CELLS = ['A1'] + CELLS; play(start())");
    let own = json_of(&mut command(
        &dir,
        "eval a.py --games 6 --seed 3 --json --out kept",
    ));
    let builtin = dir.json("eval --bot hunter --games 6 --seed 3 --json");
    assert!(
        builtin
            .as_object()
            .unwrap()
            .keys()
            .all(|key| own.get(key).is_some()),
        "{own}"
    );
    assert_eq!(
        (codes(&own), &own["forfeits"], &own["games"]),
        (vec!["repeated-shot"], &0.into(), &6.into())
    );

    let games: Vec<_> = (1..=6)
        .map(|id| dir.json(&format!("games {id} --json --dir kept")))
        .collect();
    let shots: u64 = games
        .iter()
        .map(|game| game["reports"]["first"]["shots"].as_u64().unwrap())
        .sum();
    let histogram = own["histogram"].as_array().unwrap().iter().zip(0..);
    assert_eq!(
        histogram
            .map(|(games, shots)| games.as_u64().unwrap() * shots)
            .sum::<u64>(),
        shots
    );
    assert!(
        games
            .iter()
            .all(|game| game["reports"]["second"]["shots"] == 0
                && game["ending"]["winner"] == "first")
    );
    let compared = json_of(&mut command(
        &dir,
        "eval a.py --baseline hunter --games 6 --seed 3 --json",
    ));
    assert_eq!(
        (&compared["baseline"]["histogram"], &compared["shots"]),
        (&builtin["histogram"], &own["shots"])
    );
}

#[test]
fn a_program_that_crashes_now_and_then_has_the_figure_that_a_tournament_would_mark() {
    let Some(dir) = scratch() else { return };
    dir.write("tiny.toml", TINY_RULES);
    program(
        &dir,
        "a",
        &format!("if int(os.environ['BATTLESHIP_SEED']) % 4 == 0: start(); 1 / 0\n{PLAY_TINY}"),
    );
    let own = json_of(&mut command(
        &dir,
        "eval a.py --rules tiny.toml --seed 1 --json",
    ));
    // Of the 12 places of the ship, a sweep needs 72 shots in all.
    let [low, high] = ["low", "high"].map(|end| own["shots"][end].as_f64().unwrap());
    assert!(low < 6.0 && 6.0 < high && high - low < 0.6, "{own}");
    assert_eq!(
        own["games"].as_u64().unwrap() - own["not_sunk"].as_u64().unwrap(),
        100
    );
    assert!(own["not_sunk"] == own["forfeits"] && own["forfeits"].as_u64() > Some(15));
}

#[test]
fn a_comparison_stops_once_it_is_sure_and_says_what_would_settle_an_unclear_one() {
    let Some(dir) = scratch() else { return };
    program(&dir, "a", "play(start())");
    program(&dir, "b", "CELLS.reverse(); play(start())");
    let worse = json_of(&mut command(
        &dir,
        "eval a.py --baseline density --rules solo --seed 1 --json",
    ));
    assert!(
        worse["verdict"] == "worse"
            && worse["games"] == 30
            && worse["difference"]["low"].as_f64() > Some(0.0),
        "{worse}"
    );
    let better =
        format!("eval --baseline a.py --rules solo --games 8 --seed 1 --json -- {BINARY} join");
    assert_eq!(json_of(&mut command(&dir, &better))["verdict"], "better");
    assert_has(
        &start(&dir, "eval a.py --baseline b.py --games 8 --seed 1").succeeds(),
        &["unclear", "would settle it"],
    );
}

#[test]
fn a_program_plays_series_with_its_memory() {
    let Some(dir) = scratch() else { return };
    let habit = "path = os.environ['BATTLESHIP_MEMORY'] + '/games'; open(path, 'a').write('x')\n\
                 print('game', os.path.getsize(path)); play(start())";
    program(&dir, "a", habit);
    let figures = json_of(&mut command(
        &dir,
        "eval a.py --against admiral --series 10 --games 10 --rules solo --json --out kept",
    ));
    assert_eq!(
        (
            figures["tenths"].as_array().unwrap().len(),
            &figures["forfeits"]
        ),
        (10, &0.into())
    );
    assert_has(&dir.run("games 10 --dir kept"), &["| game 10"]);
}

#[test]
fn ctrl_c_prints_the_figures_so_far_and_a_hopeless_program_is_not_waited_for() {
    let Some(dir) = scratch() else { return };
    program(&dir, "a", "play(start())");
    let run = start(&dir, "eval a.py --games 100000 --out kept");
    wait_until("some games", || finished(&dir, "kept") > 2);
    run.signal(Signal::INT);
    assert_has(&run.fails(), &["Shots: ", "Forfeits: 0"]);
    program(&dir, "b", "start(); 1 / 0");
    assert_has(
        &start(&dir, "eval b.py --games 100000").fails(),
        &["4 games", "[crashed]", "ZeroDivisionError", "every game"],
    );
}
