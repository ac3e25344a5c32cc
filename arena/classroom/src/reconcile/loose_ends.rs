//! The doubts that show in the people as they now stand, whatever has brought them there.

use std::collections::BTreeSet;

use battleship_store::{StudentId, TeamId};

use super::Situation;
use crate::doubt::{Doubt, Question};
use crate::names::NameWords;
use crate::people::{People, Student};

/// Otherwise the slip would get the mark, and the student in the roster a 0. Another address, unless by one letter, is somebody else.
pub(super) fn mistyped_students(people: &People) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for typed in people
        .present_students()
        .filter(|student| student.was_typed && !student.is_listed())
    {
        let words = NameWords::of(&typed.name);
        let may_be = |listed: &&Student| {
            let addresses = typed.address.as_ref().zip(listed.address.as_ref());
            let has_about_the_address =
                addresses.map(|(one, other)| strsim::osa_distance(one, other) <= 1);
            let is_only_an_address = typed.address.as_ref() == Some(&typed.name);
            listed.is_listed()
                && has_about_the_address.unwrap_or(!is_only_an_address)
                && (is_only_an_address || words.nearly_is(&NameWords::of(&listed.name)))
        };
        for listed in people.present_students().filter(may_be) {
            let subject = format!("typed {} {}", typed.id.0, listed.id.0);
            let question = Question::Mistyped {
                typed: (typed.id, typed.described()),
                listed: (listed.id, listed.described()),
            };
            if !people.rulings.contains_key(&subject) {
                doubts.push(Doubt::holding(vec![typed.id, listed.id], subject, question));
            }
        }
    }
    doubts
}

pub(super) fn subject_of_work_left(team: TeamId, earlier: TeamId) -> String {
    format!("left {} {}", team.0, earlier.0)
}

/// Where the others work in teams, somebody who has no team and no work may only have been left out of one.
pub(super) fn students_without_a_team(
    people: &People,
    doubts: &[Doubt],
    situation: &Situation,
) -> Vec<Doubt> {
    let teams = || {
        people
            .present_students()
            .filter_map(|student| Some((student, &people[student.team()?])))
    };
    if teams().all(|(_, team)| team.is_solo) {
        return Vec::new();
    }
    let held: BTreeSet<&StudentId> = doubts.iter().flat_map(|doubt| &doubt.held).collect();
    teams()
        .filter(|(student, team)| {
            team.is_solo
                && !student.works_alone
                && !held.contains(&student.id)
                && !situation.teams_with_work.contains(&team.id)
        })
        .map(|(student, _)| Doubt {
            subject: format!("alone {}", student.id.0),
            question: Question::NoTeam {
                id: student.id,
                student: student.described(),
            },
            held: Vec::new(),
            concerned: vec![student.id],
        })
        .collect()
}

/// Work must not come to count for nobody unasked. Meanwhile its authors' team is marked on its own, but gets no 0 for having none.
pub(super) fn work_left_behind(people: &People, situation: &Situation) -> Vec<Doubt> {
    let members = people.members_by_team();
    let names = people.distinct_names([]);
    let mut doubts = Vec::new();
    for (&team, own) in &members {
        let earlier: BTreeSet<TeamId> = own
            .iter()
            .flat_map(|member| &member.stays)
            .map(|stay| stay.team)
            .collect();
        for &earlier in earlier
            .intersection(&situation.teams_with_work)
            .filter(|earlier| !members.contains_key(earlier))
        {
            let subject = subject_of_work_left(team, earlier);
            let question = Question::WorkLeftBehind {
                team: (team, names[&team].clone()),
                has_work: situation.teams_with_work.contains(&team),
                students: own
                    .iter()
                    .filter(|member| member.has_been_in(earlier))
                    .map(|member| member.name.clone())
                    .collect(),
                earlier: (earlier, people[earlier].name.clone()),
            };
            if !people.rulings.contains_key(&subject) {
                doubts.push(Doubt {
                    subject,
                    question,
                    held: Vec::new(),
                    concerned: own.iter().map(|member| member.id).collect(),
                });
            }
        }
    }
    doubts
}
