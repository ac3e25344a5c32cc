//! The lab's page, in a real browser.

use crate::browser::{Browser, address};
use crate::connect::{connect, player_in};
use crate::harness::{Scratch, TARGETS, assert_has};

#[test]
fn a_teacher_holds_a_round_and_the_projector_gives_no_ending_away() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let server = dir.serve("--dir server --web 0 --play");
    let address = address(&server);
    let _relays = ["one", "two", "idle"].map(|folder| connect(&dir, &address, folder, ""));
    browser.open(&format!("http://{address}/lab"));
    assert_has(
        &browser.shows("Connected: 3"),
        &[&format!("battleship connect http://{address}")],
    );
    assert_eq!(browser.count("#start"), 0);

    let output = server.output();
    browser.open(
        output
            .split_whitespace()
            .find(|word| word.contains("/lab#"))
            .unwrap(),
    );
    browser.click("#start");
    browser.shows("Round 1 in");
    assert_eq!(browser.eval("return location.hash"), "");
    let (ana, _) = (
        player_in(&dir, "one", "<b>Ana").ready(),
        player_in(&dir, "two", "Beto").ready(),
    );
    browser.holds("document.querySelectorAll('#connected .waiting').length === 2");
    browser.click("#now");
    browser.holds("document.querySelector('#game-1')");
    for cell in TARGETS.split(' ') {
        ana.fire(cell);
    }
    let counts =
        "[...document.querySelectorAll('#tally td')].map((cell) => cell.textContent).join()";
    browser.holds(&format!(
        "{counts} !== '' || document.querySelector('#game-1 .winner')"
    ));
    assert_eq!(
        browser.count("#game-1 .winner"),
        1,
        "the tally was ahead of the boards"
    );
    browser.holds(&format!("{counts} === '1,0,0,0,1,0'"));
    assert_has(&browser.text(), &["<b>Ana wins"]);

    drop(server);
    let _server = dir.serve(&format!("--dir server --web {address} --play"));
    browser.open(&format!("http://{address}/lab"));
    browser.click("#stop");
    browser.shows("Start rounds");
}
