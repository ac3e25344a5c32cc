//! A program runs only on its own time, and is charged for no other.

use std::process::Command;
use std::sync::Mutex;

use crate::harness::{BINARY, Process, Scratch, assert_has};
use crate::outside::has;
use crate::students::{BUILT_IN, program, scratch, start};
use crate::tournaments::standings;

const SIX_SHOTS: &str = "token = start()\nfor shot in range(6): think(shot); ask(token + 'ATTACK=' + CELLS[shot])\n\
                         ask(token + 'SURRENDER')";

/// Two tests overload the same core. Together they would starve each other for minutes.
static OVERLOADED_CORE: Mutex<()> = Mutex::new(());

fn forfeits(dir: &Scratch, out: &str, name: &str) -> u64 {
    standings(dir, out)
        .iter()
        .find(|row| row["name"] == name)
        .unwrap()["forfeits"]
        .as_u64()
        .unwrap()
}

fn on_one_core(dir: &Scratch, program: &str) -> Command {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status
        .lines()
        .find_map(|line| line.strip_prefix("Cpus_allowed_list:"))
        .unwrap()
        .trim();
    let mut command = dir.command("taskset");
    command.args(["-c", cores.rsplit([',', '-']).next().unwrap(), program]);
    command
}

#[test]
fn a_program_that_looks_once_for_its_reply_can_meet_a_slow_one_unless_pausing_is_off() {
    let Some(dir) = scratch() else { return };
    let field = program(
        &dir,
        "hasty",
        &format!(
            "def wait(): time.sleep(0.6)\n{}",
            SIX_SHOTS.replace("(6)", "(3)")
        ),
    ) + &program(
        &dir,
        "slow",
        "def think(shot): time.sleep(2.5)\nplay(start())",
    );
    for (out, setting, expected) in [("paused", "", 0), ("running", "pause = false", 2)] {
        dir.write(
            "t.toml",
            format!("games = 2\nturns = 'alternate'\n{setting}\n{field}"),
        );
        start(&dir, &format!("tournament t.toml --out {out}")).succeeds();
        assert_eq!(forfeits(&dir, out, "hasty"), expected, "{out}");
    }
}

#[test]
fn fifty_spinning_processes_cost_only_their_own_program() {
    let Some(dir) = scratch().filter(|_| has("taskset")) else {
        return;
    };
    let _alone = OVERLOADED_CORE.lock();
    let hog = "token = start()\nfor _ in range(50):\n    if os.fork() == 0:\n        os.setsid(); spin(999)\nplay(token)";
    let field = program(&dir, "hog", hog)
        + &program(
            &dir,
            "busy",
            &format!("spin(0.3)\ndef think(shot): spin(0.2)\n{SIX_SHOTS}"),
        );
    dir.write(
        "t.toml",
        format!("games = 2\nmove_timeout = 3\nturns = 'alternate'\n{field}"),
    );
    Process::start(on_one_core(&dir, BINARY).args(["tournament", "t.toml", "--out", "results"]))
        .succeeds();
    assert_eq!(forfeits(&dir, "results", "busy"), 0);
}

#[test]
fn waiting_for_a_core_is_excused_and_working_is_not() {
    let Some(dir) = scratch().filter(|_| has("taskset")) else {
        return;
    };
    let _alone = OVERLOADED_CORE.lock();
    let field = program(
        &dir,
        "modest",
        &format!("def think(shot): spin(0.2 * (shot < 2))\n{SIX_SHOTS}"),
    ) + &program(
        &dir,
        "greedy",
        &format!("def think(shot): spin(0.9)\n{SIX_SHOTS}"),
    );
    dir.write(
        "t.toml",
        format!("games = 1\nmove_timeout = '500ms'\n{BUILT_IN}{field}"),
    );
    // Each in a session of its own, as the scheduler may share a core out between sessions first.
    let spinner =
        || Process::start(on_one_core(&dir, "setsid").args(["sh", "-c", "while :; do :; done"]));
    let _load: Vec<Process> = (0..5).map(|_| spinner()).collect();
    Process::start(on_one_core(&dir, BINARY).args(["tournament", "t.toml", "--out", "results"]))
        .succeeds();
    assert_eq!(
        (
            forfeits(&dir, "results", "modest"),
            forfeits(&dir, "results", "greedy")
        ),
        (0, 2)
    );
}

#[test]
fn a_request_that_is_half_written_when_its_program_is_paused_stays_unanswered() {
    let Some(dir) = scratch() else { return };
    let halves = "token = start()\nwith open(REQUEST, 'w') as file:\n    \
                  file.write(token + 'ATTACK=A1'); file.flush(); time.sleep(0.5); file.write('0\\n')\n\
                  wait(); take(); ask(token + 'SURRENDER')";
    let field =
        program(&dir, "halves", halves) + &program(&dir, "late", "time.sleep(3); play(start())");
    dir.write("t.toml", format!("games = 1\n{field}"));
    start(&dir, "tournament t.toml --out results").succeeds();
    assert_has(&dir.run("replay 1 --dir results"), &["halves fires at A10"]);
}

#[test]
fn a_slow_start_has_its_own_allowance_and_free_turns_are_called_a_race() {
    let Some(dir) = scratch() else { return };
    let field = program(&dir, "late", "time.sleep(2); play(start())");
    for (out, setting, expected) in [
        ("usual", "turns = 'FREE'", 0),
        ("short", "start_timeout = 1", 1),
    ] {
        dir.write(
            "t.toml",
            format!("games = 1\nmove_timeout = 1\n{setting}\n{BUILT_IN}{field}"),
        );
        let output = start(&dir, &format!("tournament t.toml --out {out}")).succeeds();
        assert_eq!(
            (forfeits(&dir, out, "late"), output.contains("is a race")),
            (expected, out == "usual")
        );
    }
}
