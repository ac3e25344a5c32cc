//! Which hand-in is whose. Only a gradebook's number or a whole name decides, and all else is a doubt for the teacher.

use std::collections::{BTreeSet, HashMap};

use battleship_lang::{Explain, Lang, tr};
use battleship_protocol::search_key;
use battleship_store::{Author, Owner, Platform};

use super::{GradebookKind, Roster, RosterRow, squashed};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matching {
    /// For each student of the roster, the hand-ins that they or their teammates have made.
    pub hand_ins: Vec<BTreeSet<usize>>,
    pub doubts: Vec<Doubt>,
}

/// Each `hand_in` is a student or a group, as the download names it.
#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    Nobodys {
        hand_in: String,
    },
    Namesakes {
        hand_in: String,
        students: Vec<String>,
    },
    /// Canvas names only one of its members.
    UnknownMembers {
        hand_in: String,
    },
    SeveralHandIns {
        students: Vec<String>,
        hand_ins: Vec<String>,
    },
    NoTeam {
        student: String,
    },
    /// A `[[team]]` table names them.
    NoSuchStudent {
        typed: String,
    },
}

/// A name with each of its words first in turn, so that `Ana Ruiz Paz` is also `Ruiz Paz, Ana`.
fn rotations(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 12;
    let words: Vec<String> = name
        .splitn(MOST_WORDS, [' ', ','])
        .map(squashed)
        .filter(|word| !word.is_empty())
        .collect();
    (0..words.len())
        .map(|first| words[first..].concat() + &words[..first].concat())
        .collect()
}

pub(crate) fn is_the_same_person(name: &str, other: &str) -> bool {
    rotations(name).contains(&squashed(other)) || rotations(other).contains(&squashed(name))
}

/// A roster's students, by all that they may be called.
struct Index<'a> {
    roster: &'a Roster,
    by_name: HashMap<String, BTreeSet<usize>>,
    by_team: HashMap<String, BTreeSet<usize>>,
    team_keys: Vec<String>,
}

/// What the roster makes of one author.
enum Found {
    Students(BTreeSet<usize>),
    /// The member of a group of Canvas's whose number it bears.
    Member(usize),
    Namesakes(BTreeSet<usize>),
}

impl Roster {
    /// The hand-ins are numbered as the `owners` are. One with no author is the teacher's own, and need not be anybody's.
    pub fn matching(&self, owners: &[&Owner]) -> Matching {
        let index = Index::of(self);
        let mut matching = Matching {
            hand_ins: vec![BTreeSet::new(); self.students.len()],
            doubts: Vec::new(),
        };
        let mut assigned = HashMap::new();
        for (number, owner) in owners.iter().enumerate() {
            for typed in &owner.assigned {
                match index.named(typed) {
                    found if found.len() == 1 => {
                        assigned.extend(found.first().map(|&student| (student, number)))
                    }
                    _ => matching.doubts.push(Doubt::NoSuchStudent {
                        typed: typed.clone(),
                    }),
                }
            }
            if owner.assigned.is_empty() {
                for student in index.students_of(owner, &mut matching.doubts) {
                    let team = index.team_of(&self.students[student]);
                    for member in team.into_iter().chain([student]) {
                        matching.hand_ins[member].insert(number);
                    }
                }
            }
        }
        for (student, number) in assigned {
            matching.hand_ins[student] = BTreeSet::from([number]);
        }

        let contested: BTreeSet<&BTreeSet<usize>> = matching
            .hand_ins
            .iter()
            .filter(|own| own.len() > 1)
            .collect();
        for own in contested {
            let students = self
                .students
                .iter()
                .zip(&matching.hand_ins)
                .filter(|(_, other)| *other == own);
            matching.doubts.push(Doubt::SeveralHandIns {
                students: students.map(|(student, _)| student.name.clone()).collect(),
                hand_ins: own
                    .iter()
                    .map(|&number| owners[number].hand_in.join(" "))
                    .collect(),
            });
        }
        for (student, own) in self.students.iter().zip(&matching.hand_ins) {
            if own.is_empty() && student.team.is_none() && !index.by_team.is_empty() {
                matching.doubts.push(Doubt::NoTeam {
                    student: student.name.clone(),
                });
            }
        }
        matching
    }
}

impl Matching {
    /// Whether a student with no hand-in could yet turn out to have one.
    pub fn is_absence_in_doubt(&self, student: &RosterRow) -> bool {
        self.doubts.iter().any(|doubt| match doubt {
            Doubt::SeveralHandIns { .. } => false,
            Doubt::NoTeam { student: name } => *name == student.name,
            _ => true,
        })
    }
}

impl<'a> Index<'a> {
    fn of(roster: &'a Roster) -> Self {
        let mut index = Self {
            roster,
            by_name: HashMap::new(),
            by_team: HashMap::new(),
            team_keys: roster.team_keys(),
        };
        for (number, student) in roster.students.iter().enumerate() {
            let aliases = student
                .aliases
                .iter()
                .flat_map(|alias| [alias.as_str(), alias.split('@').next().unwrap_or(alias)]);
            for key in rotations(&student.name)
                .into_iter()
                .chain(aliases.map(squashed))
                .filter(|key| !key.is_empty())
            {
                index.by_name.entry(key).or_default().insert(number);
            }
            if let Some(team) = &student.team {
                index
                    .by_team
                    .entry(team_key(team))
                    .or_default()
                    .insert(number);
            }
        }
        index
    }

    fn named(&self, name: &str) -> BTreeSet<usize> {
        self.by_name
            .get(&squashed(name))
            .cloned()
            .unwrap_or_default()
    }

    fn members(&self, team: &str) -> BTreeSet<usize> {
        self.by_team
            .get(&team_key(team))
            .cloned()
            .unwrap_or_default()
    }

    fn team_of(&self, student: &RosterRow) -> BTreeSet<usize> {
        student
            .team
            .as_ref()
            .map(|team| self.members(team))
            .unwrap_or_default()
    }

    fn students_of(&self, owner: &Owner, doubts: &mut Vec<Doubt>) -> BTreeSet<usize> {
        let is_of_its_team =
            |&student: &usize| owner.roster_key.as_ref() == Some(&self.team_keys[student]);
        let mut students: BTreeSet<usize> =
            (0..self.team_keys.len()).filter(is_of_its_team).collect();
        if !students.is_empty() {
            return students;
        }
        for author in &owner.authors {
            let hand_in = author.name.clone();
            match self.find(author) {
                Found::Students(found) if found.is_empty() => {
                    doubts.push(Doubt::Nobodys { hand_in })
                }
                Found::Students(found) => students.extend(found),
                Found::Member(member) => {
                    students.insert(member);
                    doubts.extend(
                        self.roster.students[member]
                            .team
                            .is_none()
                            .then_some(Doubt::UnknownMembers { hand_in }),
                    );
                }
                Found::Namesakes(found) => {
                    let students = found
                        .iter()
                        .map(|&student| self.roster.students[student].name.clone())
                        .collect();
                    doubts.push(Doubt::Namesakes { hand_in, students });
                }
            }
        }
        students
    }

    fn find(&self, author: &Author) -> Found {
        let platform = author.account.as_ref().map(|account| account.platform);
        let id = author.account.as_ref().map_or("", |account| &account.id);
        let with_its_number = self
            .roster
            .students
            .iter()
            .position(|student| student.id.as_deref() == Some(id));
        // Moodle may put a group's name and a hyphen before a member's.
        let after_a_group = author
            .name
            .match_indices('-')
            .filter(|_| platform == Some(Platform::Moodle));
        let names = [author.name.as_str()]
            .into_iter()
            .chain(after_a_group.map(|(end, _)| &author.name[end + 1..]));
        let mut by_name = names
            .map(|name| self.named(name))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let group = self.members(&author.name);
        match (platform, with_its_number) {
            (Some(Platform::Canvas), Some(student)) if self.roster.is_of(GradebookKind::Canvas) => {
                // Canvas may have dropped the letters with accents.
                let name = &self.roster.students[student].name;
                let is_their_own = by_name.contains(&student)
                    || is_the_same_person(&name.replace(|c: char| !c.is_ascii(), ""), &author.name);
                return if is_their_own {
                    Found::Students([student].into())
                } else {
                    Found::Member(student)
                };
            }
            // A group's number may be some student's too, so the name must agree.
            (Some(Platform::Moodle), Some(student)) if self.roster.is_of(GradebookKind::Moodle) => {
                let is_anonymous =
                    squashed(&author.name).starts_with("participant") && group.is_empty();
                if is_anonymous || by_name.contains(&student) {
                    return Found::Students([student].into());
                }
            }
            (Some(Platform::Blackboard), _) if self.named(id).len() == 1 => {
                by_name = self.named(id)
            }
            _ => {}
        }
        if !group.is_empty() && by_name.is_subset(&group) {
            Found::Students(group)
        } else if group.is_empty() && by_name.len() <= 1 {
            Found::Students(by_name)
        } else {
            Found::Namesakes(&by_name | &group)
        }
    }
}

/// `Grupo 1.2` and `Grupo 12` are two teams, and so are two that have only symbols for names.
pub(super) fn team_key(team: &str) -> String {
    search_key(team).replace([' ', '_'], "")
}

impl Explain for Doubt {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Nobodys { hand_in } => tr!(lang, "doubt-nobodys", hand_in),
            Self::Namesakes { hand_in, students } => tr!(
                lang,
                "doubt-namesakes",
                hand_in,
                students = students.join("; ")
            ),
            Self::UnknownMembers { hand_in } => tr!(lang, "doubt-unknown-members", hand_in),
            Self::SeveralHandIns { students, hand_ins } => {
                tr!(
                    lang,
                    "doubt-several-hand-ins",
                    students = students.join("; "),
                    hand_ins = hand_ins.join("; ")
                )
            }
            Self::NoTeam { student } => tr!(lang, "doubt-no-team", student),
            Self::NoSuchStudent { typed } => tr!(lang, "doubt-no-such-student", typed),
        }
    }
}
