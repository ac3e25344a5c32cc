//! That neither luck, a neighbour nor the machine decides a team's result on a class's site.

use std::fs;

use rustix::process::Signal;

use crate::class::player;
use crate::gradebooks::marks_by_student;
use crate::harness::{Scratch, assert_has, wait_until};
use crate::site::{KRAKENS, PIRATAS, RunningSite, link_of, submit, with_a_class};
use crate::students::{processes, source, start, zip_of};

const GIVES_UP: &str = "token = start(); ask(token + 'WAIT'); ask(token + 'SURRENDER')";

fn marked_source(dir: &Scratch, team: &str) -> String {
    fs::read_to_string(dir.path(&format!("final/sources/{team}/bot.py"))).unwrap()
}

#[test]
fn a_version_that_gives_up_does_not_take_over_even_if_the_site_closes_before_it_is_measured() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    submit(&dir, &link, &player("sound"));
    dir.write("bot.py", source(GIVES_UP));
    assert_has(
        &start(&dir, &format!("submit {link} bot.py --measure")).succeeds(),
        &[
            "v2: plays · fails 100%",
            "has not taken over",
            "still plays with version 1",
        ],
    );
    let teacher = site.sign_in(&site.teachers_link);
    assert_has(
        &site.page(&teacher, "/"),
        &["fails 100%", "Plays with version 1"],
    );
    assert_has(
        &site.page(&teacher, "/teams/3"),
        &["fails 100%", "fails 0%"],
    );

    let team = site.sign_in(&link);
    site.post_files(
        &team,
        "/upload",
        &[("bot.py", source(&format!("{GIVES_UP} # again")).as_bytes())],
    );
    drop(site);
    assert_has(
        &start(&dir, "tournament curso --out final").succeeds(),
        &["Waiting for the verdicts"],
    );
    assert_has(&marked_source(&dir, "Piratas"), &["sound"]);
}

#[test]
fn the_teacher_settles_with_a_click_whose_fault_a_missing_module_is() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let teacher = site.sign_in(&site.teachers_link);
    let link = link_of(&dir, "curso", "Piratas");
    submit(&dir, &link, &player("old"));
    submit(&dir, &link, "import tablero");
    let remedy = "install it on this machine";
    assert_has(&site.page(&teacher, "/"), &[remedy, "own-fault"]);
    let of_the_team = site.page(&site.sign_in(&link), "/");
    assert!(of_the_team.contains("does not count towards") && !of_the_team.contains(remedy));
    let mark = || {
        start(&dir, "tournament curso --out final --update").succeeds();
        marks_by_student(&dir, "final/marks.xlsx")["Ana Ruiz"]["Mark (20)"].clone()
    };
    assert_eq!(mark(), "");
    site.post(
        &teacher,
        &format!("/teacher/teams/{PIRATAS}/own-fault"),
        "value=2",
    );
    assert!(mark().parse::<f64>().unwrap() > 0.0);
    assert_has(&marked_source(&dir, "Piratas"), &["old"]);
}

#[test]
fn a_path_that_is_too_long_is_its_own_teams_fault_and_stops_no_marking() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    submit(&dir, &link_of(&dir, "curso", "Piratas"), &player("sound"));
    let long = format!("{}data.txt", format!("{}/", "a".repeat(199)).repeat(20));
    let zip = zip_of(&[("bot.py", player("long").as_bytes()), (&long, b"")]);
    let team = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    site.post_files(&team, "/upload", &[("bot.zip", &zip)]);
    site.shows(&team, &format!("/teams/{KRAKENS}"), "Shorten the names");
    assert_has(
        &start(&dir, "tournament curso --out final").succeeds(),
        &["Krakens", "Shorten the names"],
    );
}

/// Without abandoning them, each wait here would outlast the harness's patience.
#[test]
fn neither_a_newer_upload_nor_a_stop_waits_for_a_slow_program() {
    let Some(dir) = with_a_class() else { return };
    let settings = fs::read_to_string(dir.path("curso/class.toml")).unwrap();
    let patient = settings
        .lines()
        .filter(|line| !line.starts_with("move_timeout"))
        .fold("move_timeout = '600s'\n".to_owned(), |all, line| {
            all + line + "\n"
        });
    dir.write("curso/class.toml", patient);
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    site.post_files(
        &site.sign_in(&link),
        "/upload",
        &[("bot.py", source("start(); time.sleep(590)").as_bytes())],
    );
    wait_until("its check", || processes(&dir) > 0);
    assert_eq!(submit(&dir, &link, &player("mended"))["plays"], true);
    site.shows(
        &site.sign_in(&site.teachers_link),
        "/",
        "Piratas (being checked)",
    );
    site.process.signal(Signal::INT);
    site.process.succeeds();
    assert_eq!(processes(&dir), 0);
}
