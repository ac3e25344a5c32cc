//! The commands of the README and of the guides, run as they are written and in their order.

use std::path::Path;

use crate::harness::{BINARY, Process, Scratch, wait_until};
use crate::outside::{has, has_sandbox};
use crate::students::source;

const STARTER: &str = include_str!("../../examples/python/bot.py");

fn read(page: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap()
}

/// Those that need only this program, Python and a shell. Ports are left to the system, and measurements are cut short.
fn commands(page: &str) -> Vec<String> {
    let lines = page
        .lines()
        .filter_map(|line| line.strip_prefix("    ")?.split(" #").next());
    let command = |line: &str| match line
        .trim()
        .replace("cargo run --", "battleship")
        .replace("8080", "0")
    {
        line if line.starts_with("battleship eval") => Some(line + " --games 8"),
        line => (line.starts_with("battleship ") || line.starts_with("python3 ")).then_some(line),
    };
    lines.filter_map(command).collect()
}

/// With what the guides suppose their reader to have.
fn readers_folder() -> Scratch {
    let dir = Scratch::new();
    for name in ["bot.py", "v1.py", "v2.py"] {
        dir.write(name, STARTER);
    }
    // A program that sinks its fleets would be measured on hundreds of them.
    for team in ["ana", "beto"] {
        dir.write(
            &format!("entregas/{team}.py"),
            source("ask(start() + 'SURRENDER')"),
        );
    }
    dir.write("class.toml", "seed = 1\nplayoff = 2\n[[bot]]\nname = 'A'\nbuiltin = 'hunter'\n[[bot]]\nname = 'B'\nbuiltin = 'random'");
    for shard in 1..=2 {
        dir.run(&format!(
            "tournament class.toml --shard {shard}/2 --out shards/{shard}"
        ));
    }
    dir
}

fn follow(page: &str) {
    if !has("python3") || !has_sandbox() {
        return;
    }
    let dir = readers_folder();
    let commands = commands(&read(page));
    assert!(commands.len() >= 3, "{page}");
    let mut servers = Vec::new();
    let mut teams = Vec::new();
    for line in commands {
        let script = format!("exec {}", line.replacen("battleship", "\"$0\"", 1));
        let mut process = Process::start(dir.command("sh").args(["-c", &script, BINARY]));
        if line.contains(" serve ") || line.contains("--web") {
            wait_until(&line, || {
                process.status().is_some()
                    || ["Ready", "Ctrl-C"]
                        .iter()
                        .any(|sign| process.output().contains(sign))
            });
            assert_eq!(process.status(), None, "{line}");
            servers.push(process);
        } else if line.contains(" join ") {
            teams.push(process);
        } else {
            eprintln!("{line}");
            process.succeeds();
        }
    }
    for team in teams {
        team.succeeds();
    }
}

#[test]
fn the_readme() {
    follow("README.md");
}

#[test]
fn the_students_guide() {
    follow("docs/writing-a-bot.md");
}

#[test]
fn the_teachers_guide() {
    follow("docs/tournaments.md");
}

#[test]
fn the_spanish_quick_start() {
    follow("docs/es/inicio-rapido.md");
}

#[test]
fn the_spanish_students_guide() {
    follow("docs/es/escribir-un-bot.md");
}

#[test]
fn the_spanish_teachers_guide() {
    follow("docs/es/torneos.md");
}
