//! What a class removes to stay within its disk, and what it must keep.

use std::collections::HashSet;
use std::fs;

use battleship_competition::copy_of;
use battleship_competition::made_up::habit;
use battleship_ranking::ENOUGH_GAMES;
use battleship_store::{Listing, TeamId};

use super::test_class::{DAY, NOON, ONLY, TestClass};
use crate::copies::CopiesInUse;
use crate::storage::{OLD_GAMES_KEPT, delete_files};
use crate::{Ask, Visitor, back_up, games, importing, team_acts, views};

const ROSTER: &str = "student,team\nAna Ruiz,Piratas\nCaro Sol,Krakens\n";

fn class_with(versions: &[(&str, &str)]) -> TestClass {
    let mut class = TestClass::new(ROSTER);
    class.now = NOON - 100 * DAY;
    for (student, code) in versions {
        class.now += DAY;
        class.upload(student, code).unwrap();
        class.judge();
    }
    class
}

fn deletes(class: &TestClass, by: Visitor, owner: &str, number: usize) -> bool {
    let team = class.team_of(owner);
    class
        .with(|class| delete_files(class, by, team, number))
        .is_ok()
}

fn copies(class: &mut TestClass) -> usize {
    class.turn();
    fs::read_dir(copy_of(class.dir(), "")).unwrap().count()
}

#[test]
fn only_a_version_that_is_not_needed_loses_its_files() {
    let mut class = class_with(&[
        ("Ana", "1"),
        ("Ana", "2"),
        ("Ana", "3"),
        ("Caro", habit::DOES_NOT_BUILD),
    ]);
    let [ana, caro] = ["Ana", "Caro"].map(|name| Visitor::Student(class.student(name)));
    let (team, teacher) = (class.team_of("Ana"), Visitor::Teacher);
    let pick = |class: &TestClass, number| {
        class.with(|class| team_acts::pick(class, ana, team, ONLY, number))
    };
    assert!(!deletes(&class, teacher, "Ana", 3), "chosen");
    assert!(!deletes(&class, caro, "Caro", 1), "it would be marked");
    assert!(!deletes(&class, caro, "Ana", 1), "another's");
    pick(&class, Some(1)).unwrap();
    assert!(!deletes(&class, ana, "Ana", 1), "picked");
    class.upload("Ana", "4").unwrap();
    assert!(!deletes(&class, ana, "Ana", 4), "waiting");
    class.judge();

    // The newest goes, and neither plays again nor is taken for the same files when they come again.
    assert!(deletes(&class, ana, "Ana", 4));
    pick(&class, None).unwrap();
    pick(&class, Some(4)).unwrap_err();
    class.restart();
    let versions = class
        .with(|class| views::team(class, team))
        .unwrap()
        .versions;
    assert!(versions[2].is_chosen && versions[3].verdict == views::Verdict::Plays);
    assert_eq!(class.upload("Ana", "4"), Ok(5));
    class.judge();

    class
        .with(|class| team_acts::set_withdrawn(class, teacher, team, 2, true))
        .unwrap();
    assert!(!deletes(&class, ana, "Ana", 2) && deletes(&class, teacher, "Ana", 2));
    class.now = NOON + DAY;
    assert!(!deletes(&class, ana, "Ana", 1) && deletes(&class, teacher, "Ana", 1));
    class
        .with(|class| team_acts::exclude(class, teacher, team, "why"))
        .unwrap();
    assert!(!deletes(&class, teacher, "Ana", 3), "it may be readmitted");
}

#[test]
fn deleting_frees_a_teams_allowance() {
    let mut class = class_with(&[("Ana", "1"), ("Ana", "2")]);
    class.with(|class| class.register.versions[0].bytes = 500 << 20);
    assert!(class.upload("Ana", "3").unwrap_err().contains("500 MB"));
    assert!(deletes(&class, Visitor::Teacher, "Ana", 1));
    assert_eq!(class.upload("Ana", "3"), Ok(3));
    assert_eq!(copies(&mut class), 2);
}

#[test]
fn a_copy_stays_while_anything_needs_it() {
    let mut class = class_with(&[
        ("Ana", "same"),
        ("Caro", "same"),
        ("Ana", "a"),
        ("Caro", "c"),
    ]);
    assert!(deletes(&class, Visitor::Teacher, "Ana", 1));
    assert_eq!(copies(&mut class), 3);
    assert!(games::files(&class, class.team_of("Ana"), 1).is_err());

    let in_use = CopiesInUse::of(class.dir());
    assert!(deletes(&class, Visitor::Teacher, "Caro", 1));
    assert_eq!(copies(&mut class), 3);
    drop(in_use);
    assert_eq!(copies(&mut class), 2);

    let download = class.path("download");
    fs::create_dir(&download).unwrap();
    fs::write(download.join("ruizana_1_2_bot.py"), "held").unwrap();
    importing::import(&class, ONLY, &download, "download.zip").unwrap();
    assert_eq!(class.with(|class| importing::held(class)).len(), 1);
    class.restart();
    assert_eq!(copies(&mut class), 3);
    assert!(
        back_up(class.dir(), &class.path("copy"))
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_ladder_rests_after_its_games_and_goes_on_when_it_is_given_more() {
    let mut class = class_with(&[("Caro", "c")]);
    let mut games_with = |setting: &str| {
        class.restart_with(setting);
        class.judge();
        while class.turn() || !class.with(|class| class.is_resting()) {}
        let caro = class.team_of("Caro");
        class.with(|class| {
            let mut rows = class.driver.ladder_rows().iter();
            rows.find(|row| row.team == caro).unwrap().tally.games
        })
    };
    let few = games_with("ladder_games = 4");
    assert!((4..ENOUGH_GAMES).contains(&few), "{few}");
    assert!(games_with("") >= ENOUGH_GAMES);
}

#[test]
fn old_games_are_bounded_and_the_ladder_keeps_all_that_count() {
    let mut class = class_with(&[("Caro", "c")]);
    let rest = |class: &mut TestClass| {
        class.judge();
        while class.turn() || !class.with(|class| class.is_resting()) {}
        class.with(|class| {
            let rows = class.driver.ladder_rows().iter();
            HashSet::<(TeamId, u64)>::from_iter(rows.map(|row| (row.team, row.tally.games)))
        })
    };
    for version in 0..8 {
        class.now += DAY;
        class.upload("Ana", &version.to_string()).unwrap();
        rest(&mut class);
    }
    class.now += DAY;
    let players = rest(&mut class);
    let counted = players.iter().map(|(_, games)| games).sum::<u64>() / 2;
    let stored = class.with(|class| class.results().reader().list(Listing::FINISHED));
    let stored = stored.unwrap();
    let old = stored.len() - counted as usize;
    assert!(stored[0].id > stored.len() as u64, "none was forgotten");
    assert!(
        (OLD_GAMES_KEPT..=OLD_GAMES_KEPT * players.len()).contains(&old),
        "{old}"
    );

    class.restart();
    assert_eq!(rest(&mut class), players);
    games::report(&class, class.team_of("Ana"), 1).unwrap();
}

#[test]
fn a_team_without_hand_ins_is_not_sent_to_a_day_after_its_deadline() {
    for (now, remedy) in [(NOON - DAY, "tomorrow"), (NOON, "pick one of the versions")] {
        let mut class = TestClass::new(ROSTER);
        class.now = now;
        for code in ["1", "2", "3"] {
            class.upload("Ana", code).unwrap();
        }
        let refusal = class.upload("Ana", "4").unwrap_err();
        assert!(refusal.contains(remedy), "{refusal}");
    }
}
