//! A class's students and teams, by all that a download may call them.

use std::collections::{BTreeSet, HashMap};

use battleship_store::{Author, Platform, StudentId, TeamId};

use crate::names::{TeamSpelling, is_the_same_person, rotations, squashed, team_key};
use crate::people::People;

pub struct Directory<'a> {
    people: &'a People,
    by_name: HashMap<String, BTreeSet<StudentId>>,
    /// Each name of each team that has members.
    team_names: Vec<(String, TeamId)>,
}

/// Whom one author of a download turns out to be.
#[derive(Debug, Clone, PartialEq)]
pub enum Recognised {
    Student(StudentId),
    Team(TeamId),
    /// A group of Canvas's, which bears the number of one of its members.
    GroupOf(StudentId),
    /// Any of these teams, or one of their members.
    OneOf(BTreeSet<TeamId>),
    Nobody,
}

impl<'a> Directory<'a> {
    pub fn of(people: &'a People) -> Self {
        let mut by_name: HashMap<String, BTreeSet<StudentId>> = HashMap::new();
        for student in people.present_students() {
            let aliases = student
                .aliases
                .iter()
                .flat_map(|alias| [alias.as_str(), alias.split('@').next().unwrap_or(alias)]);
            for key in rotations(&student.name)
                .into_iter()
                .chain(aliases.map(squashed))
                .filter(|key| !key.is_empty())
            {
                by_name.entry(key).or_default().insert(student.id);
            }
        }
        let mut team_names = Vec::new();
        for (id, distinct) in people
            .distinct_names([])
            .into_iter()
            .filter(|(id, _)| !people[*id].is_solo)
        {
            let names = [
                Some(distinct),
                Some(people[id].name.clone()),
                people[id].listed_as.clone(),
            ];
            team_names.extend(
                BTreeSet::from_iter(names.into_iter().flatten())
                    .into_iter()
                    .map(|name| (name, id)),
            );
        }
        Self {
            people,
            by_name,
            team_names,
        }
    }

    /// By their whole name, with the surnames first or last, their user name, their number, or their address up to the `@`.
    pub fn named(&self, name: &str) -> BTreeSet<StudentId> {
        self.by_name
            .get(&squashed(name))
            .cloned()
            .unwrap_or_default()
    }

    /// Only a gradebook's number or a whole name decides.
    pub fn recognise(&self, author: &Author) -> Recognised {
        let platform = author.account.as_ref().map(|account| account.platform);
        let id = author.account.as_ref().map_or("", |account| &account.id);
        let with_its_number = (self.people.present_students()).find(|student| {
            student
                .accounts
                .iter()
                .any(|account| Some(account.platform) == platform && account.id == id)
        });
        // Moodle may put a group's name and a hyphen before a member's.
        let after_a_group = author
            .name
            .match_indices('-')
            .filter(|_| platform == Some(Platform::Moodle));
        let names = [author.name.as_str()]
            .into_iter()
            .chain(after_a_group.map(|(end, _)| &author.name[end + 1..]));
        let mut students = names
            .map(|name| self.named(name))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let teams = self.teams_called(&author.name, platform.is_some());
        match (platform, with_its_number) {
            (Some(Platform::Canvas), Some(student)) => {
                // Canvas may have dropped the letters with accents.
                let in_ascii = student.name.replace(|c: char| !c.is_ascii(), "");
                let is_their_own =
                    students.contains(&student.id) || is_the_same_person(&in_ascii, &author.name);
                return if is_their_own {
                    Recognised::Student(student.id)
                } else {
                    Recognised::GroupOf(student.id)
                };
            }
            // A group's number may be some student's too, so the name must agree.
            (Some(Platform::Moodle), Some(student)) => {
                let is_anonymous =
                    squashed(&author.name).starts_with("participant") && teams.is_empty();
                if is_anonymous || students.contains(&student.id) {
                    return Recognised::Student(student.id);
                }
            }
            (Some(Platform::Blackboard), _) if self.named(id).len() == 1 => {
                students = self.named(id)
            }
            _ => {}
        }
        let all: BTreeSet<TeamId> = students
            .iter()
            .filter_map(|&student| self.people[student].team())
            .chain(teams.iter().copied())
            .collect();
        match (Vec::from_iter(students).as_slice(), all.first()) {
            (_, None) => Recognised::Nobody,
            ([student], _) if teams.is_empty() => Recognised::Student(*student),
            (_, Some(&team)) if all.len() == 1 => Recognised::Team(team),
            _ => Recognised::OneOf(all),
        }
    }

    /// A gradebook drops punctuation from the names of its files, even between two numbers. Moodle may leave `amp` of a `&`.
    fn teams_called(&self, name: &str, is_from_a_gradebook: bool) -> BTreeSet<TeamId> {
        let those = |fits: &dyn Fn(&str) -> bool| -> BTreeSet<TeamId> {
            self.team_names
                .iter()
                .filter(|(other, _)| fits(other))
                .map(|(_, team)| *team)
                .collect()
        };
        let (key, letters, spelling) = (team_key(name), squashed(name), TeamSpelling::of(name));
        let exactly = those(&|other| team_key(other) == key);
        if !exactly.is_empty() {
            return exactly;
        }
        those(&|other| {
            spelling.reads_as(&TeamSpelling::of(other))
                || (is_from_a_gradebook
                    && !letters.is_empty()
                    && [other, &other.replace('&', "amp")]
                        .into_iter()
                        .any(|other| squashed(other) == letters))
        })
    }
}
