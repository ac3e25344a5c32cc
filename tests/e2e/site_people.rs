//! The people of a class, as its teacher looks after them in a browser, and a class that an earlier release has stored.

use std::fs;

use serde_json::Value;

use crate::browser::Browser;
use crate::class::player;
use crate::gradebooks::marks_by_student;
use crate::harness::{CHECKOUT, Process, Scratch, assert_has};
use crate::site::{RunningSite, link_of, new_class, submit};
use crate::students::{scratch, start, zip_of};

const ROSTER: &str = "Apellidos del alumno;Nombre del alumno;Correo;Sección;N° de grupo\nRuiz;Ana;ana@x.example;A;Rojo\n\
    Paz;Beto;beto@x.example;A;Rojo.\nSol;Caro;caro@x.example;B;Azul\nGil;Dani;dani@x.example;B;-\n";

fn set(browser: &Browser, field: &str, value: &str) {
    browser.holds(&format!("document.querySelector({field:?})"));
    browser.eval(&format!(
        "document.querySelector({field:?}).value = {value:?}"
    ));
}

fn upload_roster(dir: &Scratch, browser: &Browser, roster: &str) -> String {
    dir.write("lista.csv", roster);
    browser.holds("document.querySelector('#roster')");
    browser.eval("document.querySelector('#roster').open = true");
    browser.choose_files("#roster-file", &dir.path("lista.csv"));
    browser.click("#preview");
    let preview = browser.shows("Changes:");
    browser.click("#confirm");
    browser.shows("Upload a roster");
    preview
}

#[test]
fn a_teacher_needs_no_terminal_for_the_people_of_a_class() {
    let (Some(browser), Some(dir)) = (Browser::start(), scratch()) else {
        return;
    };
    new_class(&dir, "curso", "");
    let site = RunningSite::open(&dir, "curso --web 0");
    let open = |path: &str| browser.open(&format!("http://{}{path}", site.address));
    browser.open(&site.teachers_link);
    browser.click("#step-roster");
    assert_has(
        &upload_roster(&dir, &browser, ROSTER),
        &[
            "N° de grupo",
            "Ana Ruiz (ana@x.example, A) joins Rojo",
            "nearly the same name",
        ],
    );
    browser.shows("Doubts: 2");
    browser.click(".doubt button");
    browser.shows("Doubts: 1");
    browser.click(".doubt a");
    set(&browser, "#team", "3");
    browser.click("#move");
    browser.holds("document.querySelector('#own-team a')?.textContent === 'Azul'");

    submit(&dir, &link_of(&dir, "curso", "Beto Paz"), &player("rojo"));
    let teacher = site.sign_in(&site.teachers_link);
    let download = zip_of(&[
        ("Ana Ruiz.py", player("older").as_bytes()),
        ("azul.py", player("azul").as_bytes()),
    ]);
    assert_has(
        &site
            .post_files(&teacher, "/teacher/import", &[("all.zip", &download)])
            .text(),
        &["Azul has its first version", "version 1 of Rojo"],
    );
    open("/teacher/people");
    browser.click("button[value=nowhere]");
    browser.holds("document.querySelector('#roster') && !document.querySelector('.doubt')");

    let of_ana = link_of(&dir, "curso", "Ana Ruiz");
    let edited = ROSTER
        .replace("Ruiz;Ana;ana@x.example;A;Rojo\n", "")
        .replace("Rojo.", "Pumas");
    assert_has(
        &upload_roster(&dir, &browser, &edited),
        &[
            "Rojo is now called Pumas",
            "Ana Ruiz (ana@x.example, A) is dropped",
        ],
    );
    assert_has(
        &start(&dir, &format!("submit {of_ana} bot.py")).fails(),
        &["left the class"],
    );

    browser.eval("document.querySelector('#assistants').open = true");
    set(&browser, "#assistant-name", "Marta");
    browser.click("input[value=B]");
    browser.click("#add-assistant");
    browser.shows("Assistants: 1");
    let of_marta = browser.eval("return document.querySelector('#assistant-0').textContent");
    let overview = site.page(&site.sign_in(of_marta.as_str().unwrap()), "/");
    assert!(overview.contains("Caro Sol · Dani Gil") && !overview.contains("Beto"));

    site.shows(&teacher, "/teams/3", "Plays with version 1");
    open("/teacher/final");
    browser.click("#begin");
    browser.shows("marks.xlsx");
    let marks = marks_by_student(&dir, "curso/final/marks.xlsx");
    assert_eq!(
        Vec::from_iter(
            marks
                .iter()
                .map(|(student, row)| [student, &row["Team"], &row["Section"]])
        ),
        [
            ["Beto Paz", "Pumas", "A"],
            ["Caro Sol", "Azul", "B"],
            ["Dani Gil", "Azul", "B"]
        ]
    );
    assert!(
        marks
            .values()
            .all(|row| row["Mark (20)"].parse::<f64>().unwrap() >= 8.0)
    );
    open("/teacher/log");
    assert_has(
        &browser.shows("Version 1 handed in"),
        &["Beto Paz", "It is one team", "Marta made an assistant"],
    );
}

#[test]
fn a_tab_hands_in_for_nobody_but_the_one_whose_page_it_shows() {
    let (Some(browser), Some(dir)) = (Browser::start(), scratch()) else {
        return;
    };
    new_class(&dir, "curso", "--roster alumnos.csv");
    let site = RunningSite::open(&dir, "curso --web 0");
    browser.open(&link_of(&dir, "curso", "Piratas"));
    // As another tab would.
    browser.eval(&format!(
        "return fetch({:?}).then(() => true)",
        link_of(&dir, "curso", "Krakens")
    ));
    dir.write("bot.py", player("piratas"));
    browser.choose_files("#files", &dir.path("bot.py"));
    browser.shows("nothing was done");
    assert!(!browser.shows("out of date").contains("Caro"));
    assert_has(
        &site.page(&site.sign_in(&site.teachers_link), "/teams/4"),
        &["Nothing has been handed in"],
    );
}

/// `tests/formats/README.md` says what the folders hold.
fn with_the_sample(name: &str, moves: &str) -> Option<Scratch> {
    let dir = scratch()?;
    Process::start(dir.command("sh").args([
        "-c",
        &format!("cp -r '{CHECKOUT}/tests/formats/{name}' sample && cd sample && {moves}"),
    ]))
    .succeeds();
    Some(dir)
}

#[test]
fn a_class_of_format_1_opens_with_its_browsers_its_versions_and_its_games() {
    let Some(dir) = with_the_sample(
        "class-v1",
        "mv state .battleship && mv final/state final/.battleship",
    ) else {
        return;
    };
    let sample: Value =
        serde_json::from_slice(&fs::read(dir.path("sample/links.json")).unwrap()).unwrap();
    let cookie =
        |whose: &str| format!("Cookie: {}\r\n", sample["cookies"][whose].as_str().unwrap());
    let site = RunningSite::open(&dir, "sample --web 0");
    assert_has(
        &site.page(&cookie("Piratas"), "/"),
        &["Version 1 has been picked", "does not build", "Ana Ruiz"],
    );
    assert_has(
        &site.page(&cookie("teacher"), "/teacher/people"),
        &["several sections", "Fantasmas"],
    );
    site.page(&cookie("Tardíos"), "/api/games/69");
    let shared = format!(
        "http://{}/enter/{}",
        site.address,
        sample["teams"][0]["secret"].as_str().unwrap()
    );
    assert_eq!(submit(&dir, &shared, &player("fourth"))["version"], 4);

    site.post(&cookie("teacher"), "/teacher/teams/3/end-shared-link", "");
    assert_eq!(site.ask("GET /", &cookie("Piratas"), b"").status, 401);
    site.page(
        &site.sign_in(&link_of(&dir, "sample", "Ana Ruiz")),
        "/teams/3/versions/4",
    );

    assert_has(
        &start(&dir, "tournament sample --out sample/final").succeeds(),
        &["30 of 30 games"],
    );
    let [before, after] = ["Ana Ruiz", "Caro Muñoz"].map(|student| {
        let old = fs::read_to_string(dir.path("sample/marks.csv")).unwrap();
        let old = old
            .lines()
            .find(|line| line.starts_with(student))
            .unwrap()
            .split(',')
            .nth(5)
            .unwrap()
            .to_owned();
        (
            old,
            marks_by_student(&dir, "sample/final/marks.xlsx")[student]["Mark (20)"].clone(),
        )
    });
    assert!(
        before.0 == before.1 && after.0 == after.1,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_shard_of_format_3_goes_on_to_its_marks() {
    let Some(dir) = with_the_sample("tournament-v3", "mkdir shard && mv state shard/.battleship")
    else {
        return;
    };
    assert_has(
        &dir.start("merge sample/shard --out merged").fails(),
        &["3 games are missing"],
    );
    for out in ["sample/shard", "merged"] {
        let first_game = dir.json(&format!("games 1 --json --dir {out}"));
        let output = start(&dir, &format!("tournament sample/class.toml --out {out}")).succeeds();
        assert!(
            output.contains("6 of 6 games") && !output.contains("--update"),
            "{output}"
        );
        assert_eq!(dir.json(&format!("games 1 --json --dir {out}")), first_game);
        let marks = marks_by_student(&dir, &format!("{out}/marks.xlsx"));
        assert_eq!(
            [
                &marks["Gil, Dani"]["Team"],
                &marks["Luna, Hugo"]["Mark (20)"]
            ],
            ["Trece", "0"]
        );
    }
}
