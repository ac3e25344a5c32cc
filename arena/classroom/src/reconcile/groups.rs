//! Which rows of a roster are one team. A group is a team as the roster has it, before it is known which stored team that is.

use std::collections::{BTreeMap, BTreeSet};

use battleship_store::StudentId;

use super::Situation;
use crate::doubt::{Doubt, Question};
use crate::form::Ruling;
use crate::names::{TeamSpelling, team_key};
use crate::people::People;
use crate::roster::{Roster, RosterRow};

/// A larger team is always a doubt, and one up to `ALWAYS_A_TEAM` never is.
pub(super) const MOST_MEMBERS: usize = 12;
const ALWAYS_A_TEAM: usize = 4;

pub(super) struct Group {
    pub(super) name: String,
    /// Names it from one reading of the roster to the next.
    pub(super) key: String,
    section_key: Option<String>,
    pub(super) students: Vec<StudentId>,
}

/// A student who is in neither waits for a doubt to be settled.
pub(super) struct Grouping {
    pub(super) groups: Vec<Group>,
    pub(super) alone: Vec<StudentId>,
}

type Members<'a> = Vec<(StudentId, &'a RosterRow)>;

struct Grouper<'a> {
    people: &'a People,
    situation: &'a Situation,
    doubts: &'a mut Vec<Doubt>,
}

pub(super) fn of(
    people: &People,
    roster: &Roster,
    students_of_rows: &[Option<StudentId>],
    is_here: &dyn Fn(StudentId) -> bool,
    situation: &Situation,
    doubts: &mut Vec<Doubt>,
) -> Grouping {
    let mut rows_by_student: BTreeMap<StudentId, Vec<&RosterRow>> = BTreeMap::new();
    for (row, student) in roster.students.iter().zip(students_of_rows) {
        if let Some(student) = student.filter(|&student| is_here(student)) {
            rows_by_student.entry(student).or_default().push(row);
        }
    }
    let mut grouper = Grouper {
        people,
        situation,
        doubts,
    };
    let mut alone = Vec::new();
    let mut by_name: BTreeMap<String, Members> = BTreeMap::new();
    for (student, rows) in rows_by_student {
        match grouper
            .row_that_counts(student, rows)
            .map(|row| (row, row.team_name()))
        {
            Some((row, Some(name))) => by_name
                .entry(team_key(name))
                .or_default()
                .push((student, row)),
            Some((_, None)) => alone.push(student),
            None => {}
        }
    }
    let groups = grouper.parted_by_section(by_name);
    let groups = grouper.without_similar_names(groups);
    let groups = grouper.without_the_oversized(groups, &mut alone);
    Grouping { groups, alone }
}

impl Group {
    /// Of the spellings of its name, it takes the same one in whatever order they come.
    fn new(key: String, section_key: Option<String>, members: &Members) -> Self {
        let name = members
            .iter()
            .filter_map(|(_, row)| row.team_name())
            .min()
            .unwrap_or_default();
        Self {
            name: name.into(),
            key,
            section_key,
            students: members.iter().map(|(student, _)| *student).collect(),
        }
    }
}

impl Grouper<'_> {
    fn are_one_team(&self, subject: &str) -> Option<bool> {
        match self.people.rulings.get(subject)? {
            Ruling::AreOneTeam(are_one) => Some(*are_one),
            _ => None,
        }
    }

    fn row_that_counts<'r>(
        &mut self,
        student: StudentId,
        rows: Vec<&'r RosterRow>,
    ) -> Option<&'r RosterRow> {
        let by_team: BTreeMap<String, &RosterRow> = rows
            .iter()
            .filter_map(|&row| Some((team_key(row.team_name()?), row)))
            .collect();
        if by_team.len() <= 1 {
            return by_team.into_values().next().or(rows.first().copied());
        }
        let subject = format!("rows {} {:?}", student.0, by_team.keys());
        if let Some(Ruling::ListedIn(team)) = self.people.rulings.get(&subject) {
            return by_team.get(&team_key(team)).copied();
        }
        let teams = by_team
            .values()
            .filter_map(|row| row.team.clone())
            .collect();
        let question = Question::WhichTeam {
            student: self.people[student].described(),
            teams,
        };
        self.doubts
            .push(Doubt::holding(vec![student], subject, question));
        None
    }

    /// One name in two sections is two teams, unless together they look like one.
    fn parted_by_section(&mut self, by_name: BTreeMap<String, Members>) -> Vec<Group> {
        let sections_of = |members: &Members| -> BTreeMap<String, String> {
            members
                .iter()
                .filter_map(|(_, row)| row.section.clone())
                .map(|section| (team_key(&section), section))
                .collect()
        };
        let largest_in_one_section = by_name
            .values()
            .filter(|members| sections_of(members).len() <= 1)
            .map(Vec::len)
            .max();
        let mut groups = Vec::new();
        for (key, members) in by_name {
            let sections = sections_of(&members);
            let whole = Group::new(
                key.clone(),
                sections
                    .keys()
                    .next()
                    .filter(|_| sections.len() == 1)
                    .cloned(),
                &members,
            );
            if sections.len() <= 1 {
                groups.push(whole);
                continue;
            }
            let mut parts: BTreeMap<Option<String>, Members> = BTreeMap::new();
            members.iter().for_each(|&member| {
                parts
                    .entry(member.1.section.as_deref().map(team_key))
                    .or_default()
                    .push(member)
            });
            let has_a_lone_part = parts.values().any(|part| part.len() == 1);
            let could_be_one = Some(members.len()) <= largest_in_one_section
                || (has_a_lone_part && !TeamSpelling::of(&whole.name).is_numbered())
                || parts.contains_key(&None);
            let subject = format!("sections {key} {:?}", sections.keys());
            match self.are_one_team(&subject) {
                Some(true) => groups.push(whole),
                None if self.have_worked_together(&parts)
                    || (could_be_one && !self.are_stored_apart(&parts)) =>
                {
                    let question = Question::AcrossSections {
                        team: whole.name,
                        sections: sections.into_values().collect(),
                    };
                    self.doubts
                        .push(Doubt::holding(whole.students, subject, question));
                }
                _ => groups.extend(parts.into_iter().map(|(section, part)| {
                    Group::new(format!("{key} {section:?}"), section, &part)
                })),
            }
        }
        groups
    }

    /// For each part, the teams in which the last roster had its students.
    fn listed_teams(
        &self,
        parts: &BTreeMap<Option<String>, Members>,
    ) -> Vec<BTreeSet<battleship_store::TeamId>> {
        let teams_of = |part: &Members| {
            part.iter()
                .filter_map(|&(student, _)| self.people[student].listing?.team)
                .collect()
        };
        parts.values().map(teams_of).collect()
    }

    /// Whether every part is of the same stored team and no other, which has work that only one of them could keep.
    fn have_worked_together(&self, parts: &BTreeMap<Option<String>, Members>) -> bool {
        let teams = self.listed_teams(parts);
        teams
            .iter()
            .all(|of_part| of_part.len() == 1 && *of_part == teams[0])
            && teams[0].is_subset(&self.situation.teams_with_work)
    }

    fn are_stored_apart(&self, parts: &BTreeMap<Option<String>, Members>) -> bool {
        let teams = self.listed_teams(parts);
        let all: BTreeSet<_> = teams.iter().flatten().collect();
        teams.iter().all(|of_part| !of_part.is_empty()) && all.len() >= teams.len()
    }

    /// Of two names that nearly match, the one that is new, or has fewer students, waits.
    fn without_similar_names(&mut self, mut groups: Vec<Group>) -> Vec<Group> {
        let is_stored = |group: &Group| {
            let mut teams = group
                .students
                .iter()
                .filter_map(|&student| self.people[student].listing?.team);
            teams.any(|team| {
                self.people[team].listed_as.as_deref().map(team_key) == Some(team_key(&group.name))
            })
        };
        groups.sort_by_cached_key(|group| {
            (
                !is_stored(group),
                usize::MAX - group.students.len(),
                group.name.len(),
                group.key.clone(),
            )
        });
        let mut kept: Vec<(TeamSpelling, Group)> = Vec::new();
        for group in groups {
            let spelling = TeamSpelling::of(&group.name);
            let subject_with =
                |other: &Group| format!("names {:?}", BTreeSet::from([&other.key, &group.key]));
            let similar = kept.iter_mut().find(|(others_spelling, other)| {
                other.section_key == group.section_key
                    && spelling.nearly_is(others_spelling)
                    && self.are_one_team(&subject_with(other)) != Some(false)
            });
            match similar {
                None => kept.push((spelling, group)),
                Some((_, other)) if self.are_one_team(&subject_with(other)) == Some(true) => {
                    other.students.extend(group.students)
                }
                Some((_, other)) => {
                    let question = Question::SimilarNames {
                        one: other.name.clone(),
                        other: group.name.clone(),
                        students: group
                            .students
                            .iter()
                            .map(|&student| self.people[student].name.clone())
                            .collect(),
                    };
                    let doubt =
                        Doubt::holding(group.students.clone(), subject_with(other), question);
                    self.doubts.push(Doubt {
                        concerned: other.students.clone(),
                        ..doubt
                    });
                }
            }
        }
        kept.into_iter().map(|(_, group)| group).collect()
    }

    /// Such a team may be a section, or a word for having none that we do not know.
    fn without_the_oversized(
        &mut self,
        groups: Vec<Group>,
        alone: &mut Vec<StudentId>,
    ) -> Vec<Group> {
        let mut sizes: Vec<usize> = groups.iter().map(|group| group.students.len()).collect();
        sizes.sort_unstable();
        sizes.pop();
        let most = sizes.get(sizes.len() / 2).map_or(MOST_MEMBERS, |usual| {
            (2 * usual).clamp(ALWAYS_A_TEAM, MOST_MEMBERS)
        });
        let mut kept = Vec::new();
        for group in groups {
            let subject = format!("size {}", group.key);
            match self.are_one_team(&subject) {
                Some(false) => alone.extend(group.students),
                None if group.students.len() > most => {
                    let question = Question::TooLarge {
                        team: group.name,
                        size: group.students.len(),
                    };
                    self.doubts
                        .push(Doubt::holding(group.students, subject, question));
                }
                _ => kept.push(group),
            }
        }
        kept
    }
}
