//! Which hand-in each student is marked on, and who gets its feedback. Nothing is guessed: all else is a doubt.

use std::collections::{BTreeMap, BTreeSet};

use battleship_lang::{Explain, Lang, tr};
use battleship_store::{Account, Author, Owner, Platform, StudentId, TeamId};

use crate::directory::{Directory, Recognised};
use crate::doubt::{Question, listed};
use crate::names::is_the_same_person;
use crate::people::People;
use crate::reconcile::Reconciled;
use crate::roster::{GradebookEntry, GradebookKind, MarkColumn, Roster};

/// One hand-in of those that are marked.
#[derive(Clone, Copy)]
pub struct MarkedHandIn<'a> {
    pub owner: &'a Owner,
    /// It is then a student's only if they have no other.
    pub is_excluded: bool,
}

pub struct Attribution {
    /// One for each student, in the order of the roster.
    pub students: Vec<StudentWork>,
    /// For each hand-in, those who are to get its page, as their gradebook knows them.
    pub recipients: Vec<Vec<Author>>,
    /// For each student, all the hand-ins that count and are theirs or a teammate's.
    pub hand_ins: BTreeMap<StudentId, BTreeSet<usize>>,
    pub doubts: Vec<HandInDoubt>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StudentWork {
    pub student: StudentId,
    /// Its place among the hand-ins. `None` if they have none, or more than one.
    pub hand_in: Option<usize>,
    pub hold: Option<Hold>,
    /// Nothing that was handed in is known to be theirs.
    pub is_absent: bool,
    /// The gradebook has a draft that they never handed in.
    pub has_a_draft: bool,
    /// Their places among the roster's students.
    pub rows: Vec<usize>,
}

/// Why a student gets no mark, whatever the games say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    Excused,
    InDoubt,
}

/// Each `hand_in` is a student or a group, as the download names it.
#[derive(Debug, Clone, PartialEq)]
pub enum HandInDoubt {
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
    /// A `[[team]]` table names them.
    NoSuchStudent {
        typed: String,
    },
    /// They have no hand-in, but the gradebook has a mark, a submission or an extension.
    GradebookHasMore {
        student: String,
        standing: GradebookEntry,
    },
}

/// The hand-ins that each student has a share in.
#[derive(Default)]
struct Shares {
    hand_ins: BTreeMap<StudentId, BTreeSet<usize>>,
    /// The students who have handed in themselves, or to whom the teacher has given a hand-in.
    certain: BTreeSet<StudentId>,
    /// These may have made a hand-in that is in doubt.
    suspected: BTreeSet<StudentId>,
    /// Some hand-in is nobody's, so any student may have work.
    has_strays: bool,
    doubts: Vec<HandInDoubt>,
}

/// `reconciled` must be of this `roster`, if there is one. A hand-in with no author is the teacher's own, and need not be anybody's.
pub fn attribute(
    reconciled: &Reconciled,
    roster: Option<&Roster>,
    column: Option<MarkColumn>,
    work: &[MarkedHandIn],
) -> Attribution {
    let people = &reconciled.people;
    let directory = Directory::of(people);
    let counting = Shares::of(people, &directory, work, false);
    let excluded = Shares::of(people, &directory, work, true);
    let mut doubts = counting.doubts.clone();
    let held: BTreeSet<&StudentId> = reconciled
        .doubts
        .iter()
        .flat_map(|doubt| &doubt.held)
        .collect();
    let concerned: BTreeSet<&StudentId> = reconciled
        .doubts
        .iter()
        .flat_map(|doubt| &doubt.concerned)
        .collect();
    // A row that is in doubt may be any absent student's teammate, with the team's only hand-in.
    let has_rows_in_doubt = reconciled
        .doubts
        .iter()
        .any(|doubt| matches!(doubt.question, Question::WhichStudent { .. }));
    let mut rows_by_student: BTreeMap<StudentId, Vec<usize>> = BTreeMap::new();
    for (row, student) in reconciled.students_of_rows.iter().enumerate() {
        student
            .iter()
            .for_each(|&student| rows_by_student.entry(student).or_default().push(row));
    }

    let mut students = Vec::new();
    for student in people.present_students() {
        let id = student.id;
        let rows = rows_by_student.remove(&id).unwrap_or_default();
        let standing = roster
            .zip(rows.first())
            .map(|(roster, &row)| roster.standing(row, column))
            .unwrap_or_default();
        let own = counting.hand_ins.get(&id);
        let has_several = own.is_some_and(|own| own.len() > 1);
        let hand_in = own
            .or(excluded.hand_ins.get(&id))
            .and_then(|own| own.first().copied())
            .filter(|_| !has_several);
        // On a class's site, a team that has handed in nothing has an entry all the same.
        let is_absent =
            !has_several && hand_in.is_none_or(|index| work[index].owner.hand_in.is_empty());
        let gradebook_has_more = is_absent && standing.speaks_of_work();
        let may_have_work = counting.has_strays
            || has_rows_in_doubt
            || concerned.contains(&id)
            || counting.suspected.contains(&id);
        let is_in_doubt = has_several
            || gradebook_has_more
            || (is_absent && may_have_work)
            || (held.contains(&id) && !counting.certain.contains(&id));
        let hold = if standing.is_excused {
            Some(Hold::Excused)
        } else {
            is_in_doubt.then_some(Hold::InDoubt)
        };
        let has_a_draft = is_absent && standing.has_a_draft;
        if gradebook_has_more && !standing.is_excused {
            doubts.push(HandInDoubt::GradebookHasMore {
                student: student.described(),
                standing,
            });
        }
        students.push(StudentWork {
            student: id,
            hand_in,
            hold,
            is_absent,
            has_a_draft,
            rows,
        });
    }
    students.sort_by_key(|student| student.rows.first().copied().unwrap_or(usize::MAX));

    let recipients = (0..work.len()).map(|index| {
        let theirs: Vec<&StudentWork> = students
            .iter()
            .filter(|student| student.hand_in == Some(index))
            .collect();
        recipients(work[index].owner, &theirs, people, &directory, roster)
    });
    Attribution {
        recipients: recipients.collect(),
        students,
        hand_ins: counting.hand_ins,
        doubts,
    }
}

impl Shares {
    fn of(
        people: &People,
        directory: &Directory,
        work: &[MarkedHandIn],
        of_the_excluded: bool,
    ) -> Self {
        let members = people.members_by_team();
        let members_of = |team: Option<TeamId>| {
            team.and_then(|team| members.get(&team))
                .into_iter()
                .flatten()
                .map(|member| member.id)
        };
        let owners = || {
            work.iter()
                .enumerate()
                .filter(|(_, work)| work.is_excluded == of_the_excluded)
                .map(|(index, work)| (index, work.owner))
        };
        let mut shares = Self::default();
        for (index, owner) in owners().filter(|(_, owner)| owner.assigned.is_empty()) {
            let teams = match owner.class_team {
                Some(team) => vec![team],
                None => owner
                    .authors
                    .iter()
                    .filter_map(|author| shares.team_of(author, people, directory))
                    .collect(),
            };
            for member in teams.into_iter().flat_map(|team| members_of(Some(team))) {
                shares.hand_ins.entry(member).or_default().insert(index);
            }
        }
        for (index, owner) in owners() {
            for typed in &owner.assigned {
                if let [student] = Vec::from_iter(directory.named(typed))[..] {
                    shares.hand_ins.insert(student, [index].into());
                    shares.certain.insert(student);
                } else {
                    shares.has_strays = true;
                    shares.doubts.push(HandInDoubt::NoSuchStudent {
                        typed: typed.clone(),
                    });
                }
            }
        }
        let mut contested: BTreeMap<&BTreeSet<usize>, Vec<String>> = BTreeMap::new();
        for (&student, own) in shares.hand_ins.iter().filter(|(_, own)| own.len() > 1) {
            contested
                .entry(own)
                .or_default()
                .push(people[student].name.clone());
        }
        let several = contested
            .into_iter()
            .map(|(own, students)| HandInDoubt::SeveralHandIns {
                students,
                hand_ins: own
                    .iter()
                    .map(|&index| work[index].owner.hand_in.join(" "))
                    .collect(),
            });
        let several: Vec<HandInDoubt> = several.collect();
        shares.doubts.extend(several);
        shares
    }

    fn team_of(
        &mut self,
        author: &Author,
        people: &People,
        directory: &Directory,
    ) -> Option<TeamId> {
        let hand_in = author.name.clone();
        match directory.recognise(author) {
            Recognised::Team(team) => return Some(team),
            Recognised::Student(student) => {
                self.certain.insert(student);
                return people[student].team();
            }
            Recognised::GroupOf(student) => {
                let team = people[student].team()?;
                if people[team].is_solo {
                    self.has_strays = true;
                    self.doubts.push(HandInDoubt::UnknownMembers { hand_in });
                }
                return Some(team);
            }
            Recognised::OneOf(teams) => {
                let members = || teams.iter().flat_map(|&team| people.members(team));
                self.suspected.extend(members().map(|member| member.id));
                self.doubts.push(HandInDoubt::Namesakes {
                    hand_in,
                    students: members().map(|member| member.described()).collect(),
                });
            }
            Recognised::Nobody => {
                self.has_strays = true;
                self.doubts.push(HandInDoubt::Nobodys { hand_in });
            }
        }
        None
    }
}

/// A page shows its mark, so nobody gets one whose mark is held. A group's page reaches all of the group.
fn recipients(
    owner: &Owner,
    theirs: &[&StudentWork],
    people: &People,
    directory: &Directory,
    roster: Option<&Roster>,
) -> Vec<Author> {
    let is_due = |student: StudentId| {
        theirs
            .iter()
            .any(|work| work.student == student && work.hold.is_none())
    };
    let mut recipients = Vec::new();
    let mut served = BTreeSet::new();
    let mut is_by_a_group = false;
    // Canvas takes feedback only beside the number of a file that was handed in.
    let mut attachment = None;
    for author in owner
        .authors
        .iter()
        .filter(|author| author.account.is_some())
    {
        let is_wanted = match directory.recognise(author) {
            Recognised::Student(student) => {
                attachment = attachment.or(author
                    .account
                    .as_ref()
                    .and_then(|account| account.attachment.clone()));
                is_due(student) && served.insert(student)
            }
            Recognised::Nobody
                if people
                    .students()
                    .iter()
                    .any(|dropped| is_the_same_person(&dropped.name, &author.name)) =>
            {
                false
            }
            _ => {
                is_by_a_group = true;
                !theirs.is_empty() && theirs.iter().all(|work| work.hold.is_none())
            }
        };
        recipients.extend(is_wanted.then(|| author.clone()));
    }
    let Some((roster, gradebook)) =
        roster.and_then(|roster| Some((roster, roster.gradebook.as_ref()?)))
    else {
        return recipients;
    };
    // In an assignment for groups, Moodle would take a student's number for a group's, unless its own download had students' numbers.
    let takes_students = match gradebook.kind {
        GradebookKind::Moodle => !gradebook.has_groups() || !served.is_empty(),
        GradebookKind::Canvas => attachment.is_some(),
    };
    for work in theirs.iter().filter(|work| {
        takes_students && !is_by_a_group && is_due(work.student) && !served.contains(&work.student)
    }) {
        let account = work
            .rows
            .first()
            .and_then(|&row| roster.account_of(&roster.students[row]));
        let with_attachment = |account: Account| Account {
            attachment: attachment
                .clone()
                .filter(|_| account.platform == Platform::Canvas),
            ..account
        };
        recipients.extend(account.map(|account| Author {
            name: people[work.student].name.clone(),
            account: Some(with_attachment(account)),
        }));
    }
    recipients
}

impl Explain for HandInDoubt {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Nobodys { hand_in } => tr!(lang, "doubt-nobodys", hand_in),
            Self::Namesakes { hand_in, students } => tr!(
                lang,
                "doubt-namesakes",
                hand_in,
                students = listed(students)
            ),
            Self::UnknownMembers { hand_in } => tr!(lang, "doubt-unknown-members", hand_in),
            Self::SeveralHandIns { students, hand_ins } => {
                tr!(
                    lang,
                    "doubt-several-hand-ins",
                    students = listed(students),
                    hand_ins = listed(hand_ins)
                )
            }
            Self::NoSuchStudent { typed } => tr!(lang, "doubt-no-such-student", typed),
            Self::GradebookHasMore { student, standing } => match &standing.mark {
                Some(mark) => tr!(lang, "doubt-has-a-mark", student, mark),
                None if standing.has_submitted => tr!(lang, "doubt-has-submitted", student),
                None => tr!(lang, "doubt-has-an-extension", student),
            },
        }
    }
}
