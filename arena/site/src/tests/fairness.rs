//! That a team's result and its wait depend on nobody else, on no luck that can be removed, and on no lack of the machine.

use std::fs;
use std::sync::atomic::AtomicBool;

use battleship_competition::made_up::{MadeUpWorkers, habit};
use battleship_competition::{Results, Work};
use battleship_ranking::Shard;
use battleship_settings::CLASS_FILE;
use battleship_tournament::{Run, RunOptions};

use super::test_class::{DAY, NOON, TestClass};
use crate::views::{self, PassedOver, TeamState};
use crate::{Ask, Class, Visitor, team_acts};

const NEIGHBOURS: [&str; 9] = [
    "Beto", "Caro", "Dani", "Eva", "Fito", "Gael", "Hugo", "Iris", "Juan",
];

fn class_with_neighbours() -> TestClass {
    let mut class = TestClass::new(&format!("student\nAna\n{}\n", NEIGHBOURS.join("\n")));
    class.workers.longest_wait = 1;
    class
}

impl TestClass {
    fn view(&self, word: &str) -> views::TeamView {
        let team = self.team_of(word);
        self.with(|class| views::team(class, team)).unwrap()
    }

    fn state_of(&self, word: &str) -> TeamState {
        let teams = self
            .with(|class| views::overview(class, Visitor::Teacher, "", None, 0))
            .teams
            .items;
        teams
            .iter()
            .find(|team| team.id == self.team_of(word))
            .unwrap()
            .state
    }

    fn pass(&mut self, seconds: u64) {
        let end = self.workers.second + seconds;
        while self.workers.second < end {
            self.turn();
        }
    }

    /// The seconds from an upload until the new version `is_ready`.
    fn wait_after(
        &mut self,
        word: &str,
        code: &str,
        is_ready: fn(&views::VersionView) -> bool,
    ) -> u64 {
        let began = self.workers.second;
        self.upload(word, code).unwrap();
        while !is_ready(self.view(word).versions.last().unwrap()) {
            self.turn();
        }
        self.workers.second - began
    }
}

fn has_its_verdict(version: &views::VersionView) -> bool {
    !version.verdict.is_pending()
}

fn is_measured(version: &views::VersionView) -> bool {
    version.shooting.is_some_and(|shooting| shooting.is_over)
}

#[test]
fn a_version_takes_over_only_if_it_fails_no_more_often() {
    let mut class = TestClass::new("student\nAna\n");
    let [often, seldom] = [habit::OFTEN_CRASHES, habit::SELDOM_CRASHES];
    for (day, (code, chosen)) in [
        (often, 1),
        (seldom, 2),
        (often, 2),
        (seldom, 4),
        ("sound", 5),
        (seldom, 5),
    ]
    .into_iter()
    .enumerate()
    {
        class.now = NOON - (9 - day as u64) * DAY;
        let before = class.chosen("Ana");
        class.wait_after("Ana", &format!("{code} {day}"), has_its_verdict);
        assert_eq!(
            class.chosen("Ana"),
            before.or(Some(1)),
            "it has taken over before it was measured"
        );
        class.judge();
        assert_eq!(class.chosen("Ana"), Some(chosen));
    }
    assert_eq!(
        (
            class.view("Ana").versions[5].passed_over,
            class.state_of("Ana")
        ),
        (Some(PassedOver::FailsMoreOften), TeamState::NewestFails)
    );
    class.restart_with("rules = 'classic'");
    assert_eq!(class.marks(), "sound 4");
    assert!(class.pick(Visitor::Student(class.student("Ana")), "Ana", Some(3)));
    assert_eq!(class.marks(), format!("{often} 2"));
}

#[test]
fn a_marking_waits_for_the_measures_that_decide_a_choice_and_for_no_other() {
    let mut class = TestClass::new("student\nAna\n");
    let can_be_marked = |class: &TestClass| class.entries_for_a_terminal().is_ok();
    class.wait_after("Ana", "first", has_its_verdict);
    assert!(can_be_marked(&class));
    class.wait_after("Ana", habit::OFTEN_CRASHES, has_its_verdict);
    assert!(!can_be_marked(&class));
    // The builds are gone, and so must be made again before they are measured.
    fs::remove_dir_all(class.dir().join(".battleship/builds")).unwrap();
    class.restart();
    assert_eq!(class.marks(), "first");
}

#[test]
fn a_lack_of_the_machine_costs_no_hand_in_and_holds_the_mark_until_it_is_settled() {
    let mut class = TestClass::new("student\nAna\nBeto\n");
    for (word, code) in [
        ("Ana", "old"),
        ("Ana", habit::NEEDS_A_LIBRARY),
        ("Beto", habit::NEEDS_A_LIBRARY),
    ] {
        class.wait_after(word, code, has_its_verdict);
    }
    assert_eq!(
        (
            class.view("Ana").uploads_left,
            class.state_of("Ana"),
            class.marks()
        ),
        (2, TeamState::Lacks, "?,?".into())
    );
    for (is_own_fault, marks) in [(true, "old,numpy"), (false, "?,?")] {
        for (word, number) in [("Ana", 2), ("Beto", 1)] {
            let team = class.team_of(word);
            class
                .with(|class| {
                    team_acts::set_own_fault(class, Visitor::Teacher, team, number, is_own_fault)
                })
                .unwrap();
        }
        class.restart();
        assert_eq!(class.marks(), marks);
    }
}

#[test]
fn each_marking_has_a_seed_of_its_own_and_only_shards_of_the_same_versions_share_one() {
    let mut class = TestClass::new("student\nAna\nBeto\n");
    let mut seed_after = |code: &str, folder: &str, shard: Option<&str>| {
        class.upload("Ana", code).unwrap();
        class.judge();
        let entries = class.entries_for_a_terminal().unwrap();
        let options = RunOptions {
            shard: shard.and_then(Shard::parse),
            update: true,
            ..RunOptions::default()
        };
        Run::open(
            &class.settings(),
            Some(entries),
            Some(&class.path(folder)),
            options,
        )
        .and_then(|mut run| {
            run.finish_with(
                &mut MadeUpWorkers::new(9),
                &AtomicBool::new(false),
                &mut |_| (),
            )
        })
        .unwrap();
        Results::read(&class.path(folder))
            .unwrap()
            .unwrap()
            .competition()
            .settings
            .seed
    };
    let seeds = [
        seed_after("a", "one", None),
        seed_after("a", "two", None),
        seed_after("a", "shard1", Some("1/2")),
        seed_after("a", "shard2", Some("2/2")),
        seed_after("b", "later", Some("1/2")),
        seed_after("b", "one", None),
    ];
    let first_with_it = seeds.map(|seed| seeds.iter().position(|&other| other == seed).unwrap());
    assert_eq!(first_with_it, [0, 1, 2, 2, 4, 0]);
}

#[test]
fn marks_for_skill_need_rules_unless_the_class_has_begun_without() {
    let mut class = TestClass::new("student\nAna\n");
    let open = |class: &mut TestClass| {
        class.close();
        fs::write(class.dir().join(CLASS_FILE), "[marks]\nshooting = 20").unwrap();
        Class::open(class.dir(), class.parser(), "", NOON)
            .map(|(_, notes)| format!("{notes:?}"))
            .map_err(|error| format!("{error:?}"))
    };
    assert!(open(&mut class).unwrap_err().contains("classic"));
    class.restart_with("");
    class.upload("Ana", "good").unwrap();
    assert!(open(&mut class).unwrap().contains("classic"));
}

#[test]
fn a_verdict_waits_for_no_team_that_keeps_handing_in_endless_builds_or_sleepers() {
    let alone = class_with_neighbours().wait_after("Ana", "good", has_its_verdict);
    for (bad_habit, teams) in [
        (habit::BUILDS_FOR_EVER, 4),
        (habit::SLEEPS, 4),
        (habit::BUILDS_FOR_EVER, 9),
    ] {
        let mut class = class_with_neighbours();
        for round in 0..3 {
            NEIGHBOURS[..teams].iter().for_each(|word| {
                _ = class
                    .upload(word, &format!("{bad_habit} {word} {round}"))
                    .unwrap()
            });
            class.pass(12);
            let waited = class.wait_after("Ana", &format!("good {round}"), has_its_verdict);
            assert!(
                waited <= 2 * alone,
                "{waited} s against {alone} s, beside {teams} times {bad_habit}"
            );
        }
        // What was abandoned is done again.
        class.judge();
        assert!(class.view("Beto").versions.iter().all(has_its_verdict));
        assert!(class.with(|class| class.faults.is_empty()));
    }
}

#[test]
fn a_teams_newer_upload_does_not_wait_for_its_slow_one() {
    for bad_habit in [habit::BUILDS_FOR_EVER, habit::SLEEPS] {
        let mut class = class_with_neighbours();
        class.upload("Ana", bad_habit).unwrap();
        class.pass(3);
        assert!(class.wait_after("Ana", "mended", has_its_verdict) <= 6);
    }
}

#[test]
fn sleepers_leave_workers_for_the_measures_of_other_teams_and_of_their_own_next_version() {
    let mut class = class_with_neighbours();
    (class.workers.room.workers, class.workers.room.most_workers) = (4, 4);
    NEIGHBOURS[..4].iter().for_each(|word| {
        _ = class
            .upload(word, &format!("{} {word}", habit::SLEEPS))
            .unwrap()
    });
    class.pass(130);
    assert!(
        class
            .workers
            .started
            .iter()
            .any(|(_, task)| matches!(task.work, Work::Measure { .. }))
    );
    for word in ["Ana", "Beto"] {
        let waited = class.wait_after(word, "quick", is_measured);
        assert!(waited < 20, "{word} has waited for {waited} s");
    }
}
