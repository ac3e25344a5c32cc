//! All that follows when a class's people change: the teams' records, the links, and the log.

use std::collections::BTreeSet;

use battleship_classroom::{Evidence, People, Reconciled, Student, reconcile};
use battleship_lang::{Text, text};
use battleship_store::{Entry, Owner, Record, Records, Team, TeamId};
use battleship_tournament::MAX_ENTRANTS;

use crate::records::{Access, Act, Deed, Edit, Enrolment, StudentLink, Visitor};
use crate::register::Register;

pub(crate) fn weigh(register: &Register, evidence: Evidence, now: u64) -> Result<Reconciled, Text> {
    let reconciled = reconcile(&register.people, evidence, &register.situation(now))?;
    if reconciled.people.members_by_team().len() > MAX_ENTRANTS {
        return Err(text!("site-too-many-teams", most = MAX_ENTRANTS));
    }
    Ok(reconciled)
}

pub(crate) fn edits_for(
    register: &Register,
    records: &Records,
    reconciled: &Reconciled,
    by: Option<Visitor>,
    time: u64,
) -> Vec<Edit> {
    let people = &reconciled.people;
    if *people == register.people {
        return Vec::new();
    }
    let mut edits = team_edits(people, records);
    edits.push(Edit::People(people.clone()));
    let log = |team: Option<TeamId>, deed: Deed| {
        Edit::Act(Act {
            time,
            by,
            team,
            deed,
            milestone: String::new(),
        })
    };
    edits.extend(
        reconciled
            .changes
            .iter()
            .map(|(team, change)| log(Some(*team), Deed::People(change.clone()))),
    );

    let left_teams = register.people.students().iter().filter_map(|old| {
        old.team()
            .filter(|&team| people[old.id].team() != Some(team))
    });
    for enrolment in BTreeSet::from_iter(left_teams)
        .iter()
        .map(|team| &register.enrolments[team])
        .filter(|enrolment| !enrolment.shared_links.is_empty())
    {
        edits.push(Edit::Enrolment(Enrolment {
            shared_links: Vec::new(),
            ..enrolment.clone()
        }));
        edits.push(log(Some(enrolment.team), Deed::EndedSharedLink));
    }
    for student @ Student { id, .. } in people.students() {
        let old = register.student_links.get(id);
        let is_known_outside = old
            .and_then(|link| link.passed_on_by)
            .is_some_and(|teammate| people[teammate].team() != student.team());
        if old.is_none() || is_known_outside {
            edits.push(Edit::StudentLink(StudentLink {
                student: *id,
                access: Access::new(),
                passed_on_by: None,
            }));
        }
        edits.extend(
            is_known_outside
                .then(|| log(student.team(), Deed::ReplacedLinkOf(student.name.clone()))),
        );
    }
    edits
}

/// The competition has a team of the same id for each of the class's, under a name that no other has.
pub(crate) fn team_edits(people: &People, records: &Records) -> Vec<Edit> {
    let built_in = records
        .teams()
        .iter()
        .filter(|team| people.is_nobodys(team.id));
    let names = people.distinct_names(built_in.map(|team| team.name.as_str()));
    let mut edits = Vec::new();
    for team in people.teams() {
        match (records.teams().get(team.id.0), names.get(&team.id)) {
            (Some(old), Some(name)) if old.name != *name => {
                edits.push(Edit::Record(Record::Team(Team {
                    name: name.clone(),
                    ..old.clone()
                })))
            }
            (Some(_), _) => {}
            (None, name) => {
                edits.push(Edit::Record(Record::Team(new_team(
                    team.id,
                    name.unwrap_or(&team.name).clone(),
                    Entry::Nothing,
                ))));
                edits.push(Edit::Enrolment(Enrolment::new(team.id)));
            }
        }
    }
    edits
}

pub(crate) fn new_team(id: TeamId, name: String, entry: Entry) -> Team {
    Team {
        id,
        name,
        entry,
        is_withdrawn: false,
        scheduled: None,
        owner: Owner::default(),
    }
}
