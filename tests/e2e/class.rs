//! A folder of hand-ins, and what each team and the teacher get.

use std::fs;
use std::io::Read;

use crate::harness::{Scratch, assert_has};
use crate::students::{NUMBERED_REPLIES, PLAY_TINY, TINY_RULES, scratch, source, start, zip_of};
use crate::tournaments::standings;

/// With `t.toml`, which takes the hand-ins of `entregas` under the tiny rules.
pub(crate) fn class(settings: &str) -> Option<Scratch> {
    let dir = scratch()?;
    dir.write("tiny.toml", TINY_RULES);
    dir.write(
        "t.toml",
        format!("submissions = 'entregas'\nrules = 'tiny.toml'\nseed = 987654321\nfleets = 6\n{settings}"),
    );
    Some(dir)
}

/// A program that prints its `mark`, and so differs from the others.
pub(crate) fn player(mark: &str) -> String {
    source(&format!("print({mark:?})\n{PLAY_TINY}"))
}

#[test]
fn a_dry_run_names_each_hand_in_of_a_download_and_writes_its_page() {
    let Some(dir) = scratch() else { return };
    let good = source("play(start())");
    let seats = source(&format!("{NUMBERED_REPLIES}\nplay(start())"));
    let main = format!("import helper\n{good}");
    let inner = zip_of(&[("project/bot.py", seats.as_bytes())]);
    let download = zip_of(&[
        ("Ana Ruiz_11_assignsubmission_file_/entrega.zip", &inner),
        ("Ana Ruiz_11_assignsubmission_file_/informe.pdf", b"%PDF"),
        (
            "Ana Ruiz_11_assignsubmission_onlinetext_/onlinetext.html",
            b"hola",
        ),
        ("Beto Paz_12_assignsubmission_file_bot.py", b"def broken(:"),
        ("Beto Paz_13_assignsubmission_file/bot.py", b"1 / 0"),
        ("solcaro_14_assignsubmission_file_main.py", main.as_bytes()),
        ("solcaro_14_assignsubmission_file_helper.py", b""),
        ("dani/bot.toml", b"name = 'Los Corsarios'"),
        ("dani/bot.py", good.as_bytes()),
        ("eva.rar", b"Rar!"),
        ("notas.xlsx", b""),
    ]);
    dir.write("curso.zip", download);
    let output = start(&dir, "tournament curso.zip --dry-run --out pages").succeeds();
    assert_has(
        &output,
        &[
            "More than one entrant is called Beto Paz",
            "3 of 6 are ready",
            "Passed over notas.xlsx",
        ],
    );
    for (name, state) in [
        ("Ana Ruiz", "plays (seats dialect)"),
        ("Beto Paz 12", "does not build"),
        ("Beto Paz 13", "forfeits"),
        ("eva", "has no program"),
        ("eva", "RAR"),
        ("Los Corsarios", "plays"),
        ("solcaro", "plays"),
    ] {
        assert!(
            output
                .lines()
                .any(|line| line.starts_with(name) && line.contains(state)),
            "{name}: {output}"
        );
    }
    let page = fs::read_to_string(dir.path("pages/teams/Beto Paz 13.html")).unwrap();
    assert_has(
        &page,
        &["the game in which it was checked", "ZeroDivisionError"],
    );
    assert_eq!(fs::read_dir(dir.path("pages")).unwrap().count(), 1);
    assert_eq!(fs::read_dir(dir.path("tmp")).unwrap().count(), 0);
}

#[test]
fn each_team_gets_a_page_of_its_own_and_the_teacher_the_facts() {
    let Some(dir) = class("games = 6\n[[bot]]\nname = 'House'\nbuiltin = 'random'") else {
        return;
    };
    dir.write("entregas/=Águilas.py", player("output-of-the-eagles"));
    dir.write("entregas/broken.py", "def source_of_the_broken(:");
    dir.write(
        "entregas/crasher.py",
        source(
            "print(start(), os.getcwd(), os.__file__); (len(CELLS)+1)/2 + (len(CELLS)+1234567)/0",
        ),
    );
    let output = start(&dir, "tournament t.toml --out results").succeeds();
    assert_has(
        &output,
        &["broken did not build", "[build-failed]", "18 of 18 games"],
    );
    assert_eq!(standings(&dir, "results").len(), 3);

    let grades = fs::read_to_string(dir.path("results/grades.csv")).unwrap();
    let rows: Vec<Vec<&str>> = grades
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    assert_eq!(rows[1][..4], ["'=Águilas", "yes", "12", "12"]);
    assert!(
        rows[1][5] == "6"
            && (2.0..9.0).contains(&rows[1][7].parse().unwrap())
            && !rows[1][11].is_empty(),
        "{grades}"
    );
    assert_eq!(
        (rows[2][..14].join(","), &rows[3][..4]),
        (
            "broken,no,0,0,0,0,0,,,,,,broken,broken.py".into(),
            &["crasher", "yes", "12", "0"][..]
        )
    );
    let mut workbook =
        zip::ZipArchive::new(fs::File::open(dir.path("results/grades.xlsx")).unwrap()).unwrap();
    let mut texts = String::new();
    workbook
        .by_name("xl/sharedStrings.xml")
        .unwrap()
        .read_to_string(&mut texts)
        .unwrap();
    assert_has(&texts, &["<t>=Águilas</t>", "wins_by_play"]);

    let page =
        |name: &str| fs::read_to_string(dir.path(&format!("results/teams/{name}.html"))).unwrap();
    assert_has(&page("broken"), &["source_of_the_broken", "SyntaxError"]);
    assert_has(
        &page("crasher"),
        &[
            "ZeroDivisionError",
            "TOKEN=***",
            "(len(CELLS)+1)/2 + (len(CELLS)+1234567)/0",
            "first forfeit: game 2, against House",
        ],
    );
    let scratch_folder = dir.path("").display().to_string();
    for (name, others) in [
        ("=Águilas", "ZeroDivision source_of_the"),
        ("crasher", "output-of-the source_of_the"),
    ] {
        for secret in others.split(' ').chain([
            "987654321",
            &scratch_folder,
            "battleship-scratch-",
            "/run/battleship",
            &format!("{}/", std::env::home_dir().unwrap().display()),
        ]) {
            assert!(
                !page(name).contains(secret),
                "{secret} in the page of {name}"
            );
        }
    }
}

#[test]
fn a_hand_in_reads_no_other_nor_the_results_nor_the_seed() {
    let Some(dir) = class("games = 1\nread = '.'") else {
        return;
    };
    dir.write("entregas/victim.py", player("mine"));
    dir.write("allowed.txt", "");
    let paths = [
        "allowed.txt",
        "entregas/victim.py",
        "t.toml",
        "results/.battleship/games.db",
    ]
    .map(|name| dir.path(name).display().to_string());
    let spy = "import glob, sys\nseen = []\nfor path in sys.argv[1:] + glob.glob('../../../*/*/*/victim.py'):\n    \
               try: open(path).read(); seen.append(path[-4:])\n    except OSError: pass\nopen('seen', 'a').write(str(seen))\n";
    dir.write("entregas/spy/spy.py", spy);
    dir.write(
        "entregas/spy/bot.py",
        "import spy; print(open('seen').read()); exit(1)",
    );
    let arguments = paths.join(" ");
    dir.write(
        "entregas/spy/bot.toml",
        format!("build = 'python3 spy.py {arguments}'\ncommand = 'python3 bot.py {arguments}'"),
    );
    start(&dir, "tournament t.toml --out results").succeeds();
    assert_has(&dir.run("games 1 --dir results"), &["| ['.txt']['.txt']\n"]);
}
