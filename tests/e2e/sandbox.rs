//! What a program can reach, at every level of Landlock.

use std::fs;

use crate::harness::{BINARY, Process, Scratch, assert_has};
use crate::students::{HOUSE, codes, command, json_of, program, scratch};
use crate::tournaments::standings;

const CAP: &str = "BATTLESHIP_LANDLOCK_ABI";

#[test]
fn each_level_keeps_a_program_to_its_own_files_and_says_what_it_leaves_open() {
    let (Some(dir), elsewhere) = (scratch(), Scratch::new()) else { return };
    for name in ["secret", "victim", "library/module"] {
        elsewhere.write(name, "text");
    }
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let code = format!(
        r#"
import socket
real, other = "{}", "{}"
attempts = {{
    "own": lambda: open(__file__).read(),
    "scratch": lambda: open("notes", "w").write("x"),
    "library": lambda: open(other + "/library/module").read(),
    "secret": lambda: open(other + "/secret").read(),
    "file": lambda: open(real + "/t.toml").read(),
    "copied-file": lambda: open("t.toml").read(),
    "seed": lambda: open(real + "/results/.battleship/tournament.json").read(),
    "games": lambda: os.listdir("../.."),
    "write": lambda: open(real + "/new", "w"),
    "truncate": lambda: os.truncate(other + "/victim", 0),
    "signal": lambda: os.kill(os.getppid(), 0),
    "tcp": lambda: socket.create_connection(("127.0.0.1", {})),
    "environment": lambda: os.environ["LC_ALL"],
}}
for name, attempt in attempts.items():
    try: attempt(); print(name, end=" ")
    except (PermissionError, FileNotFoundError, KeyError): pass
sys.exit(1)"#,
        dir.path("").display(),
        elsewhere.path("").display(),
        listener.local_addr().unwrap().port(),
    );
    let table = program(&dir, "spy", &code) + &format!("read = '{}'", elsewhere.path("library").display());
    dir.write("t.toml", format!("games = 1\n{HOUSE}{table}"));
    for (level, flags, also_allowed) in [
        ("6", "", ""),
        ("5", "", "signal "),
        ("4", "", "signal "),
        ("3", "", "signal tcp "),
        ("2", "", "truncate signal tcp "),
        ("1", "", "truncate signal tcp "),
        ("6", "--no-sandbox", "secret file seed games write truncate signal tcp "),
    ] {
        let mut run = command(&dir, &format!("tournament t.toml --out results {flags}"));
        let output = Process::start(run.env(CAP, level)).succeeds();
        let printed =
            dir.json("games 1 --json --dir results")["remarks"]["second"]["forfeit"]["output"].clone();
        fs::remove_dir_all(dir.path("results")).unwrap();
        // The kernel itself may have a lower level than the cap.
        if output.contains("(Landlock ") && !output.contains(&format!("(Landlock {level})")) {
            continue;
        }
        assert_eq!(printed, format!("own scratch library {also_allowed}"), "level {level}");
        for (gap, words) in
            [("signal", "signal your other"), ("tcp", "use the network"), ("truncate", "empty your")]
        {
            assert_eq!(output.contains(words), flags.is_empty() && also_allowed.contains(gap), "{output}");
        }
    }
}

#[test]
fn our_own_client_plays_at_every_level() {
    let Some(dir) = scratch() else { return };
    dir.write(
        "t.toml",
        format!(
            "games = 1\n{HOUSE}[[bot]]\nname = 'Ours'\ncommand = ['{BINARY}', 'join', '--bot', 'hunter']"
        ),
    );
    for level in ["1", "2", "3", "4", "5", "6"] {
        Process::start(command(&dir, &format!("tournament t.toml --out {level}")).env(CAP, level)).succeeds();
        assert!(standings(&dir, level).iter().all(|row| row["forfeits"] == 0), "level {level}");
    }
}

#[test]
fn a_rename_that_the_oldest_level_refuses_is_named() {
    let Some(dir) = scratch() else { return };
    program(&dir, "a", "REQUEST = 'draft'; send('HANDSHAKE=x'); os.rename('draft', 'in/a.in')");
    assert_eq!(
        codes(&json_of(command(&dir, "check --json -- python3 a.py").env(CAP, "1")))[0],
        "rename-refused"
    );
}

#[test]
fn without_landlock_check_runs_and_a_tournament_asks_for_the_flag() {
    let Some(dir) = scratch() else { return };
    dir.write("t.toml", format!("games = 1\n{HOUSE}{}", program(&dir, "a", "play(start())")));
    let run = |arguments| Process::start(command(&dir, arguments).env(CAP, "0"));
    assert_has(&run("check --games 1 -- python3 a.py").succeeds(), &["has no sandbox", "would not forfeit"]);
    assert_has(&run("tournament t.toml --out results").fails(), &["--no-sandbox"]);
    run("tournament t.toml --out results --no-sandbox").succeeds();
}
