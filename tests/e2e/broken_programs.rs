//! Programs that fail or linger cost only themselves.

use std::fs;

use rustix::process::Signal;

use crate::harness::{assert_has, wait_until};
use crate::students::{BUILT_IN, codes, processes, program, scratch, start};
use crate::tournaments::standings;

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
        (
            "mailbox-flood",
            "for n in range(10**9): open(f'in/{n}.in', 'w').write('STATE\\n')",
        ),
        (
            "mailbox-flood",
            "os.mkdir('.staging'); open('.staging/x', 'wb').write(b'x' * (65 << 20)); time.sleep(999)",
        ),
        (
            "memory-flood",
            "hoard = b'x' * (200 << 20); time.sleep(999)",
        ),
        (
            "process-flood",
            "[escape() for _ in range(80 + os.cpu_count())]; time.sleep(999)",
        ),
        (
            "broke-mailbox",
            "os.symlink('/', 'link'); os.rename('out', 'old'); os.rename('link', 'out'); time.sleep(999)",
        ),
    ];
    for (cause, code) in field.into_iter().chain([("not-started", "")]) {
        let table = program(&dir, cause, code).replace(
            "python3",
            if code.is_empty() {
                "no-such"
            } else {
                "python3"
            },
        );
        let _ = fs::remove_dir_all(dir.path(&format!("out/{cause}")));
        // Only the slow ones may meet their clock, however busy the machine is.
        let timeout = if ["no-handshake", "too-slow"].contains(&cause) {
            "3s"
        } else {
            "1m"
        };
        dir.write("t.toml", format!("move_timeout = '{timeout}'\nstart_timeout = '{timeout}'\ngames = 2\nmemory_mb = 150\n{BUILT_IN}{table}"));
        start(&dir, &format!("tournament t.toml --out out/{cause}")).succeeds();
        let rows = standings(&dir, &format!("out/{cause}"));
        assert_eq!(
            (&rows[0]["wins"], &rows[1]["forfeits"]),
            (&2.into(), &2.into()),
            "{cause}"
        );
        let game = dir.json(&format!("games 1 --json --dir out/{cause}"));
        let forfeit = &game["remarks"]["second"]["forfeit"];
        assert!(
            forfeit["cause"] == cause && forfeit["output"].as_str().unwrap().len() <= 4096,
            "{cause}: {forfeit}"
        );
        assert_eq!(
            codes(&game["remarks"]["second"]).pop(),
            Some(&*cause.replace("not-started", "cannot-start"))
        );
        assert_eq!(
            (
                processes(&dir),
                fs::read_dir(dir.path("tmp")).unwrap().count()
            ),
            (0, 0),
            "{cause}"
        );
    }
    assert_has(
        &dir.run("games 1 --dir out/crashed"),
        &[
            "[crashed] It crashed, with exit status 1.",
            "| boom \u{fffd}[31m",
        ],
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
        "games = 1\nstart_timeout = '3s'\n".to_owned()
            + &field.map(|(name, code)| program(&dir, name, code)).concat(),
    );
    assert_has(
        &start(&dir, "tournament t.toml --out out").succeeds(),
        &[
            "crasher crashed; see `battleship games 1 --dir out`",
            "sleeper sent no handshake",
        ],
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
    // The first is paused by the time that the second starts.
    let field = program(&dir, "a", "escape(); start(); time.sleep(999)")
        + &program(&dir, "b", "escape(); time.sleep(999)");
    dir.write(
        "t.toml",
        format!("games = 1\nmove_timeout = '10m'\n{field}"),
    );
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
    let code = "token = start(); ask(token + 'WAIT'); subprocess.Popen(['sleep', '3']).wait(); play(token)";
    dir.write(
        "t.toml",
        format!(
            "games = 1\nmove_timeout = '2s'\n{BUILT_IN}{}",
            program(&dir, "a", code)
        ),
    );
    let runner = start(&dir, "tournament t.toml --out out");
    wait_until("the pause to begin", || processes(&dir) == 2);
    runner.signal(Signal::STOP);
    wait_until("the pause to end", || processes(&dir) == 1);
    runner.signal(Signal::CONT);
    runner.succeeds();
    assert!(
        standings(&dir, "out")
            .iter()
            .all(|row| row["forfeits"] == 0)
    );
}
