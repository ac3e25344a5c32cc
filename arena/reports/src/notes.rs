//! What the teacher should look into before the marks are given, in a terminal and on a class's site alike.

use battleship_classroom::{GradebookKind, Hold};
use battleship_lang::{Decimal, Explain, Text, text};
use battleship_tournament::{AssessedStudent, Assessment, Withheld};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NoteSection {
    pub title: Text,
    /// A section with no lines is not shown.
    pub lines: Vec<Text>,
}

pub fn teacher_notes(assessment: &Assessment) -> Vec<NoteSection> {
    let about = |name: &str, what: &dyn Explain| {
        Text::from_fn(|lang| format!("{name}: {}", what.explain(lang)))
    };
    let teams = || assessment.teams.iter();
    let flags = teams().flat_map(|team| {
        team.facts
            .flags
            .iter()
            .map(|flag| about(&team.facts.name, flag))
    });
    let absent = assessment
        .students
        .iter()
        .filter(|student| student.is_absent && student.hold.is_none());
    let name_of = |student: &AssessedStudent| {
        let has_a_namesake = assessment
            .students
            .iter()
            .filter(|other| other.name == student.name)
            .count()
            > 1;
        let detail = student
            .address
            .as_ref()
            .or(student.number.as_ref())
            .or(student.team.as_ref());
        detail
            .filter(|_| has_a_namesake)
            .map_or(student.name.clone(), |detail| {
                format!("{} ({detail})", student.name)
            })
    };
    let absent_line = |student: &AssessedStudent| {
        if student.has_a_draft {
            about(&name_of(student), &text!("marks-has-a-draft"))
        } else {
            Text::untranslated(name_of(student))
        }
    };
    let of_teams = teams().filter_map(|team| Some((team.facts.name.clone(), team.mark?.err()?)));
    let of_teams =
        of_teams.filter(|(_, why)| !matches!(why, Withheld::Excluded | Withheld::InDoubt));
    let of_students = assessment
        .students
        .iter()
        .filter(|_| assessment.marking.scheme.is_some())
        .filter_map(|student| {
            Some((
                name_of(student),
                if student.hold? == Hold::Excused {
                    Withheld::Excused
                } else {
                    Withheld::InDoubt
                },
            ))
        });
    let little_room = assessment
        .scale
        .iter()
        .filter(|scale| scale.has_little_room());
    let is_for_moodle = assessment.marking.column.is_some()
        && assessment
            .marking
            .roster
            .iter()
            .any(|roster| roster.is_of(GradebookKind::Moodle));
    let advice = little_room
        .map(|scale| {
            text!(
                "results-little-room",
                shots = Decimal(scale.room_for_skill().max(0.0), 1)
            )
        })
        .chain(is_for_moodle.then(|| text!("results-moodle-order")));
    let doubts_title = if assessment.marking.is_of_a_class() {
        text!("results-doubts-of-a-class")
    } else {
        text!("results-doubts")
    };
    vec![
        NoteSection {
            title: text!("results-flags"),
            lines: flags.collect(),
        },
        NoteSection {
            title: text!("results-absent"),
            lines: absent.map(absent_line).collect(),
        },
        NoteSection {
            title: doubts_title,
            lines: assessment.doubts.clone(),
        },
        NoteSection {
            title: text!("results-withheld"),
            lines: of_teams
                .chain(of_students)
                .map(|(name, why)| about(&name, &why))
                .collect(),
        },
        NoteSection {
            title: text!("results-advice"),
            lines: advice.collect(),
        },
    ]
}
