//! `solo`, `play`, `join --human` and `replay`, as a person sees them.

use std::process::Stdio;

use rustix::process::Signal;

use crate::harness::{BINARY, Scratch, TARGETS, assert_has, wait_until};
use crate::pty::{DOWN, LEFT, RIGHT, Terminal, UP};

/// One ship of two cells on a 3x3 board.
pub(crate) const TINY: &str =
    "columns = 3\nrows = 3\n[[ship]]\nletter = \"S\"\nname = \"Skiff\"\nlength = 2\ncount = 1\n";

pub(crate) fn cells(last_column: char, rows: u8) -> impl Iterator<Item = String> {
    (1..=rows).flat_map(move |row| ('A'..=last_column).map(move |column| format!("{column}{row}")))
}

/// Types every cell in turn until `end` shows.
pub(crate) fn sweep(terminal: &mut Terminal, cells: impl Iterator<Item = String>, end: &str) {
    for cell in cells {
        terminal.type_in(&format!("{cell}\r"));
        if terminal
            .wait_for(&cell, |screen| {
                screen.contains(&format!("You fire at {cell}:")) || screen.contains(end)
            })
            .contains(end)
        {
            return;
        }
    }
    terminal.shows(end);
}

#[test]
fn a_whole_solo_game_from_its_set_up_screen() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "solo --seed 1");
    terminal.shows("[x] porta-aviones");
    terminal.answer(
        &format!("{LEFT}{LEFT}{LEFT}{DOWN}{LEFT}{DOWN} "),
        "[ ] porta-aviones",
    );
    assert!(!terminal.answer("\r", "H  I").contains(" J"));
    terminal.answer("?", "Scoring");
    terminal.answer("?j 1\r", "J1 is off the board");
    terminal.answer(&format!("{RIGHT}{DOWN}{DOWN}{UP} "), "You fire at B2");
    terminal.answer("b-2\r", "already fired at B2");

    let screen = terminal.text();
    let (row, header) = screen
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains("A  B  C"))
        .unwrap();
    terminal.answer(
        &format!("\x1b[<0;{};{}M", header.find('C').unwrap() + 1, row + 5),
        "You fire at C4",
    );
    terminal.shows("Shots: 2");

    sweep(
        &mut terminal,
        cells('I', 8).filter(|cell| cell != "B2" && cell != "C4"),
        "Victory",
    );
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(
        &terminal.text(),
        &["Victory", "Shots: ", "acorazado", "lancha", "Points: "],
    );
}

#[test]
fn solo_follows_the_locale_and_no_color_and_survives_a_resize() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(
        &dir,
        "LANG=es_PE.UTF-8 NO_COLOR=1 solo --ships PortaAviones",
    );
    terminal.shows("rendirse");
    terminal.answer("a1\r", "Disparas a A1");
    let screen = terminal.screen();
    assert!((0..24).all(|row| {
        (0..80).all(|column| screen.cell(row, column).unwrap().fgcolor() == vt100::Color::Default)
    }));
    terminal.resize(30, 8);
    terminal.shows("pequeña");
    terminal.resize(100, 30);
    terminal.shows("Disparas a A1");
    terminal.answer("\x1b", "¿Te rindes?");
    terminal.answer("s", "Te has rendido");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(&terminal.text(), &["Disparos: 1", "Puntos: "]);
}

#[test]
fn solo_reads_lines_from_a_pipe() {
    let dir = Scratch::new();
    let script = format!(
        "\u{feff}rules\r\nZ9\r\nnonsense\r\na 1\r\n{}",
        cells('H', 8).map(|cell| cell + "\r\n").collect::<String>()
    );
    let play = || {
        dir.pipe("solo --rows 8 --cols 8 --ships lancha --seed 5", &script)
            .succeeds()
    };
    assert_has(
        &play(),
        &[
            "Scoring",
            "Z9 is off the board",
            "already fired at A1",
            "sunk: lancha",
            "Victory",
        ],
    );
    assert!(play() == play() && !play().contains('\x1b'));
    assert_has(
        &dir.pipe("solo", "B3\nsurrender\n").succeeds(),
        &["You surrendered", "Shots: 1"],
    );
    assert_has(&dir.start("solo --ships canoa").fails(), &["porta-aviones"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let dir = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = dir
        .command(BINARY)
        .arg("solo")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn a_whole_game_against_a_bot() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "play --bot random --seed 1");
    terminal.shows("Aircraft Carrier");
    terminal.answer(" ", "Battlecruiser");
    terminal.answer("r", "it overlaps another ship");
    terminal.wait_for("an illegal ship", |screen| {
        screen.matches("[!]").count() == 3
    });
    terminal.answer("a", "The fleet is ready");
    terminal.answer("\r", "Your turn");
    sweep(&mut terminal, cells('J', 10), "Game over");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(&terminal.text(), &["Battle report", "(fleet sunk)"]);
}

#[test]
fn hot_seat_covers_the_fleets_between_turns() {
    let dir = Scratch::new();
    dir.write("tiny.toml", TINY);
    let mut terminal = Terminal::start(&dir, "play --hot-seat --rules tiny.toml");
    terminal.shows("Player 1");
    terminal.answer("Ana\r\r", "Skiff");
    assert!(
        !terminal
            .answer(" \r", "keyboard to Player 2")
            .contains("A  B  C")
    );
    terminal.answer(&format!("\r{DOWN} \r"), "keyboard to Ana");
    terminal.answer("\r", "S  S");
    assert!(
        !terminal
            .answer("A2\r", "keyboard to Player 2")
            .contains("A  B  C")
    );
    terminal.answer("\rC3\r\rB2\r", "Ana wins");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn ctrl_c_restores_the_terminal() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "play");
    terminal.shows("Aircraft Carrier");
    terminal.type_in("\x03");
    assert_eq!(terminal.exit_code(), 130);
    assert_has(&dir.start("play").fails(), &["needs a terminal"]);
}

#[test]
fn a_person_plays_through_the_mailbox() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let ana = dir.player("Ana").ready();
    let mut terminal = Terminal::start(&dir, "join --human --team Beto");
    terminal.shows("Aircraft Carrier");
    terminal.answer(" a\r", "Ana's turn");
    terminal.answer("A1\r", "A1 waits for your turn");
    terminal.answer("B", "> B");
    ana.fire("A1");
    terminal.shows("Ana fires at A1: hit");
    assert!(
        cells('J', 10)
            .skip(10)
            .any(|cell| ana.fire(&cell).contains("FAILED"))
    );
    terminal.shows("You fire at A1: hit");
    terminal.type_in("\x7f");
    sweep(
        &mut terminal,
        TARGETS.split(' ').skip(1).map(String::from),
        "You win",
    );
    terminal.shows("You win");
    terminal.type_in("\r");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(
        &terminal.text(),
        &["Battle report", "Ana", "You win (fleet sunk)"],
    );
}

#[test]
fn a_person_hears_of_an_ending_while_thinking_and_surrenders_on_ctrl_c() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    for ana_gives_up in [true, false] {
        let ana = dir.player("Ana").ready();
        let mut terminal = Terminal::start(&dir, "join --human --team Beto");
        terminal.shows("Aircraft Carrier");
        terminal.answer("a\r", "Ana's turn");
        if ana_gives_up {
            ana.ask("SURRENDER");
            terminal.shows("You win (surrender)");
        } else {
            terminal.type_in("\x03");
            assert_eq!(terminal.exit_code(), 130);
            assert_has(&ana.ask("STATE"), &["WINNER", "SURRENDER"]);
        }
    }
}

#[test]
fn a_stored_game_is_replayed_forward_and_back() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let (ana, beto) = dir.battle();
    for cell in ["A1", "J10"].iter() {
        ana.fire(cell);
    }
    beto.fire("J7");
    beto.ask("SURRENDER");
    let mut terminal = Terminal::start(&dir, "replay 1");
    terminal.shows("Move 0 of 3");
    terminal.answer(&format!("{RIGHT}{RIGHT}"), "Ana fires at J10: miss");
    terminal.wait_for("no later shot", |screen| {
        screen.contains("Move 2") && !screen.contains("J7")
    });
    terminal.answer(LEFT, "Move 1 of 3");
    terminal.answer("c", "Tenths. Best: ");
    terminal.answer(" ", "Ana wins (surrender)");
    terminal.type_in("q");
    assert_eq!(terminal.exit_code(), 0);
    assert_has(
        &dir.run("replay 1"),
        &["Beto fires at J7: sunk", "Battle report"],
    );
}

#[test]
fn the_last_shot_is_announced_and_a_small_window_is_told_all_that_it_needs() {
    let dir = Scratch::new();
    dir.write(
        "tiny.toml",
        format!("turns = 'alternate'\nlast_shot = true\n{TINY}"),
    );
    let mut terminal = Terminal::start(&dir, "play --hot-seat --no-hints --rules tiny.toml");
    terminal.shows("Player 1");
    terminal.answer("\r\r \r", "keyboard to Player 2");
    terminal.answer("\r \r", "keyboard to Player 1");
    terminal.answer(
        "\rA1\r\rA1\r\rB1\r\r",
        "Your last shot! Your fleet is sunk. A hit draws",
    );

    let terminal = Terminal::start(&dir, "play");
    terminal.shows("Aircraft Carrier");
    terminal.resize(50, 16);
    terminal.shows("78");
}

#[test]
fn commands_that_are_pasted_into_the_kata_are_each_obeyed() {
    let dir = Scratch::new();
    for (before, after) in [("\x1b[200~", "\x1b[201~"), ("", "")] {
        let mut terminal = Terminal::start(&dir, "kata");
        terminal.shows(">");
        terminal.answer(
            &format!("{before}addPlayer Ana\raddPlayer Beto\rstart Ana random\rstart Beto random{after}\r"),
            "Ana>",
        );
    }
}

#[test]
fn keys_that_pile_up_while_the_window_is_resized_all_arrive() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "solo --rows 8 --cols 8");
    terminal.shows("Afloat");
    terminal.signal(Signal::STOP);
    wait_until("a stop", || terminal.is_stopped());
    terminal.resize(100, 30);
    // More than one read of the terminal takes.
    terminal.type_in(&format!("{}h8\r", LEFT.repeat(500)));
    terminal.signal(Signal::CONT);
    terminal.shows("You fire at H8");
}

#[test]
fn a_paste_gives_no_order_and_a_suspended_game_gives_the_terminal_back() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "play --bot random --seed 1");
    terminal.shows("Aircraft Carrier");
    assert!(terminal.screen().bracketed_paste());
    let paste = "\x1b[200~    B2\r    C3\r    a\r\x1b[201~";
    terminal.type_in(paste);
    terminal.answer("a\r", "> _");
    assert!(!terminal.answer(paste, "> B2_").contains("You fire"));

    for is_by_key in [true, false] {
        if is_by_key {
            terminal.type_in("\x1a");
        } else {
            terminal.signal(Signal::TSTP);
        }
        wait_until("the shell's screen", || {
            terminal.is_stopped() && !terminal.screen().alternate_screen()
        });
        assert_eq!(
            terminal.screen().mouse_protocol_mode(),
            vt100::MouseProtocolMode::None
        );
        terminal.signal(Signal::CONT);
        terminal.shows("> B2_");
    }
    terminal.answer("\r", "You fire at B2");
}
