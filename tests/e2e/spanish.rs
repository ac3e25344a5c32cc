//! With `--lang es`, no English is left in what players, students and teachers read.

use crate::browser::Browser;
use crate::class::{class, player};
use crate::harness::{BINARY, Scratch};
use crate::pty::Terminal;
use crate::screens::cells;
use crate::students::source;

/// Common in our English, and no Spanish word, protocol word, flag or name of a rule.
const ENGLISH: &str = "the is are was were of and to it its not for with your you that this in on at from by than but cannot \
                       game wins won lost shots hits misses turn move fleet ship ships team program limit seconds file directory \
                       exists os or expected invalid string integer boolean sequence map struct missing key value";

#[track_caller]
fn assert_spanish(text: &str) {
    for line in text.lines() {
        // Names of files and flags, and shouted words of the protocol, are the same in every language.
        let mut words = line
            .split_whitespace()
            .map(|word| word.trim_matches(['(', ')', ',', '.', ';', ':']));
        let is_english = |word: &str| {
            word != word.to_uppercase()
                && ENGLISH
                    .split_whitespace()
                    .any(|english| word.eq_ignore_ascii_case(english))
        };
        assert_eq!(words.find(|word| is_english(word)), None, "{line}");
    }
    assert!(text.len() > 100, "{text}");
}

fn all_output(dir: &Scratch, line: &str) -> String {
    let output = dir
        .command(BINARY)
        .args(line.split(' '))
        .args(["--lang", "es"])
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_games() {
    let dir = Scratch::new();
    let every_cell: String = cells('J', 10).map(|cell| cell + "\n").collect();
    assert_spanish(
        &dir.pipe(
            "solo --lang es",
            format!("reglas\nZ1\n?!\nA1\n{every_cell}"),
        )
        .succeeds(),
    );
    assert_spanish(
        &dir.pipe(
            "kata --lang es",
            "ayuda\nprint\nmal\naddPlayer A ia\naddPlayer B ia random\nfire 1 1\nstart\n",
        )
        .fails(),
    );
    let mut terminal = Terminal::start(&dir, "play --lang es");
    let mut screens = terminal.shows("Portaaviones");
    for (keys, text) in [
        ("a\r", "Tu turno"),
        ("\t", "Décimas"),
        ("a1\r", "Disparas"),
        ("rendirse\r", "Marcador"),
    ] {
        screens += &terminal.answer(keys, text);
    }
    assert_spanish(&(screens + &all_output(&dir, "replay 1 --mine") + &all_output(&dir, "demo")));
}

#[test]
fn the_tools_of_students_and_teachers_and_their_pages() {
    let settings = "games = 2\nmove_timeout = '300ms'\nplayoff = 2\n[[bot]]\nname = 'Casa'\nbuiltin = 'random'";
    let (Some(browser), Some(dir)) = (Browser::start(), class(settings)) else {
        return;
    };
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

#[test]
fn mistakes_in_the_files_that_people_write() {
    let dir = Scratch::new();
    let rules = "columns = 5\nrows = 5\n[[ship]]\nletter = 'A'\nlength = 2\ncount = 1\n";
    let mut mistakes = vec![
        ("rows = 5", "rows = 50"),
        ("rows = 5", "rows = 5\nrows = 6"),
        ("rows = 5", "filas = 5"),
        ("rows = 5", "rows 5"),
        ("rows = 5", "rows = 5\nturns = 'nunca'"),
        ("[[ship]]", "[[ship]"),
        ("[[ship]]", "[ship]"),
        ("[[ship]]", "ship = [3]\n[otro]"),
        ("'A'", "'Ñ'"),
        ("'A'", "'AB'"),
        ("length = 2", "length = 9"),
        ("length = 2", "length = 0"),
        (
            "count = 1",
            "count = 1\n[[ship]]\nletter = 'a'\nlength = 1\ncount = 1",
        ),
    ];
    let values = [
        "",
        "cinco",
        "'5'",
        "'5",
        "5.5",
        "5,5",
        "05",
        "-5",
        "500",
        "true",
        "[5]",
        "[5",
        "{ a = 5 }",
        "5 5",
    ];
    let lines = values.map(|value| format!("rows = {value}"));
    mistakes.extend(lines.iter().map(|line| ("rows = 5", line.as_str())));
    let mut errors = String::new();
    for (right, wrong) in mistakes {
        dir.write("r.toml", rules.replace(right, wrong));
        errors += &dir
            .start("eval --bot hunter --rules r.toml --lang es")
            .fails();
    }
    let _server = dir.serve("--rules classic");
    for fleet in [
        "hola",
        "Z-A1-H",
        "A-A1",
        "A-J10-H",
        "A-A1-H,A-A2-H",
        "A-A1-H,B-A1-V",
        "A-A1-H",
    ] {
        dir.write("f.txt", fleet);
        errors += &dir.start("join --fleet f.txt --lang es").fails();
    }
    assert_spanish(&errors);
}

#[test]
fn faults_of_folders_stores_and_ports() {
    let dir = Scratch::new();
    dir.write("archivo", "");
    dir.write(
        "t.toml",
        "[[bot]]\nname = 'a'\nbuiltin = 'random'\n[[bot]]\nname = 'b'\nbuiltin = 'random'",
    );
    dir.write("corto/.battleship/games.db", "x");
    dir.write("ajeno/.battleship/games.db", "x".repeat(9000));
    dir.run("tournament t.toml --out roto");
    dir.run("tournament t.toml --out torneo");
    dir.write("roto/.battleship/tournament.json", "{");
    let _server = dir.serve("");
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let lines = [
        "serve",
        "serve --dir archivo",
        "serve --dir torneo",
        "serve --dir otro --dialect seats --web 0 --play",
        "join --dir archivo",
        "join --seat first",
        "join --fleet ninguno",
        "init archivo",
        "review 1 --dir corto",
        "review 1 --dir ajeno",
        "eval --bot hunter --rules corto",
        "tournament t.toml --out archivo",
        "tournament t.toml --out roto",
        "web ninguna",
        &format!("web torneo --web {}", port.local_addr().unwrap()),
    ];
    assert_spanish(
        &lines
            .map(|line| dir.start(&format!("{line} --lang es")).fails())
            .concat(),
    );
}
