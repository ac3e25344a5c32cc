//! `battleship join`, and the library behind it.

use std::fs;
use std::io::Write;

use rustix::process::Signal;

use crate::harness::{FLEET, Process, Scratch, assert_has, take, value, wait_until};
use crate::starters::rust_example;

const SHORT_WELCOME: &str = "HANDSHAKE\r\nSTATUS=ACCEPTED\r\nTOKEN=77\r\nSCOPE=J-10";

#[test]
fn two_teams_finish_a_game_under_every_preset_and_free_turns() {
    for rules in [
        "course",
        "no-touch",
        "kata",
        "solo",
        "classic",
        "course --turns free",
    ] {
        let dir = Scratch::new();
        let ana = dir.start("join --team Ana --bot hunter --seed 1");
        wait_until("a request before any server", || {
            dir.path("in/Ana.in").exists()
        });
        let _server = dir.serve(&format!("--rules {rules}"));
        let beto = dir.run("join --team Beto --bot random --seed 2");
        assert_has(
            &ana.succeeds(),
            &[
                "Step 1",
                "Step 2",
                "Placed 3 of",
                "Step 3",
                "Battle report",
                "Beto",
            ],
        );
        assert_has(&beto, &["Battle report"]);
        assert_eq!(dir.json("games --json")[0]["ending"]["reason"], "sunk");
        assert_eq!(fs::read_dir(dir.path("out")).unwrap().count(), 0);
    }
}

#[test]
fn it_places_a_fleet_file_and_names_a_bad_one() {
    let dir = Scratch::new();
    let _server = dir.serve("--opponent random");
    dir.write(
        "fleet.txt",
        format!("\u{feff}# mine\r\n{}", FLEET.replace(' ', "\r\n")),
    );
    dir.run("join --team Ana --fleet fleet.txt");
    assert_eq!(
        dir.json("games 1 --json")["fleets"]["first"],
        serde_json::json!(FLEET.split(' ').collect::<Vec<_>>())
    );

    dir.write("fleet.txt", "A-A1-H\nB-A1-V\n");
    assert_has(
        &dir.start("join --team Ana --fleet fleet.txt").fails(),
        &["line 2: B-A1-V: it would overlap A-A1-H"],
    );
}

#[test]
fn it_plays_a_server_that_knows_only_the_original_requests() {
    let dir = Scratch::new();
    dir.write(
        "out/Ana.out",
        "HANDSHAKE\nSTATUS=ACCEPTED\nTOKEN=stale\nSCOPE=J-10\n",
    );
    let join = dir.start("join --team Ana");
    let request = || take(&dir.path("in/Ana.in"));
    assert_eq!(request(), "HANDSHAKE=Ana\n");
    let mut slow_copy = fs::File::create(dir.path("out/Ana.out")).unwrap();
    for byte in SHORT_WELCOME.bytes() {
        slow_copy.write_all(&[byte]).unwrap();
    }
    drop(slow_copy);

    let refused = request();
    assert_eq!(value(&refused, "TOKEN"), "77");
    dir.write("out/Ana.out", "PLACEFLEET\nSTATUS=REJECTED\nMESSAGE=BUSY\n");
    for _ in 0..10 {
        assert_ne!(request(), refused);
        dir.write(
            "out/Ana.out",
            "PLACEFEET\nSTATUS=ACCEPTED\nMESSAGE=CONTINUE\n",
        );
    }
    let shot = request();
    dir.write(
        "out/Ana.out",
        "ATTACK\nSTATUS=REJECTED\nMESSAGE=NO OPPONENT\n",
    );
    assert_eq!(request(), shot);
    dir.write("out/Ana.out", "ATTACK\nSTATUS=ACCEPTED\nMESSAGE=SPLASH\n");
    join.says("Ignoring");
    dir.write("out/Ana.out", "ATTACK\nSTATUS=ACCEPTED\nMESSAGE=WINNER\n");
    assert_has(
        &join.succeeds(),
        &["Trying elsewhere", "Placed 10 of 10", "You win"],
    );
}

#[test]
fn it_says_what_it_waits_for_and_surrenders_when_stopped() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let join = dir.start("join --team Ana");
    join.says("Waiting for the reply to ATTACK");
    assert_has(
        &dir.run("join --team Ana --opponent random --show-files"),
        &["in/Ana-2.in"],
    );
    join.signal(Signal::INT);
    assert_has(&join.fails(), &["out/Ana.out", "Surrendering"]);
    server.says("Ana leaves without a game: SURRENDER");

    assert_has(
        &dir.start("join --team Beto --timeout 1s").fails(),
        &["no reply came"],
    );
    assert_has(
        &dir.player("Next").ready().ask("STATE"),
        &["MESSAGE=WAITING"],
    );
}

#[test]
fn a_handshake_that_nobody_took_is_taken_back() {
    let dir = Scratch::new();
    dir.start("join --team Ana --timeout 100ms").fails();
    assert!(!dir.path("in/Ana.in").exists());
}

#[test]
fn the_example_bot_plays_a_whole_game() {
    let dir = Scratch::new();
    let _server = dir.serve("--opponent random");
    assert_has(
        &Process::start(&mut dir.command(rust_example())).succeeds(),
        &[" shots"],
    );
    assert_eq!(dir.json("games 1 --json")["names"]["first"], "My Bot");
}
