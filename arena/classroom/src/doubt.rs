//! What a roster leaves uncertain. A doubt changes nothing, and waits for the teacher.

use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_store::{StudentId, TeamId};
use serde::{Deserialize, Serialize};

use crate::form::{Form, Ruling};

/// A longer list of students is cut short.
const MOST_NAMED: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// Names it from one reading of the roster to the next.
    pub subject: String,
    pub question: Question,
    /// Their team is not certain, so neither is their mark.
    pub held: Vec<StudentId>,
    /// These may turn out to have work, so they get no 0 for having none.
    pub concerned: Vec<StudentId>,
}

/// Each `students` is their names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Question {
    WhichStudent {
        row: String,
        candidates: Vec<(StudentId, String)>,
    },
    /// The student has a row in each of these teams.
    WhichTeam {
        student: String,
        teams: Vec<String>,
    },
    /// Somebody whom the roster lacks has nearly the name of somebody whom it has.
    Mistyped {
        typed: (StudentId, String),
        listed: (StudentId, String),
    },
    SimilarNames {
        one: String,
        other: String,
        /// The members of the `other` team.
        students: Vec<String>,
    },
    AcrossSections {
        team: String,
        sections: Vec<String>,
    },
    TooLarge {
        team: String,
        size: usize,
    },
    /// Its members come from teams that have handed something in.
    WhoseWork {
        team: String,
        students: Vec<String>,
        candidates: Vec<(TeamId, String)>,
    },
    ManyLeave {
        ids: Vec<StudentId>,
        students: Vec<String>,
    },
    NoTeam {
        id: StudentId,
        student: String,
    },
    /// The `students` of the `team` have come from one that has handed something in, and is now dormant.
    WorkLeftBehind {
        team: (TeamId, String),
        has_work: bool,
        students: Vec<String>,
        earlier: (TeamId, String),
    },
    /// About a hand-in that waits on a class's site, which has the answers too.
    HandIn(Text),
}

impl Doubt {
    pub(crate) fn holding(held: Vec<StudentId>, subject: String, question: Question) -> Self {
        Self {
            subject,
            question,
            held,
            concerned: Vec::new(),
        }
    }

    pub fn student_without_a_team(&self) -> Option<StudentId> {
        if let Question::NoTeam { id, .. } = self.question {
            Some(id)
        } else {
            None
        }
    }

    /// What the teacher may answer, each with the words for its button.
    pub fn answers(&self) -> Vec<(Text, Form)> {
        let rule = |ruling| Form::Rule {
            subject: self.subject.clone(),
            ruling,
        };
        let one_team_or = |otherwise: Text| {
            vec![
                (text!("answer-one-team"), rule(Ruling::AreOneTeam(true))),
                (otherwise, rule(Ruling::AreOneTeam(false))),
            ]
        };
        match &self.question {
            Question::WhichStudent { candidates, .. } => (candidates.iter())
                .map(|(id, student)| {
                    (
                        text!("answer-is-student", student),
                        rule(Ruling::Student(Some(*id))),
                    )
                })
                .chain([(text!("answer-new-student"), rule(Ruling::Student(None)))])
                .collect(),
            Question::WhichTeam { teams, .. } => (teams.iter())
                .map(|team| {
                    (
                        text!("answer-in-team", team),
                        rule(Ruling::ListedIn(team.clone())),
                    )
                })
                .collect(),
            Question::Mistyped { typed, listed } => vec![
                (
                    text!("answer-is-student", student = listed.1),
                    Form::Merge {
                        typed: typed.0,
                        listed: listed.0,
                    },
                ),
                (text!("answer-new-student"), rule(Ruling::Student(None))),
            ],
            Question::SimilarNames { .. } => one_team_or(text!("answer-two-teams")),
            Question::AcrossSections { .. } => one_team_or(text!("answer-team-each-section")),
            Question::TooLarge { .. } => one_team_or(text!("answer-no-team")),
            Question::WhoseWork { candidates, .. } => (candidates.iter())
                .map(|(id, team)| (text!("answer-work-of", team), rule(Ruling::Team(Some(*id)))))
                .chain([(text!("answer-no-work"), rule(Ruling::Team(None)))])
                .collect(),
            Question::ManyLeave { ids, .. } => {
                vec![
                    (text!("answer-drop"), Form::Drop(ids.clone())),
                    (text!("answer-keep"), Form::Keep(ids.clone())),
                ]
            }
            Question::NoTeam { id, .. } => vec![(
                text!("answer-alone"),
                Form::Move {
                    student: *id,
                    team: None,
                },
            )],
            Question::WorkLeftBehind {
                team,
                has_work,
                earlier,
                ..
            } => vec![
                (
                    text!("answer-work-of", team = earlier.1),
                    Form::GoOnAs {
                        team: team.0,
                        earlier: earlier.0,
                    },
                ),
                (
                    if *has_work {
                        text!("answer-own-work")
                    } else {
                        text!("answer-no-work")
                    },
                    rule(Ruling::Team(None)),
                ),
            ],
            Question::HandIn(_) => Vec::new(),
        }
    }
}

pub(crate) fn listed(names: &[String]) -> String {
    let more = (names.len() > MOST_NAMED).then_some("…");
    names
        .iter()
        .take(MOST_NAMED)
        .map(String::as_str)
        .chain(more)
        .collect::<Vec<_>>()
        .join("; ")
}

impl Explain for Doubt {
    fn explain(&self, lang: Lang) -> String {
        fn names<T>(candidates: &[(T, String)]) -> String {
            listed(&Vec::from_iter(
                candidates.iter().map(|(_, name)| name.clone()),
            ))
        }
        match &self.question {
            Question::WhichStudent { row, candidates } => tr!(
                lang,
                "doubt-which-student",
                row,
                students = names(candidates)
            ),
            Question::WhichTeam { student, teams } => {
                tr!(lang, "doubt-which-team", student, teams = listed(teams))
            }
            Question::Mistyped { typed, listed } => {
                tr!(lang, "doubt-mistyped", typed = typed.1, listed = listed.1)
            }
            Question::SimilarNames {
                one,
                other,
                students,
            } => tr!(
                lang,
                "doubt-similar-names",
                one,
                other,
                students = listed(students)
            ),
            Question::AcrossSections { team, sections } => tr!(
                lang,
                "doubt-across-sections",
                team,
                sections = listed(sections)
            ),
            Question::TooLarge { team, size } => tr!(lang, "doubt-too-large", team, size),
            Question::WhoseWork {
                team,
                students,
                candidates,
            } => {
                tr!(
                    lang,
                    "doubt-whose-work",
                    team,
                    students = listed(students),
                    teams = names(candidates)
                )
            }
            Question::ManyLeave { students, .. } => {
                tr!(
                    lang,
                    "doubt-many-leave",
                    count = students.len(),
                    students = listed(students)
                )
            }
            Question::NoTeam { student, .. } => tr!(lang, "doubt-no-team", student),
            Question::WorkLeftBehind {
                team,
                earlier,
                students,
                ..
            } => tr!(
                lang,
                "doubt-work-left-behind",
                students = listed(students),
                team = team.1,
                earlier = earlier.1
            ),
            Question::HandIn(question) => question.explain(lang),
        }
    }
}
