//! Any two programs meet, a person plays their own, and the games are kept for study.

use serde_json::Value;

use crate::browser_play::Guest;
use crate::harness::{assert_has, wait_until};
use crate::pty::Terminal;
use crate::screens::{cells, sweep};
use crate::students::{PLAY_TINY, TINY_RULES, scratch, source, start};

const STARTER: &str = include_str!("../../examples/python/bot.py");

#[test]
fn a_program_meets_another_and_is_compared_with_a_third() {
    let Some(dir) = scratch() else { return };
    dir.write(
        "r.toml",
        "columns = 6\nrows = 6\n[[ship]]\nletter = 'S'\nlength = 4\ncount = 1\n",
    );
    dir.write("good.py", STARTER);
    dir.write("blind.py", STARTER.replace("near or fresh", "fresh"));
    let eval = |words: &str| {
        start(
            &dir,
            &format!("eval good.py --rules r.toml --seed 1 {words}"),
        )
        .succeeds()
    };
    assert_has(
        &eval("--against blind.py --games 10"),
        &["To sink its fleet, blind", "95% interval"],
    );
    assert_has(
        &eval("--against hunter --baseline blind.py"),
        &["wins in 100 games", "It is better than blind"],
    );
    assert_has(
        &eval("--series 4 --games 16 --baseline blind.py"),
        &["It is better than blind"],
    );
    assert_has(&eval("--against admiral --games 2"), &["remembers nothing"]);
    assert_has(
        &dir.run("eval --bot hunter --games 50"),
        &[
            "95% interval",
            "The built-in bots need",
            "Little skill can show",
        ],
    );
}

#[test]
fn a_person_plays_their_own_program_in_the_terminal_and_in_the_browser() {
    let Some(dir) = scratch() else { return };
    dir.write("tiny.toml", TINY_RULES);
    dir.write("mine.py", source(PLAY_TINY));
    let mut terminal = Terminal::start(
        &dir,
        "PATH=/usr/bin:/bin play --bot mine.py --rules tiny.toml",
    );
    terminal.shows("A  B  C");
    terminal.answer("a\r", "Your turn");
    sweep(&mut terminal, cells('C', 3), "Score");
    terminal.type_in("q");
    assert_eq!(terminal.exit_code(), 0);

    let program = start(&dir, "play --bot mine.py --rules tiny.toml --web 0");
    let end = Guest::new(&program)
        .begin(serde_json::json!({ "name": "Ana", "ships": ["S-B3-H"] }))
        .play_out(3);
    assert_eq!(end["names"]["second"], "mine.py", "{end}");
}

#[test]
fn games_are_sorted_written_one_a_line_and_opened_at_a_move() {
    let Some(dir) = scratch() else { return };
    dir.write("tiny.toml", TINY_RULES);
    dir.write("mine.py", source(PLAY_TINY));
    start(
        &dir,
        "eval mine.py --rules tiny.toml --games 8 --seed 1 --out kept",
    )
    .succeeds();
    let lines = dir.run("games kept --jsonl --sort most-shots");
    let games: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let lengths: Vec<usize> = games
        .iter()
        .map(|game| game["moves"].as_array().unwrap().len())
        .collect();
    assert!(
        lengths.len() == 8 && lengths.is_sorted_by(|a, b| a >= b) && lengths[0] > lengths[7],
        "{lengths:?}"
    );
    let whole = dir.json(&format!("games {} --dir kept --json", games[0]["id"]));
    assert_eq!(
        (&games[0]["fleets"], &games[0]["moves"]),
        (&whole["fleets"], &whole["moves"])
    );
    Terminal::start(&dir, "replay 1 --dir kept --move 2").shows("Move 2 of");
    assert_has(
        &dir.start("replay 1 --dir kept --move 99").fails(),
        &["give a --move up to"],
    );
}

#[test]
fn a_game_against_ones_own_program_outlives_a_restart_and_another_browser_and_a_rematch_has_its_edits()
 {
    let Some(dir) = scratch() else { return };
    dir.write("tiny.toml", TINY_RULES);
    dir.write("mine.py", source(PLAY_TINY));
    let open = || {
        start(
            &dir,
            "play --bot mine.py --rules tiny.toml --web 0 --state kept",
        )
    };
    let wish = |name: &str| serde_json::json!({ "name": name, "ships": ["S-B3-H"] });
    let has_its_turn =
        |guest: &Guest| wait_until("its turn", || guest.ask("look")["phase"] == "ownTurn");
    let program = open();
    let ana = Guest::new(&program).begin(wish("Ana"));
    has_its_turn(&ana);
    let beto = Guest::new(&program).begin(wish("Beto"));
    has_its_turn(&beto);
    assert_eq!(beto.play_out(3)["verdict"]["reason"], "sunk");
    drop(program);

    let program = open();
    let ana = ana.at(&program);
    assert_eq!(ana.play_out(3)["verdict"]["reason"], "sunk");
    dir.write("mine.py", source("start(); 1 / 0"));
    let end = ana.begin(wish("Ana")).play_out(3);
    assert!(end.to_string().contains("It crashed"), "{end}");
}
