//! The final.

use crate::harness::{Scratch, assert_has, wait_until};
use crate::standings::builtins;
use crate::tournaments::{finished, standings};

pub(crate) fn with_a_final(settings: &str) -> Scratch {
    let dir = Scratch::new();
    let field = [
        ("Ace", "density"),
        ("Bo", "hunter"),
        ("Cy", "hunter"),
        ("Di", "random"),
        ("Ed", "random"),
        ("Flo", "random"),
    ];
    dir.write(
        "t.toml",
        format!(
            "seed = 1\nrules = 'solo'\ngames = 4\nplayoff = 5\n{settings}\n{}",
            builtins(&field)
        ),
    );
    dir
}

#[test]
fn the_final_follows_the_round_robin_and_leaves_its_standings_alone() {
    let dir = with_a_final("playoff_games = 3");
    let quiet = dir.run("tournament t.toml --out results --no-spoilers");
    assert!(
        ["Ace", "Bo", "champion"]
            .iter()
            .all(|word| !quiet.contains(word)),
        "{quiet}"
    );
    let output = dir.run("tournament t.toml --out results");
    assert_has(
        &output,
        &[
            "nothing to play",
            "Round 1: Ace has a bye",
            "Round 3: ",
            "The champion is",
            "60 of 60 games",
        ],
    );
    assert_eq!(output.matches("has a bye").count(), 3);
    assert!(
        standings(&dir, "results")
            .iter()
            .all(|row| row["games"] == 20)
    );
    assert!((68..=72).contains(&finished(&dir, "results")));
}

#[test]
fn it_is_the_same_after_a_kill_and_after_shards() {
    let dir = with_a_final("playoff_games = 201\nseries = true");
    let bracket = |output: String| {
        output
            .lines()
            .filter(|line| line.starts_with("Round"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let whole = bracket(dir.run("tournament t.toml --out whole"));
    for shard in 1..=2 {
        dir.run(&format!(
            "tournament t.toml --out s{shard} --shard {shard}/2"
        ));
    }
    assert_has(
        &dir.run("merge s1 s2 --out merged"),
        &["The final is still to be played"],
    );
    let mut run = dir.start("tournament t.toml --out merged");
    wait_until("a game of the final", || {
        finished(&dir, "merged") > 60 || run.status().is_some()
    });
    drop(run);
    assert_eq!(bracket(dir.run("tournament t.toml --out merged")), whole);
}
