//! The teacher's forms about people, the doubts that wait for an answer, and teams that register themselves.

use battleship_classroom::{Added, Doubt, Form, Student};
use battleship_lang::{Explain, Text, text};
use battleship_protocol::{name_key, search_key};
use battleship_store::{StudentId, TeamId};
use serde::Deserialize;

use crate::class::Class;
use crate::links::begin_session;
use crate::marks::looks_after;
use crate::records::{Access, Deed, Edit, Enrolment, Registration, StudentLink, Visitor, hash};
use crate::refusal::Refusal;

/// What is empty lets everybody pass.
#[derive(Default, Clone, Deserialize)]
#[serde(default)]
pub struct StudentFilter {
    pub section: String,
    pub search: String,
}

impl StudentFilter {
    pub fn lets_pass(&self, student: &str, team: Option<&str>, section: Option<&str>) -> bool {
        let words = format!("{student} {}", team.unwrap_or_default());
        (self.section.is_empty() || section == Some(&self.section))
            && search_key(&words).contains(&search_key(&self.search))
    }
}

pub struct DoubtView {
    /// It changes with the question, so that an answer from a page that is out of date settles nothing else.
    pub key: String,
    pub question: Text,
    pub answers: Vec<Text>,
    /// The student whom the teacher may also put in a team.
    pub student: Option<StudentId>,
}

pub struct StudentView {
    pub student: Student,
    /// With its name. `None` once they have been dropped.
    pub team: Option<(TeamId, String)>,
    pub is_alone: bool,
    /// There is a roster, and it does not have them.
    pub is_unlisted: bool,
}

pub struct TeamChoice {
    pub id: TeamId,
    pub name: String,
    /// It has versions, and no members.
    pub is_dormant: bool,
}

pub fn fill_in(class: &mut Class, form: &Form) -> Result<Added, Refusal> {
    let reconciled = class.weigh(Some(form))?;
    class.commit_people(&reconciled, Some(Visitor::Teacher), Vec::new())?;
    Ok(reconciled.added)
}

/// `session` is the newcomer's cookie. Returns that of the first member, unless they have a link of their own already: anybody
/// might type their name.
pub fn register(
    class: &mut Class,
    session: &str,
    name: &str,
    members: &str,
) -> Result<Option<String>, Refusal> {
    let register = &class.register;
    let session = hash(session);
    let is_a_browsers = register
        .site
        .registration
        .as_ref()
        .ok_or(Refusal::NoSuchThing)?
        .sessions
        .contains(&session);
    let repeated = register.enrolments.values().find_map(|enrolment| {
        let is_the_same =
            is_a_browsers && name_key(&register.people[enrolment.team].name) == name_key(name);
        let registration = enrolment
            .registration
            .as_ref()
            .filter(|earlier| is_the_same && earlier.session == session)?;
        Some(
            registration
                .student
                .filter(|&student| register.people[student].team() == Some(enrolment.team)),
        )
    });
    let student = match repeated {
        Some(student) => student,
        None => {
            let reconciled = class.weigh(Some(&Form::Register {
                name: name.into(),
                members: members.into(),
            }))?;
            let team = reconciled.added.team.ok_or(Refusal::NoSuchThing)?;
            let is_new = |student: &StudentId| student.0 >= register.people.students().len();
            let student = reconciled.added.students.first().copied().filter(is_new);
            let teammates = reconciled
                .added
                .students
                .iter()
                .skip(1)
                .copied()
                .filter(is_new);
            let links = teammates.map(|teammate| {
                Edit::StudentLink(StudentLink {
                    student: teammate,
                    access: Access::new(),
                    passed_on_by: student,
                })
            });
            let enrolment = Enrolment {
                registration: Some(Registration { session, student }),
                ..Enrolment::new(team)
            };
            let edits = links.chain([Edit::Enrolment(enrolment)]).collect();
            class.commit_people(&reconciled, Some(Visitor::Newcomer), edits)?;
            student
        }
    };
    student
        .map(|student| begin_session(class, Visitor::Student(student)))
        .transpose()
}

fn key_of(doubt: &Doubt) -> String {
    hash(&format!("{} {:?}", doubt.subject, doubt.question))
}

pub fn doubts(class: &mut Class) -> Result<Vec<DoubtView>, Refusal> {
    class.refresh_doubts()?;
    let view = |doubt: &Doubt| DoubtView {
        key: key_of(doubt),
        question: doubt.to_text(),
        answers: doubt
            .answers()
            .into_iter()
            .map(|(words, _)| words)
            .collect(),
        student: doubt.student_without_a_team(),
    };
    Ok(class.register.doubts.iter().map(view).collect())
}

/// With the hand-ins of downloads that wait too.
pub fn doubt_count(class: &mut Class) -> Result<usize, Refusal> {
    class.refresh_doubts()?;
    Ok(class.register.doubts.len() + class.register.site.held_hand_ins.len())
}

/// A doubt that has been settled meanwhile stays as it was settled, and this answer is refused.
pub fn settle(class: &mut Class, key: &str, answer: usize) -> Result<(), Refusal> {
    class.refresh_doubts()?;
    let doubt = class
        .register
        .doubts
        .iter()
        .find(|doubt| key_of(doubt) == key)
        .ok_or_else(|| text!("doubt-is-gone"))?;
    let (answer, form) = doubt
        .answers()
        .into_iter()
        .nth(answer)
        .ok_or(Refusal::NoSuchThing)?;
    let act = class.act(
        Visitor::Teacher,
        None,
        Deed::Settled {
            doubt: doubt.to_text(),
            answer,
        },
    );
    Ok(class.commit_people(
        &class.weigh(Some(&form))?,
        Some(Visitor::Teacher),
        vec![act],
    )?)
}

pub fn student(class: &Class, id: StudentId) -> Result<StudentView, Refusal> {
    let people = &class.register.people;
    let student = people.students().get(id.0).ok_or(Refusal::NoSuchThing)?;
    Ok(StudentView {
        student: student.clone(),
        team: student
            .team()
            .map(|team| (team, class.records()[team].name.clone())),
        is_alone: student.team().is_some_and(|team| people[team].is_solo),
        is_unlisted: class.register.roster.is_some() && !student.is_listed(),
    })
}

/// Those whom this `visitor` may see, by name, with the dropped ones last. An empty `section` or `search` leaves nobody out.
pub fn students(class: &Class, visitor: Visitor, filter: &StudentFilter) -> Vec<StudentView> {
    let is_wanted = |StudentView { student, team, .. }: &StudentView| {
        let team = team.as_ref().map(|(_, name)| name.as_str());
        looks_after(class, visitor, student.id)
            && filter.lets_pass(&student.described(), team, student.section.as_deref())
    };
    let all = class
        .register
        .people
        .students()
        .iter()
        .filter_map(|other| student(class, other.id).ok());
    let mut views: Vec<StudentView> = all.filter(is_wanted).collect();
    views.sort_by_cached_key(|view| (view.team.is_none(), search_key(&view.student.name)));
    views
}

/// The sections that this `visitor` may see.
pub fn sections(class: &Class, visitor: Visitor) -> Vec<String> {
    let own = class
        .register
        .sections_of_staff(visitor)
        .unwrap_or_default();
    let all = class
        .register
        .people
        .sections()
        .into_iter()
        .map(String::from);
    all.filter(|section| own.is_empty() || own.contains(section))
        .collect()
}

/// The teams that a student or a hand-in can be given to, by name.
pub fn team_choices(class: &Class) -> Vec<TeamChoice> {
    let register = &class.register;
    let choice = |&id: &TeamId| TeamChoice {
        id,
        name: class.records()[id].name.clone(),
        is_dormant: !register.members.contains_key(&id),
    };
    let teams = register
        .enrolments
        .keys()
        .filter(|&&team| !register.people.is_nobodys(team))
        .map(choice)
        .filter(|team| !team.is_dormant || !register.history(team.id).is_empty());
    let mut teams: Vec<TeamChoice> = teams.collect();
    teams.sort_by_cached_key(|team| (team.is_dormant, search_key(&team.name)));
    teams
}
