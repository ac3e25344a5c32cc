//! What a class does at each event of a term.

use std::fs;

use battleship_classroom::Form;
use battleship_competition::made_up::habit;
use battleship_competition::{Priority, Work};
use battleship_store::{SubmissionId, TeamId};

use super::test_class::{DAY, NOON, ONLY, ROSTER_FILE, TestClass};
use crate::importing::{self, Destination};
use crate::{Ask, Class, Visitor, links, people, rosters, team_acts, views};

const ROSTER: &str =
    "student,team,section\nAna Ruiz,Piratas,A\nBeto Paz,piratas,A\nCaro Sol,Krakens,B\n";

impl TestClass {
    pub(super) fn chosen(&self, word: &str) -> Option<usize> {
        let team = self.team_of(word);
        self.with(|class| views::team(class, team))
            .unwrap()
            .versions
            .iter()
            .find(|version| version.is_chosen)
            .map(|version| version.number)
    }

    pub(super) fn pick(&self, by: Visitor, word: &str, number: Option<usize>) -> bool {
        let team = self.team_of(word);
        self.with(|class| team_acts::pick(class, by, team, ONLY, number))
            .is_ok()
    }

    /// Each student's mark, in the order of the roster: the code that it is for, or `?` for a blank.
    pub(super) fn marks(&mut self) -> String {
        Vec::from_iter(
            self.mark(false)
                .into_iter()
                .map(|(_, code)| code.unwrap_or("?".into())),
        )
        .join(",")
    }

    fn secret_of(&self, visitor: Visitor) -> String {
        self.with(|class| links::link_of(class, visitor))
            .unwrap()
            .rsplit('/')
            .next()
            .unwrap()
            .into()
    }

    fn import(&self, files: &[(&str, &str)]) -> String {
        let folder = tempfile::tempdir_in(self.path("")).unwrap();
        files
            .iter()
            .for_each(|(name, code)| fs::write(folder.path().join(name), code).unwrap());
        Vec::from_iter(
            importing::import(self, ONLY, folder.path(), "download.zip")
                .unwrap()
                .iter()
                .map(ToString::to_string),
        )
        .join("\n")
    }

    fn settle_held(&self, word: &str, destination: Destination) {
        let held = self
            .with(|class| importing::held(class))
            .into_iter()
            .find(|held| held.question.to_string().contains(word))
            .unwrap();
        // The second press finds it settled.
        let answer = |class: &mut Class| importing::settle(class, &held.key, destination);
        self.with(answer).unwrap();
        assert!(self.with(answer).is_err());
    }

    fn builds_started(&self) -> usize {
        self.workers
            .started
            .iter()
            .filter(|(_, task)| matches!(task.work, Work::Build { remakes: None, .. }))
            .count()
    }
}

#[test]
fn the_newest_that_plays_is_chosen_unless_another_is_picked_or_it_is_withdrawn() {
    let mut class = TestClass::new(ROSTER);
    for (day, code, chosen) in [
        (4, "broken", None),
        (3, "good", Some(2)),
        (2, "broken again", Some(2)),
        (1, "better", Some(4)),
    ] {
        class.now = NOON - day * DAY;
        class.upload("Ana", code).unwrap();
        class.judge();
        assert_eq!(class.chosen("Beto"), chosen);
    }
    let [ana, caro] = ["Ana", "Caro"].map(|word| Visitor::Student(class.student(word)));
    assert!(
        !class.pick(ana, "Ana", Some(3))
            && !class.pick(caro, "Ana", Some(2))
            && class.pick(ana, "Ana", Some(2))
    );
    class.upload("Beto", "best").unwrap();
    class.judge();
    class.restart();
    assert_eq!(class.chosen("Ana"), Some(2));

    class.now = NOON + DAY;
    assert!(!class.pick(ana, "Ana", None) && class.pick(Visitor::Teacher, "Ana", None));
    let team = class.team_of("Ana");
    for (is_withdrawn, marks) in [(true, "better,better,"), (false, "best,best,")] {
        class
            .with(|class| team_acts::set_withdrawn(class, Visitor::Teacher, team, 5, is_withdrawn))
            .unwrap();
        assert_eq!(class.marks(), marks);
    }
    let by = class
        .with(|class| views::version(class, team, 5))
        .unwrap()
        .0
        .by;
    assert_eq!(by.unwrap().to_string(), "Beto Paz");
}

#[test]
fn the_deadline_and_the_daily_limit_go_by_the_classs_clocks() {
    let mut class = TestClass::new(ROSTER);
    let midnight = NOON + DAY / 2;
    let team = class.team_of("Ana");
    let mut upload = |word, code, now| {
        class.now = now;
        class.upload(word, code)
    };
    assert_eq!(
        ["a", "b", "b", "c", "d"].map(|code| upload("Ana", code, midnight - DAY - 1).ok()),
        [Some(1), Some(2), Some(2), Some(3), None]
    );
    assert_eq!(
        [
            upload("Ana", "d", midnight - DAY),
            upload("Beto", "e", midnight - 1)
        ],
        [Ok(4), Ok(5)]
    );
    assert!(
        upload("Ana", "f", midnight)
            .unwrap_err()
            .contains("2027-01-15 23:59 America/Lima")
    );
    let extend = |typed| {
        class
            .with(|class| team_acts::extend(class, Visitor::Teacher, team, ONLY, typed))
            .is_ok()
    };
    assert!(!extend("2027-01-14") && extend("16/01/2027 08:00"));
    assert!(class.upload("Ana", "f").is_ok() && class.upload("Caro", "f").is_err());
    class.now += 9 * 3600;
    assert!(class.upload("Ana", "g").is_err());
}

#[test]
fn other_rules_judge_only_as_many_versions_again_as_it_takes() {
    let mut class = TestClass::new(ROSTER);
    ["old", "good", "broken"]
        .iter()
        .for_each(|code| _ = class.upload("Ana", code).unwrap());
    let mut judged_after = |settings: Option<&str>| {
        settings
            .iter()
            .for_each(|settings| class.restart_with(settings));
        class.judge();
        (class.builds_started(), class.chosen("Ana"))
    };
    assert_eq!(
        [None, Some("seed = 7"), Some("rules = 'classic'")].map(&mut judged_after),
        [(3, Some(2)), (0, Some(2)), (2, Some(2))]
    );
    let team = class.team_of("Ana");
    class
        .with(|class| team_acts::play_again(class, Visitor::Teacher, team))
        .unwrap();
    class.restart();
    class.judge();
    assert_eq!((class.builds_started(), class.chosen("Ana")), (2, Some(2)));
}

#[test]
fn a_version_that_lacked_a_library_is_tried_again_at_each_start() {
    let mut class = TestClass::new(ROSTER);
    class.upload("Ana", habit::NEEDS_A_LIBRARY).unwrap();
    class.judge();
    assert_eq!(class.chosen("Ana"), None);
    class.restart();
    class.workers.has_the_library = true;
    class.judge();
    assert_eq!(class.chosen("Ana"), Some(1));
}

#[test]
fn a_build_that_is_gone_is_made_again_and_keeps_its_games_and_its_measure() {
    let mut class = TestClass::new(ROSTER);
    class.upload("Ana", "good").unwrap();
    let rest = |class: &mut TestClass| {
        while class.turn() || !class.with(|class| class.is_resting()) {}
        let team = class.team_of("Ana");
        let view = class.with(|class| views::team(class, team)).unwrap();
        (
            view.row.unwrap().tally.games,
            view.versions[0].shooting.unwrap().fleets,
        )
    };
    let before = rest(&mut class);
    fs::remove_dir_all(class.dir().join(".battleship/builds")).unwrap();
    class.restart();
    assert_eq!((rest(&mut class), before.1), (before, 5));
    let made: Vec<Work> = class
        .workers
        .started
        .iter()
        .map(|(_, task)| task.work)
        .filter(|work| *work != Work::Rate)
        .collect();
    assert!(
        matches!(
            made[..],
            [Work::Build {
                remakes: Some(_),
                ..
            }]
        ),
        "{made:?}"
    );
}

#[test]
fn a_verdict_waits_for_no_game_and_a_teams_newest_version_goes_first() {
    let mut class = TestClass::new(ROSTER);
    class.upload("Caro", habit::SLEEPS).unwrap();
    class.judge();
    // One worker is now held for a hundred seconds, and the other has work to spare.
    class.workers.room.workers = 1;
    class.workers.longest_wait = 0;
    (0..5).for_each(|_| _ = class.turn());
    class.workers.started.clear();
    for (word, code) in [("Ana", "a"), ("Ana", "b"), ("Caro", "c")] {
        class.upload(word, code).unwrap();
    }
    class.turn();
    let started: Vec<_> = class
        .workers
        .started
        .iter()
        .map(|(_, task)| (task.work, task.priority))
        .collect();
    assert_eq!(
        started,
        [2, 3].map(|id| (
            Work::Build {
                submission: SubmissionId(id),
                remakes: None
            },
            Priority::Awaited
        ))
    );
}

#[test]
fn a_fault_of_the_machine_is_nobodys_verdict() {
    let mut class = TestClass::new(ROSTER);
    class.workers.is_out_of_order = true;
    class.upload("Ana", "good").unwrap();
    (0..10).for_each(|_| _ = class.turn());
    let overview = class.with(|class| views::overview(class, Visitor::Teacher, "", None, 0));
    assert_eq!((overview.faults.len(), overview.queue.len()), (1, 1));
    assert!(
        class
            .entries_for_a_terminal()
            .is_err_and(|error| format!("{error:?}").contains("Piratas"))
    );
    class.workers.is_out_of_order = false;
    assert_eq!(class.marks(), "good,good,");
}

#[test]
fn a_renamed_team_goes_on_with_its_games_and_one_without_members_leaves() {
    let mut class = TestClass::new(&format!("{ROSTER}Dani Gil,Verde,B\n"));
    ["Ana", "Caro", "Dani"]
        .iter()
        .for_each(|word| _ = class.upload(word, word).unwrap());
    assert_eq!(class.marks(), "Ana,Ana,Caro,Dani");
    class.edit_roster(
        "student,team\nAna Ruiz,Krakens\nBeto Paz,Krakens\nCaro Sol,Piratas\nDani Gil,Aves\n",
    );
    let entries = class.entries_for_a_terminal().unwrap();
    assert_eq!(class.mark_these(entries, "final").1, 0);

    let form = Form::Move {
        student: class.student("Dani"),
        team: Some(class.team_of("Caro")),
    };
    class.with(|class| people::fill_in(class, &form)).unwrap();
    assert_eq!(class.marks(), "Ana,Ana,Caro,Caro");
    while class.turn() || !class.with(|class| class.is_resting()) {}
    let names: Vec<String> = class
        .with(|class| views::standings(class, 0))
        .0
        .items
        .into_iter()
        .map(|(row, _)| row.name)
        .collect();
    assert!(
        names.len() == 5 && !names.contains(&"Aves".into()),
        "{names:?}"
    );
}

#[test]
fn an_uploaded_roster_changes_only_what_was_shown_and_outlives_a_restart() {
    let mut class = TestClass::new(ROSTER);
    fs::write(
        class.path("new.csv"),
        ROSTER
            .replace("Beto Paz,piratas", "Beto Paz,Krakens")
            .replace(",B", ",A"),
    )
    .unwrap();
    let key = rosters::propose(&class, &class.path("new.csv")).unwrap();
    let preview = class.with(|class| rosters::preview(class, &key)).unwrap();
    assert_eq!(
        preview.changes[0].to_string(),
        "Beto Paz (A) moves to Krakens."
    );
    assert_ne!(class.team_of("Beto"), class.team_of("Caro"));

    let form = Form::Rename {
        team: class.team_of("Caro"),
        name: "Pulpos".into(),
    };
    class.with(|class| people::fill_in(class, &form)).unwrap();
    assert!(
        !class
            .with(|class| rosters::confirm(class, &key, &preview.stamp))
            .unwrap()
    );
    let stamp = class
        .with(|class| rosters::preview(class, &key))
        .unwrap()
        .stamp;
    (0..2).for_each(|_| {
        assert!(
            class
                .with(|class| rosters::confirm(class, &key, &stamp))
                .unwrap()
        )
    });
    class.restart();
    assert_eq!(class.team_of("Beto"), class.team_of("Caro"));
    assert_eq!(
        fs::read_to_string(class.dir().join(ROSTER_FILE)).unwrap(),
        ROSTER
    );
}

#[test]
fn a_download_replaces_nothing_and_makes_no_team_unasked() {
    let mut class = TestClass::new(ROSTER);
    class.upload("Ana", "on the site").unwrap();
    let form = Form::AddTeam {
        name: "Oyentes".into(),
        members: "Dani Gil".into(),
    };
    class.with(|class| people::fill_in(class, &form)).unwrap();
    let files = [
        ("Beto Paz.py", "older"),
        ("oyentes.py", "added"),
        ("Eva Sol.py", "stranger"),
    ];
    let said = class.import(&files);
    for words in [
        "Oyentes has its first version",
        "version 1 of Piratas",
        "Eva Sol is of nobody",
    ] {
        assert!(said.contains(words), "{said}");
    }
    class.restart();
    assert_eq!(class.marks(), "?,?,?,added");
    class.settle_held("Beto", Destination::Nowhere);
    class.settle_held("Eva", Destination::NewTeam);
    assert_eq!(class.marks(), "on the site,on the site,,added,stranger");

    assert!(class.import(&files).contains("Eva Sol has no new program"));
    class.settle_held("Beto", Destination::Team(class.team_of("Beto")));
    assert_eq!(class.marks(), "older,older,,added,stranger");
}

#[test]
fn a_registration_survives_a_second_press_and_its_links_last_only_while_the_team_does() {
    let class = TestClass::new(ROSTER);
    class
        .with(|class| links::allow_registration(class, true))
        .unwrap();
    let link = class.secret_of(Visitor::Newcomer);
    let [session, other] =
        [0, 1].map(|_| class.with(|class| links::sign_in(class, &link)).unwrap());
    let register = |session: &str, name, members| {
        class.with(|class| people::register(class, session, name, members))
    };
    let cookies = [0, 1].map(|_| {
        register(&session, "Nuevo", "Eva Sol\nFito Rey")
            .unwrap()
            .unwrap()
    });
    let eva = Visitor::Student(class.student("Eva"));
    assert!(cookies.iter().all(|cookie| {
        class
            .with(|class| links::identify(class, cookie))
            .unwrap()
            .visitor
            == eva
    }));
    assert!(
        register(&other, "Nuevo", "Eva Sol\nFito Rey").is_err()
            && register(&other, "Otro", "Eva Sol").is_err()
    );

    let passed_on = class.with(|class| links::to_pass_on(class, eva));
    let of_fito = class.secret_of(Visitor::Student(class.student("Fito")));
    assert!(passed_on.len() == 1 && passed_on[0].1.ends_with(&of_fito));
    let form = Form::Drop(vec![class.student("Eva")]);
    class.with(|class| people::fill_in(class, &form)).unwrap();
    assert!(
        [&of_fito, &cookies[0]]
            .iter()
            .all(|key| class.with(|class| links::identify(class, key)).is_none())
    );
}

#[test]
fn an_assistant_is_kept_to_their_sections() {
    let class = TestClass::new(ROSTER);
    class
        .with(|class| links::add_assistant(class, "Marta", vec!["B".into()]))
        .unwrap();
    let marta = Visitor::Assistant(0);
    ["Ana", "Caro"]
        .iter()
        .for_each(|word| _ = class.upload(word, word).unwrap());
    let may_act = |team: TeamId| {
        class.with(|class| {
            [
                links::may_see(class, marta, team),
                team_acts::exclude(class, marta, team, "copy").is_ok(),
            ]
        })
    };
    assert_eq!(
        ["Ana", "Caro"].map(|word| may_act(class.team_of(word))),
        [[false; 2], [true; 2]]
    );
    class.with(|class| {
        assert_eq!(
            (
                views::overview(class, marta, "", None, 0).teams.items.len(),
                people::students(class, marta, &Default::default()).len()
            ),
            (1, 1)
        );
        assert!(
            views::log(class, marta, 0)
                .items
                .iter()
                .all(|line| line.team.as_deref() == Some("Krakens"))
        );
    });
    let secret = class.secret_of(marta);
    class
        .with(|class| links::remove_assistant(class, 0))
        .unwrap();
    assert!(
        class
            .with(|class| links::identify(class, &secret))
            .is_none()
    );
}
