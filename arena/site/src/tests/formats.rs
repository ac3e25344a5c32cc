//! A class that an earlier release has stored.

use std::fs;
use std::path::Path;

use battleship_classroom::Form;
use battleship_running::replace_folder;
use battleship_store::TeamId;
use serde_json::Value;

use super::test_class::{TestClass, scratch};
use crate::{Ask, Visitor, links, people, views};

fn class_of_format_1() -> (TestClass, Value) {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/class-v1");
    let class = TestClass::closed(scratch());
    replace_folder(&sample, class.dir()).unwrap();
    for folder in [class.dir().into(), class.dir().join("final")] {
        fs::rename(folder.join("state"), folder.join(".battleship")).unwrap();
    }
    (
        class,
        serde_json::from_slice(&fs::read(sample.join("links.json")).unwrap()).unwrap(),
    )
}

#[test]
fn a_class_of_format_1_opens_whole_with_its_links() {
    let (mut class, sample) = class_of_format_1();
    let links_before = links::csv_in(class.dir(), class.settings().roster.as_deref()).unwrap();
    class.restart();
    class.restart();
    assert_eq!(
        String::from_utf8(class.with(|class| links::csv(class))).unwrap(),
        String::from_utf8(links_before).unwrap()
    );

    let visitor = |key: &Value| {
        class
            .with(|class| links::identify(class, key.as_str().unwrap()))
            .map(|identity| identity.visitor)
    };
    assert_eq!(
        [
            visitor(&sample["teacher"]),
            visitor(&sample["registration"])
        ],
        [Some(Visitor::Teacher), Some(Visitor::Newcomer)]
    );
    for team in sample["teams"].as_array().unwrap() {
        let expected = match team["id"].as_u64().unwrap() as usize {
            // Its two members were strangers.
            6 => None,
            // The roster had renamed it.
            10 => Some(14),
            id => Some(id),
        };
        assert_eq!(
            visitor(&team["secret"]),
            expected.map(|id| Visitor::Team(TeamId(id))),
            "{team}"
        );
    }
    let team = |id| class.with(|class| views::team(class, TeamId(id))).unwrap();
    assert_eq!(
        (
            team(3).versions.len(),
            team(3).milestones[0].picked,
            team(4).name.as_str()
        ),
        (3, Some(1), "Los Krakens")
    );
    assert!(
        team(5).milestones[0].is_extended
            && team(9).exclusion.is_some()
            && team(6).versions.len() == 1
    );
    let first_bot = class.with(|class| views::name_of(class, TeamId(0)));
    assert_eq!(first_bot.unwrap(), "Bot (starter)");
    assert_eq!(class.team_of("lsoto2@"), TeamId(8));

    let shared = &sample["teams"][0]["secret"];
    let form = Form::Drop(vec![team(3).members[1].0]);
    class.with(|class| people::fill_in(class, &form)).unwrap();
    assert_eq!(visitor(shared), None);
}

#[test]
fn what_format_1_had_guessed_becomes_a_doubt_and_its_marking_goes_on() {
    let (mut class, _) = class_of_format_1();
    let (rows, games) = class.mark_these(class.entries_for_a_terminal().unwrap(), "final");
    let mut students: Vec<&String> = rows.iter().map(|(student, _)| student).collect();
    students.sort();
    assert!(
        students.windows(2).all(|pair| pair[0] != pair[1]),
        "{students:?}"
    );
    // Grupo 1 has four, two had a dash, one was in the renamed team, one is excluded, and one has neither a team nor work.
    assert_eq!(
        (
            rows.iter().filter(|(_, code)| code.is_none()).count(),
            games
        ),
        (9, 1),
        "{rows:?}"
    );

    class.restart();
    while let Some(doubt) = class.with(people::doubts).unwrap().first() {
        let answer = usize::from(doubt.question.to_string().contains("sections"));
        class
            .with(|class| people::settle(class, &doubt.key, answer))
            .unwrap();
    }
    let rows = class.mark(false);
    assert_eq!(
        rows.iter().filter(|(_, code)| code.is_none()).count(),
        1,
        "{rows:?}"
    );
    assert_eq!(class.team_of("Nico"), TeamId(10));
}
