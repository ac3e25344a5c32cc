//! Both directions of `manual/README.md`.

use std::fs;

use crate::harness::{CHECKOUT, Scratch, assert_has, wait_until};

const STEPS: u32 = 8;

fn file(step: u32, ending: &str) -> String {
    fs::read_to_string(format!("{CHECKOUT}/manual/{step}/FirstPlayer.{ending}")).unwrap()
}

#[test]
fn be_the_client() {
    let dir = Scratch::new();
    let _server = dir.serve("--practice");
    // The second round starts over in mid-game, and the third after the end.
    for step in (1..6).chain(1..=STEPS).chain(1..=STEPS) {
        assert_eq!(
            dir.player("FirstPlayer").raw(file(step, "in")),
            file(step, "out"),
            "step {step}"
        );
    }
    assert!(!dir.path(".battleship").exists());
}

#[test]
fn be_the_server() {
    let dir = Scratch::new();
    let join = dir.start("join --team FirstPlayer");
    let request = || fs::read_to_string(dir.path("in/FirstPlayer.in")).unwrap_or_default();
    wait_until("the handshake", || request() == file(1, "in"));
    for step in [1, 2, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 5, 6, 7, 8] {
        let before = request();
        dir.write("out/FirstPlayer.out", file(step, "out"));
        wait_until("the next request", || request() != before);
    }
    assert_has(
        &join.succeeds(),
        &[
            "Step 2",
            "Trying elsewhere",
            "Placed 10 of 10",
            ": miss",
            ": hit",
            ": sunk",
            "You lose",
        ],
    );
}

#[test]
fn the_reply_of_step_four_completes_the_fleet() {
    let dir = Scratch::new();
    let join = dir.start("join --team FirstPlayer");
    for (awaited, step) in [("HANDSHAKE", 1), ("PLACEFLEET", 4)] {
        wait_until(awaited, || {
            fs::read_to_string(dir.path("in/FirstPlayer.in"))
                .is_ok_and(|text| text.contains(awaited))
        });
        dir.write("out/FirstPlayer.out", file(step, "out"));
    }
    join.says("Step 3");
    assert_has(&join.output(), &["Placed 10 of 10"]);
}
