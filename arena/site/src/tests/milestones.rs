//! A term with several milestones: what counts for which, late work, and the marks from marking to publishing.

use std::fs;

use battleship_classroom::Form;
use battleship_competition::made_up::habit;
use battleship_lang::{Explain, Lang};
use battleship_store::TeamId;

use super::test_class::{DAY, NOON, TestClass};
use crate::marking::{self, MarkingRequest, MarkingStatus};
use crate::marks;
use crate::reviews::{self, TypedReview};
use crate::uploads::Timing;
use crate::views::{self, TeamState, Verdict};
use crate::{
    Ask, MilestoneId, Visitor, gradebooks, importing, links, out_of_date, people, publishing,
    rosters, storage, team_acts,
};

pub(super) const ROSTER: &str = "Name,Email,Section,Team\nAna,ana@x.example,A,Rojo\nAda,ada@x.example,A,Rojo\nBeto,beto@x.example,A,Verde\nCaro,caro@x.example,B,Azul\n";
const TEACHER: Visitor = Visitor::Teacher;
/// Their deadlines are today, in ten days and in twenty.
const TERM: &str = "rules = 'classic'
[[milestone]]
name = 'Uno'
deadline = '2027-01-15 America/Lima'
goal = 'fleet'
late = { days = 3, percent_a_day = 10 }
marks = { goal = 15, by_hand = 5 }
[[milestone]]
name = 'Dos'
deadline = '2027-01-25'
goal = 'game'
marks = { goal = 20 }
[[milestone]]
name = 'Tres'
deadline = '2027-02-04'
goal = 'hunter'
marks = { goal = 10, league = 10 }
";

pub(super) fn late(price: Option<f64>) -> Timing {
    Timing::Late {
        milestone: None,
        price,
    }
}

impl TestClass {
    pub(super) fn with_milestones(settings: &str) -> Self {
        let mut class = Self::new(ROSTER);
        class.edit_settings(settings);
        class
    }

    #[track_caller]
    pub(super) fn milestone(&self, name: &str) -> MilestoneId {
        self.with(|class| marks::milestones(class))
            .into_iter()
            .find(|(_, milestone)| milestone.name == name)
            .unwrap()
            .0
    }

    pub(super) fn upload_late(
        &self,
        word: &str,
        code: &str,
        timing: Timing,
    ) -> Result<usize, String> {
        self.upload_with(
            Visitor::Student(self.student(word)),
            self.team_of(word),
            code,
            timing,
        )
    }

    /// Those of Ada, Ana, Beto and Caro, as the staff see them.
    pub(super) fn totals(&self, id: MilestoneId) -> Vec<Option<f64>> {
        let marks = self.with(|class| marks::marks(class, TEACHER, id));
        marks
            .rows
            .iter()
            .map(|row| {
                row.settled(&marks.scheme.unwrap(), &marks.adjustments)
                    .total()
            })
            .collect()
    }

    fn marked(&mut self, name: &str) -> Vec<Option<f64>> {
        let id = self.milestone(name);
        self.ask_for_marks(id, false, None);
        self.play_markings();
        self.totals(id)
    }

    pub(super) fn give_points(&self, id: MilestoneId, team: TeamId, points: &str) {
        self.with(|class| {
            let shown = reviews::review_of(class, TEACHER, id, team)?;
            reviews::review(
                class,
                TEACHER,
                id,
                team,
                &TypedReview {
                    version: shown.version.unwrap(),
                    points,
                    comment: "Bien",
                    stamp: &shown.stamp,
                },
            )
        })
        .unwrap();
    }

    pub(super) fn publish(&self, id: MilestoneId) {
        self.with(|class| {
            publishing::publish(class, id, &publishing::view(class, id).stamp.unwrap())
        })
        .unwrap();
    }

    pub(super) fn seen_by(&self, word: &str, id: MilestoneId) -> Option<f64> {
        let student = Visitor::Student(self.student(word));
        self.with(|class| publishing::own_marks(class, student))
            .into_iter()
            .find(|own| own.id == id)?
            .mark?
            .total
    }

    fn warnings(&self, name: &str) -> String {
        let id = self.milestone(name);
        let lines = self.with(|class| {
            [
                out_of_date::why_out_of_date(class, TEACHER, id).unwrap(),
                out_of_date::why_not_final(class, TEACHER, id).unwrap(),
            ]
            .concat()
        });
        Vec::from_iter(lines.iter().map(ToString::to_string)).join(" ")
    }

    /// For each milestone, the number of the version that counts, if it meets the goal.
    fn meeting(&mut self, word: &str) -> Vec<Option<usize>> {
        self.judge();
        let team = self.team_of(word);
        let own = self
            .with(|class| views::team(class, team))
            .unwrap()
            .milestones;
        own.into_iter()
            .map(|own| {
                own.counts
                    .filter(|(_, verdict)| *verdict == Some(Ok(())))
                    .map(|(number, _)| number)
            })
            .collect()
    }
}

#[test]
fn each_milestone_counts_the_newest_version_that_meets_its_goal_in_time() {
    let mut class = TestClass::with_milestones(TERM);
    for code in [habit::ONLY_PLACES, habit::ONLY_SHAKES_HANDS] {
        class.upload("Ana", code).unwrap();
    }
    assert_eq!(class.meeting("Ana"), [Some(1), None, None]);
    let team = class.team_of("Ana");
    let versions = class
        .with(|class| views::team(class, team))
        .unwrap()
        .versions;
    assert_eq!(
        [versions[0].verdict, versions[1].verdict],
        [Verdict::MeetsTheGoal, Verdict::Forfeits]
    );

    class.now += DAY;
    for code in [habit::IS_SHARP, "blunt"] {
        class.upload("Ana", code).unwrap();
    }
    assert_eq!(class.meeting("Ana"), [Some(1), Some(4), Some(3)]);
    let (ana, first, second) = (
        Visitor::Student(class.student("Ana")),
        class.milestone("Uno"),
        class.milestone("Dos"),
    );
    class
        .with(|class| team_acts::pick(class, ana, team, first, Some(3)))
        .unwrap_err();
    class
        .with(|class| team_acts::pick(class, ana, team, second, Some(3)))
        .unwrap();
    assert_eq!(class.meeting("Ana"), [Some(1), Some(3), Some(3)]);
    class
        .with(|class| storage::delete_files(class, ana, team, 1))
        .unwrap_err();
}

#[test]
fn late_work_is_taken_only_on_purpose_and_at_the_price_that_was_named() {
    let mut class =
        TestClass::with_milestones(&TERM.replace("goal = 15, by_hand = 5", "goal = 20"));
    assert!(
        class
            .upload_late("Ana", "early", late(None))
            .unwrap_err()
            .contains("No late work")
    );
    class.now += 2 * DAY;
    assert!(
        class
            .upload_late("Ana", "good", late(Some(10.0)))
            .unwrap_err()
            .contains("now costs 20%")
    );
    class.upload_late("Ana", "good", late(Some(20.0))).unwrap();
    class.upload("Beto", "good").unwrap();
    class.now += DAY;
    assert_eq!(class.upload_late("Ana", "good", late(None)), Ok(1));
    assert_eq!(
        class.marked("Uno"),
        [Some(16.0), Some(16.0), Some(0.0), Some(0.0)]
    );

    let (team, first) = (class.team_of("Ana"), class.milestone("Uno"));
    class
        .with(|class| team_acts::extend(class, TEACHER, team, first, "2027-01-16"))
        .unwrap();
    assert!(
        class
            .warnings("Uno")
            .contains("lateness of version 1 of Rojo")
    );
    assert_eq!(class.marked("Uno")[0], Some(18.0));
    class.now += DAY;
    assert!(
        class
            .upload_late("Caro", "good", late(None))
            .unwrap_err()
            .contains("No late work")
    );
    assert!(
        class
            .warnings("Uno")
            .starts_with("Rojo has had an extension")
    );
}

#[test]
fn late_work_for_one_milestone_is_no_way_round_the_next_ones_deadline() {
    let mut class = TestClass::with_milestones(&TERM.replace("2027-01-25", "2027-01-16"));
    class.now += 2 * DAY;
    class
        .upload_late("Ana", habit::IS_SHARP, late(None))
        .unwrap();
    assert_eq!(class.meeting("Ana"), [Some(1), None, Some(1)]);
}

#[test]
fn points_by_hand_keep_their_share_when_their_part_changes() {
    let mut class = TestClass::with_milestones(TERM);
    class.upload("Ana", "good").unwrap();
    class.give_points(class.milestone("Uno"), class.team_of("Ana"), "3");
    class.edit_settings(&TERM.replace("goal = 15, by_hand = 5", "goal = 17, by_hand = 3"));
    assert_eq!(class.marked("Uno")[0], Some(18.8));
}

#[test]
fn a_late_version_gets_no_advice_while_one_that_came_on_time_is_picked() {
    let mut class = TestClass::with_milestones(TERM);
    for source in ["first", "second"] {
        class.upload("Ana", source).unwrap();
        class.judge();
    }
    let (team, first) = (class.team_of("Ana"), class.milestone("Uno"));
    class.now += DAY;
    let number = class.upload_late("Ana", "third", late(None)).unwrap();
    class.judge();
    let advice = |class: &TestClass| {
        class
            .with(|class| views::version(class, team, number))
            .unwrap()
            .0
            .advice
    };
    assert!(advice(&class).is_some());
    class
        .with(|class| team_acts::pick(class, TEACHER, team, first, Some(2)))
        .unwrap();
    assert_eq!(advice(&class), None);
}

#[test]
fn after_a_deadline_the_pages_go_by_the_next_goal_and_say_what_lateness_would_bring() {
    let mut class = TestClass::with_milestones(TERM);
    class.upload("Ana", habit::ONLY_PLACES).unwrap();
    class.now += DAY;
    let mut advice_after = |word: &str, timing| {
        let number = class
            .upload_late(word, &format!("{} again", habit::ONLY_PLACES), timing)
            .unwrap();
        class.judge();
        let team = class.team_of(word);
        class
            .with(|class| views::version(class, team, number))
            .unwrap()
            .0
            .advice
            .unwrap()
    };
    assert_eq!(
        advice_after("Ana", late(None)),
        views::LateAdvice::GoBackTo(1)
    );
    assert!(matches!(
        advice_after("Beto", Timing::ForTheNextMilestone),
        views::LateAdvice::HandInLateFor(_)
    ));
    let counts = class
        .with(|class| views::overview(class, TEACHER, "", None, 0))
        .counts;
    assert_eq!(
        Vec::from_iter(counts.into_keys()),
        [
            TeamState::Fails,
            TeamState::Absent,
            TeamState::MissesTheGoal
        ]
    );
}

#[test]
fn a_section_has_its_own_deadline() {
    let mut class = TestClass::with_milestones(&TERM.replace(
        "goal = 'fleet'",
        "goal = 'fleet'\nsections = { b = '2027-01-17' }",
    ));
    class.now += 2 * DAY;
    for word in ["Beto", "Caro"] {
        class.upload(word, "good").unwrap();
    }
    assert_eq!(
        [class.meeting("Beto")[0], class.meeting("Caro")[0]],
        [None, Some(1)]
    );
}

#[test]
fn a_student_sees_only_what_was_published_and_a_second_tab_overwrites_nothing() {
    let mut class = TestClass::with_milestones(TERM);
    let (first, rojo) = (class.milestone("Uno"), class.team_of("Ana"));
    class.upload("Ana", habit::ONLY_PLACES).unwrap();
    assert_eq!(class.marked("Uno"), [None, None, Some(0.0), Some(0.0)]);
    let old_review = class
        .with(|class| reviews::review_of(class, TEACHER, first, rojo))
        .unwrap()
        .stamp;
    let old_marks = class
        .with(|class| publishing::view(class, first))
        .stamp
        .unwrap();
    class.give_points(first, rojo, "3,5");
    let from_the_old_tab = TypedReview {
        version: 1,
        points: "1",
        comment: "",
        stamp: &old_review,
    };
    class
        .with(|class| reviews::review(class, TEACHER, first, rojo, &from_the_old_tab))
        .unwrap_err();
    class
        .with(|class| publishing::publish(class, first, &old_marks))
        .unwrap_err();
    assert_eq!(class.seen_by("Ana", first), None);

    class.publish(first);
    let ada = class.student("Ada");
    class
        .with(|class| marks::set_mark(class, TEACHER, first, ada, "10", ""))
        .unwrap_err();
    class
        .with(|class| marks::set_mark(class, TEACHER, first, ada, "10", "Did not attend"))
        .unwrap();
    class.restart();
    assert_eq!(
        (
            class.seen_by("Ada", first),
            class.with(|class| publishing::view(class, first)).changes
        ),
        (Some(18.5), Some(1))
    );
    class.publish(first);
    assert_eq!(
        ["Ada", "Ana"].map(|word| class.seen_by(word, first)),
        [Some(10.0), Some(18.5)]
    );
    class
        .with(|class| publishing::withdraw(class, first))
        .unwrap();
    assert_eq!(class.seen_by("Ana", first), None);
}

#[test]
fn an_assistant_sees_and_marks_only_their_own_section() {
    let mut class = TestClass::with_milestones(TERM);
    class.upload("Ana", "good").unwrap();
    class.marked("Uno");
    class
        .with(|class| links::add_assistant(class, "Marta", vec!["B".into()]))
        .unwrap();
    let (marta, first, ana, rojo) = (
        Visitor::Assistant(0),
        class.milestone("Uno"),
        class.student("Ana"),
        class.team_of("Ana"),
    );
    class.with(|class| {
        assert_eq!(
            Vec::from_iter(
                marks::marks(class, marta, first)
                    .rows
                    .into_iter()
                    .map(|row| row.name)
            ),
            ["Caro"]
        );
        assert!(
            marks::set_mark(class, marta, first, ana, "1", "why").is_err()
                && reviews::review_of(class, marta, first, rojo).is_err()
        );
        assert!(
            marking::begin(
                class,
                marta,
                first,
                &MarkingRequest {
                    lang: Lang::ENGLISH,
                    is_afresh: false,
                    again: Some(rojo),
                    markings_seen: None
                }
            )
            .is_err()
        );
    });
}

#[test]
fn the_page_says_why_its_marks_are_out_of_date_and_no_marking_is_overwritten() {
    let mut class = TestClass::with_milestones(TERM);
    class.upload("Ana", "good").unwrap();
    class.marked("Uno");
    assert!(class.warnings("Uno").starts_with("Teams can still hand in"));
    let first_file = fs::read(class.dir().join("marks/Uno/marks.xlsx")).unwrap();
    class.now += DAY;
    class.upload("Ana", "for the next one").unwrap();
    class.upload_late("Beto", "good", late(None)).unwrap();
    let azul = class.team_of("Caro");
    class
        .with(|class| team_acts::exclude(class, TEACHER, azul, "copied"))
        .unwrap();
    class.judge();
    let warnings = class.warnings("Uno");
    assert!(
        warnings.contains("Verde has handed in version 1 late")
            && warnings.contains("Azul has been excluded")
            && !warnings.contains("Rojo"),
        "{warnings}"
    );

    class.now += 5 * DAY;
    class.marked("Uno");
    assert_eq!(class.warnings("Uno"), "");
    assert_eq!(
        fs::read(class.dir().join("marks/Uno/marks.xlsx")).unwrap(),
        first_file
    );

    fs::write(
        class.dir().join("marks/Uno-2/.battleship/games.db"),
        "damaged",
    )
    .unwrap();
    assert_eq!(class.marked("Uno").len(), 4);
    assert!(class.dir().join("marks/Uno-3/marks.xlsx").exists());
}

#[test]
fn a_marking_that_was_cut_off_goes_on_by_itself_and_a_second_press_begins_no_other() {
    let mut class = TestClass::with_milestones(TERM);
    let second = class.milestone("Dos");
    class.upload("Ana", "good").unwrap();
    let press = |class: &TestClass| {
        class
            .with(|class| {
                marking::begin(
                    class,
                    TEACHER,
                    second,
                    &MarkingRequest {
                        lang: Lang::ENGLISH,
                        is_afresh: true,
                        again: None,
                        markings_seen: Some(0),
                    },
                )
            })
            .unwrap();
    };
    press(&class);
    assert!(
        matches!(class.with(|class| marking::status(class, second)), MarkingStatus::Waiting(why) if why.to_string().contains("Rojo"))
    );
    class.judge();
    assert!(class.with(crate::Class::next_marking).is_some());
    class.restart();
    class.play_markings();
    press(&class);
    class.play_markings();
    assert_eq!(
        (
            class.totals(second)[0],
            class.with(|class| marks::markings(class, second).len())
        ),
        (Some(20.0), 1)
    );
}

#[test]
fn new_games_never_lower_a_published_mark_of_another_team() {
    let mut class = TestClass::with_milestones(TERM);
    let last = class.milestone("Tres");
    class.workers.has_the_library = true;
    for word in ["Ana", "Beto"] {
        class
            .upload(word, &format!("{} {word}", habit::IS_SHARP))
            .unwrap();
    }
    let before = class.marked("Tres");
    class.publish(last);
    class.upload("Caro", habit::IS_SHARP).unwrap();
    class.ask_for_marks(last, false, Some(class.team_of("Caro")));
    class.play_markings();
    let rows = class.with(|class| marks::marks(class, TEACHER, last)).rows;
    assert!(
        (0..3).any(|row| Some(rows[row].played.unwrap().total) < before[row]),
        "the new games have cost nobody anything"
    );
    assert!((0..3).all(|row| class.totals(last)[row] >= before[row]));
}

#[test]
fn a_student_who_changes_team_keeps_the_mark_of_the_work_that_was_theirs() {
    let mut class =
        TestClass::with_milestones(&TERM.replace("goal = 15, by_hand = 5", "goal = 20"));
    let first = class.milestone("Uno");
    class.upload("Ana", "good").unwrap();
    class.now += DAY;
    class.marked("Uno");
    class.publish(first);
    let form = Form::Move {
        student: class.student("Ada"),
        team: Some(class.team_of("Beto")),
    };
    class.with(|class| people::fill_in(class, &form)).unwrap();
    assert_eq!(
        class.marked("Uno")[..3],
        [Some(20.0), Some(20.0), Some(0.0)]
    );
    let ada = class.student("Ada");
    for (typed, seen) in [("", 20.0), ("12", 12.0), ("", 20.0)] {
        class
            .with(|class| marks::set_mark(class, TEACHER, first, ada, typed, "why"))
            .unwrap();
        class.publish(first);
        assert_eq!(class.seen_by("Ada", first), Some(seen));
    }
    class
        .with(|class| publishing::withdraw(class, first))
        .unwrap();
    assert_eq!(class.totals(first)[0], None);
}

#[test]
fn each_milestones_download_is_taken_in_without_a_question() {
    let mut class = TestClass::with_milestones(TERM);
    class.now = NOON + 15 * DAY;
    for (name, code) in [("Uno", habit::ONLY_PLACES), ("Dos", "good")] {
        let folder = class.path(name).join("Beto_13_assignsubmission_file");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("bot.py"), code).unwrap();
        importing::import(
            &class,
            class.milestone(name),
            &class.path(name),
            "download.zip",
        )
        .unwrap();
    }
    assert_eq!(class.meeting("Beto")[..2], [Some(1), Some(2)]);
}

#[test]
fn an_export_asks_for_its_column_once_and_keeps_what_the_gradebook_knows_better() {
    let mut class = TestClass::with_milestones(TERM);
    let second = class.milestone("Dos");
    let export = "Student,ID,SIS Login ID,Section,Entrega 1 (7),Entrega 2 (8)\nPoints Possible,,,,20,10\n\
                  Ana,1,ana@x.example,A,5,\nAda,2,ada@x.example,A,6,EX\nBeto,3,beto@x.example,A,,7\nCaro,4,caro@x.example,B,,\nEva,5,eva@x.example,B,,\n";
    fs::write(class.path("export.csv"), export).unwrap();
    let key = rosters::propose(&class, &class.path("export.csv")).unwrap();
    assert!(
        class
            .with(|class| gradebooks::examine(class, second, &key))
            .unwrap()
            .column
            .is_none()
    );
    class
        .with(|class| gradebooks::choose_column(class, second, &key, "Entrega 2 (8)"))
        .unwrap();
    assert!(
        class
            .with(|class| gradebooks::filled(class, second, &key))
            .unwrap_err()
            .explain(Lang::ENGLISH)
            .contains("no marks")
    );

    class.upload("Ana", "good").unwrap();
    class.marked("Dos");
    let filled = class
        .with(|class| gradebooks::filled(class, second, &key))
        .unwrap()
        .1;
    assert_eq!(
        String::from_utf8(filled).unwrap(),
        "Student,ID,SIS Login ID,Section,Entrega 2 (8)\nPoints Possible,,,,10\n\
         Ana,1,ana@x.example,A,10.00\nAda,2,ada@x.example,A,EX\nBeto,3,beto@x.example,A,7\nCaro,4,caro@x.example,B,0.00\nEva,5,eva@x.example,B,\n"
    );
    assert_eq!(
        class.with(|class| (
            gradebooks::examine(class, second, &key)
                .unwrap()
                .left_out
                .len(),
            class.register.people.students().len()
        )),
        (3, 4)
    );
}
