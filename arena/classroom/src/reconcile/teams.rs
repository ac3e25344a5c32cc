//! Which stored team each of a roster's groups is: by its members as well as its name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use battleship_store::{StudentId, TeamId};

use super::Situation;
use super::groups::{Group, Grouping};
use crate::doubt::{Doubt, Question};
use crate::form::Ruling;
use crate::names::{as_a_name, team_key};
use crate::people::{People, Student};

/// A reason to take a group for a stored team.
#[derive(Clone, Copy)]
struct Claim {
    strength: Strength,
    group: usize,
    team: TeamId,
}

/// The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    is_ruled: bool,
    has_its_name: bool,
    has_work: bool,
    shared_members: usize,
}

#[derive(Clone, PartialEq)]
enum Fate {
    New,
    Continues(TeamId),
    OneOf(Vec<TeamId>),
}

pub(super) fn take_in(
    people: &mut People,
    Grouping { groups, alone }: Grouping,
    arriving: &BTreeSet<StudentId>,
    situation: &Situation,
    doubts: &mut Vec<Doubt>,
) {
    let mut sizes: HashMap<TeamId, usize> = HashMap::new();
    for student in people
        .students()
        .iter()
        .filter(|student| student.team().is_some() || arriving.contains(&student.id))
    {
        home_of(student)
            .into_iter()
            .for_each(|team| *sizes.entry(team).or_default() += 1);
    }
    let fates = fates(claims(people, &groups, &sizes, situation), groups.len());
    let names = people.distinct_names([]);
    let mut continued = BTreeSet::new();
    for (group, fate) in groups.iter().zip(fates) {
        let team = match fate {
            Fate::New => people.add_team(&group.name, false),
            Fate::Continues(team) => team,
            Fate::OneOf(teams) => {
                let name_of =
                    |team: TeamId| (team, names.get(&team).unwrap_or(&people[team].name).clone());
                let question = Question::WhoseWork {
                    team: group.name.clone(),
                    students: group
                        .students
                        .iter()
                        .map(|&student| people[student].name.clone())
                        .collect(),
                    candidates: teams.into_iter().map(name_of).collect(),
                };
                doubts.push(Doubt::holding(
                    group.students.clone(),
                    subject_of(group),
                    question,
                ));
                continue;
            }
        };
        continued.insert(team);
        people.rulings.remove(&subject_of(group));
        let stored = people.team_mut(team);
        // A name that the teacher has given it on the site stays until the roster has another.
        let listed_name = stored.listed_as.replace(group.name.clone());
        let is_renamed = listed_name.as_ref().is_none_or(|listed| {
            team_key(listed) != team_key(&group.name)
                || (*listed != group.name && as_a_name(listed) == stored.name)
        });
        if is_renamed {
            stored.name = as_a_name(&group.name);
        }
        stored.is_solo = false;
        for &student in &group.students {
            if relist(people, student, Some(team)) != Some(team) || people[student].team().is_none()
            {
                people.put(student, Some(team), situation.now);
            }
        }
    }
    for student in alone {
        let Some(left) = relist(people, student, None) else {
            continue;
        };
        let has_it_to_themself = sizes.get(&left) == Some(&1)
            && people.members(left).map(|member| member.id).eq([student]);
        if !has_it_to_themself || continued.contains(&left) {
            people.put_alone(student, situation.now);
        }
    }
}

/// Notes where the roster has a student now, and returns where the last one had them.
fn relist(people: &mut People, student: StudentId, team: Option<TeamId>) -> Option<TeamId> {
    std::mem::replace(&mut people.students[student.0].listing.as_mut()?.team, team)
}

fn subject_of(group: &Group) -> String {
    format!(
        "work {} {:?}",
        group.key,
        BTreeSet::from_iter(&group.students)
    )
}

/// Where the last roster had them, or else where they were last.
fn home_of(student: &Student) -> Option<TeamId> {
    student
        .listing
        .and_then(|listing| listing.team)
        .or(student.stays.last().map(|stay| stay.team))
}

/// A name alone is no claim: strangers who take the name of a team that has gone do not get its work.
fn claims(
    people: &People,
    groups: &[Group],
    sizes: &HashMap<TeamId, usize>,
    situation: &Situation,
) -> Vec<Claim> {
    let mut claims = Vec::new();
    // The roster cannot know such a team by its members.
    let placed = people
        .present_students()
        .filter(|student| student.listing.and_then(|listing| listing.team) != student.team());
    let joined_on_the_site: BTreeSet<(TeamId, Option<&String>)> = placed
        .filter_map(|student| {
            Some((
                student.team().filter(|&team| !people[team].is_solo)?,
                student.section.as_ref(),
            ))
        })
        .collect();
    for (index, group) in groups.iter().enumerate() {
        let members = || group.students.iter().map(|&student| &people[student]);
        let mut shared: BTreeMap<TeamId, usize> = members()
            .flat_map(|member| &member.stays)
            .map(|stay| (stay.team, 0))
            .collect();
        let is_of_its_section = |section: &Option<&String>| {
            section.is_none()
                || members()
                    .any(|member| member.section.is_none() || member.section.as_ref() == *section)
        };
        shared.extend(
            joined_on_the_site
                .iter()
                .filter(|(_, section)| is_of_its_section(section))
                .map(|&(team, _)| (team, 0)),
        );
        members()
            .filter_map(home_of)
            .for_each(|team| *shared.entry(team).or_default() += 1);
        let ruling = people.rulings.get(&subject_of(group));
        for (team, shared_members) in shared {
            let stored = &people[team];
            let has_work = situation.teams_with_work.contains(&team);
            let is_its_name = |name: &String| team_key(name) == team_key(&group.name);
            let has_its_name = !stored.is_solo
                && stored
                    .listed_as
                    .iter()
                    .chain([&stored.name])
                    .any(is_its_name);
            let has_half_of_it = shared_members > 0
                && 2 * shared_members >= sizes[&team]
                && (has_work || !stored.is_solo);
            let is_ruled = ruling == Some(&Ruling::Team(Some(team)));
            if is_ruled || (ruling.is_none() && (has_its_name || has_half_of_it)) {
                claims.push(Claim {
                    strength: Strength {
                        is_ruled,
                        has_its_name,
                        has_work,
                        shared_members,
                    },
                    group: index,
                    team,
                });
            }
        }
    }
    without_passed_on_names(claims, sizes)
}

/// When teams are numbered anew, a name passes to others, of whom one may happen to have had it before. That shows in most of
/// the name's old team, and most of its new one, having no other place to go.
fn without_passed_on_names(mut claims: Vec<Claim>, sizes: &HashMap<TeamId, usize>) -> Vec<Claim> {
    let by_name = || {
        claims
            .iter()
            .filter(|claim| claim.strength.has_its_name && claim.strength.shared_members > 0)
    };
    let named_groups: BTreeSet<usize> = by_name().map(|claim| claim.group).collect();
    let named_teams: BTreeSet<TeamId> = by_name().map(|claim| claim.team).collect();
    let by_majority: Vec<Claim> = (claims.iter().copied())
        .filter(|claim| {
            !claim.strength.has_its_name
                && 2 * claim.strength.shared_members > sizes.get(&claim.team).copied().unwrap_or(0)
        })
        .collect();
    claims.retain(|claim| {
        let is_stronger =
            |other: &&Claim| other.strength.shared_members > claim.strength.shared_members;
        let mut stronger = by_majority.iter().filter(is_stronger);
        let team_goes_elsewhere = stronger
            .clone()
            .any(|other| other.team == claim.team && !named_groups.contains(&other.group));
        let group_comes_from_elsewhere =
            stronger.any(|other| other.group == claim.group && !named_teams.contains(&other.team));
        !(claim.strength.has_its_name
            && !claim.strength.is_ruled
            && team_goes_elsewhere
            && group_comes_from_elsewhere)
    });
    claims
}

/// The strongest claims go first. Equal ones that exclude each other are a doubt, if there is work at stake.
fn fates(mut claims: Vec<Claim>, groups: usize) -> Vec<Fate> {
    claims.sort_by_key(|claim| (Reverse(claim.strength), claim.group, claim.team));
    let mut fates = vec![Fate::New; groups];
    let mut taken = BTreeSet::new();
    for equal in claims.chunk_by(|one, other| one.strength == other.strength) {
        let open: Vec<&Claim> = equal
            .iter()
            .filter(|claim| fates[claim.group] == Fate::New && !taken.contains(&claim.team))
            .collect();
        for claim in &open {
            let rivals = open
                .iter()
                .filter(|other| other.group == claim.group || other.team == claim.team)
                .count()
                - 1;
            match &mut fates[claim.group] {
                Fate::OneOf(teams) => teams.push(claim.team),
                fate @ Fate::New if rivals > 0 && claim.strength.has_work => {
                    *fate = Fate::OneOf(vec![claim.team])
                }
                fate @ Fate::New if !taken.contains(&claim.team) => {
                    *fate = Fate::Continues(claim.team)
                }
                _ => continue,
            }
            taken.insert(claim.team);
        }
    }
    fates
}
