//! `check` names the mistake, and a tournament's forfeits carry the same words.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::harness::assert_has;
use crate::students::{
    BUILT_IN, NUMBERED_REPLIES, codes, command, json_of, program, scratch, source, start,
};

const CHECK: &str = "check --json --games 1 --move-timeout 1 --start-timeout 1500ms";

/// Each case is a habit, the codes that it must give, and what the first finding must quote.
#[track_caller]
fn assert_findings(flags: &str, cases: &[(&str, &str, &str)]) {
    let Some(dir) = scratch() else { return };
    for (habit, expected, quoted) in cases {
        program(&dir, "a", &format!("{habit}\nplay(start())"));
        let report = json_of(&mut command(&dir, &format!("{flags} -- python3 a.py")));
        assert_eq!(codes(&report).join(" "), *expected, "{habit}\n{report:#}");
        assert_has(
            report["findings"][0]["text"].as_str().unwrap_or_default(),
            &[quoted],
        );
    }
}

#[test]
fn a_request_that_the_server_never_takes_is_found_where_it_lies() {
    let unclosed = |text: &str| {
        format!("def send(text):\n    global file\n    file = open(REQUEST, 'w'); {text}")
    };
    assert_findings(
        CHECK,
        &[
            ("REQUEST = 'a.in'", "wrong-folder no-handshake", "as a.in,"),
            (
                "REQUEST = 'out/a.in'",
                "wrong-folder no-handshake",
                "as out/a.in,",
            ),
            (
                r"REQUEST = 'in\\a.in'",
                "wrong-folder no-handshake",
                r"as in\a.in. Only Windows",
            ),
            (
                "REQUEST = 'in/a.txt'",
                "wrong-name no-handshake",
                "in/a.txt",
            ),
            (
                &unclosed("file.write(text + '\\n')"),
                "not-closed no-handshake",
                "in/a.in",
            ),
            (
                &unclosed("file.write(text); file.flush()"),
                "not-closed no-handshake",
                "in/a.in",
            ),
            (
                "send(ask('HANDSHAKE=x').split()[2]); wait()",
                "unfinished-request too-slow",
                "in/a.in holds no action",
            ),
        ],
    );
}

#[test]
fn mistakes_in_reading_replies_are_told_apart() {
    assert_findings(
        CHECK,
        &[
            (
                "REPLY = 'out/b.out'",
                "unread-reply failed-at too-slow",
                "out/a.out lying unread, which answers HANDSHAKE",
            ),
            (
                NUMBERED_REPLIES,
                "wrong-dialect too-slow",
                "--dialect seats",
            ),
            (
                "int(ask('HANDSHAKE=x').split()[2][6:] + 'f')",
                "numeric-token crashed",
                "--tokens numeric",
            ),
            (
                "def think(shot): time.sleep(9 * shot)",
                "failed-at too-slow",
                "it was at a.py:",
            ),
            (
                "def think(shot): assert shot == 0",
                "crashed",
                "was ATTACK=A1, and the reply, out/a.out, was read",
            ),
            (
                "ask('HELLO=x'); time.sleep(99)",
                "rejected no-handshake",
                "\"HELLO\" is not a key",
            ),
        ],
    );
}

#[test]
fn a_program_that_reads_every_reply_and_is_refused_until_its_time_runs_out_is_told_why() {
    // Its last reply is nearly always a moment old, and unread.
    let dozing = |cells: &str| {
        format!(
            "CELLS = {cells}\ndef wait():\n    time.sleep(0.1)\n    while not os.path.exists(REPLY): time.sleep(0.001)"
        )
    };
    assert_findings(
        CHECK,
        &[
            (
                &dozing("[f'K{row}' for row in range(1, 99)]"),
                "off-board too-slow",
                "K1, K2",
            ),
            (&dozing("['A1'] * 99"), "repeated-shot too-slow", "A1"),
        ],
    );
}

#[test]
fn a_program_that_never_deletes_a_reply_acts_on_an_old_one() {
    let Some(dir) = scratch() else { return };
    // It reads before it sends, so the old reply wins every race with the server.
    let habit = "send('HANDSHAKE=x'); wait(); token = open(REPLY).read().split()[2] + '\\n'\n\
                 reply = open(REPLY).read(); send(token + 'PLACEFLEET=RANDOM'); assert 'SHIPS' in reply and 'TOKEN' not in reply";
    program(&dir, "a", habit);
    let report = json_of(&mut command(&dir, &format!("{CHECK} -- python3 a.py")));
    assert_eq!(codes(&report), ["stale-reply", "crashed"]);
    assert_has(
        &report.to_string(),
        &["After PLACEFLEET=RANDOM it acted on an old out/a.out"],
    );
}

#[test]
fn what_costs_no_game_is_a_finding_and_no_forfeit() {
    let late = "plain = send\ndef send(text):\n    global file, send\n    file = open(REQUEST, 'w'); file.write(text); file.flush(); send = plain";
    assert_findings(
        "check --json --games 1 --move-timeout 4",
        &[
            (
                "CELLS = ['A0', 'B0'] + CELLS",
                "rows-from-zero",
                "row 0: A0, B0.",
            ),
            (
                "CELLS = ['K1', 'A11', 'A1'] + CELLS",
                "off-board repeated-shot",
                "K1, A11. The last cell is J10",
            ),
            (late, "not-closed", "waits 2 s"),
            (
                "token = start(); play(token); ask(token + 'ATTACK=A1'); sys.exit()",
                "fired-after-end",
                "went on firing",
            ),
            (
                "def think(shot): time.sleep(2.2 * (shot == 30))",
                "slow",
                "the limit is 4 s",
            ),
            (
                "play(start()); time.sleep(999)",
                "kept-running",
                "did not stop",
            ),
        ],
    );
}

#[test]
fn a_correct_program_has_no_findings_even_if_it_keeps_its_replies() {
    let keeps = "def ask(text):\n    global REQUEST, REPLY, count\n    count += 1\n    \
                 REQUEST, REPLY = f'in/{count}.in', f'out/{count}.out'\n    send(text); wait(); return open(REPLY).read()\ncount = 0";
    assert_findings("check --json --games 2", &[("", "", ""), (keeps, "", "")]);
    assert_findings(
        "check --json --games 2 --dialect seats",
        &[(NUMBERED_REPLIES, "", "")],
    );
}

#[test]
fn a_crash_is_explained_from_its_output() {
    assert_findings(
        CHECK,
        &[
            ("input('Team? ')", "reads-stdin crashed", "keyboard"),
            ("os.kill(os.getpid(), 11)", "crashed", "bad memory access"),
        ],
    );
}

#[test]
fn a_program_that_cannot_start_is_told_why() {
    let Some(dir) = scratch() else { return };
    let script = format!("#!/usr/bin/env python3\n{}", source("play(start())"));
    for (name, text, mode) in [
        ("plain.py", script.clone(), 0o644),
        ("crlf.py", script.replace('\n', "\r\n"), 0o755),
        (
            "elsewhere.py",
            script.replace("/usr/bin/env python3", "/opt/no/python"),
            0o755,
        ),
        ("bot.exe", "MZ\0\0".into(), 0o755),
    ] {
        dir.write(name, text);
        fs::set_permissions(dir.path(name), Permissions::from_mode(mode)).unwrap();
    }
    for (line, quoted) in [
        ("./plain.py", "chmod +x"),
        ("./crlf.py", "CRLF"),
        ("./elsewhere.py", "/opt/no/python"),
        ("./bot.exe", "not a program for this system"),
        ("./bot", "\"./bot\" is missing"),
        ("python3 Plain.py", "\"Plain.py\" is missing"),
        ("pithon bot.py", "no command \"pithon\""),
    ] {
        let report = json_of(&mut command(&dir, &format!("check --json -- {line}")));
        assert_eq!(
            (codes(&report), &report["forfeits"]),
            (vec!["cannot-start"], &1.into()),
            "{line}"
        );
        assert_has(report["findings"][0]["text"].as_str().unwrap(), &[quoted]);
    }
}

#[test]
fn check_names_its_opponent_keeps_its_games_and_shows_prints_before_a_hang() {
    let Some(dir) = scratch() else { return };
    program(&dir, "good", "play(start()); print('good' + 'bye')");
    assert_has(
        &start(&dir, "check --games 2 --out kept -- python3 good.py").succeeds(),
        &["bot random", "Game 2:"],
    );
    program(
        &dir,
        "hung",
        "start(); print('last' + ' words'); time.sleep(999)",
    );
    let output = start(&dir, "check --move-timeout 1 --out kept -- python3 hung.py").fails();
    assert_has(
        &output,
        &[
            "Game 3 is kept",
            "[too-slow]",
            "| last words",
            "would forfeit",
        ],
    );
    assert_has(&dir.run("games 1 --dir kept"), &["| goodbye"]);
    assert_has(
        &dir.run("games 3 --dir kept --lang es"),
        &["Su última petición fue PLACEFLEET=RANDOM"],
    );
    assert_has(
        &start(&dir, "check python3 good.py").fails(),
        &["battleship check -- python3 good.py"],
    );
    dir.write("t.toml", format!("{BUILT_IN}{}", program(&dir, "good", "")));
    assert_has(
        &start(&dir, "tournament t.toml --out kept").fails(),
        &["choose a new folder"],
    );
}

#[test]
fn the_slow_opponent_shows_a_program_that_gives_up_waiting() {
    let Some(dir) = scratch() else { return };
    let habit = "def wait():\n    until = time.time() + 2\n    while not os.path.exists(REPLY):\n        \
                 assert time.time() < until, 'no server'\n        time.sleep(0.001)\nplay(start())";
    program(&dir, "a", habit);
    assert_has(
        &start(&dir, "check --games 1 --no-pause -- python3 a.py").fails(),
        &["no server", "was not due yet"],
    );
}

#[test]
fn a_tournament_names_who_cannot_start_and_its_forfeits_carry_findings() {
    let Some(dir) = scratch() else { return };
    let field = program(&dir, "old", &format!("{NUMBERED_REPLIES}\nplay(start())"))
        + "[[bot]]\nname = 'Typo'\ncommand = 'python3 nowhere.py'\n";
    dir.write(
        "t.toml",
        format!("games = 2\nmove_timeout = 1\n{BUILT_IN}{field}"),
    );
    let output = start(&dir, "tournament t.toml --out results --jobs 1").succeeds();
    assert!(
        output.starts_with("Typo: It cannot start") || output.contains("\nTypo: It cannot start"),
        "{output}"
    );
    assert_has(&output, &["[wrong-dialect]", "Played ", " of 6 games."]);
    assert_eq!(
        codes(&dir.json("games 1 --json --dir results")["remarks"]["second"]),
        ["wrong-dialect", "too-slow"]
    );
}
