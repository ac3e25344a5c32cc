//! The events of a term, as rosters and forms tell them, and whose work each student is then marked on.

use std::fs;

use battleship_lang::{Explain, Lang};
use battleship_store::{Account, Author, Owner, Platform};

use super::*;
use crate::{Hold, MarkedHandIn, attribute};

const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Bot (8)\n    Points Possible,,,,,20.00\n";
const MOODLE: &str = "Identifier,Full name,Status,Group,Grade,Maximum grade\n";

#[derive(Default)]
struct Class {
    people: People,
    roster: Option<Roster>,
    situation: Situation,
    doubts: Vec<Doubt>,
    changes: Vec<String>,
}

impl Class {
    fn of(roster: &str) -> Self {
        let mut class = Self::default();
        class.read(roster);
        class
    }

    /// Each word is a student's initial and their team, as in `A:Rojo`.
    fn of_teams(rows: &str) -> Self {
        let mut class = Self::default();
        class.list(rows);
        class.situation.teams_with_work = class.people.teams().iter().map(|team| team.id).collect();
        class
    }

    fn list(&mut self, rows: &str) {
        let row = |word: &str| {
            word.split_once(':')
                .map(|(name, team)| format!("{name},{name}@x.example,{team}\n"))
                .unwrap()
        };
        self.read(&format!(
            "Name,Email,Team\n{}",
            rows.split(' ').map(row).collect::<String>()
        ));
    }

    fn read(&mut self, roster: &str) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, roster).unwrap();
        self.roster = Some(Roster::read(file.path()).unwrap());
        self.fill_in(None).unwrap();
    }

    fn reconciled(&self, form: Option<&Form>) -> Result<Reconciled, Text> {
        reconcile(
            &self.people,
            Evidence {
                form,
                roster: self.roster.as_ref(),
            },
            &self.situation,
        )
    }

    /// It also checks that weighing the same roster again changes nothing.
    fn fill_in(&mut self, form: Option<Form>) -> Result<(), String> {
        let Reconciled {
            people,
            doubts,
            changes,
            ..
        } = self
            .reconciled(form.as_ref())
            .map_err(|why| why.to_string())?;
        (self.people, self.doubts) = (people, doubts);
        self.changes = changes
            .iter()
            .map(|(_, change)| change.explain(Lang::ENGLISH))
            .collect();
        let again = self.reconciled(None).unwrap();
        assert_eq!(
            (&again.people, again.doubts.len()),
            (&self.people, self.doubts.len())
        );
        Ok(())
    }

    #[track_caller]
    fn answer(&mut self, question: &str, answer: &str) {
        let doubt = self
            .doubts
            .iter()
            .find(|doubt| doubt.explain(Lang::ENGLISH).contains(question));
        let answers = doubt
            .unwrap_or_else(|| panic!("{:?}", self.doubts))
            .answers();
        let (_, form) = answers
            .into_iter()
            .find(|(words, _)| words.to_string().contains(answer))
            .unwrap();
        self.fill_in(Some(form)).unwrap();
    }

    /// Each team's id, name and members.
    fn teams(&self) -> String {
        let names = self.people.distinct_names([]);
        let line = |(team, members): (TeamId, Vec<&crate::Student>)| {
            format!(
                "{} {}={}",
                team.0,
                names[&team],
                Vec::from_iter(members.iter().map(|member| member.name.as_str())).join("+")
            )
        };
        Vec::from_iter(self.people.members_by_team().into_iter().map(line)).join(", ")
    }

    fn id(&self, name: &str) -> StudentId {
        self.people
            .students()
            .iter()
            .find(|student| student.described().contains(name))
            .unwrap()
            .id
    }

    /// For each student, the place of their hand-in, `-` for none, `?` in doubt, or `x` if excused. Then who gets feedback.
    fn marks(&self, owners: &[Owner]) -> (String, Vec<String>) {
        let column = self
            .roster
            .as_ref()
            .unwrap()
            .gradebook
            .as_ref()
            .map(|gradebook| gradebook.mark_column(None).unwrap());
        let hand_ins: Vec<MarkedHandIn> = owners
            .iter()
            .map(|owner| MarkedHandIn {
                owner,
                is_excluded: false,
            })
            .collect();
        let attribution = attribute(
            &self.reconciled(None).unwrap(),
            self.roster.as_ref(),
            column,
            &hand_ins,
        );
        let mark = |work: &crate::StudentWork| match (work.hold, work.hand_in) {
            (Some(Hold::InDoubt), _) => "?".into(),
            (Some(Hold::Excused), _) => "x".into(),
            (None, place) => place.map_or("-".into(), |place| place.to_string()),
        };
        let numbers = |authors: &Vec<Author>| {
            Vec::from_iter(
                authors
                    .iter()
                    .map(|author| author.account.clone().unwrap().id),
            )
            .join("+")
        };
        (
            attribution.students.iter().map(mark).collect(),
            attribution.recipients.iter().map(numbers).collect(),
        )
    }
}

fn owner(name: &str, account: Option<(Platform, &str)>) -> Owner {
    let account = account.map(|(platform, id)| Account {
        platform,
        id: id.into(),
        attachment: Some("9".into()),
    });
    Owner {
        student: name.into(),
        hand_in: vec![name.into()],
        authors: vec![Author {
            name: name.into(),
            account,
        }],
        ..Owner::default()
    }
}

fn moodle(name: &str, id: &str) -> Owner {
    owner(name, Some((Platform::Moodle, id)))
}

fn canvas(name: &str, id: &str) -> Owner {
    owner(name, Some((Platform::Canvas, id)))
}

#[test]
fn a_placeholder_makes_no_team_and_no_zero_until_the_teacher_says_so() {
    let mut class = Class::of_teams("A:- B:N/A C:- D:Rojo");
    class.situation.teams_with_work.clear();
    assert_eq!(class.teams(), "0 Rojo=D, 1 A=A, 2 B=B, 3 C=C");
    assert_eq!(class.marks(&[owner("a", None)]).0, "0??-");
    class.fill_in(None).unwrap();
    class.answer("B (B@x.example) has no team", "alone");
    assert_eq!(class.marks(&[owner("a", None)]).0, "0-?-");
}

#[test]
fn a_section_tells_two_teams_apart_unless_they_look_like_one() {
    let class =
        Class::of("Section,Team,Name\n1,Grupo 1,A\n2,Grupo 1,C\n1,Grupo 1,B\n2,Grupo 1,D\n");
    assert_eq!(class.teams(), "0 Grupo 1 (1)=A+B, 1 Grupo 1 (2)=C+D");
    assert_eq!(
        [
            class.marks(&[owner("Grupo 1", None)]).0,
            class.marks(&[owner("a", None)]).0
        ],
        ["????", "0-0-"]
    );

    let mut class = Class::of("Section,Team,Name\n1,Rojo,A\n2,Rojo,B\n1,Azul,C\n1,Azul,D\n");
    assert_eq!(class.marks(&[owner("a", None)]).0, "0?--");
    class.answer("several sections", "one team");
    assert_eq!(class.teams(), "0 Azul=C+D, 3 Rojo=A+B");
}

#[test]
fn a_team_that_turns_out_to_be_two_asks_whose_its_work_is() {
    let mut class = Class::of_teams("A:G1 B:G1 C:G1 D:G1");
    class.read("Name,Email,Team,Section\nA,A@x.example,G1,1\nB,B@x.example,G1,1\nC,C@x.example,G1,2\nD,D@x.example,G1,2\n");
    assert_eq!(class.teams(), "0 G1=A+B+C+D");
    class.answer("several sections", "each section");
    assert_eq!(class.teams(), "0 G1=A+B+C+D");
    class.answer("(C; D)", "Go on with");
    assert_eq!(
        (class.teams().as_str(), class.doubts.len()),
        ("0 G1 (2)=C+D, 1 G1 (1)=A+B", 0)
    );
}

#[test]
fn a_team_is_known_by_its_members_as_well_as_its_name() {
    for (before, after, teams) in [
        (
            "A:007 B:007 C:Verde",
            "C:Pumas A:7 B:7",
            "0 7=A+B, 1 Pumas=C",
        ),
        (
            "A:Azul B:Azul C:Rojo D:Rojo",
            "A:Rojo B:Rojo C:Azul D:Azul",
            "0 Rojo=A+B, 1 Azul=C+D",
        ),
        // Numbered anew, while one moves.
        (
            "A:G1 B:G1 C:G1 D:G2 E:G2",
            "A:G2 B:G2 C:G1 D:G1 E:G1",
            "0 G2=A+B, 1 G1=C+D+E",
        ),
        // Most of a team leaves it.
        (
            "A:Rojo B:Rojo C:Rojo D:Verde",
            "A:Verde B:Verde C:Rojo D:Verde",
            "0 Rojo=C, 1 Verde=A+B+D",
        ),
        (
            "A:Rojo B:Rojo C:Rojo",
            "A:Nuevo B:Nuevo C:Rojo",
            "0 Rojo=C, 1 Nuevo=A+B",
        ),
        // Strangers take its name.
        ("A:Rojo B:Verde", "B:Verde E:Rojo", "1 Verde=B, 2 Rojo=E"),
    ] {
        let mut class = Class::of_teams(before);
        class.list(after);
        assert_eq!(
            (class.teams().as_str(), &class.doubts[..]),
            (teams, &[][..]),
            "{before} -> {after}"
        );
    }
}

#[test]
fn an_edit_that_is_undone_loses_nothing() {
    let rows = "A:Rojo B:Verde C:Verde D:Azul";
    for edited in [
        "A:Verde B:Verde C:Verde D:Azul",
        "A:Rojo B:Verde D:Azul",
        "A:Rojo B:- C:Verde D:Azul",
        "B:Verde C:Verde D:Azul",
    ] {
        let mut class = Class::of_teams(rows);
        let teams = class.teams();
        class.list(edited);
        class.list(rows);
        assert_eq!(
            (class.teams(), class.people.students().len()),
            (teams, 4),
            "{edited}"
        );
    }
}

#[test]
fn joining_two_teams_that_have_work_is_a_doubt_and_so_is_work_that_is_left_behind() {
    let mut class = Class::of_teams("A:Rojo B:Verde C:Azul");
    class.list("A:Pumas B:Pumas C:Azul");
    assert_eq!(class.teams(), "0 Azul=C, 1 Rojo=A, 2 Verde=B");
    class.answer("whose work", "Verde");
    assert_eq!(class.teams(), "0 Azul=C, 2 Pumas=A+B");

    class.situation.teams_with_work.remove(&TeamId(0));
    class.list("A:Azul B:Azul C:Azul");
    class.answer("versions of Pumas", "Pumas");
    class.answer("versions of Rojo", "its own");
    assert_eq!(
        (class.teams().as_str(), class.doubts.len()),
        ("2 Azul=A+B+C", 0)
    );
}

#[test]
fn names_that_nearly_match_and_a_team_that_is_far_too_large_wait_for_the_teacher() {
    for (answer, teams) in [
        ("one team", "0 Rojo=A+B+C"),
        ("two teams", "0 Rojo=A+B, 2 Rojo.=C"),
    ] {
        let mut class = Class::of("Name,Team\nC,Rojo.\nA,Rojo\nB,Rojo\n");
        assert_eq!(
            [
                class.marks(&[owner("a", None)]).0,
                class.marks(&[owner("c", None)]).0
            ],
            ["?00", "0??"]
        );
        class.answer("nearly the same name", answer);
        assert_eq!(class.teams().replace("C+A+B", "A+B+C"), teams);
    }
    let mut class =
        Class::of("Name,Team\nA,Rojo\nB,Rojo\nC,luego\nD,luego\nE,luego\nF,luego\nG,luego\n");
    assert_eq!(class.marks(&[owner("c", None)]).0, "--0????");
    class.answer("5 students", "one team");
    assert_eq!(class.marks(&[owner("c", None)]).0, "--00000");
}

#[test]
fn a_student_is_known_by_their_identifiers_and_by_name_only_where_that_is_certain() {
    let mut class = Class::of(
        "Name,Email\nLuis Soto,ls1@x.es\nLuis Soto,ls2@x.es\nFer Luz,fer@x.es\nAna Ruiz,ana@x.es\n",
    );
    let ids = |class: &Class| ["ls1", "ls2", "fer@", "Ruiz"].map(|word| class.id(word).0);
    class.read(
        "Name,Email\nAna Ruiz,\nFernando Luz,FER@x.es\nLuis Soto,ls2@x.es\nLuis Soto,ls1@x.es\n",
    );
    assert_eq!(
        (class.people.students().len(), &class.changes[..]),
        (
            4,
            &["Fer Luz (fer@x.es) is now Fernando Luz (FER@x.es).".to_owned()][..]
        )
    );

    // Only one column has been sorted.
    class.read("Name,Email\nAna Ruiz,fer@x.es\nFernando Luz,ana@x.es\nLuis Soto,ls2@x.es\nLuis Soto,ls1@x.es\n");
    assert_eq!((class.doubts.len(), class.changes.len()), (2, 0));

    // Another address may be a correction, or a namesake.
    class.read("Name,Email\nAna Ruiz,ana2@x.es\nFernando Luz,fer@x.es\nLuis Soto,ls2@x.es\nLuis Soto,ls1@x.es\n");
    class.answer("ana2@x.es", "It is Ana Ruiz");
    assert_eq!(
        (ids(&class), class.people.students().len()),
        ([0, 1, 2, 3], 4)
    );

    class.read("Name\nAna Ruiz\nFernando Luz\nLuis Soto\n");
    assert_eq!(class.marks(&[owner("ana", None)]).0, "0???");
    class.answer("Luis Soto", "ls2@x.es");
    assert_eq!(class.changes, ["Luis Soto (ls1@x.es) is dropped."]);
}

#[test]
fn a_gradebook_that_is_silent_on_teams_leaves_them_alone() {
    let mut class = Class::of(
        "Name,Email,Team\nAna Ruiz,ana@x.es,Rojo\nBeto Paz,beto@gmail.example,Rojo\nCaro Sol,,Azul\n",
    );
    let teams = class.teams();
    class.read(&format!("{CANVAS}\"Sol, Caro\",103,,csol,A,\n\"Paz, Beto\",102,,bpaz@x.es,A,\n\"Ruiz, Ana\",101,,ana@x.es,A,\n"));
    assert_eq!((class.teams(), class.doubts.len()), (teams, 0));
    assert_eq!(
        class.marks(&[canvas("ruizana", "101")]),
        ("-00".into(), vec!["101+102".into()])
    );
    assert_eq!(
        class.marks(&[canvas("los_rojos", "102")]),
        ("-00".into(), vec!["102".into()])
    );
}

#[test]
fn a_roster_does_not_undo_what_was_done_on_the_site() {
    let mut class = Class::of_teams("A:Rojo B:Rojo C:Azul D:Azul");
    class
        .fill_in(Some(Form::Move {
            student: class.id("B@"),
            team: Some(TeamId(0)),
        }))
        .unwrap();
    class
        .fill_in(Some(Form::Drop(vec![class.id("D@")])))
        .unwrap();
    class
        .fill_in(Some(Form::Rename {
            team: TeamId(1),
            name: "Los Rojos".into(),
        }))
        .unwrap();
    class
        .fill_in(Some(Form::AddTeam {
            name: "Nuevo".into(),
            members: "Eva Sol <eva@x.es>".into(),
        }))
        .unwrap();
    class.list("D:Azul C:Azul B:Rojo A:ROJO F:Nuevo");
    assert_eq!(
        class.teams(),
        "0 Azul=B+C, 1 Los Rojos=A, 2 Nuevo=Eva Sol+F"
    );
    class.list("D:Azul C:Azul B:Nuevo A:Pumas F:Nuevo");
    assert_eq!(class.teams(), "0 Azul=C, 1 Pumas=A, 2 Nuevo=B+Eva Sol+F");
}

#[test]
fn a_roster_of_one_section_drops_the_others_only_if_the_teacher_says_so() {
    for (answer, left) in [("Drop", 2), ("Keep", 8)] {
        let mut class = Class::of_teams("A:1 B:1 C:2 D:2 E:3 F:3 G:4 H:4");
        class.list("A:1 B:1");
        assert_eq!(class.people.present_students().count(), 8);
        class.answer("lacks 6 students", answer);
        assert_eq!(
            (class.people.present_students().count(), class.doubts.len()),
            (left, 0)
        );
    }
}

#[test]
fn a_student_in_two_teams_is_one_student_and_a_doubt() {
    let mut class =
        Class::of("Name,Email,Team\nAna,a@x.es,Rojo\nAna,a@x.es,Azul\nBeto,b@x.es,Azul\n");
    assert_eq!(class.marks(&[owner("Azul", None)]).0, "?0");
    class.answer("more than one team", "Azul");
    assert_eq!(class.marks(&[owner("Azul", None)]).0, "00");
}

#[test]
fn a_registration_needs_a_member_and_takes_nobody_from_a_team() {
    let mut class = Class::of("Name,Team\nAna Ruiz,Rojo\nBeto Paz,\n");
    let mut register = |name: &str, members: &str| {
        class.fill_in(Some(Form::Register {
            name: name.into(),
            members: members.into(),
        }))
    };
    assert!(
        register("Azul", " \n")
            .unwrap_err()
            .contains("needs a member")
    );
    assert!(
        register("Azul", "Caro Sol; ruiz, ana")
            .unwrap_err()
            .contains("in a team already")
    );
    assert!(
        register("rojo", "Caro Sol")
            .unwrap_err()
            .contains("Another team")
    );
    register("Azul", "Caro Sol\nbeto paz\nCaro Sol").unwrap();
    assert_eq!(class.teams(), "0 Rojo=Ana Ruiz, 2 Azul=Beto Paz+Caro Sol");
}

#[test]
fn a_gradebooks_number_decides_and_a_groups_number_is_not_taken_for_a_students() {
    let rows = "Participant 11,Ana Ruiz,,Equipo 1: Piratas,,10\nParticipant 12,Beto Paz,,Equipo 1: Piratas,,10\nParticipant 13,Ana Ruiz,,Q & A,,10\n";
    let class = Class::of(&format!("{MOODLE}{rows}"));
    assert_eq!(
        class.marks(&[moodle("Ana Ruiz", "13"), moodle("Piratas-Beto Paz", "12")]),
        ("110".into(), vec!["13".into(), "12+11".into()])
    );
    assert_eq!(
        class.marks(&[moodle("Q amp; A", "11"), moodle("Equipo 1 Piratas", "13")]),
        ("110".into(), vec!["11".into(), "13".into()])
    );
    assert_eq!(class.marks(&[moodle("Participant", "12")]).0, "00-");

    let class = Class::of(&format!(
        "{CANVAS}\"Ruiz, Ana\",101,,,A,\n\"Paz Muñoz, Beto\",102,,,A,\n\"Sol, Caro\",103,,,A,\n"
    ));
    assert_eq!(
        class
            .marks(&[canvas("pazmuozbeto", "102"), canvas("ruizana", "101")])
            .0,
        "10-"
    );
    assert_eq!(class.marks(&[canvas("los_piratas", "103")]).0, "??0");
}

#[test]
fn nobody_is_matched_by_a_guess() {
    let class = Class::of(
        "name,team,email\nAna Ruiz,A,aruiz@x.es\nAna Ruiz,B,ana2@x.es\nBeto Paz,C,\nCaro Sol,C,\nDani Gil,,\n",
    );
    let marks = |names: &[&str]| {
        class
            .marks(&Vec::from_iter(names.iter().map(|name| owner(name, None))))
            .0
    };
    assert_eq!(marks(&["ARUIZ", "b", "paz_beto"]), "0122?");
    assert_eq!(marks(&["Ana Ruiz", "Dani Gil"]), "??--1");
    assert_eq!(
        marks(&["beto", "Beto Paz", "Caro Sol", "Dani Gil"]),
        "????3"
    );
    let assigned = |names: &[&str]| Owner {
        assigned: names.iter().map(|name| name.to_string()).collect(),
        ..owner("final", None)
    };
    assert_eq!(
        class.marks(&[assigned(&["ana2@x.es", "Gil, Dani"])]).0,
        "-0--0"
    );
    assert_eq!(class.marks(&[assigned(&["ana2@x.es", "Eva"])]).0, "?0???");
}

#[test]
fn what_the_gradebook_knows_is_never_made_a_zero_and_nobody_in_doubt_gets_feedback() {
    let class = Class::of(&format!(
        "{CANVAS}A,101,,,S,EX\nB,102,,,S,17.5\nC,103,,,S,0.00\nD,104,,,S,EX\nE,105,,,S,3\n"
    ));
    assert_eq!(
        class.marks(&[canvas("d", "104"), canvas("e", "105")]),
        ("x?-x1".into(), vec![String::new(), "105".into()])
    );

    let statuses = [
        "Submitted for grading",
        "Draft (not submitted)",
        "No submission - Extension granted until: Friday",
        "No submission",
        "",
        "",
    ];
    let rows = statuses
        .iter()
        .zip(11..)
        .map(|(status, id)| format!("Participant {id},Name {id},{status},G{},,10\n", id.min(15)));
    let class = Class::of(&format!("{MOODLE}{}", rows.collect::<String>()));
    assert_eq!(
        class.marks(&[moodle("Name 15", "15"), moodle("Name 16", "16")]),
        ("?-?-??".into(), vec![String::new(); 2])
    );
}

#[test]
fn a_slip_in_a_typed_name_is_a_doubt_and_gives_the_real_student_no_zero() {
    let register = |members: &str| {
        let mut class = Class::of("Name,Email\nHugo Sanz,hsanz@x.example\n");
        class
            .fill_in(Some(Form::Register {
                name: "Errata".into(),
                members: members.into(),
            }))
            .unwrap();
        class
    };
    let is_held = |members| {
        register(members)
            .doubts
            .iter()
            .any(|doubt| doubt.held.len() == 2)
    };
    assert_eq!(
        [
            "Hugo Sans",
            "Hugo Sans hsans@x.example",
            "hsans@x.example",
            "Hugo Sanz hugo2@x.example",
            "Ana Ruiz"
        ]
        .map(is_held),
        [true, true, true, false, false]
    );
    for (answer, teams) in [
        ("It is Hugo Sanz", "1 Errata=Hugo Sanz"),
        ("somebody new", "0 Hugo Sanz=Hugo Sanz, 1 Errata=Hugo Sans"),
    ] {
        let mut class = register("Hugo Sans");
        class.answer("a slip", answer);
        assert_eq!(class.teams(), teams);
        assert!(class.doubts.iter().all(|doubt| doubt.held.is_empty()));
    }
}

#[test]
fn a_team_that_takes_in_another_is_asked_once_whose_work_it_goes_on_with() {
    for (answer, team) in [("its own", 0), ("work of Azul", 1)] {
        let mut class = Class::of_teams("A:Rojo B:Rojo C:Azul");
        class.list("A:Rojo B:Rojo C:Rojo");
        class.answer("count for nobody", answer);
        assert_eq!(
            (class.teams(), class.doubts.len()),
            (format!("{team} Rojo=A+B+C"), 0)
        );
    }
}
