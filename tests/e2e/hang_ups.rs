//! Closing the terminal of a game.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::process::Child;

use rustix::fs::OFlags;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::harness::{BINARY, Scratch, assert_has, wait_for};

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for each text and types its keys. Then closes the terminal, with so many `hang_ups`, and waits for the end.
fn close_terminal_of(dir: &Scratch, line: &str, steps: &[(&str, &str)], hang_ups: usize) {
    let mut window =
        File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap());
    unlockpt(&window).unwrap();
    tcsetwinsize(
        &window,
        Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        },
    )
    .unwrap();
    let name = ptsname(&window, Vec::new()).unwrap();
    let terminal = || {
        let flags = OFlags::NOCTTY.bits().cast_signed();
        File::options()
            .read(true)
            .write(true)
            .custom_flags(flags)
            .open(std::ffi::OsStr::from_bytes(name.as_bytes()))
            .unwrap()
    };
    // In a session of its own, it cannot find the terminal that these tests run in.
    let mut program = KilledOnDrop(
        (dir.command("setsid")
            .arg(BINARY)
            .args(line.split(' '))
            .env("TERM", "xterm"))
        .stdin(terminal())
        .stdout(terminal())
        .stderr(terminal())
        .spawn()
        .unwrap(),
    );
    let mut screen = vt100::Parser::default();
    let mut buffer = [0; 8192];
    for (text, keys) in steps {
        while !screen.screen().contents().contains(text) {
            let count = window.read(&mut buffer).unwrap();
            screen.process(&buffer[..count]);
        }
        window.write_all(keys.as_bytes()).unwrap();
    }
    drop(window);
    for _ in 0..hang_ups {
        kill_process(Pid::from_child(&program.0), Signal::HUP).unwrap();
    }
    let status = wait_for(line, || program.0.try_wait().unwrap());
    assert_ne!(status.code(), Some(101), "{line} panicked");
}

#[test]
fn every_game_ends_with_its_terminal_and_a_person_who_has_joined_surrenders() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    for hang_ups in [0, 2] {
        let ana = dir.player("Ana").ready();
        close_terminal_of(
            &dir,
            "join --human --team Beto",
            &[("Aircraft", "a\r"), ("Ana's turn", "")],
            hang_ups,
        );
        assert_has(&ana.ask("STATE"), &["WINNER", "SURRENDER"]);
        for (line, text) in [
            ("play", "Aircraft"),
            ("solo", "Rows"),
            ("replay 1", "Move 0"),
            ("kata", ">"),
        ] {
            close_terminal_of(&dir, line, &[(text, "")], hang_ups);
        }
    }
}
