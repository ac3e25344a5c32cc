//! The starters, run by hand as a student runs them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{BINARY, CHECKOUT, Process, Scratch, assert_has, wait_for};
use crate::outside::has;
use crate::students::starter;

/// Starts a starter in a folder, with these arguments.
type Start<'a> = &'a dyn Fn(&Scratch, &[&str]) -> Process;

fn launcher(words: &[&str]) -> impl Fn(&Scratch, &[&str]) -> Process + use<> {
    let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
    move |dir, arguments| Process::start(dir.command(&words[0]).args(&words[1..]).args(arguments))
}

fn source(path: &str) -> String {
    format!("{CHECKOUT}/examples/{path}")
}

/// The second round finds what the first has left in the folder.
fn two_copies_play_each_other(start: Start) {
    let dir = Scratch::new();
    let _server = dir.serve("--rules classic");
    for _ in 0..2 {
        let mut results = [start(&dir, &[]), start(&dir, &[])].map(|copy| copy.succeeds());
        results.sort_by_key(|result| result.to_uppercase());
        assert!(
            results[0].to_uppercase().starts_with("LOSS")
                && results[1].to_uppercase().starts_with("WIN"),
            "{results:?}"
        );
    }
}

fn a_killed_copy_is_withdrawn_by_the_next(start: Start) {
    let dir = Scratch::new();
    let server = dir.serve("--rules classic");
    let killed = start(&dir, &[]);
    server.says("is held, waiting for an opponent");
    drop(killed);
    let again = start(&dir, &[]);
    server.says("its program was started again");
    dir.run("join --team Rival --bot random --quiet");
    again.succeeds();
}

fn a_refusal_is_explained(start: Start) {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let said = start(&dir, &[&"x".repeat(65)]).fails();
    assert_has(&said, &["64"]);
    assert_eq!(said.lines().count(), 1, "{said}");
}

/// Runs the command that a lonely `player` asks for.
fn follow_the_remedy(dir: &Scratch, player: Process) {
    let remedy = wait_for("a remedy", || {
        let said = player.output();
        let (_, rest) = said.split_once("`battleship ")?;
        Some(rest.split_once('`')?.0.to_owned())
    });
    let _server = dir.start(&remedy);
    player.succeeds();
    let reason = dir.json("games --json")[0]["ending"]["reason"].take();
    // Now and then the game is drawn.
    assert!(reason == "sunk" || reason == "last-shot", "{reason}");
}

fn behaves(start: Start) {
    a_refusal_is_explained(start);
    two_copies_play_each_other(start);
    a_killed_copy_is_withdrawn_by_the_next(start);
    let dir = Scratch::new();
    follow_the_remedy(&dir, start(&dir, &[]));
}

#[test]
fn python() {
    if has("python3") {
        behaves(&launcher(&["python3", &source("python/bot.py")]));
    }
}

#[test]
fn javascript() {
    if has("node") {
        behaves(&launcher(&["node", &source("javascript/bot.mjs")]));
    }
}

#[test]
fn cpp() {
    if !has("g++") {
        return;
    }
    let build = Scratch::new();
    let flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-o", "bot"];
    Process::start(build.command("g++").args(flags).arg(source("cpp/bot.cpp"))).succeeds();
    behaves(&launcher(&[build.path("bot").to_str().unwrap()]));
}

#[test]
fn java() {
    if !has("javac") {
        return;
    }
    let build = Scratch::new();
    launcher(&["javac", "-d", "classes"])(&build, &[&source("java/Bot.java")]).succeeds();
    let classes = build.path("classes");
    behaves(&launcher(&[
        "java",
        "-cp",
        classes.to_str().unwrap(),
        "Bot",
    ]));
}

#[test]
fn csharp() {
    if !has("dotnet") {
        return;
    }
    let build = Scratch::new();
    let dotnet = |line: &str| {
        let mut command = build.command("dotnet");
        command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        Process::start(command.args(line.split(' '))).succeeds();
    };
    dotnet("new console --no-restore --no-update-check -o bot");
    build.write("bot/Program.cs", starter("csharp/Bot.cs"));
    dotnet("build bot --disable-build-servers --source . -o built");
    let program = build.path("built/bot.dll");
    behaves(&launcher(&["dotnet", program.to_str().unwrap()]));
}

pub(crate) fn rust_example() -> PathBuf {
    let example = Path::new(BINARY).with_file_name("examples/my_bot");
    // `cargo test` builds the examples, but not when it is told to run only this file.
    if !example.exists() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--example", "my_bot"]);
        assert!(cargo.current_dir(CHECKOUT).status().unwrap().success());
    }
    example
}

#[test]
fn rust() {
    let start = launcher(&[rust_example().to_str().unwrap()]);
    two_copies_play_each_other(&start);
    a_killed_copy_is_withdrawn_by_the_next(&start);

    let dir = Scratch::new();
    let _server = dir.serve("--max-players 1");
    dir.player("First").ready();
    assert_has(&start(&dir, &[]).fails(), &["the server refused: "]);
}

#[test]
fn join_names_a_server_that_gives_it_a_game() {
    let dir = Scratch::new();
    follow_the_remedy(&dir, dir.start("join"));
}
