//! What has been answered or stored is there after a real power cut.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::browser_play::Guest;
use crate::harness::{BINARY, FLEET, Process, Scratch, assert_has, wait_until};
use crate::outside::{can, has, has_sandbox};
use crate::power_cut::{Disk, Layout, cut_repeatedly};
use crate::students::{BUILT_IN, PLAY_TINY, TINY_RULES, source};
use crate::tournaments::{finished, standings};

fn can_cut() -> bool {
    has("root mkfs.ext4") && can(Command::new("losetup").arg("--find"))
}

#[test]
fn every_answered_request_has_taken_effect_once_and_has_its_reply() {
    for layout in [Layout::OneDisk, Layout::StoreOnItsOwnDisk]
        .into_iter()
        .filter(|_| can_cut())
    {
        let tally = cut_repeatedly(&Scratch::new().path(""), layout, &[], 20, 1);
        assert_eq!(tally.faults, [""; 0], "{layout:?}");
        assert!(tally.mailbox_went_back > 0, "{tally:?}");
    }
}

#[test]
fn without_the_flush_the_same_cuts_lose_games() {
    if can_cut() {
        let tally = cut_repeatedly(
            &Scratch::new().path(""),
            Layout::OneDisk,
            &["--sync=off"],
            20,
            1,
        );
        assert!(!tally.faults.is_empty());
    }
}

#[test]
fn a_request_costs_one_flush_and_none_when_that_is_off() {
    if !(has("strace") && can(Command::new("strace").args(["-o", "/dev/null", "true"]))) {
        return;
    }
    for (flag, expected) in [("--sync", 50), ("--sync=off", 0)] {
        let dir = Scratch::new();
        let trace = [
            "-D",
            "-o",
            "calls",
            "-e",
            "trace=fsync,fdatasync,syncfs,sync,sync_file_range",
            BINARY,
            "serve",
            flag,
        ];
        let server = Process::start(dir.command("strace").args(trace));
        server.says("Ready");
        let ana = dir.player("Ana").handshake("");
        let flushes = || {
            fs::read_to_string(dir.path("calls"))
                .unwrap()
                .lines()
                .count()
        };
        let before = flushes();
        for _ in 0..50 {
            ana.ask("STATE");
        }
        assert_eq!(flushes() - before, expected);
    }
}

#[test]
fn a_tournaments_games_builds_memories_and_results_are_on_the_disk() {
    if !(can_cut() && has("python3") && has_sandbox()) {
        return;
    }
    let dir = Scratch::new();
    let mut disk = Disk::new(&dir.path("disk"));
    let counter = "path = os.environ['BATTLESHIP_MEMORY'] + '/games'\nwith open(path, 'a') as file: file.write('x')\n\
                   print(len(open(path).read()))\n";
    dir.write("counter.py", source(&format!("{counter}{PLAY_TINY}")));
    dir.write("tiny.toml", TINY_RULES);
    let table = "[[bot]]\nname = 'Counter'\nprogram = 'counter.py'";
    dir.write(
        "t.toml",
        format!("rules = 'tiny.toml'\ngames = 30\nseries = true\n{BUILT_IN}{table}"),
    );
    let runner = dir.start("tournament t.toml --out disk/results");
    // The fifth game can be seen a moment before its flush has ended.
    wait_until("some games", || finished(&dir, "disk/results") >= 5);
    disk.lose_power();
    drop(runner);
    disk.come_back();
    assert!(finished(&dir, "disk/results") >= 4);

    dir.run("tournament t.toml --out disk/results");
    disk.lose_power();
    disk.come_back();
    assert!(
        standings(&dir, "disk/results")
            .iter()
            .all(|row| row["games"] == 30 && row["forfeits"] == 0)
    );
    assert_has(
        &dir.json("games 30 --json --dir disk/results")["remarks"].to_string(),
        &["\"30\\n\""],
    );
    assert_has(
        &fs::read_to_string(dir.path("disk/results/teams/Counter.html")).unwrap(),
        &["</html>"],
    );
}

#[test]
fn a_browsers_game_goes_on() {
    if !can_cut() {
        return;
    }
    let dir = Scratch::new();
    let mut disk = Disk::new(&dir.path("disk"));
    let start = || {
        let server = dir.start("play --web 0 --state disk/games");
        server.says("Ctrl-C");
        server
    };
    let server = start();
    let ships: Vec<&str> = FLEET.split(' ').collect();
    let ana = Guest::new(&server).begin(json!({ "name": "Ana", "bot": "hunter", "ships": ships }));
    let mut before = ana.fire("E5");
    disk.lose_power();
    drop(server);
    disk.come_back();
    let server = start();
    let mut after = ana.at(&server).ask("look");
    // Only the clock may have moved.
    for battle in [&mut before, &mut after] {
        assert!(battle["seconds_left"].take().is_u64(), "{battle}");
    }
    assert_eq!(after, before);
}
