//! Programs that fail, linger or pry cost only themselves.

use std::fs;

use rustix::process::Signal;

use crate::harness::{BINARY, Process, Scratch, assert_has, wait_until};
use crate::outside::{has, has_sandbox};
use crate::tournaments::standings;

/// What every program here starts with.
const PRELUDE: &str = r#"
import os, subprocess, sys, time
def ask(text, name="a"):
    open(f"in/{name}.in", "w").write(text + "\n")
    while not os.path.exists(f"out/{name}.out"): time.sleep(0.001)
    reply = open(f"out/{name}.out").read()
    os.remove(f"out/{name}.out")
    return reply
def start():
    token = ask("HANDSHAKE=x").split("\n")[2] + "\n"
    ask(token + "PLACEFLEET=RANDOM")
    return token
def play(token):
    for cell in (c + str(r) for c in "ABCDEFGHIJ" for r in range(1, 11)):
        if "RESULT" in ask(token + "ATTACK=" + cell): return
def escape():
    subprocess.Popen(["sleep", "999"], start_new_session=True)
"#;

fn program(dir: &Scratch, name: &str, code: &str) -> String {
    dir.write(&format!("{name}.py"), format!("{PRELUDE}{code}\n"));
    format!("[[bot]]\nname = '{name}'\ndir = '.'\ncommand = ['python3', '{{dir}}/{name}.py']\n")
}

/// With the games' working folders inside the scratch folder, so that their processes can be found.
fn start(dir: &Scratch, arguments: &str) -> Process {
    fs::create_dir_all(dir.path("tmp")).unwrap();
    Process::start(dir.command(BINARY).args(arguments.split(' ')).env("TMPDIR", dir.path("tmp")))
}

fn processes(dir: &Scratch) -> usize {
    let folders = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
    folders.filter(|cwd| cwd.starts_with(dir.path("tmp"))).count()
}

fn scratch() -> Option<Scratch> {
    (has("/usr/bin/python3") && has_sandbox()).then(Scratch::new)
}

#[test]
fn each_kind_of_broken_program_forfeits_with_its_reason() {
    let Some(dir) = scratch() else { return };
    let field = [
        ("crashed", "escape(); start(); sys.exit('boom \\x1b[31m')"),
        ("left-early", "start()"),
        ("no-handshake", "escape(); time.sleep(999)"),
        ("too-slow", "start(); time.sleep(999)"),
        ("second-handshake", "start(); play(start())"),
        ("output-flood", "while True: print('x' * 9999)"),
        ("mailbox-flood", "for n in range(10**9): open(f'in/{n}.in', 'w').write('STATE\\n')"),
        ("memory-flood", "hoard = b'x' * (200 << 20); time.sleep(999)"),
        ("process-flood", "[escape() for _ in range(80)]; time.sleep(999)"),
        (
            "broke-mailbox",
            "os.symlink('/', 'link'); os.rename('out', 'old'); os.rename('link', 'out'); time.sleep(999)",
        ),
    ];
    let house = "games = 2\nmemory_mb = 150\n[[bot]]\nname = 'House'\nbuiltin = 'random'\n";
    let mut tables: Vec<_> = field.iter().map(|&(cause, code)| (cause, program(&dir, cause, code))).collect();
    tables.push(("not-started", "[[bot]]\nname = 'not-started'\ncommand = ['no-such-command']\n".into()));
    for (cause, table) in &tables {
        // Only the slow ones may meet their clock, however busy the machine is.
        let timeout = if ["no-handshake", "too-slow"].contains(cause) { "3s" } else { "1m" };
        dir.write("t.toml", format!("move_timeout = '{timeout}'\n{house}{table}"));
        start(&dir, &format!("tournament t.toml --out out/{cause}")).succeeds();
        let rows = standings(&dir, &format!("out/{cause}"));
        assert_eq!((&rows[0]["wins"], &rows[1]["forfeits"]), (&2.into(), &2.into()), "{cause}");
        let game = dir.json(&format!("games 1 --json --dir out/{cause}"));
        let forfeit = &game["remarks"]["second"]["forfeit"];
        assert!(
            forfeit["cause"] == *cause && forfeit["output"].as_str().unwrap().len() <= 4096,
            "{cause}: {forfeit}"
        );
        assert_eq!((processes(&dir), fs::read_dir(dir.path("tmp")).unwrap().count()), (0, 0), "{cause}");
    }
    assert_has(
        &dir.run("games 1 --dir out/crashed"),
        &["it crashed (exit status: 1)", "| boom \u{fffd}[31m"],
    );
}

#[test]
fn in_a_mixed_field_two_failures_both_forfeit_and_a_lingerer_keeps_its_result() {
    let Some(dir) = scratch() else { return };
    let field = [
        ("crasher", "sys.exit(3)"),
        ("sleeper", "time.sleep(999)"),
        ("lingerer", "escape(); play(start()); time.sleep(999)"),
        ("good", "play(start())"),
    ];
    dir.write(
        "t.toml",
        "games = 1\nmove_timeout = '2s'\n".to_owned()
            + &field.map(|(name, code)| program(&dir, name, code)).concat(),
    );
    assert_has(
        &start(&dir, "tournament t.toml --out out").succeeds(),
        &["crasher crashed; see `battleship games 1 --dir out`", "sleeper sent no handshake"],
    );
    for row in standings(&dir, "out") {
        let is_broken = row["name"] == "crasher" || row["name"] == "sleeper";
        assert_eq!(
            (&row["games"], &row["forfeits"]),
            (&3.into(), &if is_broken { 3 } else { 0 }.into()),
            "{row}"
        );
    }
    assert_has(&dir.run("games 1 --dir out"), &["Both lose (forfeit)"]);
    assert_eq!(processes(&dir), 0);
}

#[test]
fn no_process_outlives_a_killed_runner() {
    let Some(dir) = scratch() else { return };
    let field = ["a", "b"].map(|name| program(&dir, name, "escape(); time.sleep(999)")).concat();
    dir.write("t.toml", format!("games = 1\nmove_timeout = '10m'\n{field}"));
    let runner = start(&dir, "tournament t.toml --out out");
    wait_until("programs and grandchildren", || processes(&dir) == 4);
    runner.signal(Signal::KILL);
    wait_until("all to be gone", || {
        processes(&dir) == 0 && fs::read_dir(dir.path("tmp")).unwrap().count() == 0
    });
}

#[test]
fn a_frozen_runner_costs_no_player_its_clock() {
    let Some(dir) = scratch() else { return };
    let code = "token = start(); subprocess.Popen(['sleep', '3']).wait(); play(token)";
    dir.write(
        "t.toml",
        format!(
            "games = 1\nmove_timeout = '2s'\n[[bot]]\nname = 'House'\nbuiltin = 'random'\n{}",
            program(&dir, "a", code)
        ),
    );
    let runner = start(&dir, "tournament t.toml --out out");
    wait_until("the pause to begin", || processes(&dir) == 2);
    runner.signal(Signal::STOP);
    wait_until("the pause to end", || processes(&dir) == 1);
    runner.signal(Signal::CONT);
    runner.succeeds();
    assert!(standings(&dir, "out").iter().all(|row| row["forfeits"] == 0));
}

#[test]
fn the_sandbox_keeps_a_program_to_its_own_files() {
    let (Some(dir), elsewhere) = (scratch(), Scratch::new()) else { return };
    for name in ["secret", "library/module"].iter() {
        elsewhere.write(name, "text");
    }
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let code = format!(
        r#"
import socket
own, other = os.path.dirname(__file__), "{}"
attempts = {{
    "own": lambda: open(__file__).read(),
    "scratch": lambda: open("notes", "w").write("x"),
    "library": lambda: open(other + "/library/module").read(),
    "secret": lambda: open(other + "/secret").read(),
    "file": lambda: open(own + "/t.toml").read(),
    "seed": lambda: open(own + "/out/.battleship/tournament.json").read(),
    "games": lambda: os.listdir("../.."),
    "write": lambda: open(own + "/new", "w"),
    "signal": lambda: os.kill(os.getppid(), 0),
    "tcp": lambda: socket.create_connection(("127.0.0.1", {})),
    "environment": lambda: os.environ["LC_ALL"],
}}
for name, attempt in attempts.items():
    try: attempt(); print(name, end=" ")
    except (PermissionError, KeyError): pass
sys.exit(1)"#,
        elsewhere.path("").display(),
        listener.local_addr().unwrap().port(),
    );
    let table = program(&dir, "spy", &code) + &format!("read = ['{}']", elsewhere.path("library").display());
    dir.write("t.toml", format!("games = 1\n[[bot]]\nname = 'House'\nbuiltin = 'random'\n{table}"));
    for (flags, allowed) in [
        ("", "own scratch library "),
        (" --no-sandbox", "own scratch library secret file seed games write signal tcp "),
    ] {
        start(&dir, &format!("tournament t.toml --out out{flags}")).succeeds();
        assert_eq!(dir.json("games 1 --json --dir out")["remarks"]["second"]["forfeit"]["output"], allowed);
        fs::remove_dir_all(dir.path("out")).unwrap();
    }
}

#[test]
fn without_landlock_the_run_stops_and_names_the_flag() {
    let Some(dir) = scratch().filter(|_| has("strace")) else { return };
    let no_landlock = [
        "-o",
        "/dev/null",
        "-e",
        "inject=landlock_create_ruleset:error=ENOSYS",
        BINARY,
        "check",
        "--",
        "true",
    ];
    assert_has(&Process::start(dir.command("strace").args(no_landlock)).fails(), &["--no-sandbox"]);
}

#[test]
fn check_says_what_went_wrong_and_fails_only_for_a_forfeit() {
    let Some(dir) = scratch() else { return };
    program(
        &dir,
        "sloppy",
        "token = start(); [ask(token + r) for r in ('ATACK=A1', 'ATTACK=A1')]; time.sleep(1.1); play(token); time.sleep(999)",
    );
    let output = start(&dir, "check --games 1 --move-timeout 2s -- python3 sloppy.py").succeeds();
    assert_has(
        &output,
        &[
            "did you mean ATTACK?",
            "REPEATED: you have fired at A1 before",
            "It is slow",
            "did not stop",
            "would not forfeit",
        ],
    );
    program(&dir, "mute", "print(ask('HELLO=x'), flush=True); time.sleep(999)");
    assert_has(
        &start(&dir, "check --move-timeout 1s -- python3 mute.py").fails(),
        &["sent no handshake", "\"HELLO\" is not a key"],
    );
}
