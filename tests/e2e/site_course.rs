//! A course with milestones: in a browser from an empty site to the gradebook's file, and from its terminals.

use std::fs;
use std::io::Cursor;

use battleship_games::unix_time;
use battleship_tournament::ClassKeys;

use crate::browser::Browser;
use crate::class::player;
use crate::gradebooks::marks_by_student;
use crate::harness::{Scratch, assert_has};
use crate::site::{RunningSite, link_of, new_class, submit, with_a_class};
use crate::students::{scratch, source, start};

const ROSTER: &str = "Alumno;Correo;Equipo\nAna Ruiz;ana@x.example;Piratas\nBeto Paz;beto@x.example;Piratas\nCaro Muñoz;caro@x.example;Krakens\n";
const EXPORT: &str = "Student,ID,SIS Login ID,Section,Entrega 1 (7),Proyecto (8)\nPoints Possible,,,,10,20\n\
                      \"Ruiz, Ana\",1,ana@x.example,A,,\n\"Paz, Beto\",2,beto@x.example,A,,\n\"Muñoz, Caro\",3,caro@x.example,A,,\n";

fn only_places() -> String {
    source("start()")
}

/// So many hours from now.
fn deadline(hours: i64) -> String {
    ClassKeys::default().spelled(unix_time().saturating_add_signed(hours * 3600))
}

fn fill_in(browser: &Browser, fields: &[(&str, &str)], button: &str) {
    for (field, text) in fields {
        browser.holds(&format!("document.querySelector({field:?})"));
        browser.eval(&format!("const field = document.querySelector({field:?}); field.value = {text:?}; field.closest('details')?.setAttribute('open', '')"));
    }
    leave_by(browser, button);
}

/// Returns once the next page is there, or the answer that is shown in its place.
fn leave_by(browser: &Browser, selector: &str) {
    browser.holds(&format!("document.querySelector({selector:?})"));
    browser.eval("window.confirm = () => true; window.left = document.querySelector('main')");
    browser.click(selector);
    browser.holds("(!window.left?.isConnected || document.querySelector('#refused')) && document.readyState === 'complete'");
}

fn hand_in(dir: &Scratch, browser: &Browser, name: &str, program: &str, verdict: &str) {
    browser.open(&link_of(dir, "curso", name));
    dir.write("bot.py", program);
    browser.choose_files("#files", &dir.path("bot.py"));
    browser.shows(verdict);
}

#[test]
fn a_course_of_three_milestones_runs_from_an_empty_site_to_the_gradebooks_file() {
    let Some((dir, browser)) = scratch().zip(Browser::start()) else {
        return;
    };
    new_class(&dir, "curso", "");
    let site = RunningSite::open(&dir, "curso --web 0");
    let as_the_teacher = |page: &str| {
        browser.open(&site.teachers_link);
        leave_by(&browser, &format!("nav a[href$={page}]"));
    };
    // Time passes by moving a deadline, which the site says first.
    let end_milestone = |place: usize, hours_ago: i64| {
        as_the_teacher("settings");
        fill_in(
            &browser,
            &[(
                &format!("#milestone-{place}-deadline"),
                &deadline(-hours_ago),
            )],
            &format!("#milestone-{place}-save"),
        );
        browser.shows("has passed already");
        // Back leads to the form as it was filled in.
        browser.back();
        leave_by(&browser, &format!("#milestone-{place}-save"));
        browser.shows("has passed already");
        leave_by(&browser, "#confirm");
    };

    browser.open(&site.teachers_link);
    leave_by(&browser, "#step-roster");
    dir.write("lista.csv", ROSTER);
    browser.choose_files("#roster-file", &dir.path("lista.csv"));
    leave_by(&browser, "#preview");
    leave_by(&browser, "#confirm");
    browser.open(&site.teachers_link);
    leave_by(&browser, "#step-milestones");
    let first = [
        ("#new-name", "Hito 1"),
        ("#new-deadline", &deadline(24)),
        ("#new-goal", "fleet"),
        ("#new-marks-goal", "15"),
        ("#new-marks-by_hand", "5"),
        ("#new-late-days", "3"),
        ("#new-late-percent_a_day", "10"),
    ];
    fill_in(&browser, &first, "#new-save");
    fill_in(
        &browser,
        &[
            ("#new-name", "Hito 2"),
            ("#new-deadline", "next week"),
            ("#new-marks-goal", "20"),
        ],
        "#new-save",
    );
    let refused = browser.shows("Nothing has been saved: write the deadline like");
    assert!(!refused.contains("class.toml"), "{refused}");
    // The other fields are still as they were typed.
    fill_in(&browser, &[("#new-deadline", &deadline(48))], "#new-save");
    fill_in(
        &browser,
        &[("#statement", "# Barcos\n\nUsa `vector<int>`.")],
        "#statement-save",
    );
    assert_has(
        &fs::read_to_string(dir.path("curso/class.toml")).unwrap(),
        &["# Skill shows under", "name = \"Hito 2\""],
    );

    hand_in(
        &dir,
        &browser,
        "Ana Ruiz",
        &only_places(),
        "It meets the goal of Hito 1",
    );
    leave_by(&browser, "#verdict");
    browser
        .holds("document.querySelector('#goal')?.textContent.includes('meets the goal of Hito 1')");
    leave_by(&browser, "nav a[href='/statement']");
    browser.shows("Usa vector<int>.");
    end_milestone(0, 30);
    browser.open(&link_of(&dir, "curso", "Ana Ruiz"));
    browser.holds("document.querySelector('[id^=draft-late]')?.dataset.confirm.includes('already meets the goal')");
    browser.open(&link_of(&dir, "curso", "Caro Muñoz"));
    browser.click("details[id^=late] summary");
    browser.shows("for 20% off the mark");
    browser.choose_files("[id^=late-files]", &dir.path("bot.py"));
    leave_by(&browser, "[id^=hand-in-late]");
    browser.shows("It meets the goal of Hito 1");

    as_the_teacher("final");
    leave_by(&browser, "#begin");
    browser.shows("Students with no mark yet: 3");
    leave_by(&browser, "#read-next");
    assert!(browser.count(".numbered span") > 3);
    fill_in(
        &browser,
        &[("#points", "5"), ("#comment", "Tarde, pero <b>bien</b>")],
        "#save-and-next",
    );
    fill_in(&browser, &[("#points", "2,5")], "#save-and-next");
    browser.shows("Teams read: 2 of 2");
    leave_by(&browser, "#student-1 a");
    fill_in(
        &browser,
        &[("#total", "12"), ("#reason", "Missed the defence")],
        "#set-mark",
    );
    let caro = site.sign_in(&link_of(&dir, "curso", "Caro Muñoz"));
    let lab_status = || {
        let look = br#"{"key": "", "order": null, "running": [], "showing": [], "shown": []}"#;
        site.ask(
            "POST /live/api/lab",
            &format!("{caro}Content-Type: application/json\r\n"),
            look,
        )
        .status
    };
    assert_eq!(lab_status(), 200);
    assert!(!site.page(&caro, "/marks").contains("Tarde"));
    leave_by(&browser, "#publish");
    let own = site.page(&caro, "/marks");
    assert_has(&own, &["16 of 20", "2 days late", "Tarde, pero &lt;b&gt;"]);
    assert!(!own.contains("17.5") && !own.contains("defence"));

    dir.write("export.csv", EXPORT);
    browser.choose_files("#export", &dir.path("export.csv"));
    leave_by(&browser, "#upload-export");
    fill_in(&browser, &[("#column", "Entrega 1 (7)")], "#choose-column");
    let filled = browser.eval("return document.querySelector('#filled').getAttribute('href')");
    assert_has(
        &site.page(&site.sign_in(&site.teachers_link), filled.as_str().unwrap()),
        &[
            "ana@x.example,A,8.75\n",
            "beto@x.example,A,6.00\n",
            "caro@x.example,A,8.00\n",
        ],
    );

    hand_in(
        &dir,
        &browser,
        "Ana Ruiz",
        &player("ana"),
        "It meets the goal of Hito 2",
    );
    hand_in(
        &dir,
        &browser,
        "Caro Muñoz",
        &(only_places() + "# again"),
        "does not finish its game",
    );
    end_milestone(1, 2);
    as_the_teacher("final");
    leave_by(&browser, "#begin");
    leave_by(&browser, "#publish");
    assert_has(&site.page(&caro, "/marks"), &["16 of 20", "0 of 20"]);

    hand_in(
        &dir,
        &browser,
        "Caro Muñoz",
        &player("caro"),
        "It meets the goal of Final",
    );
    hand_in(
        &dir,
        &browser,
        "Ana Ruiz",
        &player("ana"),
        "It meets the goal of Final",
    );
    as_the_teacher("settings");
    fill_in(&browser, &[("#class-move_timeout", "4")], "#class-save");
    browser.shows("are judged again");
    leave_by(&browser, "#confirm");
    end_milestone(2, 1);
    as_the_teacher("final");
    leave_by(&browser, "#milestone-0");
    leave_by(&browser, "#begin");
    browser.shows("Show the final");
    assert_eq!(
        site.ask("GET /marks/final?milestone=0", &caro, b"").status,
        404
    );
    leave_by(&browser, "#publish");
    browser.choose_files("#export", &dir.path("export.csv"));
    leave_by(&browser, "#upload-export");
    fill_in(&browser, &[("#column", "Entrega 1 (7)")], "#choose-column");
    browser.shows("takes the marks of Hito 1, which these would replace");
    fill_in(&browser, &[("#column", "Proyecto (8)")], "#choose-column");
    browser.shows("Marks to enter: 3");

    browser.open(&link_of(&dir, "curso", "Caro Muñoz"));
    leave_by(&browser, "nav a[href='/marks']");
    leave_by(&browser, "#games-0");
    assert_has(&browser.shows("Results by opponent"), &["Krakens"]);
    leave_by(&browser, "nav a[href='/marks']");
    leave_by(&browser, "#final-0");
    browser.shows("Piratas");
    // The change of limits has given the live games another server, and the lab's page must have followed.
    assert_eq!(lab_status(), 200);
}

#[test]
fn check_and_submit_say_the_same_of_a_goal_and_a_milestone_is_marked_in_shards() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let (link, teacher) = (
        link_of(&dir, "curso", "Piratas"),
        site.sign_in(&site.teachers_link),
    );
    let milestone = |name: &str, hours, goal: &str| {
        format!(
            "[[milestone]]\nname = '{name}'\ndeadline = '{}'\ngoal = '{goal}'\nmarks = {{ goal = 20 }}\n",
            deadline(hours)
        )
    };
    dir.write("curso/propio/inicio.py", "# Empieza aquí.");
    let top = "title = 'Editado'\nrules = 'tiny.toml'\nfleets = 12\nroster = 'alumnos.csv'\nlanguages = 'python'\nstarter = 'propio'\n";
    dir.write(
        "curso/class.toml",
        [
            top.into(),
            milestone("Hito 1", 24, "fleet"),
            milestone("Hito 2", 48, "genius"),
        ]
        .concat(),
    );
    site.shows(&teacher, "/", "a goal is one of");
    dir.write(
        "curso/class.toml",
        [
            top.into(),
            milestone("Hito 1", 24, "fleet"),
            milestone("Hito 2", 48, "starter"),
        ]
        .concat(),
    );
    site.shows(&teacher, "/", "Editado");

    let kit = site.ask("GET /kit", &site.sign_in(&link), b"").body;
    zip::ZipArchive::new(Cursor::new(kit))
        .unwrap()
        .extract(dir.path("kit"))
        .unwrap();
    assert!(dir.path("kit/inicio.py").exists() && !dir.path("kit/bot.py").exists());
    dir.write("places.py", only_places());
    dir.write("nothing.py", "print('HANDSHAKE')");
    dir.write(
        "other.mjs",
        include_str!("../../examples/javascript/bot.mjs"),
    );
    for (program, is_met, words) in [
        ("places.py", true, "It meets the goal of Hito 1"),
        ("nothing.py", false, "No handshake"),
        ("other.mjs", false, "allows only: Python"),
    ] {
        for command in [
            format!("check {program} --class kit/class.toml"),
            format!("submit {link} {program}"),
        ] {
            let process = start(&dir, &command);
            let output = if is_met {
                process.succeeds()
            } else {
                process.fails()
            };
            assert!(
                output.contains(words) && !(is_met && output.contains("forfeit")),
                "{command}: {output}"
            );
        }
    }
    dir.write("plays.py", player("ana"));
    let for_a_level = crate::students::json_of(&mut crate::students::command(
        &dir,
        "check plays.py --class kit/class.toml --milestone hito2 --json",
    ));
    assert!(
        for_a_level["goal"]["milestone"] == "Hito 2" && for_a_level["goal"]["met"].is_boolean(),
        "{for_a_level}"
    );
    assert_has(
        &start(&dir, &format!("submit {link} plays.py --late")).fails(),
        &["No late work"],
    );
    assert_eq!(
        submit(&dir, &link_of(&dir, "curso", "Krakens"), &source("pass"))["goal"]["met"],
        false
    );

    assert_has(
        &start(&dir, "tournament curso --out uno").fails(),
        &["--milestone", "Hito 1, Hito 2"],
    );
    for shard in [1, 2] {
        start(
            &dir,
            &format!("tournament curso --milestone hito1 --shard {shard}/2 --out shard{shard}"),
        )
        .succeeds();
    }
    dir.run("merge shard1 shard2 --out uno");
    start(&dir, "tournament curso --milestone hito1 --out uno").succeeds();
    let marks = marks_by_student(&dir, "uno/marks.xlsx");
    assert_eq!(
        ["Ana Ruiz", "Caro Muñoz"].map(|student| marks[student]["Mark (20)"].as_str()),
        ["20", "0"]
    );
}
