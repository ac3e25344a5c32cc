//! A class's pages with 120 students: they fit, they look like one site, they give no advice for a terminal, and their
//! forms survive a second tab.

use crate::browser::Browser;
use crate::class::player;
use crate::harness::{Scratch, assert_has};
use crate::site::{RunningSite, link_of, new_class, submit, with_a_class};
use crate::students::{scratch, source, zip_of};

const LONG_NAME: &str = "Los Ingenieros del Fondo del Océano Pacífico";
const TABS: &str =
    "return [...document.querySelectorAll('nav a:not(#language)')].map((tab) => tab.href)";

/// Its first team has a program that plays, its second one that lacks a module, and its third one that cannot read its token.
fn full_class() -> Option<(Scratch, RunningSite, Browser)> {
    let (dir, browser) = scratch().zip(Browser::start())?;
    let row = |student: usize| {
        let team = match student / 3 {
            0 => LONG_NAME.into(),
            team => format!("Equipo {team}"),
        };
        let section = ["A", "B"][student / 60];
        format!("Estudiante {student:03};e{student}@x.example;{section};{team}\n")
    };
    let rows: String = (0..120).map(row).collect();
    dir.write("todos.csv", format!("Alumno;Correo;Sección;Equipo\n{rows}"));
    new_class(&dir, "curso", "--roster todos.csv");
    let site = RunningSite::open(&dir, "curso --web 0");
    for (student, program) in [
        ("Estudiante 000", player("hello")),
        ("Estudiante 003", "import a_module_that_nobody_has".into()),
        (
            "Estudiante 006",
            source("int(ask('HANDSHAKE=x').split()[2][6:] + 'f')"),
        ),
    ] {
        submit(&dir, &link_of(&dir, "curso", student), &program);
    }
    let teacher = site.sign_in(&site.teachers_link);
    site.post(&teacher, "/teacher/final", "");
    site.shows(&teacher, "/teacher/final", "marks.xlsx");
    Some((dir, site, browser))
}

#[test]
fn the_pages_of_a_full_class_fit_and_are_one_site() {
    let Some((dir, site, browser)) = full_class() else {
        return;
    };
    let open = |path: &str, text: &str| {
        browser.open(&format!("http://{}{path}", site.address));
        browser.shows(text)
    };
    browser.resize(1280, 800);
    browser.open(&site.teachers_link);
    let path_of = |team: &str| {
        let link = format!("[...document.links].find((link) => link.text === {team:?})");
        browser
            .eval(&format!("return {link}.pathname"))
            .as_str()
            .unwrap()
            .to_owned()
    };
    let [playing, lacking, failing] = [LONG_NAME, "Equipo 1", "Equipo 2"].map(path_of);
    open(&format!("/teacher{playing}/source/1"), "HANDSHAKE");
    let width = |selector: &str| {
        browser
            .eval(&format!(
                "return document.querySelector('{selector}').offsetWidth"
            ))
            .as_u64()
    };
    assert!(width("pre.source") > width("#review"));
    open("/teacher/final", "Estudiante 119");
    assert!(browser.is_in_view("#publish"));
    open("/teacher/final?section=A&search=oceano", "Estudiante 002");
    assert_eq!(browser.count("#marks [id^=student]"), 3);

    let tabs = browser.eval(TABS);
    browser.click("#theme");
    let theme = || browser.eval("return document.documentElement.dataset.theme");
    let chosen = theme();
    for (path, text) in [("/games/1/replay", "Move"), ("/live/lab", "Start rounds")] {
        open(path, text);
        assert_eq!(
            (browser.eval(TABS), theme()),
            (tabs.clone(), chosen.clone())
        );
    }

    browser.be_a_phone(360, 720);
    let fits = |path: &str, text: &str| {
        let shown = open(path, text);
        let advice = [
            "--tokens",
            "--read",
            "--update",
            "virtual environment",
            &dir.path("curso").to_string_lossy(),
        ]
        .map(|words| shown.contains(words));
        assert_eq!(advice, [false; 5], "{path}: {shown}");
        let too_large = browser.eval(
            "return [document.documentElement.scrollWidth > 360, document.querySelector('nav').offsetHeight > 110]",
        );
        assert_eq!(too_large, serde_json::json!([false, false]), "{path}");
    };
    for (path, text) in [
        ("/", "Equipo 39"),
        (&lacking, "a_module_that_nobody_has"),
        (&failing, "numeric-token"),
        (&format!("{failing}/versions/1"), "numeric-token"),
        ("/teacher/people", "Students: 120"),
        ("/teacher/students/0", "Their link"),
        ("/teacher/final/students/0", "Set this"),
        ("/teacher/settings", "Add a milestone"),
        ("/teacher/log", LONG_NAME),
        ("/teacher/final", "Estudiante 119"),
    ] {
        fits(path, text);
    }
    assert!(width("#marks") <= width("main"));
    browser.open(&link_of(&dir, "curso", "Estudiante 000"));
    for (path, text) in [
        ("/", "Run"),
        ("/games", "Challenge"),
        ("/standings", LONG_NAME),
    ] {
        fits(path, text);
    }
    fits("/games/1/replay", "Move");
    assert!(width("nav .pages") < width("nav"));
    fits("/live/lab", "Connected");
    assert_eq!(width("nav .pages"), width("nav"));
    open("/protocol", "HANDSHAKE");
    let first_table = "const table = document.querySelector('table'); return table.scrollWidth <= table.clientWidth";
    assert_eq!(browser.eval(first_table), true);

    open("/games/1/replay", "Move");
    browser.click("#sign-out");
    browser.shows("signed out");
    assert!(!open("/", "link").contains(LONG_NAME));
}

#[test]
fn an_old_tab_overwrites_nothing_and_keeps_what_was_typed() {
    let Some((dir, browser)) = with_a_class().zip(Browser::start()) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    submit(&dir, &link_of(&dir, "curso", "Piratas"), &player("hello"));
    let teacher = site.sign_in(&site.teachers_link);
    site.post(&teacher, "/teacher/final", "");
    site.shows(&teacher, "/teacher/final", "marks.xlsx");
    browser.open(&site.teachers_link);
    let mark = "/teacher/final/students/0";
    for (page, (action, meanwhile), kept, (field, typed, button)) in [
        (
            mark,
            (mark, "total=19&reason=oral"),
            "oral",
            ("#total", "10", "#set-mark"),
        ),
        (
            "/teams/3",
            ("/teacher/teams/3/extend", "value=2099-01-20+18:00"),
            "2099-01-20 18:00",
            ("#extend-value", "", "#extend"),
        ),
        (
            "/teams/3",
            ("/teacher/teams/3/rename", "value=Pumas"),
            "Pumas",
            ("#rename-value", "Orcas", "#rename"),
        ),
        (
            "/teacher/students/0",
            ("/teacher/students/0/move", "team="),
            "No team</a>",
            ("#team", "3", "#move"),
        ),
        (
            "/teams/3",
            ("/teacher/teams/3/exclude", "value=copied"),
            "copied",
            ("#exclude-value", "absent", "#exclude"),
        ),
    ] {
        browser.open(&format!("http://{}{page}", site.address));
        assert_eq!(site.post(&teacher, action, meanwhile).status, 303);
        browser.eval(&format!(
            "document.querySelector('{field}').value = '{typed}'"
        ));
        browser.click(button);
        browser.shows("has been changed since you opened the page");
        assert_eq!(
            browser.eval(&format!("return document.querySelector('{field}').value")),
            typed
        );
        assert_has(&site.page(&teacher, page), &[kept]);
    }

    let readmit = |seen: &str| site.post(&teacher, "/teacher/teams/3/readmit", seen).status;
    assert_eq!(
        ["seen=absent", "seen=copied", "seen=copied"].map(readmit),
        [400, 303, 303]
    );
    let log = site.page(&teacher, "/teacher/log");
    assert_eq!(log.matches("Let back in").count(), 1);

    let add = |form: &str| site.post(&teacher, "/teacher/assistants", form).status;
    assert_eq!(
        ["name=Marta&section=A", "name=Marta&section=A", "name=Marta"].map(add),
        [303, 303, 400]
    );
}

#[test]
fn a_teammates_old_tab_does_not_undo_a_pick() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    for greeting in ["one", "two", "three"] {
        submit(&dir, &link, &player(greeting));
    }
    let team = site.sign_in(&link);
    let pick = |form: &str| site.post(&team, "/pick", form).status;
    site.shows(&team, "/", r#"name="seen" value="""#);
    assert_eq!(
        ["version=1&seen=", "version=1&seen=", "version=2&seen="].map(pick),
        [303, 303, 400]
    );
    assert_has(&site.page(&team, "/"), &[r#"name="seen" value="1""#]);
    assert_eq!(["seen=2", "version=2&seen=1"].map(pick), [400, 303]);
}

#[test]
fn a_file_is_refused_beside_its_form_and_the_right_one_is_then_taken() {
    let Some((dir, browser)) = with_a_class().zip(Browser::start()) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    browser.open(&site.teachers_link);
    browser.click("#importing summary");
    dir.write("notes.txt", "no hand-ins");
    browser.choose_files("#download", &dir.path("notes.txt"));
    browser.click("#import");
    browser
        .holds("document.querySelector('#importing form #refused')?.textContent.includes('zip')");
    assert_eq!(browser.count("#uploading"), 0);

    let program = player("hello");
    dir.write("all.zip", zip_of(&[("Piratas/bot.py", program.as_bytes())]));
    browser.choose_files("#download", &dir.path("all.zip"));
    browser.click("#import");
    browser.shows("Piratas has its first version");
    browser.back();
    browser.holds("document.querySelector('#importing') && document.querySelector('#teams').textContent.includes('v1')");
    browser.eval("history.forward()");
    browser.shows("Piratas has its first version");
}

#[test]
fn a_wrong_file_becomes_neither_the_starter_nor_a_gradebook() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let teacher = site.sign_in(&site.teachers_link);
    let send = |path: &str, name: &str, content: &[u8]| {
        site.post_files(&teacher, path, &[(name, content)])
    };
    let roster = b"Student,Email\nAna Ruiz,ana@x.example\n";
    let zipped = zip_of(&[("LISTA.CSV", roster), ("board.png", b"picture")]);
    for (name, content) in [("lista.csv", &roster[..]), ("all.zip", &zipped)] {
        let refusal = send("/teacher/starter", name, content).text();
        assert_has(&refusal, &["only documents, tables or pictures"]);
    }
    assert!(!site.page(&teacher, "/teacher/settings").contains("own-kit"));
    assert_eq!(
        send("/teacher/starter", "main.go", b"package main").status,
        303
    );
    site.shows(&teacher, "/teacher/settings", "Your starter is main.go.");

    let refusal = send("/teacher/final/gradebook", "lista.csv", roster).text();
    assert_has(&refusal, &["neither an export"]);
}

#[test]
fn a_teammates_pick_does_not_change_a_choice_that_is_being_made() {
    let Some((dir, browser)) = with_a_class().zip(Browser::start()) else {
        return;
    };
    let milestone =
        "[[milestone]]\nname = 'One'\ndeadline = '2099-01-01 12:00 UTC'\ngoal = 'handshake'\n";
    let settings = std::fs::read_to_string(dir.path("curso/class.toml")).unwrap();
    let without_deadline = settings
        .lines()
        .filter(|line| !line.starts_with("deadline"));
    let keys = without_deadline.take_while(|line| !line.starts_with('['));
    dir.write(
        "curso/class.toml",
        Vec::from_iter(keys.chain([milestone])).join("\n"),
    );
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    for greeting in ["one", "two"] {
        submit(&dir, &link, &player(greeting));
    }
    browser.open(&link);
    let list = "document.querySelector('[id^=version-for]')";
    browser.holds(list);
    browser.eval(&format!("{list}.focus()"));
    browser.press("v1");
    assert_eq!(
        site.post(&site.sign_in(&link), "/pick", "version=2").status,
        303
    );
    browser.eval("return import('/assets/class.js').then((page) => page.refresh())");
    assert_eq!(browser.eval(&format!("return {list}.value")), "1");
    browser.click("[id^=pick-for]");
    browser.shows("has been changed since you opened the page");
}

#[test]
fn what_is_typed_outlives_another_forms_saving_and_a_cancelled_confirmation() {
    let Some((dir, browser)) = with_a_class().zip(Browser::start()) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    browser.open(&site.teachers_link);
    let open_settings = || browser.open(&format!("http://{}/teacher/settings", site.address));
    let type_into = |field: &str, text: &str| {
        browser.eval(&format!(
            "const field = document.querySelector('{field}'); field.closest('details')?.setAttribute('open', ''); field.select()"
        ));
        browser.press(text);
    };
    let value_is = |field: &str, text: &str| {
        browser.holds(&format!(
            "document.querySelector('{field}')?.value === '{text}'"
        ));
    };
    let unsaved_forms_are = |count: usize| {
        browser.holds(&format!(
            "document.readyState === 'complete' && document.querySelectorAll('.unsaved').length === {count}"
        ));
    };
    open_settings();
    type_into("#statement", "Barcos");
    type_into("#class-title", "Flota");
    browser.click("#class-save");
    browser.shows("The settings have been taken in");
    value_is("#statement", "Barcos");
    unsaved_forms_are(1);
    browser.click(".unsaved button");
    value_is("#statement", "");
    open_settings();
    unsaved_forms_are(0);

    type_into("#new-name", "Antes");
    type_into("#new-deadline", "2020-01-01 12:00 UTC");
    browser.click("#new-save");
    browser.shows("has passed already");
    browser.click("#confirm + a");
    value_is("#new-name", "Antes");
    browser.click("#new-save");
    browser.shows("has passed already");
    browser.click("#confirm");
    value_is("#milestone-0-name", "Antes");
    unsaved_forms_are(0);

    // What somebody else has saved meanwhile goes before an older edit.
    type_into("#class-title", "Vieja");
    let settings = std::fs::read_to_string(dir.path("curso/class.toml")).unwrap();
    dir.write("curso/class.toml", settings.replace("Flota", "Nueva"));
    browser.reload();
    value_is("#class-title", "Nueva");
    // The edit can still be copied, until it is discarded.
    for _ in 0..2 {
        browser.holds("document.querySelector('.unsaved pre')?.textContent === 'Vieja'");
        browser.reload();
    }
    browser.click(".unsaved button");
    browser.holds("document.activeElement.id === 'class-title'");
    browser.reload();
    value_is("#class-title", "Nueva");
    unsaved_forms_are(0);

    browser.open(&format!("http://{}/teacher/people", site.address));
    type_into("#student-name", "Inés");
    type_into("#assistant-name", "Tomás");
    browser.click("#add-assistant");
    browser.holds("document.querySelector('#assistants .card') !== null");
    value_is("#student-name", "Inés");
    value_is("#assistant-name", "");
    unsaved_forms_are(1);

    let open_the_teams = || browser.open(&format!("http://{}/", site.address));
    open_the_teams();
    type_into("#name", "Delfines");
    type_into("#members", "Olga Mar");
    browser.click("#registration");
    browser.holds("document.querySelector('#registration-link')");
    value_is("#name", "Delfines");
    browser.click("#add");
    browser.holds("document.querySelector('h1')?.textContent === 'Delfines'");
    open_the_teams();
    value_is("#name", "");
    unsaved_forms_are(0);
}

#[test]
fn an_old_tabs_answer_to_a_doubt_is_refused() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let teacher = site.sign_in(&site.teachers_link);
    let download = zip_of(&[("Nadie/bot.py", player("hello").as_bytes())]);
    site.post_files(&teacher, "/teacher/import", &[("all.zip", &download)]);
    let people = site.page(&teacher, "/teacher/people");
    let held = people
        .split('"')
        .find(|address| address.starts_with("/teacher/held/"))
        .unwrap();
    assert_eq!(site.post(&teacher, held, "to=nowhere").status, 303);
    let key = held.split(['/', '?']).nth(3).unwrap();
    for (path, form) in [
        (held, "to=3"),
        ("/teacher/held", &format!("keys={key}")),
        ("/teacher/doubts/settled", "answer=0"),
    ] {
        let refusal = site.post(&teacher, path, form).text();
        assert_has(&refusal, &["this answer changed nothing"]);
    }
}
