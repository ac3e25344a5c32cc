//! With `--lang es`, no English is left in what players, students and teachers read.

use crate::browser::Browser;
use crate::class::{class, player};
use crate::harness::{BINARY, Scratch};
use crate::pty::Terminal;
use crate::screens::cells;
use crate::students::source;

/// Common in our English, and no Spanish word, protocol word, flag or name of a rule.
const ENGLISH: &str = "the is are was were of and to it its not for with your you that this in on at from by than but cannot \
                       game wins won lost shots hits misses turn move fleet ship ships team program limit seconds";

#[track_caller]
fn assert_spanish(text: &str) {
    for line in text.lines() {
        // Names of files and flags, and shouted words of the protocol, are the same in every language.
        let mut words = line.split_whitespace().map(|word| word.trim_matches(['(', ')', ',', '.', ';', ':']));
        let is_english = |word: &str| {
            word != word.to_uppercase() && ENGLISH.split_whitespace().any(|it| word.eq_ignore_ascii_case(it))
        };
        assert_eq!(words.find(|word| is_english(word)), None, "{line}");
    }
    assert!(text.len() > 100, "{text}");
}

fn all_output(dir: &Scratch, line: &str) -> String {
    let output = dir.command(BINARY).args(line.split(' ')).args(["--lang", "es"]).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_games() {
    let dir = Scratch::new();
    let every_cell: String = cells('J', 10).map(|cell| cell + "\n").collect();
    assert_spanish(&dir.pipe("solo --lang es", format!("reglas\nZ1\n?!\nA1\n{every_cell}")).succeeds());
    assert_spanish(
        &dir.pipe(
            "kata --lang es",
            "ayuda\nprint\nmal\naddPlayer A ia\naddPlayer B ia random\nfire 1 1\nstart\n",
        )
        .fails(),
    );
    let mut terminal = Terminal::start(&dir, "play --lang es");
    let mut screens = terminal.shows("Portaaviones");
    for (keys, text) in
        [("a\r", "Tu turno"), ("\t", "Décimas"), ("a1\r", "Disparas"), ("rendirse\r", "Marcador")]
    {
        screens += &terminal.answer(keys, text);
    }
    assert_spanish(&(screens + &all_output(&dir, "replay 1 --mine") + &all_output(&dir, "demo")));
}

#[test]
fn the_tools_of_students_and_teachers_and_their_pages() {
    let settings =
        "games = 2\nmove_timeout = '300ms'\nplayoff = 2\n[[bot]]\nname = 'Casa'\nbuiltin = 'random'";
    let (Some(browser), Some(dir)) = (Browser::start(), class(settings)) else { return };
    dir.write("entregas/ana.py", player("hola"));
    dir.write("entregas/lento.py", source("start(); time.sleep(600)"));
    dir.write("entregas/caido.py", source("start(); sys.exit(3)"));
    dir.write("entregas/nada.rar", "Rar!");
    let lines = [
        "check entregas/ana.py --rules tiny.toml",
        "check entregas/lento.py --move-timeout 300ms",
        "check entregas/caido.py",
        "check entregas/nada.rar",
        "check ninguno.py",
        "check entregas/ana.py --rules ninguna",
        "eval entregas/ana.py --rules tiny.toml --games 6 --baseline hunter",
        "eval entregas/ana.py --rules tiny.toml --games 4 --against hunter",
        "eval entregas/caido.py --games 4",
        "eval --bot hunter --games 20",
        "eval --bot learner --against random --series 10 --games 10",
        "tournament ninguno.toml --out o",
        "tournament t.toml --dry-run",
        "tournament t.toml --out o",
        "tournament t.toml --out o --update --since o",
        "games --dir o",
        "games 1 --dir o",
        "games 4 --dir o",
        "games 12 --dir o",
        "review 1 --dir o",
        "review --team ana --dir o",
        "review 1 --dir ninguna",
    ];
    let outputs = lines.map(|line| all_output(&dir, line));
    assert_spanish(&outputs.concat());
    let teams = ["ana", "lento", "caido", "nada"].map(|team| format!("teams/{team}.html"));
    let report = ["", "#/", "#/final", "#/games/1/replay", "#/games/12/replay"]
        .map(|page| format!("report.html{page}"));
    for page in teams.iter().chain(&report) {
        browser.open(&format!("file://{}/{page}", dir.path("o").display()));
        browser.holds("document.querySelector('h1 ~ *')");
        assert_spanish(&browser.text());
    }
}
