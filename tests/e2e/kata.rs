//! `battleship kata`.

use crate::harness::{BINARY, Scratch, assert_has};
use crate::pty::Terminal;

const PLAYERS: &str =
    "addPlayer Ana\naddPlayer Beto\nstart Ana g(0,0) d(2,2)V\nstart Beto d(1,1)H\n";

#[test]
fn the_defining_example() {
    let hits = "1,7 9,9 7,2 2,3 3,3 4,3 8,7 5,9";
    let misses = "2,0 1,1 3,1 1,2 1,4 1,5 2,5 5,5 3,6 6,6 2,8 3,8 8,8 4,9 6,9";
    let mut script = "addPlayer Player1\naddPlayer Player2\nstart Player1 g(0,0)\n".to_owned();
    script += "start Player2 c(8,4)V d(2,3)H d(5,7)V g(7,2) g(6,4) g(1,7) g(9,9)\n";
    let turns: Vec<String> = format!("{hits} {misses}")
        .split(' ')
        .map(|cell| format!("fire ({cell})\nendTurn\n"))
        .collect();
    script += &(turns.join("endTurn\n") + "fire 0 0\n");
    let dir = Scratch::new();
    dir.write("game.txt", script);
    let report = "\
[ Player1
Total shots: 23
Misses: 15
Hits: 8
Ships Sunk: [
  Gunship: (1,7),
  Gunship: (9,9),
  Gunship: (7,2),
  Destroyer: (2,3) ]

 | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |
0|   |   | o |   |   |   |   |   |   |   |
1|   | o |   | o |   |   |   |   |   |   |
2|   | o |   |   |   |   |   | X |   |   |
3|   |   | X | X | X |   |   |   |   |   |
4|   | o |   |   |   |   | g |   | c |   |
5|   | o | o |   |   | o |   |   | c |   |
6|   |   |   | o |   |   | o |   | c |   |
7|   | X |   |   |   | d |   |   | x |   |
8|   |   | o | o |   | d |   |   | o |   |
9|   |   |   |   | o | x | o |   |   | X |
";
    assert_has(
        &dir.run("kata game.txt"),
        &[report, "[ Player2\nTotal shots: 1\n", "Player2 wins"],
    );
}

#[test]
fn print_hides_the_enemys_ships_and_typing_is_forgiven() {
    let dir = Scratch::new();
    let script = format!("\u{feff}{PLAYERS}  FIRE  1 , 1\nPrint\n").replace('\n', "\r\n");
    let utf16: Vec<u8> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [script.as_bytes(), &utf16] {
        let output = dir.pipe("kata", input).succeeds();
        let (own, enemy) = output.split_once("Beto's waters").unwrap();
        assert_has(own, &["hit", "0| g |", "2|   |   | d |"]);
        assert_has(enemy, &["1|   | x |   |   |"]);
    }
}

#[test]
fn a_script_names_each_wrong_line_and_goes_on() {
    let dir = Scratch::new();
    let script = format!(
        "{PLAYERS}fire 10 0\nfire 5 5\nfire 6 6\nendTurn\nendTurn\nfire 5 5\nfier 1 1\nfire 1 1\n"
    );
    let output = dir.pipe("kata", script).fails();
    assert_has(
        &output,
        &[
            "line 5: (10,0) is off the board",
            "line 7: One torpedo",
            "line 10: You have already",
            "line 11:",
            "(1,1): hit",
        ],
    );
    let output = dir
        .pipe(
            "kata --lang es",
            "addPlayer Ana\nstart Ana c(0,0)H c(0,2)H\nstart Ana d(9,9)H\nstart Ana\n",
        )
        .fails();
    assert_has(&output, &["línea 2: c(0,2)H", "línea 3:", "línea 4:"]);
}

#[test]
fn bots_play_by_themselves_under_any_rules_and_a_seed_repeats_them() {
    let dir = Scratch::new();
    let play = || {
        dir.pipe(
            "kata --rules classic --seed 3",
            "addPlayer A ai\naddPlayer B ai random\n",
        )
        .succeeds()
    };
    assert_has(&play(), &["A wins", "Submarine: ("]);
    assert_eq!(play(), play());
    let output = dir
        .pipe(
            "kata",
            "addPlayer Hal ai hunter\naddPlayer Ana\nstart Ana random\nendTurn\n",
        )
        .succeeds();
    assert_eq!(output.matches("Hal fires").count(), 2);
}

#[test]
fn the_prompt_completes_remembers_and_forgives() {
    let dir = Scratch::new();
    let mut terminal = Terminal::start(&dir, "kata");
    for (keys, answer) in [
        ("addp\tAna\r", "Ana joins"),
        ("\x1b[A\r", "already a player"),
        ("st\tA\tran\t\r", "Ana's fleet is ready"),
    ] {
        terminal.wait_for("a prompt", |screen| screen.trim_end().ends_with('>'));
        terminal.answer(keys, answer);
    }
    terminal.wait_for("a prompt", |screen| screen.trim_end().ends_with('>'));
    terminal.type_in("quit\r");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn names_have_spaces_spanish_words_work_and_start_begins_another_game() {
    let dir = Scratch::new();
    let script = "ayuda\naddPlayer \"Ana María\"\naddPlayer Ana\nstart ana maría g(4,4)\nprint\nstart Ana g(0,0)\nfire 0 0\n\
                  start Ana d(0,0)H\nstart Ana María al azar\nfire 0 0\nsalir\nnot read\n";
    let output = dir.pipe("kata", script).succeeds();
    assert_has(
        &output,
        &[
            "addPlayer NAME",
            "4|   |   |   |   | g |",
            "Ana María wins",
            "Ana María fires at (0,0): hit",
        ],
    );
    let output = dir
        .pipe(
            "kata",
            "addPlayer A ia random\naddPlayer B ia random\nstart\n",
        )
        .succeeds();
    assert_eq!(output.matches(" wins").count(), 2);
}

#[test]
fn no_part_of_a_line_that_is_too_long_is_obeyed() {
    let dir = Scratch::new();
    let spaces = " ".repeat((1 << 20) + 1);
    for (command, tail, next, only_for_next) in [
        ("kata", "addPlayer Tail", "addPlayer Next", "joins"),
        ("solo", "A1", "B2", "You fire"),
    ] {
        dir.write("input", format!("{spaces}{tail}\n{next}\n"));
        let output = dir
            .command(BINARY)
            .arg(command)
            .stdin(std::fs::File::open(dir.path("input")).unwrap())
            .output()
            .unwrap();
        let output = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.contains("over 1 MiB") && output.matches(only_for_next).count() == 1,
            "{output}"
        );
    }
}
