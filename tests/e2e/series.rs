//! Series: who remembers what, and for how long.

use std::fs;

use rustix::process::Signal;
use serde_json::Value;

use crate::harness::{FLEET, Scratch, assert_has, wait_until};
use crate::students::{BUILT_IN, program, scratch, start};
use crate::tournaments::{finished, standings};

/// It prints how many games it remembers, and counts this one both before and after playing it.
const COUNTER: &str = "
assert sys.argv[1] == os.environ['BATTLESHIP_MEMORY']
path = os.path.join(sys.argv[1], 'games')
print(len(open(path).read()) / 2 if os.path.exists(path) else 0.0)
open(path, 'a').write('x'); play(start()); time.sleep(0.3); open(path, 'a').write('x')";

fn shots_of_the_built_in_bot(dir: &Scratch, id: u64) -> u64 {
    dir.json(&format!("games {id} --json"))["reports"]["second"]["shots"]
        .as_u64()
        .unwrap()
}

#[test]
fn the_built_in_bot_remembers_each_team_by_its_name() {
    let dir = Scratch::new();
    dir.write("fleet.txt", FLEET.replace(' ', "\n"));
    let _server = dir.serve("--opponent admiral --seed 1");
    let join = |team: &str, games| {
        dir.run(&format!(
            "join --team {team} --bot random --fleet fleet.txt --seed 1 --quiet --games {games}"
        ))
    };
    assert_has(&join("Ana", 5), &["In all: "]);
    join("Beto", 1);
    assert_eq!(
        shots_of_the_built_in_bot(&dir, 5),
        20,
        "a fleet that comes again is sunk without a miss"
    );
    assert!(shots_of_the_built_in_bot(&dir, 6) > 30);
}

#[test]
fn eval_shows_a_series_by_tenths() {
    let dir = Scratch::new();
    let line = "eval --bot learner --against density --rules solo --series 30 --games 100 --seed 1";
    let figures = dir.json(&format!("{line} --json"));
    assert_eq!(
        (
            &figures["games"],
            figures["tenths"].as_array().unwrap().len()
        ),
        (&120.into(), 10)
    );
    assert!(figures["win_rate"].as_f64() > Some(0.6), "{figures}");
    assert_has(&dir.run(line), &["Tenth of the series"]);
}

#[test]
fn a_programs_memory_lasts_for_one_pair_and_goes_on_from_the_last_stored_game() {
    let Some(dir) = scratch() else { return };
    let counter = program(&dir, "counter", COUNTER).replace(".py']", ".py', '{memory}']");
    dir.write(
        "t.toml",
        format!(
            "series = true\ngames = 5\n{BUILT_IN}{}{counter}",
            BUILT_IN.replace("House", "Twin")
        ),
    );
    let run = start(&dir, "tournament t.toml --out results --jobs 1");
    wait_until("two of its games", || finished(&dir, "results") >= 7);
    run.signal(Signal::KILL);
    drop(run);
    start(&dir, "tournament t.toml --out results").succeeds();
    for id in (1..=15).filter(|id| id % 3 != 1) {
        assert_has(
            &dir.run(&format!("games {id} --dir results")),
            &[&format!("| {}.0", (id - 1) / 3)],
        );
    }
    assert_eq!(
        fs::read_dir(dir.path("results/.battleship/memory/2-2"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_memory_counts_toward_the_quota_and_one_that_is_too_large_is_dropped() {
    let Some(dir) = scratch() else { return };
    let hoard = "path = os.environ['BATTLESHIP_MEMORY'] + '/hoard'\nif os.path.exists(path):\n    \
                 open(path, 'ab').write(b'x' * (30 << 20)); print(os.path.getsize(path) >> 20); time.sleep(999)\n\
                 open(path, 'wb').write(b'x' * (40 << 20)); play(start())";
    dir.write(
        "t.toml",
        format!(
            "series = true\ngames = 3\n{BUILT_IN}{}",
            program(&dir, "a", hoard)
        ),
    );
    start(&dir, "tournament t.toml --out results").succeeds();
    assert_has(&dir.run("games 3 --dir results"), &["[mailbox-flood]"]);
    assert_eq!(
        fs::metadata(dir.path("results/.battleship/memory/1-1/3/hoard"))
            .unwrap()
            .len(),
        40 << 20
    );
}

#[test]
fn built_in_bots_play_the_same_series_in_shards_and_after_a_kill() {
    let dir = Scratch::new();
    let bots = ["admiral", "learner", "density"]
        .map(|level| format!("[[bot]]\nname = '{level}'\nbuiltin = '{level}'\n"));
    dir.write(
        "t.toml",
        format!(
            "series = true\ngames = 40\nseed = 1\nrules = 'solo'\n{}",
            bots.concat()
        ),
    );
    let last_games = |out: &str| {
        [118, 119, 120]
            .map(|id| dir.json(&format!("games {id} --json --dir {out}"))["moves"].clone())
    };
    dir.run("tournament t.toml --out whole");
    assert!(
        last_games("whole")
            .iter()
            .all(|moves| *moves != Value::Null)
    );
    assert_eq!(standings(&dir, "whole")[2]["name"], "density");

    assert_has(
        &dir.run("tournament t.toml --out s1 --shard 1/2"),
        &["80 of 120 games"],
    );
    let mut run = dir.start("tournament t.toml --out s2 --shard 2/2");
    wait_until("a game", || {
        finished(&dir, "s2") > 3 || run.status().is_some()
    });
    drop(run);
    dir.run("tournament t.toml --out s2 --shard 2/2");
    dir.run("merge s1 s2 --out merged");
    assert_eq!(
        (last_games("merged"), standings(&dir, "merged")),
        (last_games("whole"), standings(&dir, "whole"))
    );
}
