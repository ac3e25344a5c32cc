//! What a form does to the people of a class.

use battleship_lang::{Text, text};
use battleship_protocol::{check_name, name_key, search_key};
use battleship_store::{StudentId, TeamId};

use super::Situation;
use super::groups::MOST_MEMBERS;
use super::loose_ends::subject_of_work_left;
use crate::directory::Directory;
use crate::form::{Added, Form, Ruling};
use crate::names::is_the_same_person;
use crate::people::{People, StudentTeam};

const LONGEST_ADDRESS: usize = 254;

pub(super) fn take_in(
    people: &mut People,
    form: &Form,
    situation: &Situation,
) -> Result<Added, Text> {
    let now = situation.now;
    match form {
        Form::AddStudent {
            name,
            address,
            section,
            team,
        } => {
            let typed = Typed {
                name: name.trim().into(),
                address: Some(address.trim().to_owned()).filter(|address| !address.is_empty()),
            };
            let student = match typed.student_among(people)? {
                Some(known) if people[known].team().is_some() => {
                    return Err(text!(
                        "people-already-here",
                        student = people[known].described()
                    ));
                }
                Some(dropped) => dropped,
                None => typed.add_to(people)?,
            };
            if !section.trim().is_empty() {
                people.students[student.0].section = Some(checked(section)?);
            }
            place(people, student, *team, now)?;
            return Ok(Added {
                team: None,
                students: vec![student],
            });
        }
        Form::Move { student, team } => place(people, known(people, *student)?, *team, now)?,
        Form::Drop(students) => {
            for &student in students {
                people.put(known(people, student)?, None, now);
            }
        }
        Form::Keep(students) => {
            for &student in students {
                let student = known(people, student)?;
                people.students[student.0].listing = None;
            }
        }
        Form::AddTeam { name, members } => return add_team(people, name, members, true, situation),
        Form::Register { name, members } => {
            return add_team(people, name, members, false, situation);
        }
        Form::Rename { team, name } => {
            people.team(*team).ok_or_else(|| text!("people-unknown"))?;
            people.team_mut(*team).name = free_name(people, name, Some(*team))?;
        }
        Form::GoOnAs { team, earlier } => {
            let (Some(old), Some(_)) = (people.team(*team).cloned(), people.team(*earlier)) else {
                return Err(text!("people-unknown"));
            };
            people
                .rulings
                .insert(subject_of_work_left(*earlier, *team), Ruling::Team(None));
            *people.team_mut(*earlier) = StudentTeam {
                id: *earlier,
                ..old
            };
            for student in Vec::from_iter(people.members(*team).map(|member| member.id)) {
                people.put(student, Some(*earlier), now);
            }
            let listings = people
                .students
                .iter_mut()
                .filter_map(|student| student.listing.as_mut());
            listings
                .filter(|listing| listing.team == Some(*team))
                .for_each(|listing| listing.team = Some(*earlier));
        }
        Form::Merge { typed, listed } => {
            let team = people[known(people, *typed)?].team();
            people.put(*typed, None, now);
            place(people, known(people, *listed)?, team, now)?;
        }
        Form::Rule { subject, ruling } => {
            _ = people.rulings.insert(subject.clone(), ruling.clone())
        }
    }
    Ok(Added::default())
}

fn known(people: &People, student: StudentId) -> Result<StudentId, Text> {
    people
        .students()
        .get(student.0)
        .map(|student| student.id)
        .ok_or_else(|| text!("people-unknown"))
}

fn place(
    people: &mut People,
    student: StudentId,
    team: Option<TeamId>,
    now: u64,
) -> Result<(), Text> {
    people.students[student.0].works_alone = team.is_none();
    match team {
        Some(team) => {
            people.team(team).ok_or_else(|| text!("people-unknown"))?;
            people.put(student, Some(team), now);
        }
        // Whoever has a team to themself is alone already, and keeps its work.
        None if people[student]
            .team()
            .is_some_and(|team| people.members(team).count() == 1) => {}
        None => people.put_alone(student, now),
    }
    Ok(())
}

fn checked(typed: &str) -> Result<String, Text> {
    check_name(typed.trim()).map_err(|fault| text!("site-bad-name", fault))?;
    Ok(typed.trim().into())
}

fn free_name(people: &People, typed: &str, of: Option<TeamId>) -> Result<String, Text> {
    let name = checked(typed)?;
    let is_anothers =
        |(team, other): (&TeamId, &String)| Some(*team) != of && name_key(other) == name_key(&name);
    if people.distinct_names([]).iter().any(is_anothers) {
        Err(text!("site-name-taken", name))
    } else {
        Ok(name)
    }
}

fn add_team(
    people: &mut People,
    name: &str,
    members: &str,
    is_by_the_teacher: bool,
    situation: &Situation,
) -> Result<Added, Text> {
    let typed: Vec<Typed> = members
        .split(['\n', ';'])
        .filter(|line| !line.trim().is_empty())
        .map(Typed::of_a_line)
        .collect();
    if typed.is_empty() {
        return Err(text!("people-needs-a-member"));
    }
    if typed.len() > MOST_MEMBERS {
        return Err(text!("site-too-many-members", most = MOST_MEMBERS));
    }
    let team = people.add_team(&free_name(people, name, None)?, false);
    let mut members = Vec::new();
    for member in typed {
        let student = match member.student_among(people)? {
            Some(known) => known,
            None => member.add_to(people)?,
        };
        let is_free = match people[student].team() {
            Some(own) => {
                own == team || (people[own].is_solo && !situation.teams_with_work.contains(&own))
            }
            None => people[student].stays.is_empty(),
        };
        if !is_free && !is_by_the_teacher {
            return Err(text!("people-in-a-team-already", student = member.name));
        }
        people.put(student, Some(team), situation.now);
        members.push(student);
    }
    Ok(Added {
        team: Some(team),
        students: members,
    })
}

/// A student, as somebody has typed them.
struct Typed {
    name: String,
    address: Option<String>,
}

impl Typed {
    /// Like `Ana Ruiz`, `ana@x.example` or `Ana Ruiz <ana@x.example>`.
    fn of_a_line(line: &str) -> Self {
        let is_punctuation = |c: char| ",<>()".contains(c);
        let (addresses, words): (Vec<&str>, Vec<&str>) =
            line.split_whitespace().partition(|word| word.contains('@'));
        let address = addresses
            .first()
            .map(|address| address.trim_matches(is_punctuation).to_owned());
        let name = words.join(" ").trim_end_matches(is_punctuation).to_owned();
        Self {
            name: address.clone().filter(|_| name.is_empty()).unwrap_or(name),
            address,
        }
    }

    /// With another address than a namesake's, it is somebody else.
    fn student_among(&self, people: &People) -> Result<Option<StudentId>, Text> {
        let has_the_address =
            |alias: &String| self.address.as_deref().map(search_key) == Some(search_key(alias));
        if let Some(student) = people
            .students()
            .iter()
            .find(|student| student.aliases.iter().any(has_the_address))
        {
            return Ok(Some(student.id));
        }
        let mut found = Directory::of(people).named(&self.name);
        if found.is_empty() {
            found.extend(
                people
                    .students()
                    .iter()
                    .filter(|student| is_the_same_person(&student.name, &self.name))
                    .map(|student| student.id),
            );
        }
        found.retain(|&student| self.address.is_none() || people[student].address.is_none());
        if found.len() > 1 {
            Err(text!("people-namesakes", student = self.name))
        } else {
            Ok(found.first().copied())
        }
    }

    fn add_to(&self, people: &mut People) -> Result<StudentId, Text> {
        let is_an_address = |typed: &String| {
            typed.contains('@')
                && typed.len() <= LONGEST_ADDRESS
                && !typed.contains(|c: char| c.is_whitespace() || c.is_control())
        };
        if !self.address.iter().all(is_an_address) {
            return Err(text!("people-bad-address"));
        }
        let id = people.add_student(&checked(&self.name)?);
        people.students[id.0].was_typed = true;
        people.students[id.0].address.clone_from(&self.address);
        people.students[id.0].aliases.extend(self.address.clone());
        Ok(id)
    }
}
