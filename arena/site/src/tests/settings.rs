//! Changing `class.toml` while the class is open, on the disk and on the page.

use std::fs;

use battleship_lang::{Explain, Lang};
use battleship_settings::CLASS_FILE;
use battleship_store::Entry;

use super::test_class::{ROSTER_FILE, TestClass};
use crate::settings_edits::{self, confirm, consequences};
use crate::views::{self, Verdict};
use crate::{Ask, Visitor, people};

const USUAL: &str = "rules = 'classic'\n[marks]\nplays = 20\n";

fn with_a_version() -> TestClass {
    let mut class = TestClass::with_milestones(USUAL);
    class.upload("Ana", "good").unwrap();
    class.judge();
    class
}

fn verdict(class: &TestClass) -> Verdict {
    let team = class.team_of("Ana");
    class
        .with(|class| views::version(class, team, 1))
        .unwrap()
        .0
        .verdict
}

#[test]
fn a_wrong_file_is_refused_with_its_cause_and_the_old_settings_stay() {
    let mut class = with_a_version();
    for file in ["final-2/grades.csv", "marks/Hito 1/grades.csv"] {
        battleship_competition::write_result(&class.dir().join(file), Ok("Ana,20".into())).unwrap();
    }
    for (wrong, cause) in [
        ("move_timeout = 'soon'", "line 4"),
        ("[marks]\nleague = 20", "classic"),
        ("starter = '.'", "Every student gets"),
        ("starter = '.battleship/files'", "Every student gets"),
        ("starter = 'final-2'", "Every student gets"),
        (
            "statement = 'marks/Hito 1/grades.csv'",
            "Every student gets",
        ),
    ] {
        class.edit_settings(wrong);
        assert!(
            class
                .with(|class| settings_edits::fault(class))
                .unwrap()
                .to_string()
                .contains(cause),
            "{wrong}"
        );
        assert_eq!(verdict(&class), Verdict::Plays);
    }
    class.edit_settings(&format!("title = 'Barcos'\n{USUAL}"));
    assert_eq!(
        class.with(|class| (
            settings_edits::fault(class),
            class.settings().class_keys.title.clone()
        )),
        (None, "Barcos".into())
    );
}

#[test]
fn a_file_that_is_still_being_saved_is_not_read() {
    let class = with_a_version();
    let file = class.dir().join(CLASS_FILE);
    let whole = fs::read_to_string(&file).unwrap();
    for text in ["", &whole] {
        fs::write(&file, text).unwrap();
        class.with(crate::Class::watch_settings);
        assert!(!class.with(|class| class.has_waiting_settings()));
    }
}

#[test]
fn a_new_limit_has_everything_judged_again_and_no_marking_goes_by_the_old_verdicts() {
    let mut class = with_a_version();
    let file = class.dir().join(CLASS_FILE);
    fs::write(
        &file,
        format!("move_timeout = 1\n{}", fs::read_to_string(&file).unwrap()),
    )
    .unwrap();
    assert!(class.entries_for_a_terminal().is_err());
    class.ask_for_marks(super::test_class::ONLY, false, None);
    assert!(class.with(crate::Class::next_marking).is_none());
    class.take_in_waiting_settings();
    assert!(verdict(&class).is_pending());
    class.judge();
    assert!(verdict(&class) == Verdict::Plays && class.entries_for_a_terminal().is_ok());
}

#[test]
fn a_changed_roster_is_taken_in_with_no_restart() {
    let class = with_a_version();
    fs::write(
        class.dir().join(ROSTER_FILE),
        format!("{}Eva,eva@x.example,B,Azul\n", super::milestones::ROSTER),
    )
    .unwrap();
    class.with(|class| (0..2).for_each(|_| class.watch_settings()));
    assert_eq!(class.team_of("Eva"), class.team_of("Caro"));
}

#[test]
fn the_page_says_first_what_is_judged_again_and_an_old_tab_overwrites_nothing() {
    let class = with_a_version();
    let shown = class.with(settings_edits::view);
    let said = |more: &str| {
        class
            .with(|class| consequences(class, &format!("{more}\n{}", shown.text), &shown.stamp))
            .map(|lines| format!("{lines:?}"))
    };
    assert_eq!(said("title = 'Barcos'").unwrap(), "[]");
    assert!(said("memory_mb = 64").unwrap().contains("judged again"));
    for _ in 0..2 {
        class
            .with(|class| {
                confirm(
                    class,
                    &format!("title = 'Barcos'\r\n{}", shown.text),
                    &shown.stamp,
                )
            })
            .unwrap();
    }
    assert!(
        said("memory_mb = 64")
            .unwrap_err()
            .explain(Lang::ENGLISH)
            .contains("has been changed")
    );
}

#[test]
fn the_page_opens_nothing_of_the_machine() {
    let class = with_a_version();
    fs::write(class.path("outside.md"), "").unwrap();
    let shown = class.with(settings_edits::view);
    for (above, below) in [
        ("statement = '../outside.md'", ""),
        ("starter = '.battleship/files'", ""),
        ("statement = 'list.csv'", ""),
        ("read = '.'", ""),
        ("", "[[bot]]\nname = 'x'\ncommand = 'true'"),
    ] {
        let text = format!("{above}\n{}\n{below}", shown.text);
        class
            .with(|class| confirm(class, &text, &shown.stamp))
            .expect_err(&text);
    }
    assert_eq!(class.with(settings_edits::view).text, shown.text);
}

#[test]
fn a_bot_is_on_the_ladder_and_in_no_marking() {
    let mut class = with_a_version();
    fs::write(class.dir().join("champion.py"), "last term's").unwrap();
    let bots = "[[bot]]\nname = 'Rojo'\nprogram = 'champion.py'\n[[bot]]\nname = 'Almirante'\nbuiltin = 'expert'";
    let on_the_ladder = |class: &mut TestClass| {
        class.judge();
        class.turn();
        class.with(|class| {
            Vec::from_iter(
                class.records().teams()[3..]
                    .iter()
                    .filter(|team| team.entry != Entry::Nothing)
                    .map(|team| team.name.clone()),
            )
        })
    };
    class.edit_settings(&format!("{USUAL}{bots}"));
    class.restart();
    let names = on_the_ladder(&mut class);
    assert!(
        names[0] != "Rojo" && names[1..] == ["Rojo", "Almirante"],
        "{names:?}"
    );
    let rows = class.mark(false);
    assert!(
        rows.len() == 4
            && rows
                .iter()
                .all(|(_, code)| matches!(code.as_deref(), Some("good" | ""))),
        "{rows:?}"
    );
    assert_eq!(
        class.with(|class| (
            people::team_choices(class).len(),
            people::doubt_count(class).unwrap(),
            views::overview(class, Visitor::Teacher, "", None, 0)
                .teams
                .items
                .len()
        )),
        (3, 0, 3)
    );

    class.edit_settings(USUAL);
    assert_eq!(on_the_ladder(&mut class).len(), 1);
}
