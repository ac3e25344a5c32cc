//! What `play` and `solo` keep from one game to the next.

use crate::harness::{Scratch, assert_has};
use crate::pty::Terminal;
use crate::screens::{TINY, cells, sweep};

#[test]
fn a_rematch_keeps_the_score_and_each_game_can_be_reviewed() {
    let dir = Scratch::new();
    // The first shot wins.
    dir.write("full.toml", "columns = 2\nrows = 2\nturns = 'hit-again'\nlast_shot = false\n[[ship]]\nletter = 'S'\nlength = 2\ncount = 2\n");
    let mut terminal = Terminal::start(&dir, "play --rules full.toml");
    terminal.shows("Player");
    terminal.answer("a\r", "Enemy ships left: 2 x SS");
    terminal.answer("\t", "Tenths. Best: ");
    sweep(&mut terminal, cells('B', 2), "Game over");
    assert_has(
        &terminal.text(),
        &[
            "Score: Player 1, Bot (expert) 0",
            "--bot admiral",
            "replay 1 --mine",
            "R rematch",
        ],
    );
    terminal.answer("ra\r", "Your turn");
    terminal.answer("surrender\r", "Score: Player 1, Bot (expert) 1");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(&terminal.text(), &["replay 2 --mine"]);
    assert_has(&dir.run("games --mine"), &["Player wins", "(surrender)"]);
    assert_has(&dir.run("replay 1 --mine"), &["Player fires at B2"]);
    assert_has(&dir.run("review 1 --mine"), &["Player"]);
}

#[test]
fn admiral_finds_a_fleet_that_comes_again() {
    let dir = Scratch::new();
    dir.write(
        "small.toml",
        format!("turns = 'alternate'\n{}", TINY.replace('3', "5")),
    );
    let mut terminal = Terminal::start(
        &dir,
        "play --rules small.toml --bot admiral --seed 1 --state kept",
    );
    for _ in 0..8 {
        terminal.shows("Skiff");
        terminal.answer(" \r", "Your turn");
        sweep(&mut terminal, cells('E', 5), "Game over");
        terminal.type_in("r");
        terminal.wait_for("the next game", |screen| !screen.contains("Game over"));
    }
    let shots = |game| {
        dir.json(&format!("games {game} --state kept --json"))["reports"]["second"]["misses"]
            .as_u64()
            .unwrap()
    };
    assert!((6..=8).map(shots).sum::<u64>() <= 1);
}

#[test]
fn a_folder_that_cannot_be_written_costs_a_warning() {
    let dir = Scratch::new();
    dir.write("file", "");
    let mut terminal = Terminal::start(&dir, "play --state file/kept");
    terminal.shows("Aircraft");
    terminal.answer("a\rsurrender\r", "This game is not kept");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    let every_cell: String = cells('J', 10).map(|cell| cell + "\n").collect();
    assert_has(
        &dir.pipe("solo --state file/kept", every_cell).succeeds(),
        &["Victory", "This score is not kept"],
    );
}

#[test]
fn solo_keeps_the_best_scores_of_each_set_up() {
    let dir = Scratch::new();
    let every_cell: String = cells('J', 10).map(|cell| cell + "\n").collect();
    let scores = |flags: &str| {
        let output = dir.pipe(&format!("solo {flags}"), &every_cell).succeeds();
        output
            .split_once("these ships: ")
            .map_or(0, |(_, list)| list.split(',').count())
    };
    assert_eq!(
        ["", "", "--rows 8", "--seed 1", ""].map(scores),
        [1, 2, 1, 0, 3]
    );
    assert_has(
        &dir.start("solo --ships lancha,lancha").fails(),
        &["names a ship twice"],
    );
}

#[test]
fn a_small_solo_game_fits_a_narrow_window() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "solo --rows 8 --cols 8");
    terminal.shows("Afloat");
    terminal.resize(52, 20);
    assert_has(
        &terminal.answer("h8\r", "You fire at H8"),
        &["Points: ", "lancha", "surrender"],
    );
}
