//! A fault of the machine stops the work and says so. It is never stored as a student's result.

use std::fs;
use std::process::Command;

use crate::harness::{Process, Scratch, assert_has, wait_until};
use crate::outside::{Mount, has};
use crate::students::{BUILT_IN, PLAY_TINY, TINY_RULES, command, scratch, source, start, zip_of};
use crate::tournaments::{finished, standings};

const TOURNAMENT: &str = "tournament t.toml --out results";

/// With Beto's hand-in, which plays.
fn class(settings: &str) -> Option<Scratch> {
    let dir = scratch()?;
    dir.write("tiny.toml", TINY_RULES);
    dir.write("class/beto.py", source(PLAY_TINY));
    dir.write(
        "t.toml",
        format!("submissions = 'class'\nrules = 'tiny.toml'\nfleets = 0\n{settings}"),
    );
    Some(dir)
}

/// Each team's name, games and forfeits, by name.
fn records(dir: &Scratch) -> String {
    let rows = standings(dir, "results");
    let mut lines: Vec<_> = rows
        .iter()
        .map(|row| {
            format!(
                "{} {}/{}",
                row["name"].as_str().unwrap(),
                row["games"],
                row["forfeits"]
            )
        })
        .collect();
    lines.sort();
    lines.join(", ")
}

/// Makes the temporary folder a filesystem of this size.
fn small_temporary_folder(dir: &Scratch, size: &str) -> Option<Mount> {
    let options = ["-t", "tmpfs", "-o", &format!("size={size}"), "tmpfs"];
    has("root").then(|| Mount::new(Command::new("mount").args(options), &dir.path("tmp")))?
}

#[test]
fn a_library_that_is_installed_later_is_found_by_the_next_run() {
    let table =
        "[[bot]]\nname = 'Cora'\ndir = 'cora'\ncommand = 'python3 bot.py'\nread = 'library'";
    let Some(dir) = class(&format!("games = 2\nread = 'library'\n{table}")) else {
        return;
    };
    let needy = format!(
        "sys.path.append('{}')\nimport charts\n{PLAY_TINY}",
        dir.path("library").display()
    );
    dir.write("class/ana.py", source(&needy));
    dir.write("cora/bot.py", source(&needy));
    dir.write("library/other.py", "");
    start(&dir, TOURNAMENT).succeeds();
    assert_eq!(records(&dir), "Cora 4/4, ana 4/4, beto 4/0");
    assert_has(&start(&dir, TOURNAMENT).succeeds(), &["nothing to play"]);

    dir.write("library/charts.py", "");
    start(&dir, &format!("{TOURNAMENT} --dry-run")).succeeds();
    assert_has(
        &start(&dir, TOURNAMENT).succeeds(),
        &["ana now finds", "Cora now finds"],
    );
    assert_eq!(records(&dir), "Cora 4/0, ana 4/0, beto 4/0");
    assert!(
        !fs::read_to_string(dir.path("results/teams/ana.html"))
            .unwrap()
            .contains("missing-dependency")
    );
    assert_has(&start(&dir, TOURNAMENT).succeeds(), &["nothing to play"]);
}

#[test]
fn a_disk_that_fills_during_a_build_fails_the_run_and_not_the_build() {
    let Some(dir) = class("games = 1") else {
        return;
    };
    let Some(small) = small_temporary_folder(&dir, "4m") else {
        return;
    };
    dir.write("class/ana/bot.py", source(PLAY_TINY));
    // Like a linker, it removes what it could not finish.
    let build = "LC_ALL=C head -c 9000000 /dev/zero > bot.o; ended=$?; rm bot.o; exit $ended";
    dir.write(
        "class/ana/bot.toml",
        format!("build = ['sh', '-c', '{build}']\ncommand = 'python3 bot.py'"),
    );
    let run = format!("{TOURNAMENT} --no-sandbox");
    assert_has(
        &start(&dir, &run).fails(),
        &["ana could not be built", "No space left"],
    );
    drop(small);
    start(&dir, &run).succeeds();
    assert_eq!(records(&dir), "ana 1/0, beto 1/0");
}

#[test]
fn an_update_with_a_full_temporary_folder_changes_nothing() {
    let Some(dir) = class("games = 1") else {
        return;
    };
    dir.write(
        "class/ana.zip",
        zip_of(&[
            ("bot.py", source(PLAY_TINY).as_bytes()),
            ("table", &[0; 2 << 20]),
        ]),
    );
    start(&dir, TOURNAMENT).succeeds();
    let Some(small) = small_temporary_folder(&dir, "1m") else {
        return;
    };
    assert_has(
        &start(&dir, &format!("{TOURNAMENT} --update")).fails(),
        &["ana could not be built", "No space left"],
    );
    drop(small);
    assert_has(
        &start(&dir, &format!("{TOURNAMENT} --update")).succeeds(),
        &["nothing to play"],
    );
}

#[test]
fn files_that_change_while_others_build_are_not_taken_for_the_hand_in() {
    let Some(dir) = class("games = 1") else {
        return;
    };
    // Every worker is kept at one of these until Beto's file has been overwritten.
    let wait = format!(
        "touch {0}/waiting; until [ -e {0}/go ]; do sleep 0.01; done",
        dir.path("").display()
    );
    let workers = std::thread::available_parallelism().unwrap().get();
    for number in 0..workers {
        dir.write(
            &format!("class/a{number}/bot.py"),
            source(&format!("# {number}\n{PLAY_TINY}")),
        );
        dir.write(
            &format!("class/a{number}/bot.toml"),
            format!("build = ['sh', '-c', '{wait}']\ncommand = 'python3 bot.py'"),
        );
    }
    let run = format!("{TOURNAMENT} --no-sandbox");
    let runner = start(&dir, &run);
    wait_until("a build", || dir.path("waiting").exists());
    dir.write("class/beto.py", "half a (");
    dir.write("go", "");
    runner.succeeds();
    dir.write("class/beto.py", source(PLAY_TINY));
    assert_has(
        &start(&dir, &format!("{run} --update")).succeeds(),
        &["nothing to play"],
    );
    assert_has(&records(&dir), &[&format!("beto {workers}/0")]);
}

#[test]
fn a_folder_that_is_moved_in_mid_run_costs_no_game() {
    for flags in ["", "--no-sandbox"] {
        let Some(dir) = scratch() else { return };
        dir.write("tiny.toml", TINY_RULES);
        dir.write("ana/bot.py", source(PLAY_TINY));
        let file = |games| {
            format!(
                "rules = 'tiny.toml'\ngames = {games}\n{BUILT_IN}[[bot]]\nname = 'Ana'\ndir = 'ana'\ncommand = 'python3 bot.py'"
            )
        };
        dir.write("t.toml", file(100_000));
        let runner = Process::start(&mut command(&dir, &format!("{TOURNAMENT} {flags}")));
        wait_until("a game", || finished(&dir, "results") > 0);
        fs::rename(dir.path("ana"), dir.path("moved")).unwrap();
        assert_has(&runner.fails(), &["/ana", "was moved"]);
        assert!(!dir.run("games --json --dir results").contains("forfeit"));
    }
}

#[test]
fn a_team_can_be_built_and_played_anew() {
    let Some(dir) = class(&format!("games = 1\nread = 'library'\n{BUILT_IN}")) else {
        return;
    };
    dir.write("library/version", "old");
    dir.write(
        "class/ana/bot.py",
        source(&format!(
            "assert open('version').read() == 'new'\n{PLAY_TINY}"
        )),
    );
    let build = format!("cp {} .", dir.path("library/version").display());
    dir.write(
        "class/ana/bot.toml",
        format!("build = '{build}'\ncommand = 'python3 bot.py'"),
    );
    start(&dir, TOURNAMENT).succeeds();
    assert_eq!(records(&dir), "House 2/0, ana 2/2, beto 2/0");
    dir.write("library/version", "new");
    assert_has(
        &start(&dir, &format!("{TOURNAMENT} --update --again Anna")).fails(),
        &["no team", "ana"],
    );
    assert_has(
        &start(&dir, &format!("{TOURNAMENT} --update --again ANA")).succeeds(),
        &["ana is built and played anew"],
    );
    assert_eq!(
        (records(&dir), finished(&dir, "results")),
        ("House 2/0, ana 2/0, beto 2/0".into(), 5)
    );
}
