//! The students and the teams of a class, as they are stored. Only `reconcile` changes who they are.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Index;

use battleship_lang::{Text, text};
use battleship_protocol::name_key;
use battleship_store::{Account, TeamId};
use serde::{Deserialize, Serialize};

use crate::form::Ruling;
use crate::names::{as_a_name, numbered_names};
use crate::roster::GradebookKind;

pub use battleship_store::StudentId;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    /// By id. Those who have been dropped stay.
    pub(crate) students: Vec<Student>,
    /// By id, from `first_team`. One without members is dormant.
    pub(crate) teams: Vec<StudentTeam>,
    first_team: usize,
    /// How the teacher has settled doubts, by their subjects.
    pub(crate) rulings: BTreeMap<String, Ruling>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: StudentId,
    pub name: String,
    pub section: Option<String>,
    pub address: Option<String>,
    /// The school's number for them.
    pub number: Option<String>,
    /// Every address, user name and school's number that they have been known by.
    pub(crate) aliases: Vec<String>,
    /// Every gradebook's number for them, the newest last.
    pub accounts: Vec<Account>,
    /// The teams that they have been in, the newest last.
    pub(crate) stays: Vec<Stay>,
    /// The teacher has said that they need no teammates.
    pub(crate) works_alone: bool,
    /// Somebody has typed their name into a form, perhaps with a slip.
    pub(crate) was_typed: bool,
    /// `None` unless the latest roster has them.
    pub(crate) listing: Option<Listing>,
}

/// Times are in seconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stay {
    pub(crate) team: TeamId,
    from: u64,
    until: Option<u64>,
}

/// What the latest roster said of a student. The next one moves them only if it says something else, so that it does not undo
/// what the teacher has done on the site since.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) team: Option<TeamId>,
    pub(crate) gradebook: Option<GradebookKind>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StudentTeam {
    pub id: TeamId,
    pub name: String,
    /// What the roster calls it, whatever it has been renamed to.
    pub(crate) listed_as: Option<String>,
    /// It was made for one student who had no team.
    pub is_solo: bool,
}

impl Student {
    /// `None` once they have been dropped. Whoever has no teammates has a team of their own.
    pub fn team(&self) -> Option<TeamId> {
        self.stays
            .last()
            .filter(|stay| stay.until.is_none())
            .map(|stay| stay.team)
    }

    pub fn is_listed(&self) -> bool {
        self.listing.is_some()
    }

    /// Their name, with what tells them from a namesake.
    pub fn described(&self) -> String {
        described(&self.name, [&self.address, &self.number, &self.section])
    }

    /// `None` if they were not in the class at that time, in seconds since 1970.
    pub fn team_at(&self, time: u64) -> Option<TeamId> {
        let covers =
            |stay: &&Stay| stay.from <= time && stay.until.is_none_or(|until| time < until);
        self.stays.iter().rfind(covers).map(|stay| stay.team)
    }

    pub fn has_been_in(&self, team: TeamId) -> bool {
        self.stays.iter().any(|stay| stay.team == team)
    }
}

pub(crate) fn described<const N: usize>(name: &str, details: [&Option<String>; N]) -> String {
    let details: Vec<&str> = details.into_iter().flatten().map(String::as_str).collect();
    if details.is_empty() {
        name.into()
    } else {
        format!("{name} ({})", details.join(", "))
    }
}

impl People {
    /// Lower ids are those of teams that are nobody's, such as built-in bots.
    pub fn with_teams_from(first: TeamId) -> Self {
        Self {
            first_team: first.0,
            ..Self::default()
        }
    }

    /// For a team that is nobody's. It has no name here, so no roster or form can lead to it.
    pub fn reserve_team_id(&mut self) -> TeamId {
        let id = self.add_team("", true);
        self.team_mut(id).name.clear();
        id
    }

    pub fn is_nobodys(&self, team: TeamId) -> bool {
        self.team(team).is_none_or(|team| team.name.is_empty())
    }

    /// Every student, including those who have been dropped.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    pub fn present_students(&self) -> impl Iterator<Item = &Student> {
        self.students
            .iter()
            .filter(|student| student.team().is_some())
    }

    /// All the teams, dormant ones too.
    pub fn teams(&self) -> &[StudentTeam] {
        &self.teams
    }

    pub fn team(&self, id: TeamId) -> Option<&StudentTeam> {
        self.teams.get(id.0.checked_sub(self.first_team)?)
    }

    pub fn members(&self, team: TeamId) -> impl Iterator<Item = &Student> {
        self.students
            .iter()
            .filter(move |student| student.team() == Some(team))
    }

    /// The members of each team that is not dormant.
    pub fn members_by_team(&self) -> BTreeMap<TeamId, Vec<&Student>> {
        let mut members: BTreeMap<TeamId, Vec<&Student>> = BTreeMap::new();
        for student in &self.students {
            student
                .team()
                .into_iter()
                .for_each(|team| members.entry(team).or_default().push(student));
        }
        members
    }

    /// How many students and teams there are.
    pub fn summary(&self) -> Text {
        let teams = self
            .members_by_team()
            .into_keys()
            .filter(|&team| !self[team].is_solo)
            .count();
        text!(
            "people-summary",
            students = self.present_students().count(),
            teams
        )
    }

    pub fn sections(&self) -> BTreeSet<&str> {
        self.present_students()
            .filter_map(|student| student.section.as_deref())
            .collect()
    }

    /// A name for each team that is not dormant, unlike any other and unlike the `taken` ones. Teams of one name get their sections.
    pub fn distinct_names<'a>(
        &self,
        taken: impl IntoIterator<Item = &'a str>,
    ) -> BTreeMap<TeamId, String> {
        let members = self.members_by_team();
        let mut sections_by_name: HashMap<String, HashSet<&Option<String>>> = HashMap::new();
        for (&team, members) in &members {
            sections_by_name
                .entry(name_key(&self[team].name))
                .or_default()
                .insert(&members[0].section);
        }
        let mut in_use: HashSet<String> = taken.into_iter().map(name_key).collect();
        let distinct = |(team, members): (&TeamId, &Vec<&Student>)| {
            let name = &self[*team].name;
            let wanted = match &members[0].section {
                Some(section) if sections_by_name[&name_key(name)].len() > 1 => {
                    format!("{name:.40} ({section:.21})")
                }
                _ => name.clone(),
            };
            let wanted = as_a_name(&wanted);
            (
                *team,
                numbered_names(&wanted)
                    .find(|name| in_use.insert(name_key(name)))
                    .unwrap_or_default(),
            )
        };
        members.iter().map(distinct).collect()
    }

    /// Whether every id leads to a record. The database may have been edited.
    pub fn is_consistent(&self) -> bool {
        let is_sound = |(student, place): (&Student, usize)| {
            let listed = student.listing.and_then(|listing| listing.team);
            let mut teams = student.stays.iter().map(|stay| stay.team).chain(listed);
            student.id.0 == place && teams.all(|team| self.team(team).is_some())
        };
        self.students.iter().zip(0..).all(is_sound)
            && self
                .teams
                .iter()
                .zip(self.first_team..)
                .all(|(team, id)| team.id.0 == id)
    }

    pub(crate) fn team_mut(&mut self, id: TeamId) -> &mut StudentTeam {
        &mut self.teams[id.0 - self.first_team]
    }

    /// They are in no team until they are [put](Self::put) in one.
    pub(crate) fn add_student(&mut self, name: &str) -> StudentId {
        let id = StudentId(self.students.len());
        self.students.push(Student {
            id,
            name: name.into(),
            section: None,
            address: None,
            number: None,
            aliases: Vec::new(),
            accounts: Vec::new(),
            stays: Vec::new(),
            works_alone: false,
            was_typed: false,
            listing: None,
        });
        id
    }

    pub(crate) fn add_team(&mut self, name: &str, is_solo: bool) -> TeamId {
        let id = TeamId(self.first_team + self.teams.len());
        self.teams.push(StudentTeam {
            id,
            name: as_a_name(name),
            listed_as: None,
            is_solo,
        });
        id
    }

    /// Moves a `student` into a `team`, or with `None` drops them.
    pub(crate) fn put(&mut self, student: StudentId, team: Option<TeamId>, now: u64) {
        if self[student].team() == team {
            return;
        }
        if let Some(team) = team.filter(|&team| self[team].is_solo) {
            let is_anothers = |other: &Student| other.id != student && other.has_been_in(team);
            let is_shared = self.students.iter().any(is_anothers);
            self.team_mut(team).is_solo = !is_shared;
        }
        let stays = &mut self.students[student.0].stays;
        stays
            .last_mut()
            .into_iter()
            .for_each(|stay| _ = stay.until.get_or_insert(now));
        stays.extend(team.map(|team| Stay {
            team,
            from: now,
            until: None,
        }));
    }

    pub(crate) fn add_earlier_stay(&mut self, student: StudentId, team: TeamId) {
        self.students[student.0].stays.insert(
            0,
            Stay {
                team,
                from: 0,
                until: Some(0),
            },
        );
    }

    /// Whoever has worked alone before goes back to that work.
    pub(crate) fn put_alone(&mut self, student: StudentId, now: u64) {
        let own = self[student]
            .stays
            .iter()
            .map(|stay| stay.team)
            .rfind(|&team| self[team].is_solo);
        let team = own.unwrap_or_else(|| self.add_team(&self[student].name.clone(), true));
        self.put(student, Some(team), now);
    }
}

impl Index<StudentId> for People {
    type Output = Student;

    fn index(&self, id: StudentId) -> &Student {
        &self.students[id.0]
    }
}

impl Index<TeamId> for People {
    type Output = StudentTeam;

    fn index(&self, id: TeamId) -> &StudentTeam {
        &self.teams[id.0 - self.first_team]
    }
}
