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
                       exists os or usage options default example values expected invalid string integer boolean sequence map struct missing key value";

#[track_caller]
pub(crate) fn assert_spanish(text: &str) {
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
        "games 1 --dir o --transcript",
        "check entregas/ana.py --replay 1 --from o --side first",
        "review 1 --dir o",
        "review --team ana --dir o",
        "review 1 --dir ninguna",
    ];
    let outputs = lines.map(|line| all_output(&dir, line));
    assert_spanish(&outputs.concat());
    let mut workbook =
        zip::ZipArchive::new(std::fs::File::open(dir.path("o/grades.xlsx")).unwrap()).unwrap();
    let texts = std::io::read_to_string(workbook.by_name("xl/sharedStrings.xml").unwrap()).unwrap();
    assert!(
        texts.contains("<t>ganadas jugando</t>") && texts.contains("<t>sí</t>"),
        "{texts}"
    );
    let teams = ["ana", "lento", "caido", "nada"].map(|team| format!("teams/{team}.html"));
    let report = ["", "#/", "#/final", "#/games/1/replay", "#/games/12/replay"]
        .map(|page| format!("report.html{page}"));
    for page in teams.iter().chain(&report) {
        browser.open(&format!("file://{}/{page}", dir.path("o").display()));
        browser.holds("document.querySelector('h1 ~ *')");
        // A page begins in its reader's language, and this browser's is English.
        if browser.eval("return document.documentElement.lang") == "en" {
            browser.click("nav button");
            browser.holds("document.documentElement.lang === 'es'");
        }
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

#[test]
fn the_help_of_every_command_and_mistakes_in_a_command_line() {
    let dir = Scratch::new();
    let help = all_output(&dir, "--help");
    let listed = help
        .split_once("Opciones")
        .unwrap()
        .0
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let steps = ["class new", "class open", "class links", "class backup"];
    let pages: Vec<String> = listed
        .chain(steps)
        .map(|name| all_output(&dir, &format!("{name} --help")))
        .collect();
    assert_eq!(pages.len(), 24);
    for page in pages.iter().chain([&help]) {
        // Choices and examples are what a person must type.
        let words = page
            .split("Ejemplos:")
            .next()
            .unwrap()
            .replace("on|off", "")
            .replace(": on]", "")
            .replace("hit-again", "")
            .replace("newest, shots", "");
        assert_spanish(&words);
    }
    let mistakes = [
        "jugar",
        "serve --puerto",
        "serve --dri",
        "serve --turns nunca",
        "serve --seed x",
        "serve --move-timeout x",
        "serve --web x",
        "serve --play",
        "serve --practice --fresh",
        "serve --poll=1",
        "serve --poll --poll",
        "check --games 0",
        "solo --rows 3",
        "solo --ships bote",
        "tournament t --out o --shard 3/2",
        "class open c --url x",
        "class",
        "replay",
        "games --team",
    ];
    let said = mistakes.map(|line| all_output(&dir, line));
    assert!(
        said.iter()
            .all(|line| line.ends_with("; consulta --help\n") && !line.contains("no se entiende")),
        "{said:#?}"
    );
    assert_spanish(&said.concat());
}

#[test]
fn the_files_that_are_written_for_a_reader_and_the_servers_log() {
    let dir = Scratch::new();
    dir.run("init --lang es");
    let examples = [
        "python/bot.py",
        "cpp/bot.cpp",
        "java/Bot.java",
        "javascript/bot.mjs",
        "csharp/Bot.cs",
        "tournament.toml",
        "cluster/slurm.sh",
    ];
    for example in examples {
        let source = std::fs::read_to_string(dir.path(&format!("examples/{example}"))).unwrap();
        let marks = ["// ", "# ", "/** ", "\"\"\""];
        let comment = |line| {
            marks
                .iter()
                .find_map(|mark| Some(str::split_once(line, mark)?.1))
                .or(str::strip_prefix(line, " * "))
        };
        let comments: Vec<&str> = source
            .lines()
            .filter_map(comment)
            .filter(|comment| !comment.starts_with('@'))
            .collect();
        assert_spanish(&comments.join("\n"));
    }
    assert_spanish(&std::fs::read_to_string(dir.path("manual/LEEME.md")).unwrap());
    let rules = all_output(&dir, "rules course");
    assert!(rules.contains("name = \"Portaaviones\""), "{rules}");

    let server = dir.start("serve --lang es");
    server.says("Listo");
    let joins = ["--team Ana", ""].map(|team| dir.start(&format!("join --quiet --lang es {team}")));
    let said = joins.map(crate::harness::Process::succeeds).concat();
    server.says("termina la partida 1");
    assert_spanish(&(server.output() + &said));
    assert!(server.output().contains("Jugador"));
}

#[test]
fn the_page_for_playing() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let program = dir.start("play --web 0");
    browser.open(&format!(
        "http://{}/play",
        crate::browser::address(&program)
    ));
    browser.click("nav button");
    let mut pages = browser.shows("Tu flota");
    browser.click("#begin");
    browser.shows("Tu turno");
    browser.click("#cell-0-0");
    pages += &browser.shows("A1");
    browser.click("#cell-0-0");
    browser.holds("document.querySelector('[role=alert]')?.innerText.includes('A1')");
    pages += &browser.text();
    browser.eval("window.confirm = () => true");
    browser.click("#surrender");
    browser.click("#review");
    pages += &browser.shows("Jugada");
    assert_spanish(&pages);
}
