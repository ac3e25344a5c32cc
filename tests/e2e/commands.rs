//! `demo`, `games`, `rules`, and mistakes on the command line.

use std::fs;

use crate::harness::{BINARY, CHECKOUT, Process, Scratch, TARGETS, assert_has, wait_for};
use crate::students::TINY_RULES;

#[test]
fn the_demo_shows_files_and_a_winner_and_leaves_nothing() {
    let dir = Scratch::new();
    let demo = || {
        Process::start(
            dir.command(BINARY)
                .args(["demo", "--seed", "1", "--rules", "classic"])
                .env("TMPDIR", dir.path("")),
        )
        .succeeds()
    };
    let output = demo();
    let again = demo();
    assert_has(
        &output,
        &[
            "in/Armada.in\n    HANDSHAKE=Armada",
            "    PLACEFLEET=",
            "    ATTACK=",
            "out/Armada.out",
            "wins (fleet sunk)",
        ],
    );
    assert_eq!(
        output.split("The whole game").nth(1).unwrap(),
        again.split("The whole game").nth(1).unwrap()
    );
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 0);
    for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
        assert!(
            !fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == dir.path("")),
            "{process:?} is left"
        );
    }
}

#[test]
fn games_are_listed_while_the_server_runs_and_shown_once_over() {
    let dir = Scratch::new();
    assert_has(&dir.start("games").fails(), &["no games are stored"]);
    let _server = dir.serve("");
    let (ana, _) = dir.battle();
    assert_has(&dir.run("games"), &["Ana", "Beto", "running"]);
    assert_has(&dir.start("games 1 --json").fails(), &["still running"]);
    for cell in TARGETS.split(' ') {
        ana.fire(cell);
    }

    assert_has(
        &dir.run("games 1"),
        &[
            "Ana's fleet",
            " 1 A A A A . B B B . .",
            " 1 # # # # . # # # . .",
            "100%",
            "Ana wins",
        ],
    );
    assert_eq!(dir.json("games 1 --json")["reports"]["first"]["hits"], 20);
    assert_eq!(
        dir.json("games --json --team BET")[0]["ending"]["winner"],
        "first"
    );
    assert_has(&dir.start("games 2").fails(), &["there is no game 2"]);
}

#[test]
fn a_printed_rules_file_can_be_changed_and_played() {
    let dir = Scratch::new();
    dir.write(
        "mine.toml",
        dir.run("rules solo")
            .replace("columns = 10", "columns = 26")
            .replace("rows = 10", "rows = 3"),
    );
    let _server = dir.serve("--rules mine.toml --opponent hunter");
    assert_has(&dir.run("join --team Ana"), &["26x3", "Battle report"]);
}

#[test]
fn every_mistake_gets_one_line_with_its_cause() {
    let dir = Scratch::new();
    dir.write("typo.toml", "columns = 5\nrows = five\n");
    dir.write("tight.toml", dir.run("rules").replace("= 10\n", "= 4\n"));
    for (arguments, cause) in [
        ("serve --rules clasic", "course, no-touch"),
        ("serve --rules typo.toml", "typo.toml: line 2"),
        ("serve --rules tight.toml", "cannot fit on a 4x4 board"),
        ("serve --move-timeout soon", "as in 500ms"),
        ("serve --turn free", "--turns"),
        ("serve --dir typo.toml/box", "cannot use typo.toml/box"),
        ("join --team Ana --dir typo.toml", "cannot use typo.toml"),
        ("join --team Ana --bot genius", "hunter"),
        (
            "join --team Ana --fleet nowhere.txt",
            "cannot read nowhere.txt",
        ),
        ("join --team Ana --dialect seats", "--seat"),
        ("join --team=", "is empty"),
    ] {
        let output = dir.start(arguments).fails();
        assert_has(&output, &[cause]);
        assert_eq!(output.lines().count(), 1, "{output}");
    }
}

#[test]
fn eval_gives_the_same_figures_on_any_number_of_threads() {
    let dir = Scratch::new();
    for mode in ["--bot expert", "--against density"] {
        let figures = |threads| {
            let arguments = format!("eval --rules solo --games 40 --seed 7 --json {mode}");
            let output = Process::start(
                dir.command(BINARY)
                    .args(arguments.split(' '))
                    .env("RAYON_NUM_THREADS", threads),
            )
            .succeeds();
            let mut figures: serde_json::Value = serde_json::from_str(&output).unwrap();
            assert!(figures["move_ms"].take()["p99"].as_f64().unwrap() > 0.0);
            figures
        };
        assert_eq!(figures("1"), figures("5"));
    }
    assert_has(
        &dir.run("eval --bot hunter --games 50 --seed 1"),
        &["Shots: ", "95% interval", "Percentile", "###", "A move"],
    );
    assert_has(
        &dir.run("eval --rules classic --against random --games 50 --seed 1"),
        &["50 won", "95% interval 92.9% to 100.0%"],
    );
}

#[test]
fn init_writes_the_manual_and_the_examples_and_overwrites_nothing() {
    let dir = Scratch::new();
    dir.write("examples/python/bot.py", "mine");
    assert_has(&dir.run("init"), &["Wrote 23 files, and left 1"]);
    assert_eq!(
        fs::read_to_string(dir.path("examples/python/bot.py")).unwrap(),
        "mine"
    );
    assert!(
        dir.command("diff")
            .args([
                "-r",
                "--exclude=LEEME.md",
                "manual",
                &format!("{CHECKOUT}/manual")
            ])
            .status()
            .unwrap()
            .success()
    );
    assert!(dir.path("examples/tournament.toml").is_file() && dir.path("in").is_dir());
}

#[test]
fn every_subcommand_has_an_example_and_completions() {
    let dir = Scratch::new();
    assert_eq!(
        dir.run("--version"),
        format!("battleship {}\n", env!("CARGO_PKG_VERSION"))
    );
    let help = dir.run("--help");
    let completions = dir.run("completions bash");
    assert_has(&help, &["Exit codes"]);
    let listed = help
        .split_once("For players:\n")
        .unwrap()
        .1
        .split_once("Options:")
        .unwrap()
        .0;
    assert_has(listed, &["For students", "For teachers"]);
    let names: Vec<&str> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .collect();
    assert_eq!(names.len(), 20);
    for name in names {
        assert_has(
            &dir.run(&format!("{name} --help")),
            &["Example", &format!("battleship {name}")],
        );
        assert_has(&completions, &[&format!("battleship,{name})")]);
    }
}

#[test]
fn a_web_address_is_no_folder() {
    let dir = Scratch::new();
    for flag in [
        "join --dir",
        "serve --dir",
        "serve --state",
        "play --state",
        "solo --state",
        "games --dir",
        "check bot.py --dir",
        "eval --bot random --out",
        "init",
        "class new",
    ] {
        for address in [
            "http://127.0.0.1:8080",
            "HTTPS://example.edu/barcos/",
            "127.0.0.1:8080",
            "localhost:8080/",
            "aula.example.edu:8080",
        ] {
            assert_has(
                &dir.start(&format!("{flag} {address}")).fails(),
                &[&format!("`battleship connect {address}`")],
            );
        }
    }
    assert_has(
        &dir.start("join --dir http://127.0.0.1 --lang es").fails(),
        &["dirección web", "battleship connect"],
    );
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 0);
    for folder in ["http", "C://games", "2031.03.02-10:30", "./localhost:8080"] {
        dir.run(&format!("init {folder}"));
    }
}

#[test]
fn a_class_file_gives_the_rules_wherever_they_can_be_named() {
    let dir = Scratch::new();
    dir.write("kit/tiny.toml", TINY_RULES);
    dir.write("kit/class.toml", "rules = 'tiny.toml'\n");
    let with = |command: &str, flag: &str| dir.run(&format!("{command} {flag}"));
    let class = "--class kit/class.toml";
    assert_eq!(with("rules", class), with("rules", "kit/tiny.toml"));
    assert_has(&with("demo --bot random --seed 1", class), &["SCOPE=C-3"]);
    let bots = "addPlayer A ai\naddPlayer B ai\n";
    let kata = |flag: &str| dir.pipe(&format!("kata --seed 1 {flag}"), bots).succeeds();
    assert_eq!(kata(class), kata("--rules kit/tiny.toml"));

    let _server = dir.serve("--class kit");
    assert_has(&dir.player("Ana").raw("HANDSHAKE=Ana\n"), &["SCOPE=C-3"]);

    for command in [
        "serve",
        "play",
        "demo",
        "kata",
        "rules",
        "eval --bot random",
    ] {
        let missing = dir.start(&format!("{command} --class missing.toml"));
        assert_has(&missing.fails(), &["missing.toml"]);
    }
    for line in [
        "serve --class kit --rules classic",
        "serve --class kit --practice",
        "play --class kit --turns free",
        "kata --class kit --rules classic",
        "rules classic --class kit",
        "demo --class kit --rules classic",
        "demo --class --seed 1",
        "demo --class --bot random",
        "check bot.py --class kit --move-timeout 9",
    ] {
        let mut refused = dir.start(line);
        let status = wait_for("an exit", || refused.status());
        assert_eq!(status.code(), Some(2), "{line}");
        assert_has(&refused.output(), &["cannot be used with"]);
    }
}
