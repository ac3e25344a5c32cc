//! Going on with a tournament after teams have changed, come or gone.

use std::fs;

use battleship_store::{BuildId, StoreReader};

use crate::class::{class, player};
use crate::harness::{BINARY, CHECKOUT, Process, Scratch, assert_has, wait_until};
use crate::standings::builtins;
use crate::students::{BUILT_IN, program, scratch, start};
use crate::tournaments::{finished, standings};

/// Each game's number and teams, with `!` for one that is superseded.
fn games(dir: &Scratch, out: &str) -> Vec<String> {
    let listed = dir.json(&format!("games --json --dir {out}"));
    let line = |game: &serde_json::Value| {
        let mut names = ["first", "second"].map(|side| game["names"][side].as_str().unwrap());
        names.sort_unstable();
        format!(
            "{}{}{}",
            game["id"],
            names.concat(),
            if game["superseded"] == true { "!" } else { "" }
        )
    };
    listed.as_array().unwrap().iter().rev().map(line).collect()
}

#[test]
fn a_plain_rerun_warns_and_an_update_plays_only_what_it_needs() {
    let Some(dir) = class("games = 1") else {
        return;
    };
    for name in ["a", "b", "c", "d"] {
        dir.write(&format!("entregas/{name}.py"), player(name));
    }
    let run = |flags: &str| start(&dir, &format!("tournament t.toml --out results {flags}"));
    run("").succeeds();
    dir.write("entregas/b.py", player("second version"));
    dir.write("entregas/e.py", player("late"));
    fs::remove_file(dir.path("entregas/d.py")).unwrap();
    let warnings = [
        "The files of b have changed. Add --update",
        "e is new",
        "d is no longer there",
        "nothing to play",
    ];
    assert_has(&run("").succeeds(), &warnings);

    let file = fs::read_to_string(dir.path("t.toml")).unwrap();
    dir.write(
        "t.toml",
        file.replace("games = 1", "games = 2\nmove_timeout = 9"),
    );
    assert_has(&run("--update").fails(), &["other limits"]);
    dir.write("t.toml", file.replace("games = 1", "games = 2"));
    assert_has(&run("").fails(), &["--update"]);
    let changes = [
        "b has changed",
        "e is new, and joins",
        "d is no longer there, and is withdrawn",
        "12 of 12 games",
    ];
    assert_has(&run("--update").succeeds(), &changes);
    let expected =
        "1ab! 2ac 3ad! 4bc! 5bd! 6cd! 7ab 8ae 9bc 10be 11ce 12ab 13ae 14bc 15be 16ce 17ac";
    assert_eq!(games(&dir, "results").join(" "), expected);
    assert!(
        standings(&dir, "results")
            .iter()
            .all(|row| row["games"] == 6 && row["name"] != "d")
    );
    assert_has(&dir.run("games 7 --dir results"), &["| second version"]);
    assert!(
        dir.path("results/teams/e.html").exists() && !dir.path("results/teams/d.html").exists()
    );

    let written = || {
        fs::metadata(dir.path("results/report.html"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = written();
    assert_has(&run("--update").succeeds(), &["nothing to play"]);
    assert_eq!(written(), before);
}

#[test]
fn a_change_in_the_folder_of_a_command_is_noticed_too() {
    let Some(dir) = scratch() else { return };
    dir.write(
        "t.toml",
        format!(
            "games = 1\n{BUILT_IN}{}",
            program(&dir, "a", "play(start())")
        ),
    );
    start(&dir, "tournament t.toml --out results").succeeds();
    assert!(
        !start(&dir, "tournament t.toml --out results")
            .succeeds()
            .contains("--update")
    );
    program(&dir, "a", "CELLS.reverse(); play(start())");
    assert_has(
        &start(&dir, "tournament t.toml --out results").succeeds(),
        &["The files of a have changed"],
    );
    start(&dir, "tournament t.toml --out results --update").succeeds();
    assert_eq!(games(&dir, "results"), ["1Housea!", "2Housea"]);
}

#[test]
fn an_update_survives_a_kill_at_each_of_its_steps() {
    let dir = Scratch::new();
    if !crate::outside::has("strace") {
        return;
    }
    let file = |level| {
        dir.write(
            "t.toml",
            format!(
                "seed = 1\ngames = 2\nrules = 'solo'\n{}",
                builtins(&[("a", "hunter"), ("b", "hunter"), ("c", level)])
            ),
        )
    };
    file("random");
    dir.run("tournament t.toml --out before");
    file("density");
    let copy = |to: &str| Process::start(dir.command("cp").args(["-R", "before", to])).succeeds();
    copy("whole");
    dir.run("tournament t.toml --out whole --update");
    for (calls, numbers) in [
        ("rename,renameat,renameat2", vec![1, 2, 3, 4]),
        ("pwrite64", vec![1, 9, 14, 22, 30, 45]),
    ] {
        for number in numbers {
            let out = format!("{}{number}", &calls[..2]);
            let inject = format!("inject={calls}:signal=KILL:when={number}");
            copy(&out);
            let arguments = [
                "-fo",
                "/dev/null",
                "-e",
                &inject,
                BINARY,
                "tournament",
                "t.toml",
                "--update",
                "--out",
                &out,
            ];
            let mut killed = Process::start(dir.command("strace").args(arguments));
            wait_until("its end", || killed.status().is_some());
            dir.run(&format!("tournament t.toml --out {out} --update"));
            assert_eq!(
                (games(&dir, &out), standings(&dir, &out)),
                (games(&dir, "whole"), standings(&dir, "whole"))
            );
        }
    }
}

#[test]
fn the_slurm_script_plays_hand_ins_on_a_local_disk_and_a_task_can_be_submitted_again() {
    let Some(dir) = class("games = 2") else {
        return;
    };
    for name in ["a", "b", "c"] {
        dir.write(&format!("entregas/{name}.py"), player(name));
    }
    let path = format!(
        "{}:{}",
        std::path::Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for (task, count) in [("1", "2"), ("2", "1"), ("2", "1")] {
        let slurm = [
            ("SLURM_ARRAY_TASK_ID", task),
            ("SLURM_ARRAY_TASK_COUNT", count),
            ("SLURM_CPUS_PER_TASK", "2"),
            ("PATH", &path),
        ];
        Process::start(
            dir.command("sh")
                .args([&format!("{CHECKOUT}/examples/cluster/slurm.sh"), "t.toml"])
                .envs(slurm),
        )
        .succeeds();
        assert_eq!(finished(&dir, &format!("shards/{task}")), 3);
    }
    assert_has(
        &dir.run("merge shards/1 shards/2 --out results"),
        &["6 of 6 games"],
    );
    let grades = fs::read_to_string(dir.path("results/grades.csv")).unwrap();
    assert!(
        grades.lines().filter(|row| row.ends_with(",6,0")).count() == 3,
        "{grades}"
    );
    assert_has(
        &start(&dir, "tournament t.toml --out results").succeeds(),
        &["nothing to play"],
    );
}

#[test]
fn another_final_needs_no_new_league() {
    let dir = Scratch::new();
    let bots: String = ["A", "B", "C"]
        .map(|name| BUILT_IN.replace("House", name))
        .concat();
    let mut stored = Vec::new();
    for settings in [
        "",
        "playoff = 2\nplayoff_games = 1",
        "playoff = 3\nplayoff_games = 1",
        "",
    ] {
        // These rules have no draws, which would add games to a final.
        dir.write(
            "t.toml",
            format!("seed = 1\nrules = 'classic'\ngames = 1\n{settings}\n{bots}"),
        );
        dir.run("tournament t.toml --out results");
        let all = games(&dir, "results");
        assert_eq!(all[..3], ["1AB", "2AC", "3BC"]);
        stored.push((
            all.len() - 3,
            all.iter().filter(|game| game.ends_with('!')).count(),
        ));
    }
    assert_eq!(
        stored,
        [(0, 0), (1, 0), (3, 1), (3, 3)],
        "games of finals, and superseded ones"
    );
}

/// Its results go to `out`. `tests/formats/README.md` says what it holds.
fn copy_the_sample_of_format_2(dir: &Scratch, out: &str) {
    let sample = format!("{CHECKOUT}/tests/formats/tournament-v2");
    let line = format!("cp -r '{sample}'/. . && mkdir {out} && mv state {out}/.battleship");
    Process::start(dir.command("sh").args(["-c", &line])).succeeds();
}

#[test]
fn a_shard_of_format_2_is_merged_and_goes_on() {
    let Some(dir) = scratch() else { return };
    copy_the_sample_of_format_2(&dir, "shard");
    let first_game: serde_json::Value =
        serde_json::from_slice(&fs::read(dir.path("game-1.json")).unwrap()).unwrap();
    assert_has(
        &dir.start("merge shard --out merged").fails(),
        &["2 games are missing"],
    );
    for out in ["shard", "merged"] {
        let output = start(&dir, &format!("tournament class.toml --out {out}")).succeeds();
        assert_has(&output, &["6 of 6 games", "carla did not build"]);
        assert!(!output.contains("--update"), "{output}");
        assert_eq!(dir.json(&format!("games 1 --json --dir {out}")), first_game);
        assert_has(&dir.run(&format!("games 5 --dir {out}")), &["| game 2"]);
        assert_eq!(finished(&dir, out), 7);
    }
}

/// Format 2 stored a crash as a shot at each of the nine cells.
#[test]
fn the_fleets_that_may_hide_a_crash_in_format_2_are_played_again() {
    let Some(dir) = scratch() else { return };
    copy_the_sample_of_format_2(&dir, "old");
    start(&dir, "tournament class.toml --out old").succeeds();
    let records = StoreReader::open(&dir.path("old/.battleship"))
        .unwrap()
        .records()
        .unwrap();
    let measures = (0..3).flat_map(|build| records.measures_of(BuildId(build)));
    let kept = Vec::from_iter(
        measures
            .filter(|measure| measure.time.is_zero())
            .map(|measure| measure.shots),
    );
    assert_eq!((kept.len(), kept.iter().max()), (49, Some(&8)));
}
