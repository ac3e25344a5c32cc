//! `tournament` and `merge`, with programs that work.

use std::fs;

use rustix::process::Signal;
use serde_json::Value;

use crate::harness::{BINARY, CHECKOUT, Process, Scratch, assert_has, wait_until};
use crate::outside::{can, has, has_sandbox};

const BUILTINS: &str = "[[bot]]\nname = 'Hunter'\nbuiltin = 'hunter'\n[[bot]]\nname = '=Random()'\nbuiltin = 'random'\n";

/// Two built-in bots and two seeded programs, so that every game repeats.
fn field(settings: &str) -> String {
    let seats = "'--dir', '..', '--dialect', 'seats', '--seat', '{seat}'";
    format!(
        "{settings}\n{BUILTINS}[[bot]]\nname = 'Ñu'\ncommand = ['{BINARY}', 'join', '--bot', 'density', '--seed', '1']\n\
         [[bot]]\nname = 'Old'\ndialect = 'seats'\ncommand = ['{BINARY}', 'join', '--bot', 'hunter', '--seed', '2', {seats}]\n"
    )
}

pub(crate) fn standings(dir: &Scratch, out: &str) -> Vec<Value> {
    serde_json::from_slice(&fs::read(dir.path(out).join("standings.json")).unwrap()).unwrap()
}

pub(crate) fn finished(dir: &Scratch, out: &str) -> usize {
    let output = dir
        .command(BINARY)
        .args(["games", "--json", "--dir", out])
        .output()
        .unwrap();
    serde_json::from_slice::<Vec<Value>>(&output.stdout)
        .unwrap_or_default()
        .iter()
        .filter(|game| !game["ending"].is_null())
        .count()
}

#[test]
fn the_example_tournament_runs_as_it_is() {
    if !has("/usr/bin/python3") || !has_sandbox() {
        return;
    }
    let dir = Scratch::new();
    let output = dir.run(&format!(
        "tournament {CHECKOUT}/examples/tournament.toml --out results"
    ));
    assert_has(
        &output,
        &[
            "Python starter",
            "95% interval",
            "Points against row",
            "60 of 60 games",
        ],
    );
    let rows = standings(&dir, "results");
    assert!(rows.iter().all(|row| row["games"] == 30
        && row["forfeits"] == 0
        && row["rating_low"].as_f64() < row["rating_high"].as_f64()));
    assert_has(
        &dir.run("replay 3 --dir results"),
        &["Python starter fires at"],
    );
    assert_has(
        &dir.start("serve --dir results").fails(),
        &["a tournament's games"],
    );
}

#[test]
fn the_starter_bots_pass_the_check() {
    let dir = Scratch::new();
    let source = format!("{CHECKOUT}/examples/cpp/bot.cpp");
    if !has("/usr/bin/python3 g++")
        || !has_sandbox()
        || !can(dir.command("g++").args([
            "-std=c++17",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-o",
            "bot",
            &source,
        ]))
    {
        return;
    }
    for command in [
        "./bot".into(),
        format!("python3 {CHECKOUT}/examples/python/bot.py"),
    ] {
        let output = dir.run(&format!("check --games 2 --turns free -- {command}"));
        assert_eq!(output.matches("(fleet sunk)").count(), 2, "{output}");
        assert_has(&output, &["It finished every game"]);
    }
}

#[test]
fn shards_and_an_interrupted_run_equal_the_whole() {
    let dir = Scratch::new();
    dir.write("t.toml", field("games = 8\nseed = 5\nrules = 'solo'"));
    let command = |rest: &str| format!("tournament t.toml --no-sandbox --out {rest}");
    dir.run(&command("whole"));
    let whole = standings(&dir, "whole");
    assert!(
        whole
            .iter()
            .all(|row| row["games"] == 24 && row["forfeits"] == 0)
    );
    assert_has(
        &fs::read_to_string(dir.path("whole/standings.csv")).unwrap(),
        &["name,games,wins,", "\n'=Random(),24,", "\nÑu,24,"],
    );
    let starts = dir
        .json("games --json --dir whole")
        .as_array()
        .unwrap()
        .iter()
        .filter(|game| game["names"]["first"] == "Old")
        .count();
    assert_eq!(starts, 12);

    for shard in 1..=3 {
        dir.run(&command(&format!("s{shard} --shard {shard}/3")));
    }
    assert_has(
        &dir.start("merge s1 s3 --out merged").fails(),
        &["16 games are missing: 2 ("],
    );
    assert_has(
        &dir.run("merge s2 s3 --out merged"),
        &["16 duplicate games"],
    );
    assert_eq!(standings(&dir, "merged"), whole);

    for signal in [Signal::KILL, Signal::INT, Signal::KILL] {
        let before = finished(&dir, "resumed");
        let mut run = dir.start(&command("resumed --jobs 1"));
        wait_until("some games", || {
            finished(&dir, "resumed") > before || run.status().is_some()
        });
        if run.status().is_none() {
            run.signal(signal);
        }
        wait_until("its end", || run.status().is_some());
    }
    dir.run(&command("resumed"));
    assert_eq!(standings(&dir, "resumed"), whole);
}

#[test]
fn a_changed_file_and_a_foreign_shard_are_noticed() {
    let dir = Scratch::new();
    dir.write("t.toml", BUILTINS);
    let output = dir.run("tournament t.toml --out a");
    let store = rusqlite::Connection::open(dir.path("a/.battleship/games.db")).unwrap();
    let seed: String = store
        .query_row(
            "SELECT state -> '$.settings.seed' FROM competition",
            [],
            |row| row.get(0),
        )
        .unwrap();
    assert!(!output.contains(&seed));
    dir.write("t.toml", format!("# only a comment\r\n{BUILTINS}"));
    assert_eq!(
        dir.run("tournament t.toml --out a"),
        format!("There was nothing to play.\n{output}")
    );
    dir.run("tournament t.toml --out b");
    assert_has(
        &dir.start("merge a b --out c").fails(),
        &["another tournament"],
    );
    assert_has(
        &dir.start("tournament t.toml --out c --shard 1/2").fails(),
        &["seed = "],
    );
    dir.write("t.toml", BUILTINS.replace("'random'", "'density'"));
    assert_has(
        &dir.start("tournament t.toml --out a").fails(),
        &["other bots"],
    );
}

#[test]
fn a_mistake_in_the_file_names_its_line_before_anything_starts() {
    let dir = Scratch::new();
    dir.write("t.toml", format!("rules = 'clasic'\n{BUILTINS}"));
    assert_has(
        &dir.start("tournament t.toml --out results").fails(),
        &["line 1: there is no preset"],
    );
    dir.write("t.toml", format!("games = 1\ngames = 2\n{BUILTINS}"));
    assert_has(
        &dir.start("tournament t.toml --out results --lang es")
            .fails(),
        &["línea 2: clave repetida"],
    );
    assert!(!dir.path("results").exists());
}

#[test]
fn a_schedule_of_millions_of_games_is_never_held_whole() {
    let dir = Scratch::new();
    let bots: String = (0..30)
        .map(|number| format!("[[bot]]\nname = 'b{number}'\nbuiltin = 'random'\n"))
        .collect();
    dir.write("t.toml", format!("games = 100000\nseed = 1\n{bots}"));
    let within_400_mb = |line: &str| {
        Process::start(dir.command("sh").args([
            "-c",
            &format!("ulimit -d 400000; exec \"$0\" {line}"),
            BINARY,
        ]))
    };
    let mut run = within_400_mb("tournament t.toml --out big --jobs 1");
    wait_until("a game", || {
        finished(&dir, "big") > 0 || run.status().is_some()
    });
    run.signal(Signal::INT);
    assert_has(&run.fails(), &["of 43500000 games are played"]);
    assert_has(
        &within_400_mb("merge big --out all").fails(),
        &["games are missing"],
    );
}

/// `tests/formats/README.md` says what the folder holds.
#[test]
fn a_stopped_tournament_of_format_1_goes_on() {
    if !has("python3") {
        return;
    }
    let dir = Scratch::new();
    let sample = format!("{CHECKOUT}/tests/formats/tournament-v1");
    for (name, place) in [
        ("games.db", "out/.battleship"),
        ("tournament.json", "out/.battleship"),
        ("class.toml", "."),
    ] {
        dir.write(
            &format!("{place}/{name}"),
            fs::read(format!("{sample}/{name}")).unwrap(),
        );
    }
    dir.write(
        "team/bot.py",
        fs::read(format!("{CHECKOUT}/examples/python/bot.py")).unwrap(),
    );
    let forfeited: Value =
        serde_json::from_slice(&fs::read(format!("{sample}/game-3.json")).unwrap()).unwrap();
    assert_eq!(
        (finished(&dir, "out"), dir.json("games 3 --json --dir out")),
        (6, forfeited.clone())
    );

    assert_has(
        &dir.start("merge out --out merged").fails(),
        &["6 games are missing"],
    );
    assert_has(
        &dir.run("tournament class.toml --out out --no-sandbox"),
        &["12 of 12 games"],
    );
    assert_has(
        &dir.run("merge out --out merged"),
        &["12 of 12 games", "6 duplicate games"],
    );
    assert_eq!(dir.json("games 3 --json --dir merged"), forfeited);
    assert_has(
        &dir.run("games 3 --dir out"),
        &["it crashed (exit status: 3)", "| boom"],
    );
}
